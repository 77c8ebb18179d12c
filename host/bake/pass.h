// Buffers and launches. A pass keeps its first failure and then does nothing more, so that its user checks only once,
// when ending it. Every call waits for the device, and adds its time to the baker's stages.
#ifndef VN_BAKE_PASS_H
#define VN_BAKE_PASS_H

#include "bake/baker.h"
#include "kernels/job.h"

enum { VN_MAX_BUFFERS = 10 };

typedef struct vn_buffer {
    cl_mem memory;
    size_t bytes;
    void *result;  // where vn_pass_end delivers the content, or NULL
    void *scratch; // a block that backs the buffer, or NULL
} vn_buffer;

// Start one as {.baker = baker, .error = error}.
typedef struct vn_pass {
    vn_baker *baker;
    vn_error *error;
    vn_status status;
    int count;
    vn_buffer buffers[VN_MAX_BUFFERS];
} vn_pass;

// Host memory that is given to these must stay until the pass ends.
cl_mem vn_pass_scratch(vn_pass *pass, size_t bytes);
cl_mem vn_pass_input(vn_pass *pass, const void *data, size_t bytes);
cl_mem vn_pass_output(vn_pass *pass, void *data, size_t bytes);
cl_mem vn_pass_update(vn_pass *pass, void *data, size_t bytes); // read, then written

// The arguments of a kernel that follow its job.
typedef struct vn_arguments {
    cl_uint count;
    cl_mem buffers[VN_MAX_BUFFERS];
} vn_arguments;

// Runs a GPU kernel on at least `items` work items.
void vn_pass_run_items(vn_pass *pass, vn_kernel kernel, const vn_job *job, int64_t items, vn_arguments arguments);

// Runs a CPU kernel on `workers` work items, adding a counter of tasks as its last argument.
void vn_pass_run_workers(vn_pass *pass, vn_kernel kernel, const vn_job *job, int workers, vn_arguments arguments);

// Delivers the results, releases the buffers, and returns the first failure.
vn_status vn_pass_end(vn_pass *pass);

#endif
