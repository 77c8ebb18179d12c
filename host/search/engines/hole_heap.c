// The heap slides a hole, and writes the moving entry once, where it lands.
#include "search/expanders/scalar.h"
#include "search/loop.h"
#include "search/queues/heap.h"

#define STYLE ((vn_heap_style){.swaps = false, .indexed = true})

VN_INLINE void queue_push(vn_queue *queue, vn_entry entry, bool was_open) {
    vn_heap_queue_push(queue, STYLE, entry, was_open);
}

VN_INLINE vn_entry queue_pop(vn_queue *queue) { return vn_heap_queue_pop(queue, STYLE); }

VN_DEFINE_ENGINE(hole_heap, VN_STORE_BRICKS, VN_KEEPS_ALL, .queue = VN_QUEUE_INDEXED_HEAP);
