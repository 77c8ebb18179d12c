// The open list of an any-angle range: a ring of unsorted buckets (Dial, 1969), and a heap for what lies beyond it.
#ifndef VN_SEARCH_GRIDLESS_QUEUE_H
#define VN_SEARCH_GRIDLESS_QUEUE_H

#include "search/gridless/store.h"
#include "search/walk/open_list.h"

enum { VN_RANGE_BUCKETS = 64, VN_RANGE_CHUNK_IDS = 62 };

// Chunk 0 stands for none. It counts as full, so an empty bucket needs no test of its own.
typedef struct vn_range_chunk {
    uint32_t next, count;
    vn_range_id ids[VN_RANGE_CHUNK_IDS];
} vn_range_chunk;

typedef struct vn_range_queue {
    int64_t current; // the number of the bucket that is being emptied
    uint32_t heads[VN_RANGE_BUCKETS];
    vn_range_chunk *chunks;
    uint32_t chunk_count, first_free;
    vn_walk_heap beyond; // its keys are bucket numbers
    size_t sure_room;    // pushes that certainly fit
    uint64_t pushes, count, peak;
} vn_range_queue;

// The functions that return a bool return false if memory is short. Free the queue even then.
bool vn_range_queue_create(vn_range_queue *queue, size_t bytes, const vn_allocator *allocator);
void vn_range_queue_free(vn_range_queue *queue);
void vn_range_queue_freeze(vn_range_queue *queue);
void vn_range_queue_clear(vn_range_queue *queue);
bool vn_range_queue_reserve(vn_range_queue *queue, size_t pushes, const vn_allocator *allocator);

// Puts an empty chunk at the head of the bucket.
void vn_range_queue_extend(vn_range_queue *queue, uint32_t *head);

// Moves on to the next bucket that holds something. The queue must not be empty.
void vn_range_queue_turn(vn_range_queue *queue);

VN_INLINE void vn_range_queue_put(vn_range_queue *queue, int64_t bucket, vn_range_id id) {
    uint32_t *head = &queue->heads[(uint64_t)bucket % VN_RANGE_BUCKETS];
    if (VN_RARELY(queue->chunks[*head].count == VN_RANGE_CHUNK_IDS)) vn_range_queue_extend(queue, head);
    vn_range_chunk *chunk = &queue->chunks[*head];
    chunk->ids[chunk->count++] = id;
}

// There must be room. A bucket that has passed means the current one.
VN_INLINE void vn_range_queue_push(vn_range_queue *queue, int64_t bucket, vn_range_id id) {
    queue->sure_room--;
    queue->pushes++;
    queue->count++;
    if (VN_USUALLY(bucket < queue->current + VN_RANGE_BUCKETS))
        vn_range_queue_put(queue, vn_max(bucket, queue->current), id);
    else vn_walk_heap_push(&queue->beyond, (vn_walk_entry){bucket, 0, id});
}

// The queue must not be empty.
VN_INLINE vn_range_id vn_range_queue_peek(vn_range_queue *queue) {
    if (VN_RARELY(!queue->heads[(uint64_t)queue->current % VN_RANGE_BUCKETS])) vn_range_queue_turn(queue);
    const vn_range_chunk *chunk = &queue->chunks[queue->heads[(uint64_t)queue->current % VN_RANGE_BUCKETS]];
    return chunk->ids[chunk->count - 1];
}

// Removes the id that vn_range_queue_peek has just returned.
VN_INLINE void vn_range_queue_drop(vn_range_queue *queue) {
    uint32_t *head = &queue->heads[(uint64_t)queue->current % VN_RANGE_BUCKETS], index = *head;
    vn_range_chunk *chunk = &queue->chunks[index];
    queue->count--;
    if (VN_USUALLY(--chunk->count)) return;
    *head = chunk->next;
    chunk->next = queue->first_free;
    queue->first_free = index;
}

#endif
