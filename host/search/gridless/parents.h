// Choosing the last corner of a node's path. As in Theta* (Nash, Daniel, Koenig and Felner, 2007), the candidates are
// its neighbours and their parents. Most lines need no tracing, because the neighbours' own lines prove them clear.
#ifndef VN_SEARCH_GRIDLESS_PARENTS_H
#define VN_SEARCH_GRIDLESS_PARENTS_H

#include "search/gridless/ground_lines.h"
#include "search/gridless/lanes.h"
#include "search/gridless/voxel_lines.h"

// A line longer than VN_SHORT_LINE is traced only if it would save this share of its own cost over a proved one.
#define VN_LEAST_SAVING 0.001
enum { VN_SHORT_LINE = 12 };

// A path that costs this many times the allowance will not come into range by moving a bend.
#define VN_HOPELESS 1.015

typedef struct vn_parent_candidate {
    double estimate; // of the node's cost
    double length;
    vn_range_place place;
    vn_range_id id;
    uint32_t children; // the moves to the neighbours whose parent it is
} vn_parent_candidate;

typedef struct vn_parent_choice {
    const vn_gridless *range;
    vn_range_place place;
    double multiplier;
    vn_range_neighbours around;
    vn_range_lanes lanes;
    uint32_t reached, by_line, witnesses; // the legal moves to neighbours with a path, and with those flags
    vn_range_node best;
    bool is_in_doubt; // false if the most promising line was proved clear, which leaves little hope of a better
} vn_parent_choice;

// The node from which lines to this one's neighbours may run.
VN_INLINE vn_range_id vn_corner_behind(const vn_range_node *node, vn_range_id id) {
    return node->flags & VN_RANGE_BY_LINE ? node->parent : id;
}

VN_INLINE void vn_take_line(vn_parent_choice *choice, vn_range_id parent, vn_range_line line) {
    double cost = choice->range->store.nodes[parent].cost + line.cost;
    if (cost >= choice->best.cost) return;
    uint8_t flags = VN_RANGE_QUEUED | VN_RANGE_HAS_PATH | VN_RANGE_BY_LINE | (line.is_witness ? VN_RANGE_WITNESS : 0);
    choice->best = (vn_range_node){cost, parent, flags, line.lowest, line.highest, 0};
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

VN_INLINE vn_parent_candidate vn_candidate_of(const vn_parent_choice *choice, vn_range_id parent, uint32_t children,
                                              bool is_walker) {
    const vn_gridless *range = choice->range;
    vn_range_place from = vn_range_place_of(range, parent, is_walker);
    double length = vn_range_distance(range, from, choice->place, is_walker);
    double estimate = range->store.nodes[parent].cost + length * choice->multiplier;
    if (range->has_regions && (children & ~choice->witnesses || children & ~choice->around.even)) {
        estimate = INFINITY;
        for (uint32_t moves = children; moves; moves &= moves - 1)
            estimate =
                vn_lesser(estimate, vn_estimate_by_neighbour(choice, parent, length, __builtin_ctz(moves), is_walker));
    }
    return (vn_parent_candidate){from == choice->place ? INFINITY : estimate, length, from, parent, children};
}

VN_INLINE bool vn_try_proof(vn_parent_choice *choice, const vn_parent_candidate *candidate, bool is_walker) {
    vn_range_line line = {candidate->length * choice->multiplier, true, 0, 0};
    if (!vn_prove_line(choice, candidate->place, candidate->children, &line, is_walker)) return false;
    vn_take_line(choice, candidate->id, line);
    return true;
}

VN_INLINE void vn_try_line(vn_parent_choice *choice, vn_range_id parent, bool is_walker) {
    const vn_gridless *range = choice->range;
    vn_range_place from = vn_range_place_of(range, parent, is_walker);
    vn_take_line(choice, parent,
                 is_walker ? vn_trace_ground_line(range, (vn_ground_id)from, (vn_ground_id)choice->place)
                           : vn_trace_voxel_line(range, from, choice->place));
}

VN_INLINE vn_range_place vn_place_beside(const vn_gridless *range, vn_range_place place, int move, bool is_walker) {
    return is_walker ? range->level->ground.nodes[place].next[move] : place + vn_move_step(move);
}

VN_INLINE double vn_move_multiplier(const vn_parent_choice *choice, vn_range_place beside, bool is_walker) {
    return (choice->multiplier +
            (double)vn_range_area_at(choice->range, beside, is_walker).sixteenths / VN_SIXTEENTHS) /
           2;
}

VN_INLINE double vn_exact_move_cost(const vn_parent_choice *choice, int move, bool is_walker) {
    vn_range_place beside = vn_place_beside(choice->range, choice->place, move, is_walker);
    return vn_move_multiplier(choice, beside, is_walker) *
           vn_range_distance(choice->range, choice->place, beside, is_walker);
}

// Whether the node is a neighbour's parent, and so has been a candidate already.
VN_INLINE bool vn_has_considered(const vn_parent_choice *choice, vn_range_id id, bool is_walker) {
    return !choice->range->has_regions && vn_lanes_with_parent(&choice->lanes, id, is_walker) & choice->by_line;
}

// Tries the neighbours' parents, most promising first, until none can beat the best path or `ceiling`.
VN_INLINE void vn_consider_lines(vn_parent_choice *choice, double ceiling, bool is_walker) {
    vn_parent_candidate candidates[VN_MOVES];
    int count = 0;
    for (uint32_t left = choice->by_line, children; left; left &= ~children) {
        vn_range_id parent = choice->lanes.parents[__builtin_ctz(left)];
        children = left & vn_lanes_with_parent(&choice->lanes, parent, is_walker);
        candidates[count++] = vn_candidate_of(choice, parent, children, is_walker);
    }
    while (count) {
        int first = 0;
        double least = candidates[0].estimate;
        for (int at = 1; at < count; at++) {
            first += (at - first) & -(candidates[at].estimate < least);
            least = vn_lesser(candidates[at].estimate, least);
        }
        vn_parent_candidate next = candidates[first];
        candidates[first] = candidates[--count];
        if (least > ceiling || least >= choice->best.cost) return;
        if (vn_try_proof(choice, &next, is_walker)) continue;
        // A long trace is not worth a tiny saving, except that whatever sees the start should get its exact cost.
        if (next.length > VN_SHORT_LINE && next.id != choice->range->start) {
            double good_enough = least + VN_LEAST_SAVING * next.length * choice->multiplier;
            for (int at = 0; at < count && choice->best.cost > good_enough; at++)
                if (candidates[at].estimate <= good_enough) vn_try_proof(choice, &candidates[at], is_walker);
            if (choice->best.cost <= good_enough) return;
        }
        choice->is_in_doubt = true;
        vn_try_line(choice, next.id, is_walker);
    }
}

VN_INLINE void vn_consider_moves(vn_parent_choice *choice, uint32_t moves, bool is_walker) {
    const vn_range_neighbours *around = &choice->around;
    choice->is_in_doubt = true;
    for (; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        bool is_witness = !is_walker && around->even >> move & 1;
        vn_take_line(choice, around->ids[move],
                     (vn_range_line){vn_exact_move_cost(choice, move, is_walker), is_witness, 0, 0});
    }
}

// Sets `choice->best` to the cheapest path that it can find to the node, which may be the one that it has.
VN_INLINE void vn_choose_parent(vn_parent_choice *choice, const vn_gridless *range, vn_range_id id,
                                vn_range_place place, bool is_walker) {
    vn_range_neighbours *around = &choice->around;
    if (is_walker) vn_find_ground_neighbours(range, (vn_ground_id)place, around);
    else vn_find_voxel_neighbours(range, place, around);
    vn_range_lanes *lanes = &choice->lanes;
    vn_fill_lanes(lanes, range->store.nodes, around->ids, is_walker);
    choice->range = range;
    choice->place = place;
    choice->multiplier = (double)vn_range_area_at(range, place, is_walker).sixteenths / VN_SIXTEENTHS;
    choice->best = range->store.nodes[id];
    if (!(choice->best.flags & VN_RANGE_HAS_PATH)) choice->best.cost = INFINITY;
    choice->is_in_doubt = choice->best.flags & VN_RANGE_HAS_PATH;
    choice->reached = around->open & vn_lanes_with_flag(lanes, VN_RANGE_HAS_PATH, is_walker);
    choice->by_line = around->open & vn_lanes_with_flag(lanes, VN_RANGE_BY_LINE, is_walker);
    choice->witnesses = vn_lanes_with_flag(lanes, VN_RANGE_WITNESS, is_walker);

    float sums[VN_RANGE_LANES] = {0};
    float by_move = vn_cheapest_by_move(lanes, around->costs, choice->reached, sums, is_walker);
    // A line that ties with a move is the better parent, since it serves the neighbours too.
    double ceiling = (double)by_move * (1 + VN_LANE_ROUNDING);
    vn_consider_lines(choice, vn_lesser(ceiling, range->limit * VN_HOPELESS), is_walker);
    if (choice->best.cost > ceiling)
        vn_consider_moves(choice, choice->reached & vn_lanes_at_most(sums, (float)ceiling, is_walker), is_walker);
}

#endif
