// voxnav path: one path between two world positions.
#include "bench/solver.h"
#include "cli/command.h"
#include "cli/level_flags.h"
#include "cli/search_flags.h"
#include "grid/level.h"

#include <jansson.h>
#include <stdio.h>

typedef struct path_flags {
    vn_point from, to; // x is NaN until given
    bool json;
    vn_planner_options search;
    vn_level_flags level;
} path_flags;

#define POINT_FORMAT "%.12g,%.12g,%.12g"

// Anywhere outside the level gives an index just outside it.
static int64_t index_along(double offset, double voxel_size, int64_t length) {
    return (int64_t)fmin(fmax(floor(offset / voxel_size), -1), (double)length);
}

static vn_voxel voxel_at(const vn_level *level, vn_point point) {
    vn_voxel size = level->solid.size;
    return (vn_voxel){index_along(point.x - level->origin.x, level->voxel_size, size.x),
                      index_along(point.y - level->origin.y, level->voxel_size, size.y),
                      index_along(point.z - level->origin.z, level->voxel_size, size.z)};
}

// `share` is 0 for the voxel's lowest corner, and 0.5 for its centre.
static vn_point point_in(const vn_level *level, vn_voxel voxel, double share) {
    return (vn_point){level->origin.x + level->voxel_size * ((double)voxel.x + share),
                      level->origin.y + level->voxel_size * ((double)voxel.y + share),
                      level->origin.z + level->voxel_size * ((double)voxel.z + share)};
}

static const char *status_name(const vn_solution *solution) {
    return vn_choice_at(VN_AXIS_OUTCOME, (int)solution->outcome)->name;
}

static void print_text(const vn_level *level, const vn_solution *solution) {
    printf("status %s\n", status_name(solution));
    if (solution->outcome == VN_FOUND) printf("cost %.12g\n", solution->cost);
    for (size_t i = 0; i < solution->path_count; i++) {
        vn_point centre = point_in(level, solution->path[i], 0.5);
        printf(POINT_FORMAT "\n", centre.x, centre.y, centre.z);
    }
}

// NULL when memory is short.
static json_t *points_as_json(const vn_level *level, const vn_solution *solution) {
    json_t *points = json_array();
    for (size_t i = 0; i < solution->path_count; i++) {
        vn_point centre = point_in(level, solution->path[i], 0.5);
        if (json_array_append_new(points, json_pack("[fff]", centre.x, centre.y, centre.z)) == 0) continue;
        json_decref(points);
        return NULL;
    }
    return points;
}

static vn_status print_json(const vn_level *level, const vn_solution *solution, vn_error *error) {
    json_t *cost = solution->outcome == VN_FOUND ? json_real(solution->cost) : json_null();
    json_t *result = json_pack("{ss so so}", "status", status_name(solution), "cost", cost, "points",
                               points_as_json(level, solution));
    if (!result) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write the path as JSON");
    json_dumpf(result, stdout, JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(result);
    return VN_OK;
}

static void explain_outcome(const vn_level *level, vn_voxel start, vn_voxel goal, vn_outcome outcome) {
    if (outcome == VN_OUT_OF_BOUNDS) {
        vn_point low = level->origin, high = point_in(level, level->solid.size, 0);
        fprintf(stderr, "voxnav: the level runs from " POINT_FORMAT " up to " POINT_FORMAT "\n", low.x, low.y, low.z,
                high.x, high.y, high.z);
    } else if (outcome == VN_START_BLOCKED || outcome == VN_GOAL_BLOCKED) {
        bool is_start = outcome == VN_START_BLOCKED;
        fprintf(stderr, "voxnav: the voxel at %s is %s\n", is_start ? "--from" : "--to",
                vn_level_is_solid(level, is_start ? start : goal) ? "solid" : "free, but not passable for this agent");
    }
}

static vn_status find_and_print(vn_call *call, vn_worker *worker, vn_error *error) {
    const path_flags *flags = call->flags;
    const vn_level *level = worker->solver->level;
    vn_voxel start = voxel_at(level, flags->from), goal = voxel_at(level, flags->to);
    vn_solution solution;
    VN_TRY(vn_worker_solve(worker, start, goal, &solution, error));
    call->is_negative = solution.outcome != VN_FOUND;
    explain_outcome(level, start, goal, solution.outcome);
    if (flags->json) return print_json(level, &solution, error);
    print_text(level, &solution);
    return VN_OK;
}

static vn_status run_path(vn_call *call, vn_error *error) {
    const path_flags *flags = call->flags;
    if (isnan(flags->from.x) || isnan(flags->to.x))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "path needs both --from X,Y,Z and --to X,Y,Z");
    VN_TRY(vn_solver_check(&flags->search, error));
    vn_level *level;
    VN_TRY(vn_open_level(call->operands[0], &flags->level, &level, error));
    vn_solver solver;
    vn_worker worker = {0};
    vn_status status = vn_solver_create(&solver, level, &flags->search, error);
    if (status == VN_OK) status = vn_worker_create(&worker, &solver, error);
    if (status == VN_OK) status = find_and_print(call, &worker, error);
    vn_worker_destroy(&worker);
    vn_solver_destroy(&solver);
    vn_level_destroy(level);
    return status;
}

static void init(void *values) {
    path_flags *flags = values;
    flags->from.x = flags->to.x = NAN;
}

static const vn_flag own_flags[] = {
    {VN_FLAG("from", "X,Y,Z", vn_read_point, path_flags, from), .help = "the start, in world units"},
    {VN_FLAG("to", "X,Y,Z", vn_read_point, path_flags, to), .help = "the goal"},
    {VN_FLAG("json", NULL, vn_read_switch, path_flags, json), .help = "print status, cost and points as JSON"},
    {0},
};

static const vn_flag_group own_group = {"Path", own_flags, init};

const vn_command vn_path_command = {
    .name = "path",
    .usage = "LEVEL --from X,Y,Z --to X,Y,Z [FLAGS]",
    .summary = "Find one path between two world positions.",
    .details = "It runs from the centre of the start's voxel to the centre of the goal's. With no path, the exit\n"
               "status is 1.",
    .example = "voxnav path Simple.3dmap --from 56.5,76.5,52.5 --to 48.5,85.5,45.5 --json",
    .least_operands = 1,
    .most_operands = 1,
    .flags_size = sizeof(path_flags),
    .groups = {{&own_group, 0},
               {&vn_search_group, offsetof(path_flags, search)},
               {&vn_level_group, offsetof(path_flags, level)}},
    .run = run_path,
};
