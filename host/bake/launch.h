// Sizes the launches of kernels: large enough to fill the device, and small enough to escape a display's watchdog,
// which may kill a launch after about half a second.
//
// Work is counted in steps. A step is one access to global memory, or VN_STEP_INSTRUCTIONS other instructions. Each
// kernel's caller states an upper estimate of its steps.
#ifndef VN_BAKE_LAUNCH_H
#define VN_BAKE_LAUNCH_H

#include "bake/pass.h"
#include "kernels/job.h"

enum { VN_STEP_INSTRUCTIONS = 16 };

// The most steps in one launch. There is no limit for the CPU kernels.
int64_t vn_launch_steps(const vn_baker *baker);

// How many work items keep the device busy.
int64_t vn_busy_items(const vn_baker *baker);

static inline int64_t vn_group_size(const vn_baker *baker) {
    return (int64_t)baker->programs[VN_BAKE_PROGRAM].group_size;
}

// The most turns of a binary search among `count` values.
static inline int vn_search_turns(int64_t count) { return 64 - __builtin_clzll((uint64_t)count | 1); }

typedef struct vn_workload {
    int64_t count; // of work items or work-groups
    int64_t steps; // for each of them
} vn_workload;

// These queue a kernel, in as many launches as its work needs. A launch has at least one work-group.
void vn_run_items(vn_pass *pass, vn_kernel kernel, const vn_job *job, vn_workload items, vn_arguments arguments);
void vn_run_groups(vn_pass *pass, vn_kernel kernel, const vn_job *job, vn_workload groups, vn_arguments arguments);

// Queues a CPU kernel on `workers` work items. It appends the shared task counter as the kernel's last argument.
void vn_run_workers(vn_pass *pass, vn_kernel kernel, const vn_job *job, int workers, vn_arguments arguments);

// How many work items a CPU kernel should use for this many tasks.
int vn_workers(const vn_baker *baker, int64_t tasks);

#endif
