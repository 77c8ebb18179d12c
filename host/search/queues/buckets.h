// The bucket queue (Dial, 1969), with a bucket for each integer key, so that it pops in exactly the heaps' order.
// Keys may fall as well as rise; one that the ring cannot reach goes to a heap beside it.
#ifndef VN_SEARCH_QUEUES_BUCKETS_H
#define VN_SEARCH_QUEUES_BUCKETS_H

#include "search/parts.h"
#include "search/queues/heap.h"

#define VN_OVERFLOW_HEAP ((vn_heap_style){0})

VN_INLINE uint32_t bucket_of(vn_cost key) { return (uint32_t)key % VN_BUCKETS; }

VN_INLINE uint64_t bits_above(uint64_t bits, uint32_t place) { return bits & ~UINT64_C(1) << place % 64; }

// The first occupied bucket after an empty one, round the ring. There must be one.
VN_INLINE uint32_t next_bucket(const vn_buckets *buckets, uint32_t empty) {
    uint32_t word = empty / 64;
    uint64_t bottom = bits_above(buckets->bottom[word], empty);
    if (!bottom) {
        uint32_t high = word / 64;
        uint64_t middle = bits_above(buckets->middle[high], word);
        if (!middle) {
            uint64_t top = bits_above(buckets->top, high);
            high = (uint32_t)__builtin_ctzll(top ? top : buckets->top);
            middle = buckets->middle[high];
        }
        word = 64 * high + (uint32_t)__builtin_ctzll(middle);
        bottom = buckets->bottom[word];
    }
    return 64 * word + (uint32_t)__builtin_ctzll(bottom);
}

VN_INLINE void queue_push(vn_queue *queue, vn_entry entry, bool was_open) {
    (void)was_open;
    vn_buckets *buckets = &queue->buckets;
    queue->size++;
    if (VN_RARELY((uint64_t)(entry.key - buckets->low) >= VN_BUCKETS)) {
        if (entry.key > buckets->low || buckets->high - entry.key >= VN_BUCKETS) {
            vn_heap_sift_up(&queue->heap, VN_OVERFLOW_HEAP, ++queue->heap.count, entry);
            return;
        }
        buckets->low = entry.key;
    }
    buckets->high = vn_max(buckets->high, entry.key);
    uint32_t bucket = bucket_of(entry.key), place = buckets->first_free;
    if (place) buckets->first_free = buckets->stacked[place].next;
    else place = ++buckets->stacked_count;
    buckets->stacked[place] = (vn_stacked){vn_entry_node(entry), buckets->heads[bucket]};
    buckets->heads[bucket] = place;
    buckets->bottom[bucket / 64] |= UINT64_C(1) << bucket % 64;
    buckets->middle[bucket / 4096] |= UINT64_C(1) << bucket / 64 % 64;
    buckets->top |= UINT64_C(1) << bucket / 4096;
}

VN_INLINE vn_entry pop_overflow(vn_queue *queue) {
    vn_buckets *buckets = &queue->buckets;
    vn_entry first = vn_heap_pop(&queue->heap, VN_OVERFLOW_HEAP);
    // Its successors' keys will be near its own, so bring the ring to it where that is possible.
    if (!buckets->top) buckets->low = buckets->high = first.key;
    else buckets->low = vn_max(buckets->low, first.key);
    return first;
}

VN_INLINE vn_entry queue_pop(vn_queue *queue) {
    vn_buckets *buckets = &queue->buckets;
    queue->size--;
    vn_cost key = buckets->low;
    uint32_t bucket = bucket_of(key);
    if (!buckets->heads[bucket]) {
        if (VN_RARELY(!buckets->top)) return pop_overflow(queue);
        uint32_t next = next_bucket(buckets, bucket);
        key += (next - bucket) % VN_BUCKETS;
        bucket = next;
    }
    // While a bucket is occupied its key's pushes go to it, so on a tie the heap's entries are the older.
    if (queue->heap.count && VN_RARELY(queue->heap.entries[1].key < key)) return pop_overflow(queue);
    buckets->low = key;
    uint32_t place = buckets->heads[bucket];
    vn_stacked first = buckets->stacked[place];
    buckets->heads[bucket] = first.next;
    buckets->stacked[place].next = buckets->first_free;
    buckets->first_free = place;
    if (!first.next) {
        uint64_t bottom = buckets->bottom[bucket / 64] &= ~(UINT64_C(1) << bucket % 64);
        uint64_t middle = buckets->middle[bucket / 4096] &= ~((uint64_t)!bottom << bucket / 64 % 64);
        buckets->top &= ~((uint64_t)!middle << bucket / 4096);
    }
    return vn_entry_of(key, 0, first.node);
}

#endif
