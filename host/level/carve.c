// Carving: removing the level's own solids. What that does to pruned space is decided in the bare level, so it does not
// depend on which obstacles and barriers are there at the time.
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "grid/selection.h"
#include "level/staging.h"

enum { FIRST_GROWTH = 8 };

// The bare level's voxels in a box around the hole.
typedef struct carve_window {
    vn_ibox box;
    vn_patch lost;   // passable before, and no longer
    vn_patch kept;   // passable before and after
    vn_patch gained; // passable only after
    vn_patch pruned; // the agent fits afterwards, but they are not passable
    vn_patch opened; // the agent fits only afterwards
} carve_window;

static void window_free(carve_window *window) {
    vn_patch *patches[] = {&window->lost, &window->kept, &window->gained, &window->pruned, &window->opened};
    for (size_t at = 0; at < VN_COUNT(patches); at++) vn_bits_free(&patches[at]->bits);
}

// The bounding box of the patch's set voxels, in the level's coordinates.
static vn_ibox bounds_of(vn_patch patch) {
    vn_ibox box = vn_bits_bounding_box(&patch.bits);
    vn_voxel by = patch.corner;
    return (vn_ibox){{box.low.x + by.x, box.low.y + by.y, box.low.z + by.z},
                     {box.high.x + by.x, box.high.y + by.y, box.high.z + by.z}};
}

static vn_status copy_part(vn_patch *copy, vn_patch from, vn_ibox box, const vn_level *level, vn_error *error) {
    if (vn_ibox_is_empty(box)) return VN_OK;
    VN_TRY(vn_patch_create(copy, box, &level->allocator, error));
    vn_blit(*copy, from, box, VN_COPY);
    return VN_OK;
}

// Selects the components in which an opened voxel shares a face with a kept one. `spare` is overwritten.
static void select_joined(const vn_selection *selection, const carve_window *window, vn_patch spare) {
    vn_blit(spare, window->kept, window->box, VN_COPY);
    for (int face = 0; face < 6; face++) {
        vn_patch moved = window->kept;
        *(face < 2 ? &moved.corner.x : face < 4 ? &moved.corner.y : &moved.corner.z) += face % 2 ? 1 : -1;
        vn_blit(spare, moved, window->box, VN_OR);
    }
    vn_blend_whole(&spare.bits, &window->opened.bits, VN_AND);
    vn_select_touching(selection, &spare.bits);
}

// `gained` starts as all the opened and pruned voxels. A connected component of them stays in it if it holds no pruned
// voxel, or if the carve joins it to kept space. The others end up in `pruned`.
static vn_status leave_out_unjoined(carve_window *window, const vn_level *level, vn_error *error) {
    vn_selection selection;
    vn_status status = vn_selection_create(&selection, &window->gained.bits, &level->allocator, error);
    if (status == VN_OK) {
        vn_select_touching(&selection, &window->pruned.bits);
        for (int64_t at = 0; at < selection.components.count; at++) selection.is_kept[at] = !selection.is_kept[at];
        select_joined(&selection, window, window->pruned);
        vn_blend_whole(&window->pruned.bits, &window->gained.bits, VN_COPY);
        vn_clear_unselected(&selection, &window->gained.bits);
        vn_blend_whole(&window->pruned.bits, &window->gained.bits, VN_AND_NOT);
    }
    vn_selection_free(&selection);
    return status;
}

static vn_status survey(carve_window *window, const vn_level *level, vn_patch hole, vn_ibox affected, vn_error *error) {
    vn_ibox box = window->box;
    VN_TRY(vn_bare_voxels(&window->lost, level, box, error));
    VN_TRY(vn_fitting_voxels(&window->gained, level, box, hole, error));
    VN_TRY(copy_part(&window->kept, window->lost, box, level, error));
    vn_blend_whole(&window->kept.bits, &window->gained.bits, VN_AND);
    vn_blend_whole(&window->lost.bits, &window->kept.bits, VN_AND_NOT);
    vn_blend_whole(&window->gained.bits, &window->kept.bits, VN_AND_NOT);
    VN_TRY(copy_part(&window->pruned, window->gained, box, level, error));
    VN_TRY(copy_part(&window->opened, window->gained, box, level, error));
    vn_patch fitted = {0};
    vn_status status = vn_fitting_voxels(&fitted, level, affected, (vn_patch){0}, error);
    if (status == VN_OK) vn_blit(window->pruned, fitted, affected, VN_AND);
    vn_bits_free(&fitted.bits);
    VN_TRY(status);
    vn_blend_whole(&window->opened.bits, &window->pruned.bits, VN_AND_NOT);
    return vn_bits_count(&window->pruned.bits) ? leave_out_unjoined(window, level, error) : VN_OK;
}

// Pruned space that comes back may reach anywhere, so the window grows until it holds all of that with a rim to spare.
static vn_status survey_all(carve_window *window, const vn_level *level, vn_patch hole, vn_ibox affected,
                            bool keeps_pruned, vn_error *error) {
    vn_ibox whole = vn_whole_ibox(level->solid.size), box = vn_ibox_grown(affected, 1);
    for (int64_t growth = FIRST_GROWTH;; growth *= 2) {
        *window = (carve_window){.box = vn_ibox_overlap(box, whole)};
        VN_TRY(survey(window, level, hole, affected, error));
        if (keeps_pruned) {
            vn_blend_whole(&window->pruned.bits, &window->gained.bits, VN_OR);
            vn_blend_whole(&window->gained.bits, &window->opened.bits, VN_AND);
            vn_blend_whole(&window->pruned.bits, &window->gained.bits, VN_AND_NOT);
            return VN_OK;
        }
        vn_ibox gained = bounds_of(window->gained), rim = vn_ibox_overlap(vn_ibox_grown(gained, 1), whole);
        if (vn_ibox_is_empty(gained) || (vn_ibox_holds(box, rim.low) && vn_ibox_holds(box, rim.high))) return VN_OK;
        box = vn_ibox_union(box, vn_ibox_grown(gained, growth));
        window_free(window);
    }
}

static vn_status reserve_log(vn_level *level, vn_error *error) {
    vn_carve_log *log = &level->edits.carves;
    if (vn_reserve(&level->allocator, &log->items, log->count + 1, sizeof *log->items) &&
        vn_box_tree_reserve(&log->tree, 1, &level->allocator))
        return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to carve the level");
}

static vn_status stage_results(vn_staged_edit *edit, const carve_window *window, vn_ibox affected, vn_error *error) {
    vn_level *level = edit->level;
    vn_ibox gained = bounds_of(window->gained);
    VN_TRY(copy_part(&edit->carve.gained, window->gained, gained, level, error));
    VN_TRY(copy_part(&edit->carve.lost, window->lost, bounds_of(window->lost), level, error));
    VN_TRY(reserve_log(level, error));
    if (!level->edits.pruned.words && vn_bits_count(&window->pruned.bits))
        VN_TRY(vn_bits_create(&level->edits.pruned, level->solid.size, &level->allocator, error));
    if (!vn_ibox_is_empty(gained)) affected = vn_ibox_union(affected, gained);
    VN_TRY(copy_part(&edit->pruned, window->pruned, affected, level, error));
    return vn_rebake_reserve(&edit->rebakes[0], level, affected, error);
}

static void commit_carve(vn_staged_edit *edit) {
    vn_level *level = edit->level;
    vn_edits *edits = &level->edits;
    vn_ibox box = vn_patch_ibox(edit->hole);
    vn_blit(vn_whole_patch(&level->solid), edit->hole, box, VN_AND_NOT);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &edits->obstacle_tree, box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));)
        vn_blit(edits->obstacles[leaf->item].beneath, edit->hole, box, VN_AND_NOT);
    vn_add_obstacles_to_solids(level, box);
    if (edits->pruned.words)
        vn_blit(vn_whole_patch(&edits->pruned), edit->pruned, vn_patch_ibox(edit->pruned), VN_COPY);
    vn_rebake_run(&edit->rebakes[0], level);
    if (!edit->carve.gained.bits.words && !edit->carve.lost.bits.words) return;
    vn_box_tree_add(&edits->carves.tree, vn_carve_ibox(&edit->carve), edits->carves.count);
    edits->carves.items[edits->carves.count++] = edit->carve;
    edit->carve = (vn_carve){0};
}

void vn_carve_options_init(vn_carve_options *options, size_t size) {
    const vn_carve_options defaults = {0};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

vn_status vn_stage_carve(vn_staged_edit *edit, vn_level *level, const vn_patch *shape, const vn_carve_options *options,
                         vn_error *error) {
    *edit = (vn_staged_edit){.level = level};
    vn_carve_options chosen;
    vn_carve_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_carve_options", error));
    VN_TRY(vn_check_shape(level, shape, error));
    if (!shape->bits.words) return VN_OK;
    VN_TRY(vn_patch_create(&edit->hole, vn_patch_ibox(*shape), &level->allocator, error));
    vn_copy_own_solids(edit->hole, level);
    vn_blend_whole(&edit->hole.bits, &shape->bits, VN_AND);
    vn_ibox changed = bounds_of(edit->hole);
    if (vn_ibox_is_empty(changed)) return VN_OK;
    vn_ibox affected = vn_affected_by(level, changed);
    carve_window window;
    vn_status status =
        survey_all(&window, level, edit->hole, affected, chosen.keeps_pruned || vn_is_walker(level), error);
    if (status == VN_OK) status = stage_results(edit, &window, affected, error);
    window_free(&window);
    if (status == VN_OK) edit->commit = commit_carve;
    return status;
}
