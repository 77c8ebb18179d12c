// Canonical ordering, walking on without the queue for as long as a voxel has only one successor: along a straight
// line in a room, or round the bends of a corridor. Unlike a jump, a walk leaves its cost in every voxel, so it stops
// where another was cheaper, and a search from the other end can meet it. Only in a corridor one voxel wide, which
// nothing can join, does it store nothing.
#ifndef VN_SEARCH_EXPANDERS_CORRIDORS_H
#define VN_SEARCH_EXPANDERS_CORRIDORS_H

#include "search/successors.h"

// In open space a longer walk would run far ahead of what the heuristic asks for.
enum { LONGEST_WALK = 12 };

VN_INLINE void walk(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_cost g, int move) {
    const vn_planner *planner = side->planner;
    // An edit can make a ring of the corridor round a node that is queued already.
    const vn_cell first = cell;
    for (uint32_t nodes_before = side->store.count, stored = 1;;) {
        cell += vn_move_step(move);
        g += vn_move_cost(move);
        side->generated++;
        uint32_t around = vn_around(&planner->terrain, cell);
        int exit = corridor_exit(planner, around, move);
        if (exit >= 0 && cell != side->goal.cell && cell != side->source.cell && cell != first &&
            (instance.mode != VN_MODE_GENERAL || !side->aim.visits_all)) {
            move = exit;
            continue;
        }
        vn_node node = vn_store_node(&side->store, instance.store, cell);
        if (!is_cheaper(side, instance, node, g)) return;
        vn_word word = vn_word_of(g, vn_edge(move, 1));
        uint32_t moves = canonical_moves(planner, around, move);
        // A walk makes at most one brick, since that is the room made for it.
        if ((moves & (moves - 1)) || stored++ == LONGEST_WALK || side->store.count != nodes_before ||
            cell == side->goal.cell) {
            improve(side, instance, node, cell, word, estimate_from(side, instance, cell));
            return;
        }
        record(side, instance, node, cell, word);
        if (!moves) return;
        move = __builtin_ctz(moves);
    }
}

VN_INLINE void expand(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_word word) {
    for (uint32_t moves = successors_of(side->planner, cell, word); moves; moves &= moves - 1)
        walk(side, instance, cell, vn_word_g(word), __builtin_ctz(moves));
}

#endif
