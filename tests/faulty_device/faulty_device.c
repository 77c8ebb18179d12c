// A library for LD_PRELOAD that gives a driver's first device a fault. The device claims to be a GPU called Faulty, so
// that it is preferred. tests/cli/test_devices.py chooses the fault with these variables:
//
//     FAULTY_VERSION=TEXT            the OpenCL version that it reports
//     FAULTY_DRIVER=TEXT             the driver's version
//     FAULTY_KERNEL=NAME             it silently does nothing in place of this kernel
//     FAULTY_ERROR=CODE              it fails to launch that kernel instead, with this error code
//     FAULTY_FROM=TEXT FAULTY_TO=TEXT   its compiler replaces the first of these in a program with the second
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(default)

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static int is_faulty(cl_device_id device) {
    cl_platform_id platform;
    cl_device_id first;
    REAL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL) == CL_SUCCESS && device == first;
}

static int holds_faulty(cl_context context) {
    cl_device_id device;
    return clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, NULL) == CL_SUCCESS &&
           is_faulty(device);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info fact, size_t room, void *value, size_t *bytes) {
    cl_int code = REAL(clGetDeviceInfo)(device, fact, room, value, bytes);
    const char *text = fact == CL_DEVICE_NAME      ? "Faulty"
                       : fact == CL_DEVICE_VERSION ? getenv("FAULTY_VERSION")
                       : fact == CL_DRIVER_VERSION ? getenv("FAULTY_DRIVER")
                                                   : NULL;
    if (!value || (!text && fact != CL_DEVICE_TYPE) || !is_faulty(device)) return code;
    if (text) snprintf(value, room, "%s", text);
    else *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    return code;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **sources, const size_t *lengths,
                                     cl_int *code) {
    const char *from = getenv("FAULTY_FROM"), *to = getenv("FAULTY_TO");
    const char *found = from && to && holds_faulty(context) ? strstr(sources[0], from) : NULL;
    if (!found) return REAL(clCreateProgramWithSource)(context, count, sources, lengths, code);
    const char *parts[] = {sources[0], to, found + strlen(from)};
    const size_t sizes[] = {(size_t)(found - sources[0]), strlen(to), strlen(parts[2])};
    return REAL(clCreateProgramWithSource)(context, 3, parts, sizes, code);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offset,
                              const size_t *range, const size_t *group, cl_uint waits, const cl_event *events,
                              cl_event *event) {
    const char *skipped = getenv("FAULTY_KERNEL"), *error = getenv("FAULTY_ERROR");
    char name[256] = "";
    cl_context context;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    if (!skipped || strcmp(name, skipped) != 0 || !holds_faulty(context))
        return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, range, group, waits, events, event);
    return error ? (cl_int)strtol(error, NULL, 10) : clEnqueueMarkerWithWaitList(queue, waits, events, event);
}
