#include "atlas/atlas.h"

#include "core/error.h"
#include "core/memory.h"

vn_status vn_atlas_create(const vn_allocator *allocator, vn_atlas **atlas, vn_error *error) {
    *atlas = vn_allocate_zeroed(allocator, 1, sizeof **atlas);
    if (!*atlas) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a tiled world");
    if (allocator) (*atlas)->allocator = *allocator;
    (*atlas)->store.owned.allocator = &(*atlas)->allocator;
    (*atlas)->finest_voxel = INFINITY;
    return VN_OK;
}

void vn_destroy_tile_levels(const vn_atlas *atlas, vn_level **levels) {
    for (size_t agent = 0; levels && agent < atlas->agent_count; agent++) vn_level_destroy(levels[agent]);
    vn_free(levels);
}

static void free_shapes(vn_atlas_shape *shapes, size_t count) {
    for (size_t at = 0; at < count; at++) vn_scene_destroy(shapes[at].scene);
    vn_free(shapes);
}

void vn_atlas_destroy(vn_atlas *atlas) {
    if (!atlas) return;
    for (int64_t tile = 0; tile < atlas->tile_count; tile++) {
        vn_destroy_tile_levels(atlas, atlas->tiles[tile].levels);
        vn_free(atlas->tiles[tile].learnt);
    }
    for (size_t at = 0; at < atlas->link_count; at++) vn_free(atlas->links[at].ends);
    free_shapes(atlas->obstacles, atlas->obstacle_count);
    free_shapes(atlas->carves, atlas->carve_count);
    vn_tile_store_free(&atlas->store);
    void *arrays[] = {atlas->volumes, atlas->tiles, atlas->openings, atlas->regions, atlas->links, atlas->barriers};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
    vn_free(atlas);
}

void vn_atlas_note_change(vn_atlas *atlas, vn_box box, bool is_edit) {
    atlas->changes[atlas->revision++ % VN_REMEMBERED_CHANGES] = (vn_atlas_change){box, is_edit};
}

bool vn_atlas_has_changed(const vn_atlas *atlas, uint64_t since, vn_box box) {
    if (atlas->revision - since > VN_REMEMBERED_CHANGES) return true;
    for (; since < atlas->revision; since++)
        if (vn_boxes_touch(atlas->changes[since % VN_REMEMBERED_CHANGES].box, box)) return true;
    return false;
}
