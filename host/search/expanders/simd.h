// Every legal move, compared with its neighbour's cost and estimated in vector registers.
#ifndef VN_SEARCH_EXPANDERS_SIMD_H
#define VN_SEARCH_EXPANDERS_SIMD_H

#include "search/neighbours.h"

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    uint32_t moves = legal_moves(side->planner, vn_around(&side->planner->terrain, cell));
    side->generated += (uint64_t)__builtin_popcount(moves);
    vn_cost g = vn_word_g(word);
    vn_neighbour_rows near;
    find_neighbour_rows(&near, &side->store, cell);
    moves &= vn_lanes_cheaper(&near, g, bits_compared(side, instance));
    bool is_norm = instance.mode != VN_MODE_GENERAL;
    int32_t norms[32];
    if (is_norm) vn_lanes_norms(norms, side->planner->norm, cell, side->goal.cell);
    for (; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        vn_cell to = cell + vn_move_step(move);
        vn_cost estimate = is_norm ? norms[move] : estimate_from(side, instance, to);
        improve_by_move(side, instance, to, g, move, estimate);
    }
}

#endif
