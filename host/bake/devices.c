#include "bake/devices.h"

#include "core/error.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

static bool device_holds(cl_device_id id, cl_device_info fact) {
    cl_bool holds = CL_FALSE;
    clGetDeviceInfo(id, fact, sizeof holds, &holds, NULL);
    return holds;
}

static cl_ulong device_number(cl_device_id id, cl_device_info fact) {
    cl_ulong number = 0;
    clGetDeviceInfo(id, fact, sizeof number, &number, NULL);
    return number;
}

static bool is_usable(cl_device_id id) {
    return device_holds(id, CL_DEVICE_AVAILABLE) && device_holds(id, CL_DEVICE_COMPILER_AVAILABLE) &&
           device_holds(id, CL_DEVICE_ENDIAN_LITTLE);
}

// The text is "OpenCL 1.2 ..." or "OpenCL C 1.2 ...". OpenCL 1.0 lacks the second.
static bool reaches_version_1_2(cl_device_id id, cl_device_info fact) {
    char text[4 * VN_DEVICE_TEXT_BYTES] = "", *end;
    clGetDeviceInfo(id, fact, sizeof text - 1, text, NULL);
    long major = strtol(text + strcspn(text, "0123456789"), &end, 10);
    return major > 1 || (major == 1 && *end == '.' && strtol(end + 1, NULL, 10) >= 2);
}

static void describe_device(vn_device *device, cl_platform_id platform, cl_device_id id) {
    cl_ulong type = device_number(id, CL_DEVICE_TYPE);
    cl_uint units = 1;
    clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    *device = (vn_device){
        .platform_id = platform,
        .id = id,
        .type = "other",
        .memory = device_number(id, CL_DEVICE_GLOBAL_MEM_SIZE),
        .largest_buffer = device_number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .compute_units = (int)units,
        .is_cpu = (type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU,
        .is_too_old =
            !reaches_version_1_2(id, CL_DEVICE_VERSION) || !reaches_version_1_2(id, CL_DEVICE_OPENCL_C_VERSION),
        .shares_memory = device_holds(id, CL_DEVICE_HOST_UNIFIED_MEMORY),
        .rounds_roots = device_number(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
    };
    if (type & CL_DEVICE_TYPE_GPU) device->type = "gpu";
    else if (device->is_cpu) device->type = "cpu";
    clGetDeviceInfo(id, CL_DEVICE_NAME, VN_DEVICE_TEXT_BYTES - 1, device->name, NULL);
    clGetDeviceInfo(id, CL_DRIVER_VERSION, VN_DEVICE_TEXT_BYTES - 1, device->driver, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, VN_DEVICE_TEXT_BYTES - 1, device->platform, NULL);
}

static void add_platform(vn_devices *devices, cl_platform_id platform) {
    cl_device_id ids[VN_MAX_DEVICES];
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, VN_MAX_DEVICES, ids, &count) != CL_SUCCESS) return;
    for (cl_uint i = 0; i < count && i < VN_MAX_DEVICES && devices->count < VN_MAX_DEVICES; i++)
        if (is_usable(ids[i])) describe_device(&devices->items[devices->count++], platform, ids[i]);
}

vn_status vn_devices_find(vn_devices *devices, vn_error *error) {
    cl_platform_id platforms[VN_MAX_DEVICES];
    cl_uint count = 0;
    if (clGetPlatformIDs(VN_MAX_DEVICES, platforms, &count) != CL_SUCCESS) count = 0;
    devices->count = 0;
    for (cl_uint i = 0; i < count && i < VN_MAX_DEVICES; i++) add_platform(devices, platforms[i]);
    if (devices->count) return VN_OK;
    return VN_FAIL(error, VN_NO_DEVICE,
                   "%s. Install your GPU's OpenCL driver, or PoCL for the CPU (on Debian or Ubuntu: sudo apt "
                   "install pocl-opencl-icd). %s",
                   count ? "the OpenCL drivers offer no usable device" : "no OpenCL driver was found",
                   count ? "PoCL lists no device unless it can write to ~/.cache, or to the folder in POCL_CACHE_DIR"
                         : "A container with an NVIDIA GPU may only need the file /etc/OpenCL/vendors/nvidia.icd, "
                           "containing the line libnvidia-opencl.so.1");
}

// Higher is better. A discrete GPU is likely to be faster than an integrated one. A name may match one card under two
// drivers, and only the best match is tried, so then an old driver comes last.
static int preference(const vn_device *device, bool is_named) {
    if (is_named && device->is_too_old) return -1;
    return strcmp(device->type, "gpu") != 0 ? 0 : 2 - device->shares_memory;
}

static bool is_type(const char *text) { return !strcmp(text, "gpu") || !strcmp(text, "cpu"); }

static bool matches(const vn_device *device, int number, const char *wanted) {
    if (!wanted || !*wanted) return true;
    if (is_type(wanted)) return !strcmp(device->type, wanted);
    // A number of three or more digits is taken as part of a name, such as 4090.
    size_t digits = strspn(wanted, "0123456789");
    if (digits <= 2 && !wanted[digits]) return strtol(wanted, NULL, 10) == number;
    return strcasestr(device->name, wanted) || strcasestr(device->platform, wanted);
}

vn_status vn_devices_choose(const vn_devices *devices, const char *wanted, vn_device_choice *choice, vn_error *error) {
    *choice = (vn_device_choice){.is_named = wanted && *wanted && !is_type(wanted)};
    for (int rank = 2; rank >= -1; rank--)
        for (int i = 0; i < devices->count; i++)
            if (preference(&devices->items[i], choice->is_named) == rank && matches(&devices->items[i], i, wanted))
                choice->numbers[choice->count++] = i;
    if (!choice->count)
        return VN_FAIL(error, VN_NO_DEVICE, "no OpenCL device matches '%s'; of the %d found, number 0 is the %s '%s'",
                       wanted, devices->count, devices->items[0].type, devices->items[0].name);
    if (choice->is_named) choice->count = 1;
    return VN_OK;
}

bool vn_is_device_none(const char *wanted) { return wanted && !strcmp(wanted, "none"); }

uint64_t vn_device_key(const vn_device *device) {
    const char *parts[] = {device->name, device->platform, device->driver};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) key = vn_hash(parts[i], strlen(parts[i]), key);
    return key;
}

vn_status vn_device_check(const vn_device *device, cl_int code, const char *action, vn_error *error) {
    if (code == CL_SUCCESS) return VN_OK;
    if (code == CL_OUT_OF_HOST_MEMORY || code == CL_MEM_OBJECT_ALLOCATION_FAILURE)
        return VN_FAIL(error, VN_NO_MEMORY, "%s does not have enough memory to %s; a lower memory limit may help",
                       device->name, action);
    return VN_FAIL(error, VN_NO_DEVICE, "%s failed to %s (OpenCL error %d)", device->name, action, code);
}
