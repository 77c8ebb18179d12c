#include "bake/gpu_dilate.h"

#include "core/maths.h"

enum {
    LARGEST_TILE_BYTES = 32 << 10, // even where more fits, since larger tiles leave room for fewer work-groups
    MOST_ITEM_WORDS = 4,
};

// Estimates of work, in the steps of launch.h.
enum {
    ITEM_STEPS = 16, // for a work item to find its place, and to write one word
    LOAD_STEPS = 5,  // to copy a word to the tile
    ROW_STEPS = 2,   // to take in one row of a ball, or to widen by one voxel
};

// The words in a tile of this size and its halo.
static int64_t held_words(const vn_job *job, const int size[3]) {
    return (int64_t)(size[0] + 2) * (size[1] + 2 * job->halo_rows) * (size[2] + 2 * job->halo_slices);
}

static bool tile_fits(const vn_baker *baker, const vn_job *job, const int size[3]) {
    int64_t room = vn_min((int64_t)baker->programs[VN_BAKE_PROGRAM].local_bytes, LARGEST_TILE_BYTES);
    return held_words(job, size) * (int64_t)sizeof(cl_uint) <= room;
}

bool vn_gpu_can_dilate(const vn_baker *baker, int reach) {
    return tile_fits(baker, &(vn_job){.halo_rows = reach, .halo_slices = reach}, (const int[]){1, 1, 1});
}

// Doubles the tile along the axis that adds least to the words held. Returns false if it cannot grow.
static bool grow_tile(const vn_baker *baker, const vn_job *job, int size[3]) {
    const int slab[3] = {job->row_words, job->size_y, job->slices};
    int best = -1;
    int64_t least = INT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        int grown[3] = {size[0], size[1], size[2]};
        grown[axis] *= 2;
        if (size[axis] >= slab[axis] || !tile_fits(baker, job, grown) || held_words(job, grown) >= least) continue;
        least = held_words(job, grown);
        best = axis;
    }
    if (best >= 0) size[best] *= 2;
    return best >= 0;
}

void vn_run_gpu_dilation(vn_pass *pass, vn_job job, cl_mem balls, const vn_array *solid, const vn_array *passable) {
    const vn_baker *baker = pass->baker;
    // A larger tile loads less halo for each word, but a small slab needs small tiles to fill the device.
    int64_t words = (int64_t)job.row_words * job.size_y * job.slices;
    int64_t wanted = vn_group_size(baker) * vn_min(vn_max(words / vn_busy_items(baker), 1), MOST_ITEM_WORDS);
    int size[3] = {1, 1, 1};
    int64_t produced = 1;
    while (2 * produced <= wanted && grow_tile(baker, &job, size)) produced *= 2;
    job.tile_words = size[0];
    job.tile_rows = size[1];
    job.tile_slices = size[2];

    int64_t word_steps = ITEM_STEPS + (job.blocking_rows + job.near_rows + 2 * job.reach) * ROW_STEPS;
    vn_workload tiles = {
        vn_divide_up(job.row_words, size[0]) * vn_divide_up(job.size_y, size[1]) * vn_divide_up(job.slices, size[2]),
        vn_group_size(baker) * ITEM_STEPS + held_words(&job, size) * LOAD_STEPS + produced * word_steps};
    vn_run_groups(pass, VN_GPU_DILATE, &job, tiles,
                  (vn_arguments){{balls}, {solid, passable}, (size_t)held_words(&job, size) * sizeof(cl_uint)});
}
