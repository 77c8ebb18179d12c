// Jump point search (Harabor and Grastien, 2011; in 3D, Nobes and others, 2022). A straight move becomes a jump, found
// by scanning bit rows. A diagonal move stays one step: scanning from it would sweep whole planes of open space that
// the heuristic never asks for.
#ifndef VN_SEARCH_EXPANDERS_JUMPS_H
#define VN_SEARCH_EXPANDERS_JUMPS_H

#include "search/successors.h"

// A scan that has found nothing in this many words leaves a node, to go on from if it is ever popped.
enum { MOST_WORDS_SCANNED = 16 };
_Static_assert(64 * MOST_WORDS_SCANNED <= VN_LONGEST_EDGE, "a jump must fit an edge");

// How far the next stop is, or the scan's bound; 0 if the row leaves the volume first.
VN_INLINE uint32_t scan(const vn_stops *stops, vn_cell cell, int axis, bool up) {
    vn_stop_row row = vn_stop_row_of(stops, cell, axis);
    const uint32_t *tiles = stops->axes[axis].first_word[up] + row.first_tile;
    const uint64_t *words = stops->words + row.word;
    uint32_t tile = row.along / 64, last_tile = up ? stops->axes[axis].tiles_along - 1 : 0;
    uint64_t ahead = words[tiles[tile]] & (up ? ~UINT64_C(1) << row.along % 64 : ~(UINT64_MAX << row.along % 64));
    for (int scanned = 1; !ahead; scanned++) {
        if (tile == last_tile) return 0;
        if (VN_RARELY(scanned == MOST_WORDS_SCANNED)) return up ? 64 * tile - row.along : row.along - 64 * tile;
        tile += up ? 1 : UINT32_MAX;
        ahead = words[tiles[tile]];
    }
    return up ? 64 * tile + (uint32_t)__builtin_ctzll(ahead) - row.along
              : row.along - (64 * tile + 63 - (uint32_t)__builtin_clzll(ahead));
}

VN_INLINE void jump(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_cost g, int axis, bool up) {
    int move = VN_STAY + (up ? 1 : -1) * (axis == 0 ? 1 : axis == 1 ? 3 : 9);
    uint32_t steps = scan(&side->planner->stops, cell, axis, up);
    vn_cell goal = side->goal.cell;
    if (VN_RARELY(!((cell ^ goal) & ~((vn_cell)UINT16_MAX << 16 * axis))) && (goal > cell) == up) {
        uint32_t to_goal = (uint32_t)((up ? goal - cell : cell - goal) >> 16 * axis);
        if (!steps || to_goal < steps) steps = to_goal;
    }
    if (!steps) return;
    vn_cell to = cell + steps * vn_move_step(move);
    if (!(vn_around(&side->planner->terrain, to) >> VN_STAY & 1)) return;
    side->generated++;
    relax(side, instance, to, g + (vn_cost)steps * VN_COST_STRAIGHT, vn_edge(move, steps));
}

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    uint32_t moves = canonical_moves(side->planner, cell, vn_word_move(word));
    vn_cost g = vn_word_g(word);
    relax_steps(side, instance, cell, g, moves & ~VN_STRAIGHT_MOVES);
#pragma GCC unroll 3
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= 3) {
        if (moves >> (VN_STAY - stride) & 1) jump(side, instance, cell, g, axis, false);
        if (moves >> (VN_STAY + stride) & 1) jump(side, instance, cell, g, axis, true);
    }
}

#endif
