// Finding OpenCL devices, and choosing one.
#ifndef VN_BAKE_DEVICES_H
#define VN_BAKE_DEVICES_H

#include "voxnav.h"

#include <CL/cl.h>
#include <stdbool.h>

enum { VN_MAX_DEVICES = 32, VN_FACT_BYTES = 256 };

typedef struct vn_device {
    cl_platform_id platform_id;
    cl_device_id id;
    char name[VN_FACT_BYTES], platform[VN_FACT_BYTES], driver[VN_FACT_BYTES];
    const char *type; // "gpu", "cpu" or "other"
    uint64_t memory, largest_buffer;
    int compute_units;
    bool is_cpu;
    bool shares_memory; // with the host, as CPUs and integrated GPUs do
    bool rounds_roots;  // can round square roots correctly
} vn_device;

typedef struct vn_devices {
    int count;
    vn_device items[VN_MAX_DEVICES];
} vn_devices;

// Those that can compile and run the kernels. Having none is a failure, whose message says how to get a driver.
vn_status vn_devices_find(vn_devices *devices, vn_error *error);

// `wanted` is as vn_baker_options.device.
vn_status vn_devices_choose(const vn_devices *devices, const char *wanted, int *index, vn_error *error);

// VN_OK for CL_SUCCESS; otherwise the failure of `action`, such as "make a buffer".
vn_status vn_device_check(const vn_device *device, cl_int code, const char *action, vn_error *error);

#endif
