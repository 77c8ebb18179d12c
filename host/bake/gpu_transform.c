#include "bake/gpu_transform.h"

#include "core/maths.h"

// The scratch buffers: a pass reads the squares and writes the spare, and the stacks hold the envelopes of bands.
enum { SQUARES, SPARE, STACKS };

enum {
    LONGEST_BAND = 1024, // keeps one work-group's work far below a launch's limit
    // Each band searches the envelope of every other, so more or shorter bands would add more work than they share out.
    SHORTEST_BAND = 32,
    MOST_BANDS = 64,
};

// Estimates of work, in the steps of launch.h.
enum {
    ITEM_STEPS = 16, // for a work item to find its place
    VOXEL_STEPS = 6, // to read and write a voxel, with a little arithmetic
    SITE_STEPS = 20, // to push a site onto an envelope, pop it and write its results
    TURN_STEPS = 3,  // for a turn of a binary search, or a look at another layer
};

static void transform_columns(vn_pass *pass, const vn_job *job, const vn_transform_buffers *in) {
    int64_t layers = vn_divide_up(job->slices, VN_GPU_LAYER);
    vn_workload items = {layers * job->size_x * job->size_y,
                         ITEM_STEPS + vn_min(job->slices, VN_GPU_LAYER) * VOXEL_STEPS};
    vn_run_items(pass, VN_GPU_PACK, job, items,
                 (vn_arguments){.buffers = {in->scratch[SPARE]}, .arrays = {&in->solid}});
    items.steps += layers * TURN_STEPS;
    vn_run_items(pass, VN_GPU_SWEEP, job, items,
                 (vn_arguments){.buffers = {in->scratch[SPARE], in->scratch[SQUARES]}, .arrays = {&in->carries}});
}

// Takes the sizes of the slices as they are stored.
static void transform_lines(vn_pass *pass, vn_job job, int width, int length, const vn_transform_buffers *in) {
    int64_t lines = vn_divide_up((int64_t)width * job.slices, VN_GPU_WARP) * VN_GPU_WARP;
    int64_t filling = vn_divide_up(vn_busy_items(pass->baker), lines);
    int64_t bands =
        vn_max(vn_min(vn_min(filling, length / SHORTEST_BAND), MOST_BANDS), vn_divide_up(length, LONGEST_BAND));
    job.size_x = width;
    job.size_y = length;
    job.band_length = (int)vn_divide_up(length, bands);
    job.bands = (int)vn_divide_up(length, job.band_length);
    int64_t site_steps = SITE_STEPS + vn_search_turns(length) * TURN_STEPS;
    vn_workload items = {lines * job.bands, ITEM_STEPS + job.band_length * site_steps};
    if (job.bands > 1) {
        vn_run_items(pass, VN_GPU_BANDS, &job, items,
                     (vn_arguments){.buffers = {in->scratch[SQUARES], in->scratch[STACKS]}});
        items.steps += job.bands * (site_steps + vn_search_turns(job.band_length) * TURN_STEPS);
    }
    vn_run_items(pass, VN_GPU_LINES, &job, items,
                 (vn_arguments){.buffers = {in->scratch[SQUARES], in->scratch[STACKS], in->scratch[SPARE]}});
}

void vn_run_gpu_transform(vn_pass *pass, const vn_job *job, const vn_transform_buffers *in) {
    vn_workload tiles = {vn_divide_up(job->size_x, VN_GPU_TILE) * vn_divide_up(job->size_y, VN_GPU_TILE) * job->slices,
                         vn_group_size(pass->baker) * ITEM_STEPS + VN_GPU_TILE * VN_GPU_TILE * 2 * VOXEL_STEPS};
    transform_columns(pass, job, in);
    transform_lines(pass, *job, job->size_x, job->size_y, in);
    vn_run_groups(pass, VN_GPU_TRANSPOSE, job, tiles,
                  (vn_arguments){.buffers = {in->scratch[SPARE], in->scratch[SQUARES]}});
    transform_lines(pass, *job, job->size_y, job->size_x, in);
    vn_arguments to_result = {.buffers = {in->scratch[SPARE]}, .arrays = {&in->result}};
    vn_workload words = {(int64_t)job->row_words * job->size_y * job->slices, ITEM_STEPS + 32 * VOXEL_STEPS};
    if (job->output == VN_WRITE_DISTANCES) vn_run_groups(pass, VN_GPU_DISTANCES, job, tiles, to_result);
    else vn_run_items(pass, VN_GPU_THRESHOLD, job, words, to_result);
}
