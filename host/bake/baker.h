// What a vn_baker holds.
#ifndef VN_BAKE_BAKER_H
#define VN_BAKE_BAKER_H

#include "bake/devices.h"
#include "voxnav_bake.h"

typedef enum vn_kernel {
    VN_CPU_DILATE,
    VN_CPU_PACK,
    VN_CPU_TRANSFORM,
    VN_GPU_DILATE,
    VN_GPU_SWEEP,
    VN_GPU_ENVELOPE,
    VN_GPU_TRANSPOSE,
    VN_GPU_DISTANCES,
    VN_GPU_THRESHOLD,
    VN_CPU_VOXELISE,
    VN_GPU_VOXELISE,
    VN_KERNEL_COUNT,
} vn_kernel;

enum { VN_STAGE_COUNT = VN_STAGE_DOWNLOAD + 1 };

struct vn_baker {
    vn_allocator allocator;
    vn_device device;
    // The GPU set copies to and from the device's own buffers. The CPU set works in the host's memory.
    bool is_gpu_set;
    uint64_t memory_limit; // the user's, or 0
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernels[VN_KERNEL_COUNT]; // those of the other set are NULL
    size_t group_size;                  // of the GPU set's work-groups
    int64_t nanoseconds[VN_STAGE_COUNT];
};

#endif
