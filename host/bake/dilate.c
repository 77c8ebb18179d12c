#include "bake/dilate.h"

#include "bake/gpu_dilate.h"
#include "bake/slabs.h"
#include "core/error.h"
#include "core/memory.h"

#include <stdlib.h>

// Dilation takes time in proportion to the square of the ball's radius, while a distance transform's time does not
// depend on it. They break even at about this radius, in voxels.
enum { LONGEST_DILATION = 20 };
_Static_assert((int)LONGEST_DILATION <= (int)VN_MOST_REACH, "the kernels look no farther");
_Static_assert(2 * (2 * LONGEST_DILATION + 1) * (2 * LONGEST_DILATION + 1) * sizeof(vn_ball_row) <= 64 << 10,
               "the balls must fit in any device's constant memory");

enum { SOLID, PASSABLE };
enum { BALLS, TILES };

int vn_longest_dilation(const vn_baker *baker) {
    int reach = LONGEST_DILATION;
    while (baker->is_gpu_set && reach > 0 && !vn_gpu_can_dilate(baker, reach)) reach--;
    return reach;
}

static int dilation_workers(const vn_baker *baker, const vn_job *job) {
    return vn_workers(baker, vn_divide_up(job->slices, VN_CPU_TILE));
}

static vn_slab_bytes dilation_needs(const vn_baker *baker, const vn_job *job) {
    size_t tiles = (size_t)dilation_workers(baker, job) * job->scratch_vectors * sizeof(cl_uint16);
    return (vn_slab_bytes){
        .own = {[SOLID] = vn_bit_bytes(job, (int)vn_min(job->slices + 2 * job->reach, job->size_z)),
                [PASSABLE] = vn_bit_bytes(job, job->slices)},
        .shared = {[BALLS] = (size_t)(job->blocking_rows + job->near_rows) * sizeof(vn_ball_row),
                   [TILES] = baker->is_gpu_set ? 0 : tiles},
    };
}

// Lists a ball's rows, but not those that are outside a thin volume from every voxel of it. Returns their number.
static int list_rows(const vn_job *job, vn_ball ball, vn_ball_row *rows) {
    int count = vn_ball_rows(ball, rows), kept = 0;
    for (int i = 0; i < count; i++) {
        if (abs(rows[i].dy) <= job->halo_rows && abs(rows[i].dz) <= job->halo_slices) rows[kept++] = rows[i];
        else if (kept) rows[kept - 1].widen += rows[i].widen;
    }
    return kept;
}

static void dilate_slab(vn_pass *pass, vn_job job, const vn_bits *solid, cl_mem balls, cl_mem tiles,
                        vn_bits *passable) {
    job.solid_first_z = (int)vn_max(job.first_z - job.reach, 0);
    job.solid_slices = (int)vn_min(job.first_z + job.slices + job.reach, job.size_z) - job.solid_first_z;
    vn_array from =
        vn_pass_array(pass, VN_INPUT, vn_bits_row(solid, 0, job.solid_first_z), vn_bit_bytes(&job, job.solid_slices));
    vn_array to = vn_pass_array(pass, VN_OUTPUT, vn_bits_row(passable, 0, job.first_z), vn_bit_bytes(&job, job.slices));
    if (pass->baker->is_gpu_set) vn_run_gpu_dilation(pass, job, balls, &from, &to);
    else
        vn_run_workers(pass, VN_CPU_DILATE, &job, dilation_workers(pass->baker, &job),
                       (vn_arguments){.buffers = {from.middle, balls, to.middle, tiles}});
}

static vn_status dilate_slabs(vn_baker *baker, vn_job job, const vn_bits *solid, const vn_ball_row *rows,
                              vn_bits *passable, vn_error *error) {
    vn_pipeline slabs;
    VN_TRY(vn_plan_slabs(baker, &job, dilation_needs, &slabs, error));
    vn_slab_bytes needs = dilation_needs(baker, &job);
    cl_mem balls = vn_pass_buffer(&slabs.shared, VN_INPUT, rows, needs.shared[BALLS]);
    cl_mem tiles = needs.shared[TILES] ? vn_pass_scratch(&slabs.shared, needs.shared[TILES]) : NULL;
    for (vn_pass *pass; job.slices && (pass = vn_pipeline_next(&slabs)); vn_next_slab(&job))
        dilate_slab(pass, job, solid, balls, tiles, passable);
    return vn_pipeline_end(&slabs);
}

vn_status vn_dilate(vn_baker *baker, const vn_bits *solid, vn_ball blocking, const vn_ball *near, int margin,
                    vn_bits *passable, vn_error *error) {
    vn_job job = vn_job_for(solid);
    job.margin = margin;
    job.reach = (int)vn_max(vn_ball_reach(blocking), near ? vn_ball_reach(*near) : 0);
    job.halo_rows = (int)vn_min(job.reach, job.size_y - 1);
    job.halo_slices = (int)vn_min(job.reach, job.size_z - 1);
    unsigned tile_side = VN_CPU_TILE + 2 * (unsigned)job.reach;
    job.scratch_vectors = tile_side * tile_side / 2; // each window fills half of a 64-byte vector
    size_t ball_side = 2 * (size_t)job.reach + 1;
    vn_ball_row *rows = vn_allocate(&baker->allocator, 2 * ball_side * ball_side, sizeof *rows);
    if (!rows) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to bake");
    job.blocking_rows = list_rows(&job, blocking, rows);
    job.near_rows = near ? list_rows(&job, *near, rows + job.blocking_rows) : 0;
    vn_status status = dilate_slabs(baker, job, solid, rows, passable, error);
    vn_free(rows);
    return status;
}
