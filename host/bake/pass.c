#include "bake/pass.h"

#include "core/clock.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

#include <unistd.h>

// Adds the time since `began` to a stage, and records `code` if it is the pass's first failure.
static void finish_step(vn_pass *pass, vn_stage stage, int64_t began, cl_int code, const char *action) {
    pass->baker->nanoseconds[stage] += vn_nanoseconds() - began;
    if (pass->status == VN_OK) pass->status = vn_device_check(&pass->baker->device, code, action, pass->error);
}

static void release_buffer(vn_buffer *buffer) {
    if (buffer->memory) clReleaseMemObject(buffer->memory);
    vn_free(buffer->scratch);
    *buffer = (vn_buffer){0};
}

// Some drivers wait for the whole device when a buffer is created or released, so one of the device's own is reused.
static vn_buffer *add_buffer(vn_pass *pass, cl_mem_flags flags, const void *host, size_t bytes) {
    if (pass->status != VN_OK) return NULL;
    int64_t began = vn_nanoseconds();
    vn_buffer *buffer = &pass->buffers[pass->count++];
    cl_int code = CL_SUCCESS;
    if (host || buffer->flags != flags || buffer->capacity < bytes) {
        release_buffer(buffer);
        cl_mem memory = clCreateBuffer(pass->baker->context, flags, bytes, (void *)host, &code);
        *buffer = (vn_buffer){.memory = memory, .flags = flags, .capacity = bytes};
    }
    finish_step(pass, VN_STAGE_BUFFERS, began, code, "create a buffer");
    return pass->status == VN_OK ? buffer : NULL;
}

static cl_mem memory_of(const vn_buffer *buffer) { return buffer ? buffer->memory : NULL; }

// A blocking write may return before its data is on the device, and the kernels' queue would not wait for it.
static void upload(vn_pass *pass, cl_mem memory, const void *data, size_t bytes) {
    int64_t began = vn_nanoseconds();
    cl_int code = clEnqueueWriteBuffer(pass->baker->transfers, memory, CL_TRUE, 0, bytes, data, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = clFinish(pass->baker->transfers);
    finish_step(pass, VN_STAGE_UPLOAD, began, code, "receive data");
}

static cl_mem mirror(vn_pass *pass, vn_access access, const void *data, size_t bytes, bool is_in_place) {
    cl_mem_flags flags = access == VN_INPUT    ? CL_MEM_READ_ONLY
                         : access == VN_OUTPUT ? CL_MEM_WRITE_ONLY
                                               : CL_MEM_READ_WRITE;
    vn_buffer *buffer =
        is_in_place ? add_buffer(pass, flags | CL_MEM_USE_HOST_PTR, data, bytes) : add_buffer(pass, flags, NULL, bytes);
    if (!buffer) return NULL;
    buffer->result = access == VN_INPUT ? NULL : (char *)data;
    buffer->bytes = bytes;
    if (!is_in_place && (access == VN_INPUT || access == VN_UPDATE)) upload(pass, buffer->memory, data, bytes);
    return buffer->memory;
}

cl_mem vn_pass_buffer(vn_pass *pass, vn_access access, const void *data, size_t bytes) {
    return mirror(pass, access, data, bytes, !pass->baker->is_gpu_set);
}

cl_mem vn_pass_scratch(vn_pass *pass, size_t bytes) {
    if (pass->status != VN_OK) return NULL;
    // We allocate the CPU kernels' memory ourselves, because ours uses huge pages and the driver's does not.
    if (pass->baker->is_gpu_set || !pass->baker->device.is_cpu)
        return memory_of(add_buffer(pass, CL_MEM_READ_WRITE, NULL, bytes));
    void *scratch = vn_allocate(&pass->baker->allocator, bytes, 1);
    if (!scratch)
        pass->status = VN_FAIL(pass->error, VN_NO_MEMORY, "not enough memory to bake; a lower memory limit may help");
    vn_buffer *buffer = add_buffer(pass, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, scratch, bytes);
    if (buffer) buffer->scratch = scratch;
    else vn_free(scratch);
    return memory_of(buffer);
}

cl_mem vn_pass_copy(vn_pass *pass, const void *data, size_t bytes) {
    return memory_of(add_buffer(pass, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, data, bytes));
}

vn_array vn_whole_array(cl_mem buffer) { return (vn_array){buffer, buffer, buffer, {{0, INT32_MAX}}}; }

// Intel's drivers copy host memory unless it starts on a page boundary and is whole cache lines long. Rounding an array
// outwards would hand them memory that is not ours, so it is rounded inwards, and the ends are copied.
vn_array vn_pass_array(vn_pass *pass, vn_access access, const void *data, size_t bytes) {
    size_t page = (size_t)vn_max(sysconf(_SC_PAGESIZE), 4096), head = -(uintptr_t)data % page;
    if (!pass->baker->is_gpu_set || !pass->baker->device.shares_memory || bytes < head + page)
        return vn_whole_array(vn_pass_buffer(pass, access, data, bytes));
    size_t middle = (bytes - head) / page * page, tail = bytes - head - middle;
    vn_array array = vn_whole_array(mirror(pass, access, (const char *)data + head, middle, true));
    if (head) array.head = mirror(pass, access, data, head, false);
    if (tail) array.tail = mirror(pass, access, (const char *)data + head + middle, tail, false);
    array.split = (cl_int2){{(cl_int)(head / sizeof(cl_uint)), (cl_int)((head + middle) / sizeof(cl_uint))}};
    return array;
}

void vn_pass_keep(vn_pass *pass, const void *data, size_t bytes, size_t kept) {
    for (vn_buffer *buffer = pass->buffers; buffer < pass->buffers + pass->count; buffer++) {
        size_t offset = (uintptr_t)buffer->result - (uintptr_t)data;
        if (offset >= bytes) continue;
        if (offset >= kept) buffer->result = NULL;
        else if (buffer->bytes > kept - offset) buffer->bytes = kept - offset;
    }
}

static cl_int set_arguments(cl_kernel kernel, const void *job, size_t job_bytes, const vn_arguments *arguments) {
    cl_uint index = 0;
    cl_int code = clSetKernelArg(kernel, index++, job_bytes, job);
    for (int i = 0; i < VN_MAX_BUFFERS && arguments->buffers[i] && code == CL_SUCCESS; i++)
        code = clSetKernelArg(kernel, index++, sizeof(cl_mem), &arguments->buffers[i]);
    for (int i = 0; i < VN_MAX_ARRAYS && arguments->arrays[i] && code == CL_SUCCESS; i++) {
        const vn_array *array = arguments->arrays[i];
        const cl_mem parts[] = {array->head, array->middle, array->tail};
        for (size_t part = 0; part < VN_COUNT(parts) && code == CL_SUCCESS; part++)
            code = clSetKernelArg(kernel, index++, sizeof(cl_mem), &parts[part]);
        if (code == CL_SUCCESS) code = clSetKernelArg(kernel, index++, sizeof array->split, &array->split);
    }
    if (arguments->local_bytes && code == CL_SUCCESS)
        code = clSetKernelArg(kernel, index, arguments->local_bytes, NULL);
    return code;
}

static void release_event(cl_event *event) {
    if (*event) clReleaseEvent(*event);
    *event = NULL;
}

static void await_kernels(vn_pass *pass, cl_event *event) {
    if (pass->status != VN_OK || !*event) return;
    int64_t began = vn_nanoseconds();
    cl_int code = clWaitForEvents(1, event);
    release_event(event);
    finish_step(pass, VN_STAGE_KERNELS, began, code, "run a kernel");
}

void vn_pass_enqueue(vn_pass *pass, vn_launch launch, const void *job, size_t job_bytes,
                     const vn_arguments *arguments) {
    if (pass->status != VN_OK) return;
    int64_t began = vn_nanoseconds();
    cl_kernel kernel = pass->baker->kernels[launch.kernel];
    const size_t range[2] = {launch.groups * launch.group_size, launch.rows}, group[2] = {launch.group_size, 1};
    release_event(&pass->last_launch);
    cl_int code = set_arguments(kernel, job, job_bytes, arguments);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(pass->baker->queue, kernel, 2, NULL, range, group, 0, NULL, &pass->last_launch);
    // This starts the kernel now. It also keeps a driver from joining launches into one job, which a watchdog would
    // time as a whole.
    if (code == CL_SUCCESS) code = clFlush(pass->baker->queue);
    finish_step(pass, VN_STAGE_KERNELS, began, code, "run a kernel");
}

void vn_pass_start_read(vn_pass *pass, cl_mem buffer, void *data, size_t bytes) {
    if (pass->status != VN_OK) return;
    int64_t began = vn_nanoseconds();
    cl_int code = clEnqueueReadBuffer(pass->baker->queue, buffer, CL_FALSE, 0, bytes, data, 0, NULL, &pass->reading);
    finish_step(pass, VN_STAGE_KERNELS, began, code, "run a kernel");
}

void vn_pass_finish_read(vn_pass *pass) { await_kernels(pass, &pass->reading); }

// OpenCL only guarantees that a buffer's host memory is up to date once the buffer is mapped. On a device that shares
// that memory, this copies nothing.
static cl_int synchronise(cl_command_queue queue, const vn_buffer *buffer) {
    cl_int code;
    void *mapped =
        clEnqueueMapBuffer(queue, buffer->memory, CL_TRUE, CL_MAP_READ, 0, buffer->bytes, 0, NULL, NULL, &code);
    if (code == CL_SUCCESS) code = clEnqueueUnmapMemObject(queue, buffer->memory, mapped, 0, NULL, NULL);
    return code == CL_SUCCESS ? clFinish(queue) : code;
}

static void deliver(vn_pass *pass, vn_buffer *buffer) {
    int64_t began = vn_nanoseconds();
    cl_command_queue queue = pass->baker->transfers;
    cl_int code =
        buffer->flags & CL_MEM_USE_HOST_PTR
            ? synchronise(queue, buffer)
            : clEnqueueReadBuffer(queue, buffer->memory, CL_TRUE, 0, buffer->bytes, buffer->result, 0, NULL, NULL);
    buffer->result = NULL;
    finish_step(pass, VN_STAGE_DOWNLOAD, began, code, "return its results");
}

static void release_buffers(vn_pass *pass) {
    int64_t began = vn_nanoseconds();
    for (int i = 0; i < VN_MAX_BUFFERS; i++) release_buffer(&pass->buffers[i]);
    finish_step(pass, VN_STAGE_BUFFERS, began, CL_SUCCESS, "release its buffers");
}

void vn_pass_collect(vn_pass *pass) {
    await_kernels(pass, &pass->last_launch);
    for (int i = 0; i < pass->count && pass->status == VN_OK; i++)
        if (pass->buffers[i].result) deliver(pass, &pass->buffers[i]);
    if (pass->status != VN_OK) return;
    pass->count = 0;
    if (!vn_copies_arrays(pass->baker)) release_buffers(pass);
}

vn_status vn_pass_end(vn_pass *pass) {
    int64_t began = vn_nanoseconds();
    finish_step(pass, VN_STAGE_KERNELS, began, clFinish(pass->baker->queue), "run a kernel");
    vn_pass_collect(pass);
    if (pass->status != VN_OK) {
        clFinish(pass->baker->queue);
        clFinish(pass->baker->transfers);
    }
    release_event(&pass->last_launch);
    release_event(&pass->reading);
    release_buffers(pass);
    return pass->status;
}
