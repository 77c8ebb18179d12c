#include "oracle/batch.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/threads.h"
#include "oracle/cache.h"
#include "oracle/walker_rule.h"

// This is hashed into every cache key. Increase it when the file layout or the meaning of an answer changes.
enum { VERSION = 1 };

_Static_assert(sizeof(vn_answer) == 16 && sizeof(vn_ends) == 48 && sizeof(vn_rule) == 8, "hashed, so not padded");

uint64_t vn_batch_key(const vn_oracle_batch *batch) {
    uint64_t level = vn_bits_hash(batch->passable);
    uint64_t key = vn_hash(&level, sizeof level, VERSION);
    key = vn_hash(&batch->rule, sizeof batch->rule, key);
    if (batch->level) key = vn_walker_rule_hash(batch->level, vn_regions_and_links_hash(batch->level, key));
    return vn_hash(batch->queries, batch->count * sizeof *batch->queries, key);
}

typedef struct oracle_job {
    const vn_oracle_batch *batch;
    vn_answer *answers;
    vn_oracle *oracles[VN_MOST_THREADS];
} oracle_job;

static vn_status search(void *context, int thread, size_t index, vn_error *error) {
    oracle_job *all = context;
    const vn_oracle_batch *batch = all->batch;
    vn_oracle **oracle = &all->oracles[thread];
    if (!*oracle && batch->level)
        VN_TRY(vn_oracle_create_in(batch->level, batch->rule, batch->allocator, oracle, error));
    if (!*oracle) VN_TRY(vn_oracle_create(batch->passable, batch->rule, batch->allocator, oracle, error));
    vn_oracle_set_limits(*oracle, batch->limits);
    return vn_oracle_find(*oracle, batch->queries[index].start, batch->queries[index].goal, &all->answers[index],
                          error);
}

static vn_status report_answer(void *context, size_t index, vn_error *error) {
    (void)index, (void)error;
    const vn_oracle_batch *batch = ((oracle_job *)context)->batch;
    if (batch->on_answer) batch->on_answer(batch->context);
    return VN_OK;
}

static vn_status search_all(const vn_oracle_batch *batch, vn_answer *answers, vn_error *error) {
    oracle_job all = {.batch = batch, .answers = answers};
    vn_tasks tasks = {batch->count, batch->threads, search, report_answer, &all, batch->allocator};
    vn_status status = vn_run_tasks(&tasks, error);
    for (int thread = 0; thread < vn_thread_count(&tasks); thread++) vn_oracle_destroy(all.oracles[thread]);
    return status;
}

vn_status vn_answer_batch(const vn_oracle_batch *batch, vn_answer *answers, vn_error *error) {
    if (!batch->cache_folder) return search_all(batch, answers, error);
    uint64_t key = vn_batch_key(batch);
    if (vn_cache_load(batch->cache_folder, key, answers, batch->count)) return VN_OK;
    VN_TRY(search_all(batch, answers, error));
    for (size_t i = 0; i < batch->count; i++)
        if (answers[i].outcome == VN_GAVE_UP) return VN_OK;
    vn_cache_store(batch->cache_folder, key, answers, batch->count);
    return VN_OK;
}
