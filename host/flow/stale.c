// Finds whether the level's edits have changed any brick that a field has reached.
#include "flow/bricks.h"

#include <string.h>

typedef bool vn_brick_test(const vn_flow *flow, const vn_flow_brick *brick);

// Looks through the box's places or through the field's bricks, whichever are fewer.
static bool any_brick_in(const vn_flow *flow, vn_ibox box, vn_brick_test *test) {
    box = vn_ibox_overlap(box, vn_whole_ibox(flow->level->solid.size));
    if (vn_ibox_is_empty(box)) return false;
    vn_ibox places = vn_places_holding(box, flow->level->solid.size);
    if (vn_ibox_volume(places) < (int64_t)flow->brick_count) {
        VN_FOR_EACH_VOXEL (place, places) {
            uint32_t number = vn_flow_find_brick(flow, place);
            if (number != VN_FLOW_NONE && test(flow, &flow->bricks[number])) return true;
        }
        return false;
    }
    for (const vn_flow_brick *brick = flow->bricks; brick < flow->bricks + flow->brick_count; brick++) {
        vn_voxel place = vn_unpack_place(brick->place);
        if (vn_same_voxel(vn_ibox_clamp(places, place), place) && test(flow, brick)) return true;
    }
    return false;
}

static bool has_other_voxels(const vn_flow *flow, const vn_flow_brick *brick) {
    vn_flow_mask now = vn_mask_of_place(&flow->level->passable, vn_unpack_place(brick->place));
    return memcmp(&now, &brick->passable, sizeof now) != 0;
}

static bool is_any(const vn_flow *flow, const vn_flow_brick *brick) {
    (void)flow;
    (void)brick;
    return true;
}

// A field that found no usable goal has no bricks, and depends on the goals alone.
static bool holds_unusable_goal(const vn_flow *flow, vn_ibox box) {
    for (size_t at = 0; flow->outcome == VN_GOAL_BLOCKED && at < flow->seed_count; at++)
        if (!vn_ibox_is_empty(vn_ibox_overlap(box, (vn_ibox){flow->seeds[at].voxel, flow->seeds[at].voxel})))
            return true;
    return false;
}

// A link's far end may have become usable, and the field has no node there yet.
static bool reaches_link_from(const vn_flow *flow, vn_ibox box) {
    const vn_edits *edits = &flow->level->edits;
    vn_box_walk walk;
    vn_box_walk_start(&walk, &edits->link_tree, box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        const vn_voxel *ends = vn_link_with_id(edits, leaf->item)->ends;
        if (vn_ground_field_find(&flow->ground, ends[0]) || vn_ground_field_find(&flow->ground, ends[1])) return true;
    }
    return false;
}

// The box of a change to the voxels already bounds the nodes whose edges may have changed.
static bool touches_ground(const vn_flow *flow, vn_change change) {
    if (vn_ibox_is_empty(change.box)) return false;
    if (!vn_is_walker(flow->level)) return true;
    for (size_t at = 0; at < flow->seed_count; at++)
        if (vn_ibox_holds(change.box, flow->seeds[at].voxel)) return true;
    vn_ibox near =
        change.kind == VN_CHANGED_REGION ? vn_with_ground_edges(&flow->level->ground, change.box) : change.box;
    return vn_ground_field_reaches(&flow->ground, near) || reaches_link_from(flow, change.box);
}

static bool touches_field(const vn_flow *flow, vn_change change) {
    if (flow->is_for_walker) return touches_ground(flow, change);
    if (vn_is_walker(flow->level)) return true; // it has been baked again, and the bricks' moves no longer hold
    return any_brick_in(flow, change.box, change.kind == VN_CHANGED_VOXELS ? has_other_voxels : is_any) ||
           holds_unusable_goal(flow, change.box);
}

static bool is_touched(const vn_flow *flow) {
    const vn_edits *edits = &flow->level->edits;
    if (!vn_journal_reaches(&edits->journal, flow->revision))
        return flow->cost_changes != edits->cost_changes || flow->door_changes != edits->door_changes ||
               touches_field(flow, (vn_change){vn_whole_ibox(flow->level->solid.size), VN_CHANGED_VOXELS, false});
    for (uint64_t number = flow->revision; number < vn_revision(edits); number++)
        if (touches_field(flow, vn_journal_at(&edits->journal, number))) return true;
    return false;
}

int vn_flow_is_stale(vn_flow *flow) {
    if (flow->is_stale || flow->outcome == VN_CANCELLED) return flow->is_stale;
    const vn_edits *edits = &flow->level->edits;
    flow->is_stale = is_touched(flow);
    flow->revision = vn_revision(edits);
    flow->cost_changes = edits->cost_changes;
    flow->door_changes = edits->door_changes;
    return flow->is_stale;
}
