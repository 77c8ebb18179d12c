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

// The parameters are named as in OpenCL's header.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret) {
    cl_int code = REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value, param_value_size_ret);
    const char *text = param_name == CL_DEVICE_NAME      ? "Faulty"
                       : param_name == CL_DEVICE_VERSION ? getenv("FAULTY_VERSION")
                       : param_name == CL_DRIVER_VERSION ? getenv("FAULTY_DRIVER")
                                                         : NULL;
    if (!param_value || (!text && param_name != CL_DEVICE_TYPE) || !is_faulty(device)) return code;
    if (text) snprintf(param_value, param_value_size, "%s", text);
    else *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    return code;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *errcode_ret) {
    const char *from = getenv("FAULTY_FROM"), *to = getenv("FAULTY_TO");
    const char *found = from && to && holds_faulty(context) ? strstr(strings[0], from) : NULL;
    if (!found) return REAL(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
    const char *parts[] = {strings[0], to, found + strlen(from)};
    const size_t sizes[] = {(size_t)(found - strings[0]), strlen(to), strlen(parts[2])};
    return REAL(clCreateProgramWithSource)(context, 3, parts, sizes, errcode_ret);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    const char *skipped = getenv("FAULTY_KERNEL"), *error = getenv("FAULTY_ERROR");
    char name[256] = "";
    cl_context context;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    if (!skipped || strcmp(name, skipped) != 0 || !holds_faulty(context))
        return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                                            local_work_size, num_events_in_wait_list, event_wait_list, event);
    return error ? (cl_int)strtol(error, NULL, 10)
                 : clEnqueueMarkerWithWaitList(command_queue, num_events_in_wait_list, event_wait_list, event);
}
