#include "level/barriers.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "level/ground/update.h"
#include "level/nearby.h"

#include <inttypes.h>

static vn_placed_barrier *barrier_with_id(const vn_edits *edits, vn_id id) {
    size_t index = vn_index_of_id(edits->barriers, edits->barrier_count, sizeof *edits->barriers, id);
    return index < edits->barrier_count ? &edits->barriers[index] : NULL;
}

static vn_placed_barrier *next_closed(vn_box_walk *walk, const vn_edits *edits) {
    const vn_box_node *leaf = vn_box_walk_next(walk);
    return leaf ? barrier_with_id(edits, leaf->item) : NULL;
}

static vn_status make_room(vn_level *level, vn_placed_barrier *barrier, vn_error *error) {
    vn_edits *edits = &level->edits;
    if (barrier_with_id(edits, barrier->id))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the level already has a barrier with the id %" PRIu64, barrier->id);
    if (barrier->shape.bits.words)
        VN_TRY(vn_patch_create(&barrier->barred, vn_patch_ibox(barrier->shape), &level->allocator, error));
    vn_ibox box = vn_patch_ibox(barrier->shape);
    VN_TRY(vn_reserve_ground(level, &box, barrier->shape.bits.words != NULL, error));
    if (vn_reserve(&level->allocator, &edits->barriers, edits->barrier_count + 1, sizeof *barrier) &&
        vn_box_tree_reserve(&edits->closed_barriers, edits->barrier_count + 1, &level->allocator) &&
        vn_journal_reserve(&edits->journal, level->solid.size, &level->allocator))
        return VN_OK;
    return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a barrier");
}

vn_status vn_place_barrier(vn_level *level, vn_id id, const vn_barrier_rectangle *rectangle, vn_patch *shape,
                           vn_error *error) {
    vn_placed_barrier barrier = {.id = id, .rectangle = *rectangle, .shape = *shape};
    *shape = (vn_patch){0};
    vn_status status = make_room(level, &barrier, error);
    if (status != VN_OK) {
        vn_placed_barrier_free(&barrier);
        return status;
    }
    vn_placed_barrier *barriers = level->edits.barriers;
    size_t at = level->edits.barrier_count++;
    for (; at && barriers[at - 1].id > id; at--) barriers[at] = barriers[at - 1];
    barriers[at] = barrier;
    level->ground.spare_for_barriers += vn_ground_barred_by(&level->ground, &barrier);
    return VN_OK;
}

static void add_barred_voxels_in(vn_patch patch, const vn_edits *edits, vn_ibox box) {
    vn_box_walk walk;
    vn_box_walk_start(&walk, &edits->closed_barriers, box);
    for (const vn_placed_barrier *barrier; (barrier = next_closed(&walk, edits));)
        vn_blit(patch, barrier->barred, box, VN_OR);
}

void vn_add_barred_voxels(vn_patch patch, const vn_level *level) {
    add_barred_voxels_in(patch, &level->edits, vn_patch_ibox(patch));
}

// Barriers may share voxels, so all of them look before any takes its voxels away.
void vn_apply_barriers(vn_level *level, vn_ibox box) {
    const vn_edits *edits = &level->edits;
    vn_patch passable = vn_whole_patch(&level->passable);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &edits->closed_barriers, box);
    for (const vn_placed_barrier *barrier; (barrier = next_closed(&walk, edits));) {
        vn_blit(barrier->barred, passable, box, VN_COPY);
        vn_blit(barrier->barred, barrier->shape, box, VN_AND);
    }
    vn_box_walk_start(&walk, &edits->closed_barriers, box);
    for (const vn_placed_barrier *barrier; (barrier = next_closed(&walk, edits));)
        vn_blit(passable, barrier->barred, box, VN_AND_NOT);
}

bool vn_open_barrier(vn_level *level, vn_id id, bool is_open) {
    vn_edits *edits = &level->edits;
    vn_placed_barrier *barrier = barrier_with_id(edits, id);
    if (!barrier) return false;
    if (!barrier->shape.bits.words || is_open == !barrier->leaf) return true;
    vn_ibox box = vn_patch_ibox(barrier->shape);
    add_barred_voxels_in(vn_whole_patch(&level->passable), edits, box);
    vn_box_tree_remove(&edits->closed_barriers, barrier->leaf);
    barrier->leaf = is_open ? 0 : vn_box_tree_add(&edits->closed_barriers, box, id);
    vn_apply_barriers(level, box);
    vn_note_changed_voxels(level, box);
    return true;
}

bool vn_remove_barrier(vn_level *level, vn_id id) {
    if (!vn_open_barrier(level, id, true)) return false;
    vn_edits *edits = &level->edits;
    vn_placed_barrier *barrier = barrier_with_id(edits, id);
    level->ground.spare_for_barriers -= vn_ground_barred_by(&level->ground, barrier);
    vn_placed_barrier_free(barrier);
    vn_remove_at(edits->barriers, &edits->barrier_count, sizeof *barrier, (size_t)(barrier - edits->barriers));
    return true;
}

// A point in the rectangle's plane counts as in front of it, so every way from one side to the other crosses once.
static bool crosses(const vn_barrier_rectangle *rectangle, vn_point from, vn_point to) {
    vn_point u = rectangle->half_axes[0], v = rectangle->half_axes[1], normal = vn_cross(u, v);
    double before = vn_dot(vn_minus(from, rectangle->centre), normal);
    double after = vn_dot(vn_minus(to, rectangle->centre), normal), square = vn_dot(normal, normal);
    if ((before < 0) == (after < 0)) return false;
    vn_point at = vn_minus(vn_between(from, to, before / (before - after)), rectangle->centre);
    return fabs(vn_dot(vn_cross(at, v), normal)) <= square && fabs(vn_dot(vn_cross(u, at), normal)) <= square;
}

bool vn_crosses_barrier(const vn_level *level, vn_point from, vn_point to) {
    const vn_edits *edits = &level->edits;
    if (!edits->closed_barriers.root) return false;
    vn_box_walk walk;
    vn_ibox box = vn_ibox_between(vn_level_voxel_at(level, from), vn_level_voxel_at(level, to));
    vn_box_walk_start(&walk, &edits->closed_barriers, vn_ibox_grown(box, 1));
    for (const vn_placed_barrier *barrier; (barrier = next_closed(&walk, edits));)
        if (crosses(&barrier->rectangle, from, to)) return true;
    return false;
}
