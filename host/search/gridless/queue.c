#include "search/gridless/queue.h"

#include "core/memory.h"

// Besides the full chunks there is chunk 0, and at most one that is partly full in each bucket.
enum { SPARE_CHUNKS = VN_RANGE_BUCKETS + 2 };

bool vn_range_queue_create(vn_range_queue *queue, size_t bytes, const vn_allocator *allocator) {
    *queue = (vn_range_queue){0};
    if (!vn_range_queue_reserve(queue, bytes / (sizeof(vn_walk_entry) + sizeof(vn_range_id) + 1), allocator))
        return false;
    queue->chunks[0] = (vn_range_chunk){.count = VN_RANGE_CHUNK_IDS};
    return true;
}

void vn_range_queue_free(vn_range_queue *queue) {
    vn_free(queue->chunks);
    vn_free(queue->beyond.entries);
}

void vn_range_queue_freeze(vn_range_queue *queue) {
    vn_freeze(queue->chunks);
    vn_freeze(queue->beyond.entries);
}

void vn_range_queue_clear(vn_range_queue *queue) {
    *queue = (vn_range_queue){.chunks = queue->chunks, .chunk_count = 1, .beyond.entries = queue->beyond.entries};
}

// The chunks have room for the heap's entries too, so that turning never allocates.
bool vn_range_queue_reserve(vn_range_queue *queue, size_t pushes, const vn_allocator *allocator) {
    size_t chunks = (size_t)(queue->count + pushes) / VN_RANGE_CHUNK_IDS + SPARE_CHUNKS;
    if (!vn_reserve(allocator, &queue->chunks, chunks, sizeof *queue->chunks) ||
        !vn_reserve(allocator, &queue->beyond.entries, queue->beyond.count + pushes + 1, sizeof(vn_walk_entry)))
        return false;
    size_t full_chunks = vn_allocation_bytes(queue->chunks) / sizeof *queue->chunks - SPARE_CHUNKS + 1;
    size_t in_chunks = full_chunks * VN_RANGE_CHUNK_IDS - (size_t)queue->count;
    size_t in_heap = vn_allocation_bytes(queue->beyond.entries) / sizeof(vn_walk_entry) - 1 - queue->beyond.count;
    queue->sure_room = in_chunks < in_heap ? in_chunks : in_heap;
    return true;
}

void vn_range_queue_extend(vn_range_queue *queue, uint32_t *head) {
    uint32_t index = queue->first_free ? queue->first_free : queue->chunk_count++;
    if (queue->first_free) queue->first_free = queue->chunks[index].next;
    queue->chunks[index].next = *head;
    queue->chunks[index].count = 0;
    *head = index;
}

void vn_range_queue_turn(vn_range_queue *queue) {
    vn_walk_heap *beyond = &queue->beyond;
    if (queue->count > queue->peak) queue->peak = queue->count;
    if (queue->count == beyond->count) queue->current = beyond->entries[0].key;
    else
        while (!queue->heads[(uint64_t)queue->current % VN_RANGE_BUCKETS]) queue->current++;
    while (beyond->count && beyond->entries[0].key < queue->current + VN_RANGE_BUCKETS) {
        vn_walk_entry entry = vn_walk_heap_pop(beyond);
        vn_range_queue_put(queue, entry.key, entry.id);
    }
}
