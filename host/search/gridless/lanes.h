// A copy of a node's neighbours, with an array for each field. Branches on a neighbour's state cannot be predicted, so
// every question about them is a loop of fixed length that the compiler turns into SIMD, and gives a mask of moves.
#ifndef VN_SEARCH_GRIDLESS_LANES_H
#define VN_SEARCH_GRIDLESS_LANES_H

#include "search/gridless/range.h"

#include <float.h>

// Costs here are floats, so two that differ by less than this share may be equal.
#define VN_LANE_ROUNDING 2e-7F

typedef struct vn_range_lanes {
    float costs[VN_RANGE_LANES];
    vn_range_id parents[VN_RANGE_LANES];
    uint32_t flags[VN_RANGE_LANES];
} vn_range_lanes;

VN_INLINE int vn_lane_count(bool is_walker) { return is_walker ? VN_GROUND_WAYS : VN_RANGE_LANES; }

// Returns `1 << lane` if the condition holds. SSE2 cannot shift lanes by different amounts, but it can read a table.
VN_INLINE uint32_t vn_lane_bit_if(int lane, bool condition) {
#define FOUR(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
    static const uint32_t bits[VN_RANGE_LANES] = {FOUR(0), FOUR(4), FOUR(8), FOUR(12), FOUR(16), FOUR(20), FOUR(24)};
#undef FOUR
    return bits[lane] & -(uint32_t)condition;
}

VN_INLINE void vn_fill_lanes(vn_range_lanes *lanes, const vn_range_node *nodes, const vn_range_id *ids,
                             bool is_walker) {
    int count = vn_lane_count(is_walker);
#pragma GCC unroll 28
    for (int lane = 0; lane < count; lane++) {
        const vn_range_node *node = &nodes[ids[lane]];
        lanes->costs[lane] = (float)node->cost;
        lanes->parents[lane] = node->parent;
        lanes->flags[lane] = node->flags;
    }
}

VN_INLINE uint32_t vn_lanes_with_flag(const vn_range_lanes *lanes, uint32_t flag, bool is_walker) {
    uint32_t mask = 0;
    int count = vn_lane_count(is_walker);
#pragma GCC unroll 7
    for (int lane = 0; lane < count; lane++) mask |= vn_lane_bit_if(lane, (lanes->flags[lane] & flag) == flag);
    return mask;
}

VN_INLINE uint32_t vn_lanes_with_parent(const vn_range_lanes *lanes, vn_range_id parent, bool is_walker) {
    uint32_t mask = 0;
    int count = vn_lane_count(is_walker);
#pragma GCC unroll 7
    for (int lane = 0; lane < count; lane++) mask |= vn_lane_bit_if(lane, lanes->parents[lane] == parent);
    return mask;
}

// Writes the cost of reaching the node by each move, and returns the least. It is huge if no move is `usable`.
VN_INLINE float vn_cheapest_by_move(const vn_range_lanes *lanes, const float *moves, uint32_t usable,
                                    float sums[VN_RANGE_LANES], bool is_walker) {
    // Positive floats compare as their bits do, and compilers will vectorise a minimum only of integers.
    union float_bits {
        float value;
        int32_t bits;
    } least = {FLT_MAX};
    int32_t bits = least.bits, most = bits;
    int count = vn_lane_count(is_walker);
#pragma GCC unroll 7
    for (int lane = 0; lane < count; lane++) {
        sums[lane] = lanes->costs[lane] + moves[lane];
        union float_bits sum = {sums[lane]};
        int32_t usable_bits = sum.bits | (most & -(int32_t)((vn_lane_bit_if(lane, true) & usable) == 0));
        bits = usable_bits < bits ? usable_bits : bits;
    }
    least.bits = bits;
    return least.value;
}

VN_INLINE uint32_t vn_lanes_at_most(const float sums[VN_RANGE_LANES], float most, bool is_walker) {
    uint32_t mask = 0;
    int count = vn_lane_count(is_walker);
#pragma GCC unroll 7
    for (int lane = 0; lane < count; lane++) mask |= vn_lane_bit_if(lane, sums[lane] <= most);
    return mask;
}

// The neighbours that may cost more than `cost` plus the move.
VN_INLINE uint32_t vn_lanes_dearer_than(const vn_range_lanes *lanes, const float *moves, double cost, bool is_walker) {
    uint32_t mask = 0;
    float own = (float)cost;
    int count = vn_lane_count(is_walker);
#pragma GCC unroll 7
    for (int lane = 0; lane < count; lane++)
        mask |= vn_lane_bit_if(lane, lanes->costs[lane] * (1 + VN_LANE_ROUNDING) > own + moves[lane]);
    return mask;
}

#endif
