#include "bake/pipeline.h"

void vn_pipeline_init(vn_pipeline *pipeline, vn_baker *baker, int depth, vn_error *error) {
    *pipeline = (vn_pipeline){.shared = {.baker = baker, .error = error}, .depth = depth};
    for (int i = 0; i < depth; i++) pipeline->passes[i] = pipeline->shared;
}

// Makes every pass fail if one has, so that the first failure's message is kept. Returns whether all is well.
static bool share_status(vn_pipeline *pipeline) {
    vn_status *status = &pipeline->shared.status;
    for (int i = 0; i < pipeline->depth && *status == VN_OK; i++) *status = pipeline->passes[i].status;
    for (int i = 0; i < pipeline->depth; i++) pipeline->passes[i].status = *status;
    return *status == VN_OK;
}

vn_pass *vn_pipeline_next(vn_pipeline *pipeline) {
    if (!share_status(pipeline)) return NULL;
    pipeline->turn = (pipeline->turn + 1) % pipeline->depth;
    vn_pass_collect(&pipeline->passes[pipeline->turn]);
    return share_status(pipeline) ? &pipeline->passes[pipeline->turn] : NULL;
}

vn_status vn_pipeline_end(vn_pipeline *pipeline) {
    for (int i = 0; i < pipeline->depth; i++) vn_pipeline_next(pipeline);
    for (int i = 0; i < pipeline->depth; i++) {
        vn_pass_end(&pipeline->passes[i]);
        share_status(pipeline);
    }
    return vn_pass_end(&pipeline->shared);
}
