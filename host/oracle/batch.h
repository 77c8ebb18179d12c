// The oracle's answers to many queries, worked out on several threads and kept for the next run.
#ifndef VN_ORACLE_BATCH_H
#define VN_ORACLE_BATCH_H

#include "oracle/oracle.h"

typedef struct vn_oracle_batch {
    const vn_bits *passable;
    vn_rule rule;
    const vn_ends *queries;
    size_t count;
    vn_limits limits;                 // for each query. A batch with one that meets them is not cached
    int threads;                      // the caller's included; 0 counts as 1
    const char *cache_folder;         // NULL: no cache
    const vn_allocator *allocator;    // called on every thread
    void (*on_answer)(void *context); // after each search, on one thread at a time; may be NULL
    void *context;
    const vn_level *level; // whose `passable` it is, for its regions and links; may be NULL
} vn_oracle_batch;

// `answers` holds batch->count. A cache that is missing, damaged or unwritable costs only time.
vn_status vn_answer_batch(const vn_oracle_batch *batch, vn_answer *answers, vn_error *error);

#endif
