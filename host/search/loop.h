// The one search loop: A* (Hart, Nilsson and Raphael, 1968) over the parts in parts.h. All its state is in the side,
// so it can stop after any expansion and resume.
#ifndef VN_SEARCH_LOOP_H
#define VN_SEARCH_LOOP_H

#include "search/expanders/priced.h"

VN_INLINE vn_progress advance(vn_side *restrict side, vn_instance instance, uint32_t expansions) {
    while (expansions) {
        if (!side->queue.size) return VN_EXHAUSTED;
        if (side->queue.size > side->peak_queue) side->peak_queue = side->queue.size;
        vn_entry first = queue_pop(&side->queue);
        vn_node node = vn_entry_node(first);
        __builtin_prefetch(side->store.words + vn_queue_likely_next(&side->queue));
        vn_word word = side->store.words[node];
        if (word < 0) {
            side->stale_pops++;
            continue;
        }
        vn_cell cell = vn_store_cell(&side->store, instance.store, node);
        side->latest_key = first.key;
        if (is_meeting(side, instance)) {
            // A path not yet found costs at least the mean of the two sides' lowest keys.
            if (first.key + side->other->latest_key >= 2 * side->meeting->cost) return VN_ARRIVED;
        } else if (cell == side->goal.cell) return VN_ARRIVED;
        if (!vn_is_specialised(instance.mode) && vn_word_g(word) > side->aim.cost_limit) return VN_TOO_COSTLY;
        side->store.words[node] = word | VN_CLOSED;
        side->expanded++;
        expansions--;
        if (instance.mode == VN_MODE_PRICED) expand_priced(side, instance, cell, word);
        else expand(side, instance, cell, word);
    }
    return VN_PAUSED;
}

// Each engine is compiled twice: vn_NAME_engine for any machine, and vn_NAME_simd_engine for the vector unit.
#if defined(VN_AVX2) || defined(VN_NEON)
#define VN_ENGINE_SYMBOL(name) vn_##name##_simd_engine
#else
#define VN_ENGINE_SYMBOL(name) vn_##name##_engine
#endif

#define VN_DEFINE_INSTANCE(function, mode, store_kind)                                                                 \
    static vn_progress function(vn_side *side, uint32_t expansions) {                                                  \
        return advance(side, (vn_instance){mode, store_kind}, expansions);                                             \
    }

// The arguments after `pruning` fill the rest of the engine's vn_traits. An engine that prunes can be priced.
#define VN_DEFINE_ENGINE(name, store_kind, pruning, ...)                                                               \
    static void seed(vn_side *side, vn_cell source) {                                                                  \
        relax(side, (vn_instance){VN_MODE_GENERAL, store_kind}, source, 0, vn_edge(VN_STAY, 0));                       \
    }                                                                                                                  \
    VN_DEFINE_INSTANCE(advance_plain, VN_MODE_PLAIN, store_kind)                                                       \
    VN_DEFINE_INSTANCE(advance_meeting, VN_MODE_MEETING, store_kind)                                                   \
    VN_DEFINE_INSTANCE(advance_general, VN_MODE_GENERAL, store_kind)                                                   \
    VN_DEFINE_INSTANCE(advance_priced, VN_MODE_PRICED, store_kind)                                                     \
    const vn_engine VN_ENGINE_SYMBOL(name) = {                                                                         \
        {.store = (store_kind), .prunes = (pruning), __VA_ARGS__},                                                     \
        seed,                                                                                                          \
        {advance_plain, advance_meeting, advance_general, (pruning) ? advance_priced : NULL}}

enum { VN_KEEPS_ALL, VN_PRUNES };

#endif
