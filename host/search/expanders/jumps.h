// Jump point search (Harabor and Grastien, 2011; in 3D, Nobes and others, 2022). A straight move becomes a jump, found
// by scanning bit rows. A diagonal move stays one step: scanning from it would sweep whole planes of open space that
// the heuristic never asks for.
#ifndef VN_SEARCH_EXPANDERS_JUMPS_H
#define VN_SEARCH_EXPANDERS_JUMPS_H

#include "search/jump.h"
#include "search/successors.h"

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    uint32_t moves = successors_of(side->planner, cell, word), jumps = moves & jumping_moves(side);
    vn_cost g = vn_word_g(word);
    if (is_on_cheaper_ray(side, cell, g, jumps, VN_COST_STRAIGHT)) return;
    relax_steps(side, instance, cell, g, moves & ~jumps);
#pragma GCC unroll 6
    for (int way = 0; way < 6; way++)
        if (jumps >> vn_straight_move(way / 2, way % 2) & 1)
            jump(side, instance, cell, way / 2, way % 2, g, VN_COST_STRAIGHT);
}

#endif
