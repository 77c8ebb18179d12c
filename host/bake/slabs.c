#include "bake/slabs.h"

#include "core/error.h"

#define LARGEST_BUFFER (UINT64_C(1) << 31) // the kernels use 32-bit signed indices
#define MEGABYTE 1000000

enum {
    // The first slab's upload and the last one's download overlap nothing, so a pipeline should have this many slabs.
    PIPELINE_SLABS = 8,
    ITEM_VOXELS = 128, // but a slab must fill the device, and a work item produces up to about this many voxels
};

vn_job vn_job_for(const vn_bits *solid) {
    return (vn_job){.size_x = (int)solid->size.x,
                    .size_y = (int)solid->size.y,
                    .size_z = (int)solid->size.z,
                    .row_words = 2 * (int)solid->row_words,
                    .slices = (int)solid->size.z};
}

// Returns the total size of the buffers for `depth` slabs, or UINT64_MAX if the device cannot hold them.
static uint64_t slab_bytes(const vn_baker *baker, vn_job job, int slices, int depth, vn_slab_needs *needs) {
    job.slices = slices;
    vn_slab_bytes needed = needs(baker, &job);
    uint64_t total = 0;
    for (int i = 0; i < VN_MAX_BUFFERS; i++) {
        uint64_t larger = needed.own[i] > needed.shared[i] ? needed.own[i] : needed.shared[i];
        if (larger > LARGEST_BUFFER || larger > baker->device.largest_buffer) return UINT64_MAX;
        total += (uint64_t)depth * needed.own[i] + needed.shared[i];
    }
    // Leave a quarter of a discrete GPU's memory for the display and the driver.
    uint64_t available = baker->device.shares_memory ? baker->device.memory : baker->device.memory / 4 * 3;
    return total <= available ? total : UINT64_MAX;
}

static uint64_t limit_of(const vn_baker *baker) {
    if (baker->memory_limit == UINT64_MAX) return UINT64_MAX - 1;
    return baker->memory_limit ? baker->memory_limit : VN_USUAL_BAKE_MEMORY;
}

// Returns the most slices, below `too_thick`, of which `depth` slabs fit in the limit. It may be 0.
static int thickest_slab(const vn_baker *baker, const vn_job *job, int too_thick, int depth, vn_slab_needs *needs) {
    int fits = 0;
    while (too_thick - fits > 1) {
        int middle = (fits + too_thick) / 2;
        if (slab_bytes(baker, *job, middle, depth, needs) <= limit_of(baker)) fits = middle;
        else too_thick = middle;
    }
    return fits;
}

vn_status vn_fit_slab(const vn_baker *baker, vn_job *job, vn_slab_needs *needs, vn_error *error) {
    uint64_t limit = limit_of(baker);
    job->slices = baker->most_slices ? (int)vn_min(baker->most_slices, job->size_z) : job->size_z;
    if (baker->most_slices) return VN_OK;
    if (slab_bytes(baker, *job, job->size_z, 1, needs) <= limit) return VN_OK;
    uint64_t least = slab_bytes(baker, *job, 1, 1, needs);
    if (least == UINT64_MAX)
        return VN_FAIL(error, VN_NO_MEMORY, "%s does not have enough memory for one slice of %d x %d voxels",
                       baker->device.name, job->size_x, job->size_y);
    if (least > limit && baker->memory_limit)
        return VN_FAIL(error, VN_NO_MEMORY, "the memory limit of %.4g MB is too low: this bake needs %.0f MB or more",
                       (double)limit / MEGABYTE, (double)vn_divide_up((int64_t)least, MEGABYTE));
    job->slices = (int)vn_max(thickest_slab(baker, job, job->size_z, 1, needs), 1);
    return VN_OK;
}

// Returns the thickness of slabs that overlap each other's transfers, or 0 if the volume is better not cut up for that.
static int overlapping_slab(const vn_baker *baker, const vn_job *job, vn_slab_needs *needs) {
    int64_t filling = vn_divide_up(vn_busy_items(baker) * ITEM_VOXELS, (int64_t)job->size_x * job->size_y);
    int64_t slabs = vn_min(job->size_z / filling, PIPELINE_SLABS);
    if (slabs < 2 && job->slices == job->size_z) return 0;
    int wanted = (int)vn_min(vn_divide_up(job->size_z, vn_max(slabs, 1)), job->slices);
    return thickest_slab(baker, job, wanted + 1, VN_MAX_DEPTH, needs);
}

vn_status vn_plan_slabs(vn_baker *baker, vn_job *job, vn_slab_needs *needs, vn_pipeline *pipeline, vn_error *error) {
    VN_TRY(vn_fit_slab(baker, job, needs, error));
    int slices = vn_copies_arrays(baker) ? overlapping_slab(baker, job, needs) : 0;
    if (slices) job->slices = slices;
    vn_pipeline_init(pipeline, baker, slices ? VN_MAX_DEPTH : 1, error);
    return VN_OK;
}

void vn_next_slab(vn_job *job) {
    job->first_z += job->slices;
    job->slices = (int)vn_min(job->slices, job->size_z - job->first_z);
}
