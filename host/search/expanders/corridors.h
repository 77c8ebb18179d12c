// Canonical ordering, walking on without the queue for as long as a voxel has only one successor: along a straight
// line in a room, or round the bends of a corridor. Unlike a jump, a walk leaves its cost in every voxel, so it stops
// where another was cheaper, and a search from the other end can meet it.
#ifndef VN_SEARCH_EXPANDERS_CORRIDORS_H
#define VN_SEARCH_EXPANDERS_CORRIDORS_H

#include "search/successors.h"

VN_INLINE void walk(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_cost g, int move) {
    for (uint32_t steps = 1;; steps++) {
        cell += vn_move_step(move);
        g += vn_move_cost(move);
        side->generated++;
        vn_node node = vn_store_node(&side->store, instance.store, cell);
        if (!is_cheaper(side, instance, node, g)) return;
        vn_word word = vn_word_of(g, vn_edge(move, 1));
        uint32_t moves = canonical_moves(side->planner, cell, move);
        if ((moves & (moves - 1)) || steps == VN_LONGEST_WALK || cell == side->goal.cell) {
            improve(side, instance, node, cell, word, vn_estimate(side->planner, instance.mode, cell, &side->goal));
            return;
        }
        record(side, instance, node, cell, word);
        if (!moves) return;
        move = __builtin_ctz(moves);
    }
}

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    for (uint32_t moves = canonical_moves(side->planner, cell, vn_word_move(word)); moves; moves &= moves - 1)
        walk(side, instance, cell, vn_word_g(word), __builtin_ctz(moves));
}

#endif
