// Cutting a volume into slabs of whole slices that fit the device's memory and the user's limit.
#ifndef VN_BAKE_SLABS_H
#define VN_BAKE_SLABS_H

#include "bake/pass.h"
#include "grid/bits.h"

#define VN_USUAL_BAKE_MEMORY UINT64_C(1000000000) // thicker slabs are no faster

// The bytes of each buffer that a slab takes; the unused are 0.
typedef struct vn_needs {
    size_t bytes[VN_MAX_BUFFERS];
} vn_needs;

// For a slab of `job->slices`. Short of the whole volume, a thicker slab needs no less.
typedef vn_needs vn_slab_needs(const vn_baker *baker, const vn_job *job);

// A job for the whole of a volume, with only its sizes filled in.
vn_job vn_job_for(const vn_bits *solid);

// Sets `job->slices` to the thickest slab that fits.
vn_status vn_fit_slab(const vn_baker *baker, vn_job *job, vn_slab_needs *needs, vn_error *error);

// Moves `job` on to the next slab, and returns false after the last.
bool vn_next_slab(vn_job *job);

static inline size_t vn_bit_bytes(const vn_job *job, int slices) {
    return (size_t)slices * (size_t)job->size_y * (size_t)job->row_words * sizeof(cl_uint);
}

// The CPU kernels' work items, for so many tasks.
static inline int vn_workers(const vn_baker *baker, int64_t tasks) {
    return (int)vn_max(vn_min(baker->device.compute_units, tasks), 1);
}

#endif
