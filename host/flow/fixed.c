#include "flow/fixed.h"

#include "core/error.h"
#include "core/memory.h"
#include "flow/bricks.h"
#include "flow/flood.h"

#include <string.h>

enum { SPARE_BRICKS = 32, EVENTS_PER_BRICK = 3, SPARE_NODES = 4096 };

// Counts, up to `most`, the impassable bricks that taking away an obstacle or opening a barrier may make passable.
static size_t buried_bricks(const vn_level *level, size_t most) {
    const vn_box_tree *trees[] = {&level->edits.obstacle_tree, &level->edits.closed_barriers};
    size_t count = 0;
    for (size_t tree = 0; tree < VN_COUNT(trees); tree++) {
        vn_box_walk walk;
        vn_box_walk_start(&walk, trees[tree], vn_whole_ibox(level->solid.size));
        for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
            vn_ibox places = vn_places_holding(vn_ibox_unpacked(leaf->box), level->solid.size);
            VN_FOR_EACH_VOXEL (place, places) {
                if (count == most) return count;
                vn_flow_mask mask = vn_mask_of_place(&level->passable, place);
                count += memcmp(&mask, &(vn_flow_mask){0}, sizeof mask) == 0;
            }
        }
    }
    return count;
}

// An obstacle's top may be new ground, and ground comes back when an obstacle goes or a barrier opens.
static vn_status fix_ground(vn_flow *flow, uint64_t bytes, bool *covers_level, vn_error *error) {
    const vn_ground *ground = &flow->level->ground;
    vn_ground_field *field = &flow->ground;
    size_t needed = ground->live_count + ground->spare_for_barriers, most = bytes / VN_FIELD_NODE_BYTES;
    *covers_level = needed <= most;
    field->most_nodes = (size_t)vn_min((int64_t)(needed + needed / 4 + SPARE_NODES), (int64_t)most);
    if (!vn_ground_field_reserve(field, field->most_nodes) || !vn_flow_make_room_for_goals(flow, SPARE_BRICKS))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the flow field");
    memset(field->nodes, 0, vn_allocation_bytes(field->nodes));
    vn_freeze(flow->seeds);
    vn_freeze(flow->events);
    return VN_OK;
}

vn_status vn_flow_create_fixed(const vn_level *level, uint64_t bytes, const vn_allocator *allocator, vn_flow **flow,
                               bool *covers_level, vn_error *error) {
    vn_flow_options options = {sizeof options, .reserve_bytes = bytes / 6 * 5, .allocator = allocator};
    VN_TRY(vn_flow_create(level, &options, flow, error));
    vn_flow *made = *flow;
    if (vn_is_walker(level)) return fix_ground(made, options.reserve_bytes, covers_level, error);
    size_t bricks = vn_allocation_bytes(made->values) / sizeof *made->values;
    size_t weights = vn_allocation_bytes(made->weights) / sizeof *made->weights;
    size_t link_ends = 2 * (size_t)VN_MOST_LINKS;
    size_t most = options.reserve_bytes / VN_FLOW_BRICK_BYTES;
    if (bricks + weights < most) bricks += buried_bricks(level, most - bricks - weights);
    *covers_level = bricks + weights < most;
    weights += bricks / 32 + SPARE_BRICKS;
    // A new obstacle gives a crawler new walls to crawl on.
    bricks += bricks / (level->agent.kind == VN_AGENT_CRAWLER ? 10 : 32) + SPARE_BRICKS;
    if (!vn_reserve_exactly(&made->allocator, &made->values, bricks, sizeof *made->values) ||
        !vn_reserve_exactly(&made->allocator, &made->weights, weights, sizeof *made->weights) ||
        !vn_reserve_exactly(&made->allocator, &made->bricks, bricks, sizeof *made->bricks) ||
        !vn_reserve_exactly(&made->allocator, &made->seeds, 2 * link_ends + 1, sizeof *made->seeds) ||
        !vn_flow_make_room(made, bricks, weights, EVENTS_PER_BRICK * bricks + link_ends))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the flow field");
    made->most_weights = weights - VN_FLOW_BRICKS_PER_STEP;
    memset(made->values, 0, bricks * sizeof *made->values); // so that no page faults come later
    void *arrays[] = {made->bricks, made->values, made->weights, made->seeds, made->events};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_freeze(arrays[at]);
    return VN_OK;
}
