// Spreading numbered tasks over threads.
#ifndef VN_CORE_THREADS_H
#define VN_CORE_THREADS_H

#include "voxnav.h"

enum { VN_MOST_THREADS = 256 };

typedef struct vn_tasks {
    size_t count;
    int threads; // the caller's included; 0 counts as 1
    // `thread` is under vn_thread_count, and the caller's is 0. No two calls at once have the same one.
    vn_status (*run)(void *context, int thread, size_t task, vn_error *error);
    // For each task that has run: in order, and on one thread at a time. May be NULL.
    vn_status (*collect)(void *context, size_t task, vn_error *error);
    void *context;
    const vn_allocator *allocator;
} vn_tasks;

// The most threads that vn_run_tasks will use: at least 1.
int vn_thread_count(const vn_tasks *tasks);

// Stops at the first failure, and returns it once every thread has finished.
vn_status vn_run_tasks(const vn_tasks *tasks, vn_error *error);

#endif
