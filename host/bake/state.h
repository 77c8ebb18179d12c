// The fields of vn_baker, shared by the files of the bake.
#ifndef VN_BAKE_STATE_H
#define VN_BAKE_STATE_H

#include "bake/devices.h"
#include "core/clock.h"
#include "voxnav_bake.h"

typedef enum vn_kernel {
    VN_CPU_DILATE,
    VN_CPU_PACK,
    VN_CPU_TRANSFORM,
    VN_GPU_DILATE,
    VN_GPU_PACK,
    VN_GPU_SWEEP,
    VN_GPU_BANDS,
    VN_GPU_LINES,
    VN_GPU_TRANSPOSE,
    VN_GPU_DISTANCES,
    VN_GPU_THRESHOLD,
    VN_CPU_VOXELISE,
    VN_GPU_VOXELISE,
    VN_CPU_FLOW,
    VN_GPU_FLOW,
    VN_WALKER_KEEP_STANDING,
    VN_WALKER_RANK,
    VN_WALKER_SIDES,
    VN_WALKER_GAPS,
    VN_WALKER_KEEP_FITTING,
    VN_KERNEL_COUNT,
} vn_kernel;

// The flow and walker kernels are compiled apart, and only when they are first used. Both sets share the walker's.
typedef enum vn_program_name { VN_BAKE_PROGRAM, VN_FLOW_PROGRAM, VN_WALKER_PROGRAM, VN_PROGRAM_COUNT } vn_program_name;

static inline vn_program_name vn_program_of(vn_kernel kernel) {
    return kernel >= VN_WALKER_KEEP_STANDING ? VN_WALKER_PROGRAM
           : kernel >= VN_CPU_FLOW           ? VN_FLOW_PROGRAM
                                             : VN_BAKE_PROGRAM;
}

typedef struct vn_program {
    cl_program built;   // NULL until it is needed
    size_t group_size;  // the work-group size for its GPU kernels
    size_t local_bytes; // the local memory that the GPU's dilation may ask for
} vn_program;

typedef struct vn_kernel_verdict {
    bool is_known;
    vn_error fault; // completes a sentence that starts with the device's name; empty if the kernels are right
} vn_kernel_verdict;

enum { VN_STAGE_COUNT = VN_STAGE_DOWNLOAD + 1 };

struct vn_baker {
    vn_allocator allocator;
    vn_device device;
    bool is_gpu_set;       // which of the two sets of kernels it uses
    uint64_t memory_limit; // the user's limit in bytes, or 0 for the default
    int64_t launch_steps;  // the limit on a GPU launch's work, or 0 for the device's own (see launch.h)
    cl_context context;
    cl_command_queue queue, transfers; // the first is for kernels
    char *cache_folder;                // NULL if there is no cache
    vn_program programs[VN_PROGRAM_COUNT];
    cl_kernel kernels[VN_KERNEL_COUNT]; // NULL for the kernels of the unused set
    int64_t nanoseconds[VN_STAGE_COUNT];
    uint64_t flow_visits; // how many times the kernels relaxed a brick of the latest flow field

    bool is_named; // whether the device was asked for by name, and so is used even if it has a fault
    vn_error fault;
    vn_kernel_verdict verdicts[VN_PROGRAM_COUNT];
    int most_slices; // unless 0, the thickness of a slab; the self-test sets it
    void (*note)(void *context, vn_note_kind kind, const char *message);
    void *note_context;
};

// Whether volumes are copied to and from the device. Otherwise the kernels work in the host's own memory.
static inline bool vn_copies_arrays(const vn_baker *baker) { return baker->is_gpu_set && !baker->device.shares_memory; }

// Zeroes the stages' times, except that of compiling, and returns the clock's reading.
static inline int64_t vn_start_timing(vn_baker *baker) {
    for (int stage = 0; stage < VN_STAGE_COUNT; stage++)
        if (stage != VN_STAGE_COMPILE) baker->nanoseconds[stage] = 0;
    return vn_nanoseconds();
}

// For a baker with no device: libvoxnav's time counts as that of the kernels. Returns `status`.
static inline vn_status vn_end_host_timing(vn_baker *baker, int64_t began, vn_status status) {
    baker->nanoseconds[VN_STAGE_BAKE] = baker->nanoseconds[VN_STAGE_KERNELS] = vn_nanoseconds() - began;
    return status;
}

#endif
