// Queues the GPU kernels of the distance transform for one slab.
#ifndef VN_BAKE_GPU_TRANSFORM_H
#define VN_BAKE_GPU_TRANSFORM_H

#include "bake/launch.h"

enum { VN_TRANSFORM_SCRATCH = 3 };

typedef struct vn_transform_buffers {
    vn_array solid, carries, result;
    cl_mem scratch[VN_TRANSFORM_SCRATCH]; // for the GPU kernels, each has a word for every voxel of the slab
} vn_transform_buffers;

void vn_run_gpu_transform(vn_pass *pass, const vn_job *job, const vn_transform_buffers *in);

#endif
