// Starting searches from world positions.
#include "nav/request.h"

#include "core/error.h"
#include "core/options.h"
#include "nav/nearest.h"
#include "search/query/slicing.h"

void vn_request_init(vn_request *request, size_t size) {
    const vn_request defaults = {0};
    vn_options_init(request, size, &defaults, sizeof defaults);
}

vn_status vn_request_read(vn_request *chosen, const vn_request *given, double allowance, vn_error *error) {
    vn_request_init(chosen, sizeof *chosen);
    VN_TRY(vn_options_read(chosen, given, "vn_request", error));
    if (!(chosen->snap_distance >= 0))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the snap distance must be 0 or more, not %g", chosen->snap_distance);
    if (!(allowance >= 0))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a movement range's allowance must be 0 or more, not %g", allowance);
    if (!(chosen->stretch >= 0))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a path's stretch must be 0 or more, not %g", chosen->stretch);
    if (chosen->reserved) return VN_FAIL(error, VN_BAD_ARGUMENT, "a request's reserved field must be 0");
    return VN_OK;
}

static void snap(vn_task *task, const vn_level *level) {
    vn_snap(level, task->from, task->snap_distance, task->forbidden, &task->start);
    if (!task->is_range) vn_snap(level, task->to, task->snap_distance, task->forbidden, &task->goal);
}

// Fills in the rest of the task from the request, and starts the search.
static vn_status start(vn_query *query, const vn_request *request, vn_task task, vn_outcome *outcome, vn_error *error) {
    vn_query_cancel(query);
    if (outcome) *outcome = VN_CANCELLED;
    if (!query || !request)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a search was given a null pointer for its query or its request");
    vn_request chosen;
    VN_TRY(vn_request_read(&chosen, request, task.allowance, error));
    task.stretch = task.is_range ? 0 : chosen.stretch / query->planner->level->voxel_size;
    task.allowance /= query->planner->level->voxel_size;
    task.max_expansions = chosen.max_expansions;
    task.forbidden = chosen.forbidden;
    task.allows_partial = chosen.allow_partial && !task.is_range;
    if (vn_engine_has(query->planner->engine, VN_ANY_ANGLE) &&
        (task.is_range || task.allows_partial || task.stretch > 0))
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "an any-angle search cannot find movement ranges, partial paths or stretches");
    task.is_gridless = task.is_range && chosen.any_angle_range;
    if (task.is_gridless && query->planner->options.corners == VN_CORNERS_CUT)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "an any-angle range needs line of sight, so it cannot cut corners");
    if (task.is_gridless && query->has_capacity && !query->gridless)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "a query with a fixed capacity needs any_angle_range_bytes to find an any-angle range");
    task.from = chosen.from;
    task.to = chosen.to;
    task.snap_distance = chosen.snap_distance;
    task.snap = snap;
    return vn_query_begin(query, &task, outcome, error);
}

vn_status vn_query_start(vn_query *query, const vn_request *request, vn_outcome *outcome, vn_error *error) {
    return start(query, request, (vn_task){0}, outcome, error);
}

vn_status vn_query_start_range(vn_query *query, const vn_request *request, double allowance, vn_outcome *outcome,
                               vn_error *error) {
    return start(query, request, (vn_task){.is_range = true, .allowance = allowance}, outcome, error);
}

vn_status vn_query_run(vn_query *query, const vn_request *request, vn_outcome *outcome, vn_error *error) {
    VN_TRY(vn_query_start(query, request, outcome, error));
    return vn_query_advance(query, UINT64_MAX, outcome, error);
}
