// Every legal move, relaxed one at a time.
#ifndef VN_SEARCH_EXPANDERS_SCALAR_H
#define VN_SEARCH_EXPANDERS_SCALAR_H

#include "search/neighbours.h"

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    uint32_t moves = legal_moves(side->planner, vn_around(&side->planner->terrain, cell));
    side->generated += (uint64_t)__builtin_popcount(moves);
    vn_cost g = vn_word_g(word);
    vn_neighbour_rows near;
    find_neighbour_rows(&near, &side->store, cell);
    for (moves &= vn_cheaper_one_by_one(&near, g, bits_compared(side, instance)); moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        vn_cell to = cell + vn_move_step(move);
        improve_by_move(side, instance, to, g, move, estimate_from(side, instance, to));
    }
}

#endif
