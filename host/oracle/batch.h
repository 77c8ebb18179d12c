// Runs the oracle on many queries, using several threads, and caches the answers for the next run.
#ifndef VN_ORACLE_BATCH_H
#define VN_ORACLE_BATCH_H

#include "oracle/oracle.h"

typedef struct vn_oracle_batch {
    const vn_bits *passable;
    vn_rule rule;
    const vn_ends *queries;
    size_t count;
    vn_limits limits;                 // for each query; if any query exceeds them, the batch is not cached
    int threads;                      // including the calling thread; 0 means 1
    const char *cache_folder;         // NULL disables the cache
    const vn_allocator *allocator;    // must be thread-safe
    void (*on_answer)(void *context); // called after each search, on one thread at a time; may be NULL
    void *context;
    const vn_level *level; // the owner of `passable`, for its regions, links and walker; may be NULL
} vn_oracle_batch;

// `answers` must have room for batch->count. If the cache is missing, damaged or unwritable, the answers are simply
// computed.
vn_status vn_answer_batch(const vn_oracle_batch *batch, vn_answer *answers, vn_error *error);

// Returns the cache key: a hash of the passable voxels, the regions and links, the move rule and the queries. A flier
// or a crawler matters only through the passable voxels; for a walker, vn_walker_rule_hash is added.
uint64_t vn_batch_key(const vn_oracle_batch *batch);

#endif
