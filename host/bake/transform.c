#include "bake/transform.h"

#include "bake/carries.h"
#include "bake/gpu_transform.h"
#include "bake/slabs.h"
#include "core/error.h"
#include "core/memory.h"
#include "level/level.h"

enum { SOLID, CARRIES, RESULT };

// The CPU kernels' scratch buffers: the column segments, their occupancy flags and each worker's workspace.
enum { SEGMENTS, OCCUPIED, WORKSPACES };

enum { SEGMENT_BYTES = 3 * sizeof(cl_ushort16) };

static size_t result_bytes(const vn_job *job, int slices) {
    if (job->output != VN_WRITE_DISTANCES) return vn_bit_bytes(job, slices);
    return (size_t)job->size_x * (size_t)job->size_y * (size_t)slices * sizeof(float);
}

// The number of 64-byte vectors that lay_out in kernels/cpu/slices.cl uses.
static unsigned cpu_transform_scratch(const vn_job *job) {
    int64_t blocks = vn_divide_up(vn_max(job->size_x, job->size_y), VN_CPU_LANES);
    return (unsigned)(5 * blocks + 1 + job->size_y + vn_divide_up(job->size_y, VN_CPU_LANES) * (job->size_x | 1));
}

static vn_slab_bytes transform_needs(const vn_baker *baker, const vn_job *job) {
    size_t carry_bytes = vn_carry_count(job->row_words / 2, job->size_y) * sizeof(int16_t);
    vn_slab_bytes needs = {.own = {
                               [SOLID] = vn_bit_bytes(job, job->slices),
                               [CARRIES] = job->slices < job->size_z ? carry_bytes : 0,
                               [RESULT] = result_bytes(job, job->slices),
                           }};
    if (baker->is_gpu_set) {
        for (int i = 0; i < VN_TRANSFORM_SCRATCH; i++)
            needs.shared[i] = (size_t)job->size_x * (size_t)job->size_y * (size_t)job->slices * sizeof(cl_uint);
    } else {
        size_t groups = (size_t)(vn_divide_up(job->size_x, VN_CPU_LANES) * job->size_y);
        needs.shared[SEGMENTS] = groups * (size_t)vn_divide_up(job->slices, VN_CPU_LANES) * SEGMENT_BYTES;
        needs.shared[OCCUPIED] = groups;
        needs.shared[WORKSPACES] = (size_t)vn_workers(baker, job->slices) * job->scratch_vectors * sizeof(cl_uint16);
    }
    return needs;
}

static void run_cpu_kernels(vn_pass *pass, const vn_job *job, const vn_transform_buffers *in) {
    cl_mem segments = in->scratch[SEGMENTS], occupied = in->scratch[OCCUPIED];
    vn_run_workers(pass, VN_CPU_PACK, job, vn_workers(pass->baker, job->size_y),
                   (vn_arguments){.buffers = {in->solid.middle, in->carries.middle, segments, occupied}});
    vn_run_workers(pass, VN_CPU_TRANSFORM, job, vn_workers(pass->baker, job->slices),
                   (vn_arguments){.buffers = {segments, occupied, in->result.middle, in->scratch[WORKSPACES]}});
}

static void transform_slab(vn_pass *pass, const vn_job *job, const vn_bits *solid, const int16_t *carries,
                           vn_transform_buffers *buffers, void *result) {
    buffers->solid = vn_pass_array(pass, VN_INPUT, vn_bits_row(solid, 0, job->first_z), vn_bit_bytes(job, job->slices));
    // Without carries, the kernels get a placeholder that they never read.
    buffers->carries = carries ? vn_pass_array(pass, VN_INPUT, carries, vn_allocation_bytes(carries)) : buffers->solid;
    buffers->result = vn_pass_array(pass, job->output == VN_WRITE_DISTANCES ? VN_OUTPUT : VN_UPDATE,
                                    (char *)result + result_bytes(job, job->first_z), result_bytes(job, job->slices));
    if (pass->baker->is_gpu_set) vn_run_gpu_transform(pass, job, buffers);
    else run_cpu_kernels(pass, job, buffers);
}

static vn_status transform(vn_baker *baker, vn_job job, const vn_bits *solid, void *result, vn_error *error) {
    job.scratch_vectors = cpu_transform_scratch(&job);
    vn_pipeline slabs;
    VN_TRY(vn_plan_slabs(baker, &job, transform_needs, &slabs, error));
    vn_slab_bytes needs = transform_needs(baker, &job);
    job.has_carries = needs.own[CARRIES] > 0;
    // One set of carries is enough. Slabs overlap only where each has been given a copy.
    int16_t *carries = job.has_carries ? vn_allocate(&baker->allocator, needs.own[CARRIES], 1) : NULL;
    if (job.has_carries && !carries)
        slabs.shared.status = VN_FAIL(error, VN_NO_MEMORY, "not enough memory to bake in slabs");
    vn_transform_buffers buffers;
    for (int i = 0; i < VN_TRANSFORM_SCRATCH; i++) buffers.scratch[i] = vn_pass_scratch(&slabs.shared, needs.shared[i]);
    int previous = 0;
    for (vn_pass *pass; job.slices && (pass = vn_pipeline_next(&slabs)); vn_next_slab(&job)) {
        if (carries) vn_carries_advance(carries, solid, previous, job.first_z, job.first_z + job.slices);
        previous = job.first_z;
        transform_slab(pass, &job, solid, carries, &buffers, result);
    }
    vn_status status = vn_pipeline_end(&slabs);
    vn_free(carries);
    return status;
}

vn_status vn_transform_to_distances(vn_baker *baker, const vn_level *level, bool is_box, bool is_closed,
                                    float *distances, vn_error *error) {
    vn_job job = vn_job_for(&level->solid);
    job.output = VN_WRITE_DISTANCES;
    job.is_box = is_box;
    job.is_closed = is_closed;
    job.half_voxel = (float)(level->voxel_size / 2);
    return transform(baker, job, &level->solid, distances, error);
}

vn_status vn_transform_to_bits(vn_baker *baker, const vn_bits *solid, vn_ball ball, int output, vn_bits *passable,
                               vn_error *error) {
    vn_job job = vn_job_for(solid);
    job.output = output;
    job.is_box = ball.is_box;
    job.threshold = ball.square;
    return transform(baker, job, solid, passable->words, error);
}
