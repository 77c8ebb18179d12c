// Choosing the last corner of a node's path. As in Theta* (Nash, Daniel, Koenig and Felner, 2007), the candidates are
// its neighbours and their parents. Most lines need no tracing, because the neighbours' own lines prove them clear.
#ifndef VN_SEARCH_GRIDLESS_PARENTS_H
#define VN_SEARCH_GRIDLESS_PARENTS_H

#include "search/gridless/ground_lines.h"
#include "search/gridless/voxel_lines.h"

// A line that must be traced has to save this share of its own cost over one that need not be.
#define VN_LEAST_SAVING 0.001

typedef struct vn_parent_candidate {
    double estimate; // of the node's cost
    vn_range_id id;
} vn_parent_candidate;

typedef struct vn_parent_choice {
    const vn_gridless *range;
    vn_range_place place;
    double multiplier;
    vn_range_neighbours around;
    uint32_t reached, settled, witnesses; // the moves to neighbours with a path, and with those flags
    vn_range_node best;
    double to_beat; // a line is traced only if its estimate is lower
    vn_parent_candidate unproved[VN_MOVES];
    int unproved_count;
} vn_parent_choice;

// The node from which lines to this one's neighbours may run.
VN_INLINE vn_range_id vn_corner_behind(const vn_range_node *node, vn_range_id id) {
    return node->flags & VN_RANGE_BY_LINE ? node->parent : id;
}

VN_INLINE void vn_take_line(vn_parent_choice *choice, vn_range_id parent, vn_range_line line) {
    double cost = choice->range->store.nodes[parent].cost + line.cost;
    // A tie goes to the newer line, since moves come first and a longer line serves the neighbours better.
    if (!(cost <= choice->best.cost * (1 + VN_RANGE_ROUNDING))) return;
    uint8_t flags = VN_RANGE_QUEUED | VN_RANGE_HAS_PATH | VN_RANGE_BY_LINE | (line.is_witness ? VN_RANGE_WITNESS : 0);
    choice->best = (vn_range_node){cost, parent, flags, line.lowest, line.highest, 0};
    choice->to_beat = cost - VN_LEAST_SAVING * line.cost;
}

// `children` are the moves to the neighbours whose lines come from `from`. Returns false if they prove nothing.
VN_INLINE bool vn_prove_line(const vn_parent_choice *choice, vn_range_place from, uint32_t children,
                             vn_range_line *line, bool is_walker) {
    const vn_ground *ground = &choice->range->level->ground;
    uint32_t box, even = choice->around.even;
    uint32_t needed = is_walker ? vn_ground_witnesses(&ground->nodes[from], &ground->nodes[choice->place], even, &box)
                                : vn_voxel_witnesses(from, choice->place, even);
    if (!needed || needed & ~(children & choice->witnesses)) return false;
    if (!is_walker) return true;
    const vn_ground_node *own = &ground->nodes[choice->place];
    int64_t base = ground->nodes[from].w, lowest = own->w - base, highest = lowest;
    for (; needed; needed &= needed - 1) {
        const vn_range_node *witness = &choice->range->store.nodes[choice->around.ids[__builtin_ctz(needed)]];
        lowest = vn_min(lowest, witness->lowest);
        highest = vn_max(highest, witness->highest);
    }
    for (box &= ~(uint32_t)own->flat_ways; box; box &= box - 1) {
        lowest = vn_min(lowest, ground->nodes[own->next[__builtin_ctz(box)]].w - base);
        highest = vn_max(highest, ground->nodes[own->next[__builtin_ctz(box)]].w - base);
    }
    line->lowest = (int8_t)lowest;
    line->highest = (int8_t)highest;
    return vn_is_narrow_band(ground, lowest, highest);
}

// A line through several areas costs about what a neighbour's does, plus its extra length. The estimate errs low.
VN_INLINE double vn_estimate_by_neighbour(const vn_parent_choice *choice, vn_range_id parent, double length, int move,
                                          bool is_walker) {
    const vn_gridless *range = choice->range;
    vn_range_id neighbour = choice->around.ids[move];
    double known = vn_range_distance(range, vn_range_place_of(range, parent, is_walker),
                                     vn_range_place_of(range, neighbour, is_walker), is_walker);
    double cost = range->store.nodes[neighbour].cost, mean = (cost - range->store.nodes[parent].cost) / known;
    return cost + choice->multiplier * (length - known) - 0.25 * fabs(mean - choice->multiplier);
}

VN_INLINE void vn_consider_parent(vn_parent_choice *choice, vn_range_id parent, uint32_t children, bool is_walker) {
    const vn_gridless *range = choice->range;
    vn_range_place from = vn_range_place_of(range, parent, is_walker);
    if (from == choice->place) return;
    double length = vn_range_distance(range, from, choice->place, is_walker);
    vn_range_line line = {length * choice->multiplier, true, 0, 0};
    double estimate = range->store.nodes[parent].cost + line.cost;
    if (!range->has_regions && estimate > choice->best.cost * (1 + VN_RANGE_ROUNDING)) return;
    if (vn_prove_line(choice, from, children, &line, is_walker)) {
        vn_take_line(choice, parent, line);
        return;
    }
    if (range->has_regions) {
        estimate = INFINITY;
        for (; children; children &= children - 1)
            estimate = fmin(estimate,
                            vn_estimate_by_neighbour(choice, parent, length, __builtin_ctz(children), is_walker));
    }
    // Whatever is in sight of the start gets its exact cost, however small the saving.
    if (parent == range->start) estimate -= 2 * VN_LEAST_SAVING * line.cost;
    int at = choice->unproved_count++;
    for (; at && choice->unproved[at - 1].estimate > estimate; at--) choice->unproved[at] = choice->unproved[at - 1];
    choice->unproved[at] = (vn_parent_candidate){estimate, parent};
}

VN_INLINE void vn_try_line(vn_parent_choice *choice, vn_range_id parent, bool is_walker) {
    const vn_gridless *range = choice->range;
    vn_range_place from = vn_range_place_of(range, parent, is_walker);
    vn_take_line(choice, parent,
                 is_walker ? vn_trace_ground_line(range, (vn_ground_id)from, (vn_ground_id)choice->place)
                           : vn_trace_voxel_line(range, from, choice->place));
}

// Sets `choice->best` to the cheapest path that it can find to the node, which may be the one that it has.
VN_INLINE void vn_choose_parent(vn_parent_choice *choice, const vn_gridless *range, vn_range_id id,
                                vn_range_place place, bool is_walker) {
    const vn_range_node *nodes = range->store.nodes;
    vn_range_neighbours *around = &choice->around;
    if (is_walker) vn_find_ground_neighbours(range, (vn_ground_id)place, around);
    else vn_find_voxel_neighbours(range, place, around);
    choice->range = range;
    choice->place = place;
    choice->multiplier = (double)vn_range_area_at(range, place, is_walker).sixteenths / VN_SIXTEENTHS;
    choice->best = nodes[id];
    if (!(choice->best.flags & VN_RANGE_HAS_PATH)) choice->best.cost = INFINITY;
    choice->unproved_count = 0;

    uint32_t reached = 0, settled = 0, witnesses = 0, by_line = 0;
    int move_count = is_walker ? VN_GROUND_WAYS : VN_MOVES;
#pragma GCC unroll 27
    for (int move = 0; move < move_count; move++)
        reached |= (uint32_t)(nodes[around->ids[move]].flags / VN_RANGE_HAS_PATH & 1) << move;
    choice->reached = reached &= around->open;

    vn_range_id parents[VN_MOVES], nearest = 0;
    double by_move = INFINITY;
    for (uint32_t moves = reached; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        const vn_range_node *neighbour = &nodes[around->ids[move]];
        double cost = neighbour->cost + around->costs[move];
        nearest = cost < by_move ? around->ids[move] : nearest;
        by_move = cost < by_move ? cost : by_move;
        parents[move] = neighbour->parent;
        by_line |= (uint32_t)(neighbour->flags / VN_RANGE_BY_LINE & 1) << move;
        settled |= (uint32_t)(neighbour->flags / VN_RANGE_SETTLED & 1) << move;
        witnesses |= (uint32_t)(neighbour->flags / VN_RANGE_WITNESS & 1) << move;
    }
    choice->settled = settled;
    choice->witnesses = witnesses;
    if (by_move < choice->best.cost)
        vn_take_line(choice, nearest,
                     (vn_range_line){by_move - nodes[nearest].cost, !is_walker && around->even == around->open, 0, 0});
    choice->to_beat = choice->best.cost * (1 + VN_RANGE_ROUNDING);

    while (by_line) {
        vn_range_id parent = parents[__builtin_ctz(by_line)];
        uint32_t children = 0;
        for (uint32_t moves = by_line; moves; moves &= moves - 1)
            children |= parents[__builtin_ctz(moves)] == parent ? moves & -moves : 0;
        by_line &= ~children;
        vn_consider_parent(choice, parent, children, is_walker);
    }
    for (int at = 0; at < choice->unproved_count && choice->unproved[at].estimate < choice->to_beat; at++)
        vn_try_line(choice, choice->unproved[at].id, is_walker);
}

#endif
