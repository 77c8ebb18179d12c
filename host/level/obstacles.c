// Dynamic obstacles: solids that are added, moved and removed at run time, and tracked apart from the level's own.
#include "core/error.h"
#include "core/memory.h"
#include "level/ground/update.h"
#include "level/staging.h"

#include <inttypes.h>
#include <string.h>

static bool is_in_level(const vn_obstacle *obstacle) { return obstacle->shape.bits.words != NULL; }

static size_t bytes_of(const vn_bits *bits) { return (size_t)vn_bits_word_count(bits) * sizeof *bits->words; }

static bool has_shape(const vn_obstacle *obstacle, const vn_patch *shape) {
    const vn_bits *bits = &obstacle->shape.bits;
    return bits->words && shape->bits.words && vn_same_voxel(obstacle->shape.corner, shape->corner) &&
           vn_same_voxel(bits->size, shape->bits.size) && !memcmp(bits->words, shape->bits.words, bytes_of(bits));
}

static vn_status no_memory(vn_error *error) {
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for an obstacle");
}

static vn_status take_shape(vn_obstacle *obstacle, vn_level *level, const vn_patch *shape, vn_error *error) {
    VN_TRY(vn_check_shape(level, shape, error));
    if (!shape->bits.words) return VN_OK;
    VN_TRY(vn_patch_create(&obstacle->shape, vn_patch_ibox(*shape), &level->allocator, error));
    VN_TRY(vn_patch_create(&obstacle->beneath, vn_patch_ibox(*shape), &level->allocator, error));
    memcpy(obstacle->shape.bits.words, shape->bits.words, bytes_of(&shape->bits));
    vn_copy_own_solids(obstacle->beneath, level);
    return vn_box_tree_reserve(&level->edits.obstacle_tree, 1, &level->allocator) ? VN_OK : no_memory(error);
}

// Stages replacing `placed` with an obstacle of this shape. Either may be empty.
static vn_status stage_exchange(vn_staged_edit *edit, const vn_obstacle *placed, const vn_patch *shape,
                                vn_error *error) {
    edit->obstacle.id = placed->id;
    VN_TRY(take_shape(&edit->obstacle, edit->level, shape, error));
    vn_ibox changed[2];
    int count = 0;
    if (is_in_level(placed)) changed[count++] = vn_patch_ibox(placed->shape);
    if (is_in_level(&edit->obstacle)) changed[count++] = vn_patch_ibox(*shape);
    if (count == 2 && !vn_ibox_is_empty(vn_ibox_overlap(changed[0], changed[1])))
        changed[--count - 1] = vn_ibox_union(changed[0], changed[1]);
    for (int i = 0; i < count; i++) VN_TRY(vn_rebake_prepare(&edit->rebakes[i], edit->level, changed[i], error));
    edit->rebake_count = count;
    return count < 2 ? VN_OK
                     : vn_reserve_ground(edit->level, (vn_ibox[]){edit->rebakes[0].affected, edit->rebakes[1].affected},
                                         2, error);
}

// Swaps the staged obstacle with the level's, and rebakes around both.
static void exchange(vn_staged_edit *edit) {
    vn_level *level = edit->level;
    vn_box_tree *tree = &level->edits.obstacle_tree;
    vn_obstacle *placed = &level->edits.obstacles[edit->index], old = *placed;
    *placed = edit->obstacle;
    edit->obstacle = old;
    vn_box_tree_remove(tree, old.leaf);
    if (is_in_level(placed)) {
        placed->leaf = vn_box_tree_add(tree, vn_patch_ibox(placed->shape), edit->index);
        vn_blit(vn_whole_patch(&level->solid), placed->shape, vn_patch_ibox(placed->shape), VN_OR);
    }
    if (is_in_level(&old)) {
        vn_blit(vn_whole_patch(&level->solid), old.beneath, vn_patch_ibox(old.beneath), VN_COPY);
        vn_add_obstacles_to_solids(level, vn_patch_ibox(old.beneath));
    }
    for (int i = 0; i < edit->rebake_count; i++) vn_rebake_run(&edit->rebakes[i], level);
}

static vn_obstacle_slot *slot_with_id(const vn_edits *edits, vn_id id) {
    size_t at = vn_index_of_id(edits->obstacle_slots, edits->obstacle_count, sizeof *edits->obstacle_slots, id);
    return at < edits->obstacle_count ? &edits->obstacle_slots[at] : NULL;
}

static void commit_addition(vn_staged_edit *edit) {
    vn_edits *edits = &edit->level->edits;
    vn_id id = edit->obstacle.id;
    size_t at = edit->index = edits->obstacle_count++;
    for (; at && edits->obstacle_slots[at - 1].id > id; at--) edits->obstacle_slots[at] = edits->obstacle_slots[at - 1];
    edits->obstacle_slots[at] = (vn_obstacle_slot){id, edit->index};
    edits->obstacles[edit->index] = (vn_obstacle){0};
    if (id > edits->last_id) edits->last_id = id;
    exchange(edit);
}

static void commit_removal(vn_staged_edit *edit) {
    vn_edits *edits = &edit->level->edits;
    const vn_obstacle_slot *slot = slot_with_id(edits, edit->obstacle.id);
    exchange(edit);
    // The last obstacle fills the gap.
    vn_obstacle last = edits->obstacles[edit->index] = edits->obstacles[edits->obstacle_count - 1];
    slot_with_id(edits, last.id)->index = edit->index;
    if (last.leaf) edits->obstacle_tree.nodes[last.leaf].item = edit->index;
    vn_remove_at(edits->obstacle_slots, &edits->obstacle_count, sizeof *slot, (size_t)(slot - edits->obstacle_slots));
}

vn_status vn_stage_add_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, const vn_patch *shape,
                                vn_error *error) {
    *edit = (vn_staged_edit){.level = level};
    vn_edits *edits = &level->edits;
    if (!id || slot_with_id(edits, id) || vn_region_with_id(edits, id) || vn_link_with_id(edits, id))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a new obstacle cannot have the id %" PRIu64 ", which is %s", id,
                       id ? "in use" : "reserved");
    size_t count = edits->obstacle_count;
    if (!vn_reserve(&level->allocator, &edits->obstacles, count + 1, sizeof *edits->obstacles) ||
        !vn_reserve(&level->allocator, &edits->obstacle_slots, count + 1, sizeof *edits->obstacle_slots))
        return no_memory(error);
    VN_TRY(stage_exchange(edit, &(vn_obstacle){.id = id}, shape, error));
    edit->commit = commit_addition;
    return VN_OK;
}

static vn_status find_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, vn_error *error) {
    *edit = (vn_staged_edit){.level = level};
    const vn_obstacle_slot *slot = slot_with_id(&level->edits, id);
    if (!slot) return VN_FAIL(error, VN_BAD_ARGUMENT, "the level has no obstacle with the id %" PRIu64, id);
    edit->index = slot->index;
    return VN_OK;
}

vn_status vn_stage_move_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, const vn_patch *shape,
                                 vn_error *error) {
    VN_TRY(find_obstacle(edit, level, id, error));
    const vn_obstacle *placed = &level->edits.obstacles[edit->index];
    if (has_shape(placed, shape)) return VN_OK;
    VN_TRY(stage_exchange(edit, placed, shape, error));
    edit->commit = exchange;
    return VN_OK;
}

vn_status vn_stage_remove_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, vn_error *error) {
    VN_TRY(find_obstacle(edit, level, id, error));
    VN_TRY(stage_exchange(edit, &level->edits.obstacles[edit->index], &(vn_patch){0}, error));
    edit->commit = commit_removal;
    return VN_OK;
}
