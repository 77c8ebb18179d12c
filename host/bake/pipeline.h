// A pipeline runs a series of passes, such as one for each slab. With a depth of 2, the host collects one pass and
// prepares the next while the device runs the one between them.
#ifndef VN_BAKE_PIPELINE_H
#define VN_BAKE_PIPELINE_H

#include "bake/pass.h"

enum { VN_MAX_DEPTH = 2 };

typedef struct vn_pipeline {
    vn_pass shared; // holds the buffers that all the passes use
    vn_pass passes[VN_MAX_DEPTH];
    int depth, turn; // `turn` is the index of the latest pass
} vn_pipeline;

void vn_pipeline_init(vn_pipeline *pipeline, vn_baker *baker, int depth, vn_error *error);

// Collects the oldest pass and returns it for reuse, or returns NULL if any pass has failed.
vn_pass *vn_pipeline_next(vn_pipeline *pipeline);

// Ends all the passes, and returns the first failure.
vn_status vn_pipeline_end(vn_pipeline *pipeline);

#endif
