// Chooses the tiles of the GPU's dilation kernel, and queues it for one slab.
#ifndef VN_BAKE_GPU_DILATE_H
#define VN_BAKE_GPU_DILATE_H

#include "bake/launch.h"

// Whether the smallest tile, with a halo of `reach` voxels, fits in the device's local memory.
bool vn_gpu_can_dilate(const vn_baker *baker, int reach);

void vn_run_gpu_dilation(vn_pass *pass, vn_job job, cl_mem balls, const vn_array *solid, const vn_array *passable);

#endif
