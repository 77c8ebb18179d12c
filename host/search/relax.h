// What expanders call: the relaxing of a directed edge of any cost.
#ifndef VN_SEARCH_RELAX_H
#define VN_SEARCH_RELAX_H

#include "search/parts.h"
#include "search/shortcuts.h"

VN_INLINE vn_cost estimate_from(const vn_side *side, vn_instance instance, vn_cell cell) {
    if (!vn_is_specialised(instance.mode) && side->goal.cell == VN_NO_CELL) return 0;
    if (instance.mode == VN_MODE_PRICED) return vn_priced_estimate(side, cell);
    return vn_estimate(side->planner, instance.mode, cell, &side->goal);
}

// Masked with this, a closed node's word can be beaten only if the search reopens.
VN_INLINE vn_word bits_compared(const vn_side *side, vn_instance instance) {
    bool reopens = instance.mode == VN_MODE_PRICED || (instance.mode == VN_MODE_GENERAL && side->planner->reopens);
    return reopens ? ~VN_CLOSED : -1;
}

VN_INLINE bool is_meeting(const vn_side *side, vn_instance instance) {
    return instance.mode == VN_MODE_GENERAL ? side->meeting != NULL : instance.mode == VN_MODE_MEETING;
}

VN_INLINE uint32_t tie_of(const vn_side *side, vn_instance instance, vn_cost estimate) {
    vn_ties ties = instance.mode == VN_MODE_GENERAL ? side->planner->options.ties : VN_TIES_LATEST;
    if (ties == VN_TIES_NEAREST) return (uint32_t)vn_min(estimate, UINT32_MAX);
    return (uint32_t)(ties == VN_TIES_EARLIEST ? side->pushes : ~side->pushes);
}

// Records a route that is known to be cheaper. Returns whether the node was open.
VN_INLINE bool record(vn_side *restrict side, vn_instance instance, vn_node node, vn_cell cell, vn_word word) {
    if (is_meeting(side, instance)) {
        vn_word theirs = vn_store_word(&side->other->store, instance.store, cell);
        if (VN_RARELY(theirs != VN_UNSEEN) && vn_word_g(word) + vn_word_g(theirs) < side->meeting->cost)
            *side->meeting = (vn_meeting){vn_word_g(word) + vn_word_g(theirs), cell};
    }
    bool was_open = (uint64_t)side->store.words[node] < VN_UNSEEN;
    side->store.words[node] = word;
    return was_open;
}

// Records a route that is known to be cheaper, and queues its node. `estimate` is from the cell to the goal.
VN_INLINE void improve(vn_side *restrict side, vn_instance instance, vn_node node, vn_cell cell, vn_word word,
                       vn_cost estimate) {
    vn_cost g = vn_word_g(word), key = g + estimate;
    // BAE* (Sadhukhan, 2013) adds the error of the other side's heuristic, which is known exactly here.
    if (is_meeting(side, instance)) key += g - vn_estimate(side->planner, instance.mode, cell, &side->source);
    else if (!vn_is_specialised(instance.mode)) key = g + (estimate * side->planner->weight >> VN_WEIGHT_BITS);
    bool was_open = record(side, instance, node, cell, word);
    queue_push(&side->queue, vn_entry_of(key, tie_of(side, instance, estimate), node), was_open);
    side->pushes++;
}

VN_INLINE bool is_cheaper(const vn_side *side, vn_instance instance, vn_node node, vn_cost g) {
    return (side->store.words[node] & bits_compared(side, instance)) > vn_word_to_beat(g);
}

// Offers a route of cost `g` that reaches `cell` by `edge`.
VN_INLINE void relax(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_cost g, uint32_t edge) {
    vn_node node = vn_store_node(&side->store, instance.store, cell);
    if (!is_cheaper(side, instance, node, g)) return;
    improve(side, instance, node, cell, vn_word_of(g, edge), estimate_from(side, instance, cell));
}

// Offers one step by each of `moves` from a cell of cost `g`.
VN_INLINE void relax_steps(vn_side *restrict side, vn_instance instance, vn_cell cell, vn_cost g, uint32_t moves) {
    for (; moves; moves &= moves - 1) {
        int move = __builtin_ctz(moves);
        side->generated++;
        relax(side, instance, cell + vn_move_step(move), g + vn_move_cost(move), vn_edge(move, 1));
    }
}

#endif
