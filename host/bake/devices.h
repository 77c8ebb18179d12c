// Lists the OpenCL devices and ranks them.
#ifndef VN_BAKE_DEVICES_H
#define VN_BAKE_DEVICES_H

#include "voxnav.h"

#include <CL/cl.h>
#include <stdbool.h>

enum { VN_MAX_DEVICES = 32, VN_DEVICE_TEXT_BYTES = 256 };

typedef struct vn_device {
    cl_platform_id platform_id;
    cl_device_id id;
    char name[VN_DEVICE_TEXT_BYTES], platform[VN_DEVICE_TEXT_BYTES], driver[VN_DEVICE_TEXT_BYTES];
    const char *type; // "gpu", "cpu" or "other"
    uint64_t memory, largest_buffer;
    int compute_units;
    bool is_cpu;
    bool is_too_old;    // lacks OpenCL 1.2
    bool shares_memory; // shares memory with the host, as CPUs and integrated GPUs do
    bool rounds_roots;  // supports correctly rounded square roots
} vn_device;

typedef struct vn_devices {
    int count;
    vn_device items[VN_MAX_DEVICES];
} vn_devices;

// Lists the devices that are available and have a compiler. If there are none, it fails with advice on getting a
// driver.
vn_status vn_devices_find(vn_devices *devices, vn_error *error);

typedef struct vn_device_choice {
    bool is_named; // whether the device was asked for by number or name; then there is only one
    int count;
    int numbers[VN_MAX_DEVICES]; // best first
} vn_device_choice;

// Lists the devices to try. `wanted` has the same form as vn_baker_options.device. It fails if none matches.
vn_status vn_devices_choose(const vn_devices *devices, const char *wanted, vn_device_choice *choice, vn_error *error);

bool vn_is_device_none(const char *wanted);

// A hash of the device's name and its driver's version.
uint64_t vn_device_key(const vn_device *device);

// Converts an OpenCL error code to a status. `action` completes the message "DEVICE failed to ...", for example "make a
// buffer".
vn_status vn_device_check(const vn_device *device, cl_int code, const char *action, vn_error *error);

#endif
