#include "bake/launch.h"

#include "core/maths.h"

enum {
    // We assume that a compute unit of a slow integrated GPU does 10^8 steps a second: 5 GB/s shared by 12 units. This
    // is then under a tenth of a second. A GPU with its own memory is taken to be four times as fast.
    SHARED_MEMORY_UNIT_STEPS = 1 << 23,
    OWN_MEMORY_UNIT_STEPS = 1 << 25,

    UNIT_ITEMS = 2048, // as many as a compute unit of a large GPU holds at once

    // PoCL recompiles a kernel for an NDRange wider than 65,535, which would add compile time to the bake. So long
    // ranges are folded into rows of at most this width.
    RANGE_WIDTH = 1 << 15,
};

int64_t vn_launch_steps(const vn_baker *baker) {
    if (!baker->is_gpu_set) return INT64_MAX;
    if (baker->launch_steps) return baker->launch_steps;
    return (int64_t)baker->device.compute_units *
           (baker->device.shares_memory ? SHARED_MEMORY_UNIT_STEPS : OWN_MEMORY_UNIT_STEPS);
}

int64_t vn_busy_items(const vn_baker *baker) { return (int64_t)baker->device.compute_units * UNIT_ITEMS; }

static int64_t group_size_for(const vn_pass *pass, vn_kernel kernel) {
    return (int64_t)pass->baker->programs[vn_program_of(kernel)].group_size;
}

void vn_run_groups(vn_pass *pass, vn_kernel kernel, const vn_job *job, vn_workload groups, vn_arguments arguments) {
    int64_t group_size = group_size_for(pass, kernel), most = vn_max(vn_launch_steps(pass->baker) / groups.steps, 1);
    vn_job part = *job;
    for (part.first_group = 0; part.first_group < groups.count && pass->status == VN_OK;) {
        int64_t count = vn_min(groups.count - part.first_group, most);
        int64_t width = vn_min(count, RANGE_WIDTH / group_size), rows = count / width;
        vn_pass_enqueue(pass, (vn_launch){kernel, (size_t)width, (size_t)rows, (size_t)group_size}, &part, sizeof part,
                        &arguments);
        part.first_group += (int)(width * rows);
    }
}

void vn_run_items(vn_pass *pass, vn_kernel kernel, const vn_job *job, vn_workload items, vn_arguments arguments) {
    int64_t group_size = group_size_for(pass, kernel);
    vn_run_groups(pass, kernel, job, (vn_workload){vn_divide_up(items.count, group_size), items.steps * group_size},
                  arguments);
}

void vn_run_workers(vn_pass *pass, vn_kernel kernel, const vn_job *job, int workers, vn_arguments arguments) {
    const cl_int first_task = 0;
    int count = 0;
    while (arguments.buffers[count]) count++;
    arguments.buffers[count] = vn_pass_copy(pass, &first_task, sizeof first_task);
    vn_pass_enqueue(pass, (vn_launch){kernel, (size_t)workers, 1, 1}, job, sizeof *job, &arguments);
}

int vn_workers(const vn_baker *baker, int64_t tasks) {
    return (int)vn_max(vn_min(baker->device.compute_units, tasks), 1);
}
