// Splits a volume into slabs, which are ranges of z slices that fit in the device's memory and the user's memory limit.
#ifndef VN_BAKE_SLABS_H
#define VN_BAKE_SLABS_H

#include "bake/launch.h"
#include "bake/pipeline.h"
#include "grid/bits.h"

#define VN_USUAL_BAKE_MEMORY UINT64_C(1000000000) // the default limit; thicker slabs are no faster

// The size of each buffer that a slab needs. Unused entries are 0.
typedef struct vn_slab_bytes {
    size_t own[VN_MAX_BUFFERS];    // each slab in a pipeline has these to itself
    size_t shared[VN_MAX_BUFFERS]; // all slabs use the same ones
} vn_slab_bytes;

// Returns the buffer sizes for a slab of `job->slices` slices. They must not shrink as the slab gets thicker, except
// when it becomes the whole volume.
typedef vn_slab_bytes vn_slab_needs(const vn_baker *baker, const vn_job *job);

// Returns a job that covers the whole volume, with only the sizes filled in.
vn_job vn_job_for(const vn_bits *solid);

// Sets `job->slices` to the thickest slab that fits.
vn_status vn_fit_slab(const vn_baker *baker, vn_job *job, vn_slab_needs *needs, vn_error *error);

// Like vn_fit_slab, and sets up a pipeline for the slabs. If volumes are copied to the device, it fits two slabs at a
// time and makes them thinner, so that transfers overlap kernels. The caller must end the pipeline unless this fails.
vn_status vn_plan_slabs(vn_baker *baker, vn_job *job, vn_slab_needs *needs, vn_pipeline *pipeline, vn_error *error);

// Advances `job` to the next slab. After the last one, `job->slices` is 0.
void vn_next_slab(vn_job *job);

static inline size_t vn_bit_bytes(const vn_job *job, int slices) {
    return (size_t)slices * (size_t)job->size_y * (size_t)job->row_words * sizeof(cl_uint);
}

#endif
