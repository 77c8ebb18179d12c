#include "bake/walker.h"

#include "bake/baker.h"
#include "bake/slabs.h"
#include "bake/verdicts.h"
#include "core/error.h"
#include "level/ground/bake.h"
#include "level/ground/standing.h"

enum { SOLID, STEEP, PASSABLE, STANDING, RANKS, SIDES, GAPS };

// ---- Estimates of work, in the steps of launch.h ----

enum { SET_UP_STEPS = 24 }; // to read the walker's measures and find a word's place

// A word that is shifted along x comes from two.
static int64_t standing_steps(const vn_walker_job *walker) {
    return SET_UP_STEPS + 3 * (walker->height + 1 + 2 * (walker->step + 1));
}

static int64_t most_in_word(const vn_walker_job *walker) {
    return walker->axes[2] == 0 ? vn_divide_up(64, walker->height + 1) : 64;
}

static int64_t sides_steps(const vn_walker_job *walker) {
    return SET_UP_STEPS + most_in_word(walker) * 4 * (8 + 6 * walker->step);
}

// For one voxel, to look both ways along a row or a column.
static int64_t margin_steps(const vn_walker_job *walker) { return 2 * 5 * (int64_t)(walker->margin + 1); }

// ---- Slabs ----

// The number of standing voxels is not known yet, so this allows for a floor wherever there is headroom for one.
static vn_slab_bytes walker_needs(const vn_baker *baker, const vn_job *job) {
    (void)baker;
    int slices = (int)vn_min(job->slices + 2 * job->reach, job->size_z);
    size_t bits = vn_bit_bytes(job, slices);
    vn_slab_bytes needs = {.own = {[SOLID] = bits, [STEEP] = bits, [PASSABLE] = vn_bit_bytes(job, job->slices)}};
    if (!job->margin) return needs;
    const vn_walker_job walker = {.axes = {[2] = job->up_axis}, .height = job->headroom};
    size_t most = (size_t)vn_most_standing_in(&walker, vn_whole_ibox((vn_voxel){job->size_x, job->size_y, slices}));
    needs.own[STANDING] = bits;
    needs.own[RANKS] = bits / sizeof(vn_word) * sizeof(cl_int);
    needs.own[SIDES] = most * sizeof(vn_standing_sides);
    needs.own[GAPS] = most * sizeof(vn_row_gaps);
    return needs;
}

typedef struct walker_slab {
    vn_pass *pass;
    vn_job job;
    vn_walker_job walker; // whose volume is the slab and its halo
    cl_mem measures, solid, steep;
    uint64_t *passable; // the slab's words in host memory
} walker_slab;

static int64_t words_in(const vn_job *job, int slices) {
    return (int64_t)(vn_bit_bytes(job, slices) / sizeof(vn_word));
}

static cl_mem output_of(const walker_slab *slab) {
    return vn_pass_buffer(slab->pass, VN_OUTPUT, slab->passable, vn_bit_bytes(&slab->job, slab->job.slices));
}

static void keep_standing(const walker_slab *slab) {
    vn_run_items(slab->pass, VN_WALKER_KEEP_STANDING, &slab->job,
                 (vn_workload){words_in(&slab->job, slab->job.slices), standing_steps(&slab->walker)},
                 (vn_arguments){.buffers = {slab->measures, slab->solid, slab->steep, output_of(slab)}});
}

// The host waits once, for the number of standing voxels, because the later buffers hold something for each.
static void keep_fitting(walker_slab *slab) {
    vn_pass *pass = slab->pass;
    vn_job *job = &slab->job;
    const vn_walker_job *walker = &slab->walker;
    int64_t words = words_in(job, job->solid_slices);
    cl_mem standing = vn_pass_scratch(pass, (size_t)words * sizeof(vn_word));
    cl_mem ranks = vn_pass_scratch(pass, (size_t)words * sizeof(cl_int));
    cl_mem counter = vn_pass_copy(pass, &(cl_int){0}, sizeof(cl_int));
    vn_run_items(pass, VN_WALKER_RANK, job, (vn_workload){words, standing_steps(walker)},
                 (vn_arguments){.buffers = {slab->measures, slab->solid, slab->steep, standing, ranks, counter}});
    vn_pass_start_read(pass, counter, &job->standing_count, sizeof job->standing_count);
    vn_pass_finish_read(pass);
    if (pass->status != VN_OK || !job->standing_count) return;
    cl_mem sides = vn_pass_scratch(pass, (size_t)job->standing_count * sizeof(vn_standing_sides));
    cl_mem gaps = vn_pass_scratch(pass, (size_t)job->standing_count * sizeof(vn_row_gaps));
    vn_run_items(pass, VN_WALKER_SIDES, job, (vn_workload){words, sides_steps(walker)},
                 (vn_arguments){.buffers = {slab->measures, slab->solid, standing, ranks, sides}});
    vn_run_items(pass, VN_WALKER_GAPS, job, (vn_workload){job->standing_count, SET_UP_STEPS + margin_steps(walker)},
                 (vn_arguments){.buffers = {slab->measures, sides, gaps}});
    vn_run_items(pass, VN_WALKER_KEEP_FITTING, job,
                 (vn_workload){words_in(job, job->slices), SET_UP_STEPS + most_in_word(walker) * margin_steps(walker)},
                 (vn_arguments){.buffers = {slab->measures, standing, ranks, sides, gaps, output_of(slab)}});
}

// The cut at the halo's end looks like the level's boundary, but is too far away to change the slab.
static vn_status bake_slab(vn_baker *baker, const vn_level *level, vn_job job, const vn_walker_job *walker,
                           vn_bits *passable, vn_error *error) {
    job.solid_first_z = (int)vn_max(job.first_z - job.reach, 0);
    job.solid_slices = (int)vn_min(job.first_z + job.slices + job.reach, job.size_z) - job.solid_first_z;
    vn_pass pass = {.baker = baker, .error = error};
    walker_slab slab = {&pass, job, *walker, .passable = vn_bits_row(passable, 0, job.first_z)};
    slab.walker.size[2] = job.solid_slices;
    size_t bytes = vn_bit_bytes(&job, job.solid_slices);
    slab.measures = vn_pass_copy(&pass, &slab.walker, sizeof slab.walker);
    slab.solid = slab.steep = vn_pass_buffer(&pass, VN_INPUT, vn_bits_row(&level->solid, 0, job.solid_first_z), bytes);
    if (walker->has_steep)
        slab.steep = vn_pass_buffer(&pass, VN_INPUT, vn_bits_row(&level->footing.steep, 0, job.solid_first_z), bytes);
    if (walker->margin) keep_fitting(&slab);
    else keep_standing(&slab);
    return vn_pass_end(&pass);
}

static vn_status run_kernels(vn_baker *baker, vn_level *level, const vn_agent *agent, vn_bits *passable,
                             vn_error *error) {
    vn_walker_job walker;
    VN_TRY(vn_begin_walker_bake(&walker, level, agent, error));
    vn_job job = vn_job_for(&level->solid);
    job.reach = (int)vn_min(vn_walker_reach(&walker).z, job.size_z);
    job.margin = walker.margin;
    job.up_axis = walker.axes[2];
    job.headroom = walker.height;
    VN_TRY(vn_fit_slab(baker, &job, walker_needs, error));
    for (; job.slices; vn_next_slab(&job)) VN_TRY(bake_slab(baker, level, job, &walker, passable, error));
    return VN_OK;
}

// The graph is built on trust that each voxel stands, so not even a device that is known to be faulty may say
// otherwise.
vn_status vn_find_walkable_on(vn_baker *baker, vn_level *level, const vn_agent *agent, vn_bits *passable,
                              vn_error *error) {
    vn_walker_job walker;
    VN_TRY(run_kernels(baker, level, agent, passable, error));
    VN_TRY(vn_walker_job_for(&walker, level, agent, error));
    if (!vn_all_stand(&walker, &level->solid, passable))
        return VN_FAIL(error, VN_NO_DEVICE, "%s computes wrong ground for a walker", baker->device.name);
    return vn_check_standing_count(vn_bits_count(passable), error);
}

// ---- Making the program ready ----

// One voxel of floor, for a walker with no margin and for one with a margin.
static vn_status warm_up(vn_baker *baker, vn_error *error) {
    const vn_level_options options = {.size = sizeof options, .allocator = &baker->allocator};
    vn_level *level;
    VN_TRY(vn_level_from_bytes((vn_voxel){1, 2, 1}, (const uint8_t[]){1, 0}, &options, &level, error));
    uint64_t memory_limit = baker->memory_limit;
    baker->memory_limit = 0;
    vn_status status = VN_OK;
    for (int radius = 0; radius < 2 && status == VN_OK; radius++) {
        const vn_agent walker = {sizeof walker, radius, INFINITY, .kind = VN_AGENT_WALKER, .height = 1};
        status = run_kernels(baker, level, &walker, &level->passable, error);
    }
    baker->memory_limit = memory_limit;
    vn_level_destroy(level);
    return status;
}

vn_status vn_baker_prepare_walker(vn_baker *baker, vn_error *error) {
    return vn_baker_has_device(baker) ? vn_prepare_tested(baker, VN_WALKER_PROGRAM, warm_up, error) : VN_OK;
}
