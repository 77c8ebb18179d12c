// Stands between the bake and the OpenCL driver, to record its calls and make a chosen one fail. Including this in a
// test program is enough, because the linker prefers these definitions to the driver's.
#ifndef VN_TESTS_OPENCL_SPY_H
#define VN_TESTS_OPENCL_SPY_H

#include "support/support.h"

#include "bake/state.h"

#include <dlfcn.h>
#include <unistd.h>

typedef struct spied_kernel {
    int64_t launches, items;
} spied_kernel;

typedef struct opencl_spy {
    const vn_baker *baker; // NULL until a test starts to watch
    int64_t calls, failing_call;
    spied_kernel kernels[VN_KERNEL_COUNT];
    int64_t unflushed_launches; // those that were followed by another before a flush
    int64_t idle_launches;      // those that were queued when the host had waited for all the others
    int64_t uploads, downloads, copied_bytes;
    int64_t overlapped_uploads, overlapped_downloads; // those beside kernels for which the host had not waited
    int64_t buffers_made, wrapped_bytes, misaligned_buffers;
    int64_t live_buffers, live_events, live_bytes, peak_bytes;
    cl_event running; // the latest launch, until the host has waited for it
    bool needs_flush;
} opencl_spy;

static opencl_spy spy;

#define DRIVER(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static inline void start_spying(const vn_baker *baker) { spy = (opencl_spy){.baker = baker}; }

static bool call_fails(void) { return ++spy.calls == spy.failing_call; }

// The parameters keep their meanings, but not the names that they have in CL/cl.h.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *code) {
    *code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (call_fails()) return NULL;
    spy.buffers_made++;
    spy.live_buffers++;
    spy.live_bytes += (int64_t)bytes;
    spy.peak_bytes = vn_max(spy.peak_bytes, spy.live_bytes);
    if (flags & CL_MEM_USE_HOST_PTR) {
        spy.wrapped_bytes += (int64_t)bytes;
        spy.misaligned_buffers += ((uintptr_t)host | bytes) % (size_t)sysconf(_SC_PAGESIZE) != 0;
    }
    if (flags & CL_MEM_COPY_HOST_PTR) spy.copied_bytes += (int64_t)bytes;
    return DRIVER(clCreateBuffer)(context, flags, bytes, host, code);
}

cl_int clReleaseMemObject(cl_mem memory) {
    size_t bytes = 0;
    assert_int_equal(clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL), CL_SUCCESS);
    spy.live_buffers--;
    spy.live_bytes -= (int64_t)bytes;
    return DRIVER(clReleaseMemObject)(memory);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *range, const size_t *group, cl_uint waits, const cl_event *wait_list,
                              cl_event *event) {
    if (call_fails()) return CL_OUT_OF_RESOURCES;
    for (int i = 0; spy.baker && i < VN_KERNEL_COUNT; i++) {
        if (spy.baker->kernels[i] != kernel) continue;
        spy.kernels[i].launches++;
        spy.kernels[i].items += (int64_t)(range[0] * range[1]);
    }
    spy.unflushed_launches += spy.needs_flush;
    spy.idle_launches += !spy.running;
    spy.needs_flush = true;
    spy.live_events += event != NULL;
    cl_int code =
        DRIVER(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, range, group, waits, wait_list, event);
    if (event) spy.running = *event;
    return code;
}

static bool overlaps_kernels(cl_command_queue queue) { return spy.running && spy.baker && queue != spy.baker->queue; }

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset, size_t bytes,
                            const void *data, cl_uint waits, const cl_event *wait_list, cl_event *event) {
    if (call_fails()) return CL_OUT_OF_RESOURCES;
    spy.uploads++;
    spy.overlapped_uploads += overlaps_kernels(queue);
    spy.copied_bytes += (int64_t)bytes;
    return DRIVER(clEnqueueWriteBuffer)(queue, memory, blocks, offset, bytes, data, waits, wait_list, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset, size_t bytes,
                           void *data, cl_uint waits, const cl_event *wait_list, cl_event *event) {
    if (call_fails()) return CL_OUT_OF_RESOURCES;
    spy.downloads++;
    spy.overlapped_downloads += overlaps_kernels(queue);
    spy.copied_bytes += (int64_t)bytes;
    cl_int code = DRIVER(clEnqueueReadBuffer)(queue, memory, blocks, offset, bytes, data, waits, wait_list, event);
    spy.live_events += event != NULL;
    if (event) spy.running = *event; // it is queued behind the launches, so waiting for it waits for them
    return code;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_map_flags flags, size_t offset,
                         size_t bytes, cl_uint waits, const cl_event *wait_list, cl_event *event, cl_int *code) {
    *code = CL_MAP_FAILURE;
    if (call_fails()) return NULL;
    return DRIVER(clEnqueueMapBuffer)(queue, memory, blocks, flags, offset, bytes, waits, wait_list, event, code);
}

cl_int clFlush(cl_command_queue queue) {
    if (call_fails()) return CL_OUT_OF_RESOURCES;
    spy.needs_flush = false;
    return DRIVER(clFlush)(queue);
}

cl_int clFinish(cl_command_queue queue) {
    if (call_fails()) return CL_OUT_OF_RESOURCES;
    if (spy.baker && queue == spy.baker->queue) spy.running = NULL;
    return DRIVER(clFinish)(queue);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
    if (call_fails()) return CL_OUT_OF_RESOURCES;
    if (events[0] == spy.running) spy.running = NULL;
    return DRIVER(clWaitForEvents)(count, events);
}

cl_int clReleaseEvent(cl_event event) {
    spy.live_events--;
    return DRIVER(clReleaseEvent)(event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
