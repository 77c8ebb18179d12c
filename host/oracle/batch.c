#include "oracle/batch.h"

#include "core/error.h"
#include "oracle/cache.h"

#include <pthread.h>

enum { MOST_THREADS = 64 };

// What the threads share. Each takes the next query whenever it is free, as queries' times differ widely.
typedef struct job {
    const vn_batch *batch;
    vn_answer *answers;
    pthread_mutex_t lock; // guards the rest
    size_t next;
    vn_status status; // the first failure
    vn_error *error;
} job;

static void *work(void *shared) {
    job *all = shared;
    const vn_batch *batch = all->batch;
    vn_oracle *oracle;
    vn_error error;
    vn_status status = vn_oracle_create(batch->passable, batch->rule, batch->allocator, &oracle, &error);
    pthread_mutex_lock(&all->lock);
    while (status == VN_OK && all->status == VN_OK && all->next < batch->count) {
        size_t i = all->next++;
        pthread_mutex_unlock(&all->lock);
        status = vn_oracle_find(oracle, batch->queries[i].start, batch->queries[i].goal, &all->answers[i], &error);
        pthread_mutex_lock(&all->lock);
        if (status == VN_OK && batch->on_answer) batch->on_answer(batch->context);
    }
    if (status != VN_OK && all->status == VN_OK) all->status = VN_FAIL(all->error, status, "%s", error.message);
    pthread_mutex_unlock(&all->lock);
    vn_oracle_destroy(oracle);
    return NULL;
}

static vn_status search_all(const vn_batch *batch, vn_answer *answers, vn_error *error) {
    job all = {.batch = batch, .answers = answers, .lock = PTHREAD_MUTEX_INITIALIZER, .error = error};
    pthread_t others[MOST_THREADS];
    int64_t wanted = vn_min(vn_min(batch->threads, MOST_THREADS), (int64_t)batch->count) - 1, started = 0;
    // A thread that cannot start leaves its share to the rest.
    while (started < wanted && pthread_create(&others[started], NULL, work, &all) == 0) started++;
    work(&all);
    while (started) pthread_join(others[--started], NULL);
    pthread_mutex_destroy(&all.lock);
    return all.status;
}

vn_status vn_answer_batch(const vn_batch *batch, vn_answer *answers, vn_error *error) {
    if (!batch->cache_folder) return search_all(batch, answers, error);
    uint64_t key = vn_batch_key(batch);
    if (vn_cache_load(batch->cache_folder, key, answers, batch->count)) return VN_OK;
    VN_TRY(search_all(batch, answers, error));
    vn_cache_store(batch->cache_folder, key, answers, batch->count);
    return VN_OK;
}
