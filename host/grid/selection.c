#include "grid/selection.h"

#include "core/error.h"
#include "core/memory.h"

vn_status vn_selection_create(vn_selection *selection, const vn_bits *bits, const vn_allocator *allocator,
                              vn_error *error) {
    *selection = (vn_selection){0};
    VN_TRY(vn_components_create(&selection->components, bits, allocator, error));
    selection->is_kept = vn_allocate_zeroed(allocator, (size_t)selection->components.count, sizeof(bool));
    if (selection->is_kept) return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to find the level's connected components");
}

void vn_selection_free(vn_selection *selection) {
    vn_components_free(&selection->components);
    vn_free(selection->is_kept);
    selection->is_kept = NULL;
}

void vn_select_beyond(const vn_selection *selection, vn_ibox box) {
    VN_FOR_EACH_RUN (run, at, &selection->components)
        selection->is_kept[run->component] |=
            !vn_ibox_holds(box, (vn_voxel){run->from, at.y, at.z}) || run->to - 1 > box.high.x;
}

static bool has_any(const uint64_t *row, int64_t from, int64_t to) {
    for (int64_t x = from, count; x < to; x += count) {
        count = vn_min(64 - x % 64, to - x);
        if (row[x / 64] >> x % 64 << (64 - count)) return true;
    }
    return false;
}

void vn_select_touching(const vn_selection *selection, const vn_bits *bits) {
    VN_FOR_EACH_RUN (run, at, &selection->components)
        if (!selection->is_kept[run->component])
            selection->is_kept[run->component] = has_any(vn_bits_row(bits, at.y, at.z), run->from, run->to);
}

void vn_clear_unselected(const vn_selection *selection, vn_bits *bits) {
    VN_FOR_EACH_RUN (run, at, &selection->components)
        if (!selection->is_kept[run->component])
            vn_bits_fill_box(bits, (vn_voxel){run->from, at.y, at.z}, (vn_voxel){run->to, at.y + 1, at.z + 1}, false);
}
