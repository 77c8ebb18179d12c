// Reading a movement range from the finished search that flooded it.
#include "core/error.h"
#include "nav/sample.h"
#include "search/gridless/outline.h"
#include "search/query/gridless.h"
#include "search/query/invalidation.h"
#include "search/query/walking.h"

static bool is_outdated(const vn_query *query) {
    if (query->task.is_gridless) return vn_gridless_was_touched(query->gridless, query->revision);
    return query->walking ? vn_walking_is_outdated(query) : vn_edits_invalidate_range(query);
}

static vn_status check_range(const vn_query *query, vn_error *error) {
    if (!query || !query->task.is_range || query->outcome != VN_FOUND)
        return VN_FAIL(
            error, VN_BAD_ARGUMENT,
            "the query holds no finished movement range: call vn_query_start_range, and advance it until it is found");
    if (!is_outdated(query)) return VN_OK;
    return VN_FAIL(error, VN_STALE, "the level has been edited near this range since it was found");
}

static bool is_in_range(const void *context, vn_voxel at) {
    const vn_query *query = context;
    if (query->task.is_gridless) return vn_gridless_holds(query->gridless, at);
    if (query->walking)
        return vn_walk_has_expanded(&query->walking->search, vn_ground_at(&query->planner->level->ground, at));
    const vn_frontier *frontier = query->frontiers[0];
    return vn_packed_g(vn_frontier_packed_at(frontier, vn_cell_of(at))) <= frontier->limits.cost_limit;
}

static void visit_ground(const vn_query *query, void (*visit)(void *context, vn_voxel voxel, double cost),
                         void *context) {
    const vn_walk_search *search = &query->walking->search;
    const vn_level *level = query->planner->level;
    double unit = level->voxel_size / VN_COST_STRAIGHT / VN_THIRTY_SECONDS;
    for (const vn_ground_id *id = search->expanded; id < search->expanded + search->expanded_count; id++)
        visit(context, vn_ground_voxel(&level->ground, *id), (double)search->states[*id].cost * unit);
}

static bool write_path_to(vn_query *query, vn_voxel goal) {
    if (query->task.is_gridless) return vn_gridless_write_path(query, goal);
    if (query->walking) return vn_walking_write_path(query, vn_ground_at(&query->planner->level->ground, goal));
    return vn_query_write_path(query, vn_cell_of(goal), query->frontiers[0], NULL);
}

vn_status vn_query_visit_range(const vn_query *query, void (*visit)(void *context, vn_voxel voxel, double cost),
                               void *context, vn_error *error) {
    if (!visit) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_query_visit_range was given a null pointer");
    VN_TRY(check_range(query, error));
    if (query->task.is_gridless) {
        vn_gridless_visit(query->gridless, visit, context);
        return VN_OK;
    }
    if (query->walking) {
        visit_ground(query, visit, context);
        return VN_OK;
    }
    const vn_frontier *frontier = query->frontiers[0];
    double unit = query->planner->level->voxel_size / (double)vn_cost_of_voxel(&query->scope);
    for (vn_node node = 0; node < frontier->nodes->count; node++) {
        vn_cost g = vn_packed_g(frontier->nodes->packed[node]);
        if (g <= frontier->limits.cost_limit)
            visit(context, vn_voxel_of(vn_frontier_cell_of(frontier, node)), (double)g * unit);
    }
    return VN_OK;
}

vn_status vn_query_range_path(vn_query *query, vn_point to, vn_outcome *outcome, vn_error *error) {
    if (!query || !outcome) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_query_range_path was given a null pointer");
    *outcome = query->range_outcome = VN_CANCELLED;
    if (query->task.is_range) query->path.count = 0;
    VN_TRY(check_range(query, error));
    const vn_level *level = query->planner->level;
    vn_voxel goal = vn_level_voxel_at(level, to);
    if (!vn_inside(level->solid.size, goal)) *outcome = VN_OUT_OF_BOUNDS;
    else if (!vn_query_may_enter(query, goal)) *outcome = VN_GOAL_BLOCKED;
    else if (!is_in_range(query, goal)) *outcome = VN_UNREACHABLE;
    else if (write_path_to(query, goal)) *outcome = VN_FOUND;
    else if (query->has_capacity) *outcome = VN_OUT_OF_CAPACITY;
    else return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the path");
    query->range_outcome = *outcome;
    return VN_OK;
}

vn_status vn_query_random_in_range(const vn_query *query, vn_point centre, double radius, uint64_t *seed,
                                   vn_point *point, vn_outcome *outcome, vn_error *error) {
    if (!seed || !point || !outcome)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_query_random_in_range was given a null pointer");
    *outcome = VN_CANCELLED;
    VN_TRY(check_range(query, error));
    *outcome = vn_sample_voxel(query->planner->level, centre, radius, is_in_range, query, seed, point) ? VN_FOUND
                                                                                                       : VN_UNREACHABLE;
    return VN_OK;
}

// `*cost` goes in in world units, and comes out in voxel widths.
static vn_status check_outline(const vn_query *query, bool wants_loops, bool has_buffer, double *cost, size_t *count,
                               vn_error *error) {
    if (count) *count = 0;
    if (!count || !has_buffer) return VN_FAIL(error, VN_BAD_ARGUMENT, "a range's outline was given a null pointer");
    VN_TRY(check_range(query, error));
    const vn_level *level = query->planner->level;
    if (!query->task.is_gridless)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "only an any-angle range has an outline: set any_angle_range");
    if (wants_loops != vn_is_walker(level))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker's range has loops as its outline, and any other has a mesh");
    if (!(*cost >= 0)) return VN_FAIL(error, VN_BAD_ARGUMENT, "an outline's cost must be 0 or more, not %g", *cost);
    *cost = fmin(*cost / level->voxel_size, query->gridless->allowance);
    return VN_OK;
}

vn_status vn_query_range_mesh(const vn_query *query, double cost, vn_outline_triangle *triangles, size_t capacity,
                              size_t *count, vn_error *error) {
    VN_TRY(check_outline(query, false, triangles || !capacity, &cost, count, error));
    *count = vn_write_range_mesh(query->gridless, cost, triangles, capacity);
    return VN_OK;
}

vn_status vn_query_range_loops(vn_query *query, double cost, vn_outline_point *points, size_t capacity, size_t *count,
                               vn_error *error) {
    VN_TRY(check_outline(query, true, points || !capacity, &cost, count, error));
    *count = vn_write_range_loops(query->gridless, cost, points, capacity);
    return VN_OK;
}
