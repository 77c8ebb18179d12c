#include "cli/route.h"

#include "grid/level.h"

#include <math.h>
#include <stdio.h>

static int64_t index_along(double offset, double voxel_size, int64_t length) {
    return (int64_t)fmin(fmax(floor(offset / voxel_size), -1), (double)length);
}

vn_voxel vn_voxel_at(const vn_level *level, vn_point point) {
    vn_voxel size = level->solid.size;
    return (vn_voxel){index_along(point.x - level->origin.x, level->voxel_size, size.x),
                      index_along(point.y - level->origin.y, level->voxel_size, size.y),
                      index_along(point.z - level->origin.z, level->voxel_size, size.z)};
}

vn_point vn_point_in(const vn_level *level, vn_voxel voxel, double share) {
    return (vn_point){level->origin.x + level->voxel_size * ((double)voxel.x + share),
                      level->origin.y + level->voxel_size * ((double)voxel.y + share),
                      level->origin.z + level->voxel_size * ((double)voxel.z + share)};
}

void vn_describe_bounds(const vn_level *level, vn_error *text) {
    vn_point low = level->origin, high = vn_point_in(level, level->solid.size, 0);
    vn_describe(text, "the level runs from " VN_POINT_FORMAT " up to " VN_POINT_FORMAT, low.x, low.y, low.z, high.x,
                high.y, high.z);
}

static void explain_outcome(const vn_level *level, vn_voxel start, vn_voxel goal, vn_outcome outcome) {
    if (outcome == VN_OUT_OF_BOUNDS) {
        vn_error bounds;
        vn_describe_bounds(level, &bounds);
        fprintf(stderr, "voxnav: %s\n", bounds.message);
    } else if (outcome == VN_START_BLOCKED || outcome == VN_GOAL_BLOCKED) {
        bool is_start = outcome == VN_START_BLOCKED;
        fprintf(stderr, "voxnav: the voxel at %s is %s\n", is_start ? "--from" : "--to",
                vn_level_is_solid(level, is_start ? start : goal) ? "solid" : "free, but not passable for this agent");
    }
}

vn_status vn_route_find(vn_route *route, const vn_level *level, vn_route_ends ends, const vn_planner_options *search,
                        vn_error *error) {
    *route = (vn_route){0};
    VN_TRY(vn_solver_create(&route->solver, level, search, error));
    VN_TRY(vn_worker_create(&route->worker, &route->solver, error));
    vn_voxel start = vn_voxel_at(level, ends.from), goal = vn_voxel_at(level, ends.to);
    VN_TRY(vn_worker_solve(&route->worker, start, goal, &route->solution, error));
    explain_outcome(level, start, goal, route->solution.outcome);
    return VN_OK;
}

void vn_route_free(vn_route *route) {
    vn_worker_destroy(&route->worker);
    vn_solver_destroy(&route->solver);
}

const char *vn_route_status(const vn_route *route) {
    return vn_choice_at(VN_AXIS_OUTCOME, (int)route->solution.outcome)->name;
}

static void init(void *values) {
    vn_route_ends *ends = values;
    ends->from.x = ends->to.x = NAN;
}

static const vn_flag route_flags[] = {
    {VN_FLAG("from", "X,Y,Z", vn_read_point, vn_route_ends, from), .help = "the start, in world units"},
    {VN_FLAG("to", "X,Y,Z", vn_read_point, vn_route_ends, to), .help = "the goal"},
    {0},
};

const vn_flag_group vn_route_group = {"Path", route_flags, init};
