// The open lists of a walker's searches: binary heaps, with or without decrease-key.
#ifndef VN_SEARCH_WALK_OPEN_LIST_H
#define VN_SEARCH_WALK_OPEN_LIST_H

#include "level/ground/graph.h"
#include "search/cell.h"

typedef struct vn_walk_entry {
    vn_cost key;
    uint32_t tie; // of equal keys, the lowest comes first
    vn_ground_id id;
} vn_walk_entry;

// The caller keeps room in `entries`, with one to spare.
typedef struct vn_walk_heap {
    vn_walk_entry *entries;
    size_t count;
    uint32_t *places; // by node; only the textbook heap has them
} vn_walk_heap;

VN_INLINE bool vn_comes_before(vn_walk_entry a, vn_walk_entry b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.tie < b.tie));
}

// ---- Moving a hole, and pushing a node again when it gets cheaper ----

VN_INLINE void vn_walk_heap_push(vn_walk_heap *heap, vn_walk_entry entry) {
    size_t at = heap->count++;
    for (; at && vn_comes_before(entry, heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

VN_INLINE vn_walk_entry vn_walk_heap_pop(vn_walk_heap *heap) {
    vn_walk_entry *entries = heap->entries, first = entries[0], last = entries[--heap->count];
    size_t at = 0, count = heap->count;
    for (size_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += vn_comes_before(entries[child + 1], entries[child]); // the last entry is still there to be read
        if (!vn_comes_before(entries[child], last)) break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return first;
}

// ---- The textbook heap, which swaps entries at every level ----

VN_INLINE void vn_swap_walk_entries(vn_walk_heap *heap, size_t a, size_t b) {
    vn_walk_entry moved = heap->entries[a];
    heap->entries[a] = heap->entries[b];
    heap->entries[b] = moved;
    heap->places[heap->entries[a].id] = (uint32_t)a;
    heap->places[moved.id] = (uint32_t)b;
}

VN_INLINE void vn_textbook_sift(vn_walk_heap *heap, size_t at) {
    for (; at && vn_comes_before(heap->entries[at], heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        vn_swap_walk_entries(heap, at, (at - 1) / 2);
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        if (child + 1 < heap->count && vn_comes_before(heap->entries[child + 1], heap->entries[child])) child++;
        if (!vn_comes_before(heap->entries[child], heap->entries[at])) break;
        vn_swap_walk_entries(heap, at, child);
    }
}

VN_INLINE void vn_textbook_put(vn_walk_heap *heap, vn_walk_entry entry, bool is_queued) {
    if (!is_queued) heap->places[entry.id] = (uint32_t)heap->count++;
    heap->entries[heap->places[entry.id]] = entry;
    vn_textbook_sift(heap, heap->places[entry.id]);
}

VN_INLINE vn_walk_entry vn_textbook_pop(vn_walk_heap *heap) {
    vn_walk_entry first = heap->entries[0];
    vn_swap_walk_entries(heap, 0, --heap->count);
    if (heap->count) vn_textbook_sift(heap, 0);
    return first;
}

#endif
