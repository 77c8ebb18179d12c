// The moves and lines of a walker's any-angle range.
#ifndef VN_SEARCH_GRIDLESS_GROUND_LINES_H
#define VN_SEARCH_GRIDLESS_GROUND_LINES_H

#include "level/ground/sight.h"
#include "search/gridless/range.h"

// Gives the answers of vn_ground_has_line and vn_ground_line_cost, and tells whether the line is a witness.
vn_range_line vn_trace_ground_line(const vn_gridless *range, vn_ground_id from, vn_ground_id to);

// The two sides that a diagonal lies between.
VN_INLINE uint32_t vn_sides_of_diagonal(int way) { return 1U << (way & 1) | 4U << (way >> 1 & 1); }

VN_INLINE uint32_t vn_ways_with_clear_box(uint32_t ways) {
    for (int way = VN_GROUND_SIDES; way < VN_GROUND_WAYS; way++)
        if (vn_sides_of_diagonal(way) & ~ways) ways &= ~(1U << way);
    return ways;
}

static inline double vn_drop_cost(const vn_ground *ground, const vn_ground_node *top, int side) {
    const vn_ground_node *landing = &ground->nodes[top->next[side]];
    return vn_ground_distance(ground, top, landing) * (top->area.sixteenths + landing->area.sixteenths) /
           VN_THIRTY_SECONDS;
}

// Drops are left out.
VN_INLINE void vn_find_ground_neighbours(const vn_gridless *range, vn_ground_id id, vn_range_neighbours *around) {
    const vn_ground *ground = &range->level->ground;
    const vn_ground_node *node = &ground->nodes[id];
    uint32_t open = 0, alike = 0;
#pragma GCC unroll 8
    for (int way = 0; way < VN_GROUND_WAYS; way++) {
        open |= (uint32_t)(node->next[way] != 0) << way;
        around->ids[way] = vn_range_id_at(range, node->next[way], true);
        around->own_costs[way] = way < VN_GROUND_SIDES ? 1 : sqrtf(2);
    }
    open &= ~(uint32_t)(node->flags & VN_DROPS_OUT);
    for (uint32_t ways = open & ~(uint32_t)node->flat_ways; ways; ways &= ways - 1)
        around->own_costs[__builtin_ctz(ways)] =
            (float)vn_ground_distance(ground, node, &ground->nodes[node->next[__builtin_ctz(ways)]]);
    around->costs = around->own_costs;
    around->open = around->even = around->queued = open;
    if (!range->has_regions) return;
    for (int way = 0; way < VN_GROUND_WAYS; way++) {
        vn_area area = ground->nodes[node->next[way]].area;
        if (area.tags & range->forbidden) open &= ~(1U << way);
        alike |= (uint32_t)(area.sixteenths == node->area.sixteenths) << way;
        around->own_costs[way] *= (float)(area.sixteenths + node->area.sixteenths) / VN_THIRTY_SECONDS;
    }
    around->open = around->queued = vn_ways_with_clear_box(open);
    around->even = vn_ways_with_clear_box(open & alike);
}

// As vn_voxel_witnesses, in the plan. `*box` gets the ways to the other nodes of the line's last square.
VN_INLINE uint32_t vn_ground_witnesses(const vn_ground_node *from, const vn_ground_node *to, uint32_t even_ways,
                                       uint32_t *box) {
    int u = from->u - to->u, v = from->v - to->v, u_side = u < 0, v_side = 2 + (v < 0);
    uint32_t side = 1U << (abs(u) > abs(v) ? u_side : v_side), diagonal = 1U << vn_diagonal_way(u_side, v_side);
    *box = u && v ? diagonal | 1U << u_side | 1U << v_side : side;
    if (*box & ~even_ways || (!u && !v)) return 0;
    return !u || !v ? side : abs(u) == abs(v) ? diagonal : side | diagonal;
}

// Ground that stays within a band of heights this narrow is within the tolerance of any line along it.
VN_INLINE bool vn_is_narrow_band(const vn_ground *ground, int64_t lowest, int64_t highest) {
    return highest - lowest <= vn_min(vn_ground_tolerance(ground), INT8_MAX);
}

#endif
