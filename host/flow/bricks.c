#include "flow/bricks.h"

#include "core/memory.h"
#include "flow/weights.h"

#include <string.h>

void vn_flow_fill_table(vn_flow *flow) {
    memset(flow->table, 0xff, flow->table_size * sizeof *flow->table);
    for (uint32_t number = 0; number < flow->brick_count; number++)
        if (!flow->bricks[number].is_older) flow->table[vn_flow_slot(flow, flow->bricks[number].place)] = number;
}

static bool grow_table(vn_flow *flow, size_t bricks) {
    if (2 * bricks < flow->table_size) return true;
    size_t size = 64;
    while (size <= 2 * bricks) size *= 2;
    uint32_t *table = vn_allocate(&flow->allocator, size, sizeof *table);
    if (!table) return false;
    vn_free(flow->table);
    flow->table = table;
    flow->table_size = size;
    vn_flow_fill_table(flow);
    return true;
}

// Like vn_reserve, but it grows by only half, and not past `most` unless it must.
static bool grow(vn_flow *flow, vn_flow_values **array, size_t count, size_t most) {
    size_t capacity = vn_allocation_bytes(*array) / sizeof **array;
    if (count <= capacity) return true;
    size_t ample = capacity + capacity / 2 < most ? capacity + capacity / 2 : most;
    return vn_reserve_exactly(&flow->allocator, array, count > ample ? count : ample, sizeof **array);
}

bool vn_flow_make_room_to_describe(vn_flow *flow, size_t bricks, size_t weights) {
    size_t link_ends = 2 * flow->level->edits.link_count;
    bricks += flow->brick_count;
    return bricks < VN_FLOW_NONE &&
           grow(flow, &flow->weights, flow->weights_count + weights, flow->most_blocks - flow->brick_count) &&
           vn_reserve(&flow->allocator, &flow->bricks, bricks, sizeof *flow->bricks) && grow_table(flow, bricks) &&
           vn_reserve(&flow->allocator, &flow->seeds, flow->seed_count + link_ends, sizeof *flow->seeds);
}

bool vn_flow_make_room(vn_flow *flow, size_t bricks, size_t weights, size_t events) {
    return vn_flow_make_room_to_describe(flow, bricks, weights) &&
           grow(flow, &flow->values, flow->brick_count + bricks, flow->most_blocks - flow->weights_count) &&
           vn_reserve(&flow->allocator, &flow->events, flow->event_count + events, sizeof *flow->events);
}

// Clearing in reverse order undoes each insertion in turn, so a small field is quick to clear in a large table.
void vn_flow_cancel(vn_flow *flow) {
    if (flow->brick_count > flow->table_size / 64) memset(flow->table, 0xff, flow->table_size * sizeof *flow->table);
    else
        for (size_t number = flow->brick_count; number--;)
            if (!flow->bricks[number].is_older)
                flow->table[vn_flow_slot(flow, flow->bricks[number].place)] = VN_FLOW_NONE;
    flow->brick_count = flow->weights_count = flow->seed_count = flow->event_count = 0;
    vn_ground_field_clear(&flow->ground);
    flow->is_for_walker = false;
    flow->outcome = VN_CANCELLED;
    flow->limit = -1;
    flow->base = 0;
    flow->work = 0;
    flow->is_stale = false;
}

static void add_arriving_links(vn_flow *flow, vn_voxel place) {
    const vn_level *level = flow->level;
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.link_tree, vn_place_voxels(place));
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        const vn_placed_link *link = vn_link_with_id(&level->edits, leaf->item);
        vn_voxel exit = vn_ibox_unpacked(leaf->box).low;
        int entry = vn_same_voxel(exit, link->ends[0]);
        if (vn_link_allows(link, entry, flow->forbidden) &&
            vn_same_voxel(vn_home_place(exit, level->solid.size), place))
            flow->seeds[flow->seed_count++] =
                (vn_flow_seed){link->ends[entry], exit,         link->id, link->thirty_seconds * VN_COST_STRAIGHT,
                               VN_FLOW_NEVER,     VN_FLOW_NONE, false};
    }
}

static void add_regions_and_links(vn_flow *flow, vn_flow_brick *brick, vn_voxel place, vn_flow_mask *allowed) {
    int32_t weight = VN_SIXTEENTHS;
    if (vn_flow_meets_regions(flow))
        weight = vn_brick_weights(flow->level, place, flow->forbidden, allowed, flow->weights[flow->weights_count].at);
    if (!weight && flow->most_weights && flow->weights_count == flow->most_weights)
        weight = vn_mean_weight(allowed, flow->weights[flow->weights_count].at);
    add_arriving_links(flow, place);
    if (flow->is_scaled) {
        brick->scale = (uint16_t)(2 * weight);
        brick->seed_count = (uint32_t)flow->seed_count - brick->first_seed;
        if (!weight) brick->weights = (uint32_t)flow->weights_count++;
    } else if (weight != VN_SIXTEENTHS || flow->seed_count > brick->first_seed) {
        // The level had no regions or links when the field started, so the field's units cannot hold their costs.
        flow->is_stale = true;
    }
}

uint32_t vn_flow_describe_brick(vn_flow *flow, vn_voxel place, vn_flow_mask *allowed) {
    uint32_t number = (uint32_t)flow->brick_count++;
    vn_flow_brick *brick = &flow->bricks[number];
    *allowed = vn_mask_of_place(&flow->level->passable, place);
    *brick = (vn_flow_brick){.place = vn_pack_place(place),
                             .base = flow->base,
                             .key = VN_FLOW_NEVER,
                             .older = VN_FLOW_NONE,
                             .weights = VN_FLOW_NONE,
                             .first_seed = (uint32_t)flow->seed_count,
                             .entered = VN_FLOW_NONE,
                             .scale = flow->is_scaled ? VN_THIRTY_SECONDS : 1,
                             .passable = *allowed};
    flow->table[vn_flow_slot(flow, brick->place)] = number;
    if (!flow->ignores_costs && vn_level_has_regions_or_links(flow->level))
        add_regions_and_links(flow, brick, place, allowed);
    brick->shape = vn_shape_of_mask(allowed);
    return number;
}

uint32_t vn_flow_add_brick(vn_flow *flow, vn_voxel place) {
    vn_flow_mask allowed;
    uint32_t number = vn_flow_describe_brick(flow, place, &allowed);
    flow->engine->fill(&flow->values[number], &allowed);
    return number;
}

// Raising a cost to the base does no harm. It is final, and so are the costs of all the moves from it.
void vn_flow_rebase(vn_flow *flow, uint32_t number) {
    vn_flow_brick *brick = &flow->bricks[number];
    int32_t *values = flow->values[number].at, rise = (int32_t)vn_min(flow->base - brick->base, VN_FLOW_UNREACHED);
    bool loses_costs = false;
    for (int index = 0; index < VN_FLOW_VOXELS; index++) loses_costs |= values[index] >= 0 && values[index] < rise;
    if (loses_costs) {
        flow->bricks[flow->brick_count] = *brick;
        flow->bricks[flow->brick_count].is_older = true;
        flow->values[flow->brick_count] = flow->values[number];
        brick->older = (uint32_t)flow->brick_count++;
    }
    for (int index = 0; index < VN_FLOW_VOXELS; index++)
        if ((uint32_t)values[index] < VN_FLOW_UNREACHED)
            values[index] = values[index] > rise ? values[index] - rise : 0;
    brick->base = flow->base;
}
