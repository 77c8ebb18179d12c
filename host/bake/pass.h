// A pass owns a set of OpenCL buffers, and queues kernels on them without waiting. After its first failure every call
// does nothing, so the caller checks only the result of vn_pass_end.
//
// Kernels run in order on one queue. Transfers use a second queue, so they overlap the kernels of other passes. The
// host waits for each transfer, and each call adds the host's own time to one of the baker's stages.
#ifndef VN_BAKE_PASS_H
#define VN_BAKE_PASS_H

#include "bake/state.h"

enum { VN_MAX_BUFFERS = 10, VN_MAX_ARRAYS = 2 };

typedef struct vn_buffer {
    cl_mem memory;
    cl_mem_flags flags;
    size_t capacity;
    char *result;  // where the content is delivered, or NULL
    size_t bytes;  // how much of it is delivered
    void *scratch; // our own allocation behind the buffer, or NULL
} vn_buffer;

// Initialise a pass as {.baker = baker, .error = error}.
typedef struct vn_pass {
    vn_baker *baker;
    vn_error *error;
    vn_status status;
    int count; // the buffers in use; any after those are kept for reuse
    vn_buffer buffers[VN_MAX_BUFFERS];
    cl_event last_launch, reading; // NULL if there is nothing to wait for
} vn_pass;

// What kernels do with some host memory.
typedef enum vn_access {
    VN_INPUT,
    VN_OUTPUT,
    VN_UPDATE,    // both input and output
    VN_WORKSPACE, // an output that they also read
} vn_access;

// These create buffers. Host memory that is passed to them must stay valid until the pass is collected or ended. The
// CPU kernels use that memory in place, and the GPU kernels get a copy at once.
cl_mem vn_pass_buffer(vn_pass *pass, vn_access access, const void *data, size_t bytes);
cl_mem vn_pass_scratch(vn_pass *pass, size_t bytes);
// A private copy of `data`, which kernels may change.
cl_mem vn_pass_copy(vn_pass *pass, const void *data, size_t bytes);

// An array of words, as kernels/array.cl describes it.
typedef struct vn_array {
    cl_mem head, middle, tail;
    cl_int2 split;
} vn_array;

// Like vn_pass_buffer, but a device that shares the host's memory uses it in place with the GPU kernels too. For the
// CPU kernels the middle is the whole array.
vn_array vn_pass_array(vn_pass *pass, vn_access access, const void *data, size_t bytes);
vn_array vn_whole_array(cl_mem buffer);

// Delivers only the first `kept` bytes of an output.
void vn_pass_keep(vn_pass *pass, const void *data, size_t bytes, size_t kept);

// A kernel's arguments after its job, in order. Each list ends at its first NULL.
typedef struct vn_arguments {
    cl_mem buffers[VN_MAX_BUFFERS];
    const vn_array *arrays[VN_MAX_ARRAYS];
    size_t local_bytes; // the size of a last argument in local memory, or 0 if there is none
} vn_arguments;

typedef struct vn_launch {
    vn_kernel kernel;
    size_t groups, rows; // the work-groups are `rows` rows of `groups` each
    size_t group_size;
} vn_launch;

// Queues a kernel, whose first argument is `job`. launch.h has the usual ways to call this.
void vn_pass_enqueue(vn_pass *pass, vn_launch launch, const void *job, size_t job_bytes, const vn_arguments *arguments);

// Copies the start of a buffer to the host, once the kernels that are queued so far have run. `data` must stay valid
// until vn_pass_finish_read or vn_pass_end. The time counts as the kernels'.
void vn_pass_start_read(vn_pass *pass, cl_mem buffer, void *data, size_t bytes);
void vn_pass_finish_read(vn_pass *pass);

// Waits for the pass's own kernels and delivers its results. The pass can then be used again, and reuses its buffers.
void vn_pass_collect(vn_pass *pass);

// Waits for all kernels, delivers the results, releases the buffers, and returns the first failure. Nothing uses host
// memory afterwards, whether or not the pass failed.
vn_status vn_pass_end(vn_pass *pass);

#endif
