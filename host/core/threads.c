#include "core/threads.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

#include <pthread.h>

// What the threads share. Each takes the next task whenever it is free, as tasks' times differ widely.
typedef struct team {
    const vn_tasks *tasks;
    pthread_mutex_t lock; // guards the rest
    int joined;
    size_t taken, collected;
    bool *has_run; // by task; NULL with nothing to collect
    bool is_collecting;
    vn_status status; // the first failure
    vn_error *error;
} team;

static void lock_after(team *all, vn_status status, const vn_error *error) {
    pthread_mutex_lock(&all->lock);
    if (status != VN_OK && all->status == VN_OK) all->status = VN_FAIL(all->error, status, "%s", error->message);
}

// The lock is let go during each call, so a slow collector holds up only its own thread.
static void collect_ready(team *all, vn_error *error) {
    const vn_tasks *tasks = all->tasks;
    all->is_collecting = true;
    while (all->status == VN_OK && all->collected < tasks->count && all->has_run[all->collected]) {
        size_t task = all->collected++;
        pthread_mutex_unlock(&all->lock);
        lock_after(all, tasks->collect(tasks->context, task, error), error);
    }
    all->is_collecting = false;
}

static void work(team *all, int thread) {
    const vn_tasks *tasks = all->tasks;
    vn_error error = {""};
    pthread_mutex_lock(&all->lock);
    while (all->status == VN_OK && all->taken < tasks->count) {
        size_t task = all->taken++;
        pthread_mutex_unlock(&all->lock);
        lock_after(all, tasks->run(tasks->context, thread, task, &error), &error);
        if (!all->has_run) continue;
        all->has_run[task] = true;
        if (!all->is_collecting) collect_ready(all, &error);
    }
    pthread_mutex_unlock(&all->lock);
}

static void *help(void *shared) {
    team *all = shared;
    pthread_mutex_lock(&all->lock);
    int thread = ++all->joined;
    pthread_mutex_unlock(&all->lock);
    work(all, thread);
    return NULL;
}

int vn_thread_count(const vn_tasks *tasks) {
    return (int)vn_max(vn_min(vn_min(tasks->threads, VN_MOST_THREADS), (int64_t)tasks->count), 1);
}

vn_status vn_run_tasks(const vn_tasks *tasks, vn_error *error) {
    team all = {.tasks = tasks, .lock = PTHREAD_MUTEX_INITIALIZER, .error = error};
    if (tasks->collect) {
        all.has_run = vn_allocate_zeroed(tasks->allocator, tasks->count, sizeof *all.has_run);
        if (!all.has_run) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to share out the work");
    }
    pthread_t others[VN_MOST_THREADS];
    int started = 0;
    // A thread that cannot start leaves its share to the rest.
    while (started < vn_thread_count(tasks) - 1 && pthread_create(&others[started], NULL, help, &all) == 0) started++;
    work(&all, 0);
    while (started) pthread_join(others[--started], NULL);
    pthread_mutex_destroy(&all.lock);
    vn_free(all.has_run);
    return all.status;
}
