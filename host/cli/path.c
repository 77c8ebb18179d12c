// voxnav path: one path between two world positions.
#include "cli/command.h"
#include "cli/level_flags.h"
#include "cli/route.h"
#include "cli/search_flags.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

typedef struct path_flags {
    vn_route_ends ends;
    bool json;
    vn_planner_options search;
    vn_level_flags level;
} path_flags;

static void print_text(const vn_level *level, const vn_route *route) {
    const vn_solution *solution = &route->solution;
    printf("status %s\n", vn_route_status(route));
    if (solution->outcome == VN_FOUND) printf("cost %.12g\n", solution->cost);
    for (size_t i = 0; i < solution->path_count; i++) {
        vn_point centre = vn_point_in(level, solution->path[i], 0.5);
        printf(VN_POINT_FORMAT "\n", centre.x, centre.y, centre.z);
    }
}

// NULL when memory is short.
static json_t *points_as_json(const vn_level *level, const vn_solution *solution) {
    json_t *points = json_array();
    for (size_t i = 0; i < solution->path_count; i++) {
        vn_point centre = vn_point_in(level, solution->path[i], 0.5);
        if (json_array_append_new(points, json_pack("[fff]", centre.x, centre.y, centre.z)) == 0) continue;
        json_decref(points);
        return NULL;
    }
    return points;
}

static vn_status print_json(const vn_level *level, const vn_route *route, vn_error *error) {
    const vn_solution *solution = &route->solution;
    json_t *cost = solution->outcome == VN_FOUND ? json_real(solution->cost) : json_null();
    json_t *result = json_pack("{ss so so}", "status", vn_route_status(route), "cost", cost, "points",
                               points_as_json(level, solution));
    if (!result) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write the path as JSON");
    json_dumpf(result, stdout, JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(result);
    return VN_OK;
}

static vn_status run_path(vn_call *call, vn_error *error) {
    const path_flags *flags = call->flags;
    if (isnan(flags->ends.from.x) || isnan(flags->ends.to.x))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "path needs both --from X,Y,Z and --to X,Y,Z");
    VN_TRY(vn_solver_check(&flags->search, error));
    vn_level *level;
    VN_TRY(vn_open_level(call->operands[0], &flags->level, &level, error));
    vn_route route;
    vn_status status = vn_route_find(&route, level, flags->ends, &flags->search, error);
    call->is_negative = route.solution.outcome != VN_FOUND;
    if (status == VN_OK && flags->json) status = print_json(level, &route, error);
    else if (status == VN_OK) print_text(level, &route);
    vn_route_free(&route);
    vn_level_destroy(level);
    return status;
}

static const vn_flag own_flags[] = {
    {VN_FLAG("json", NULL, vn_read_switch, path_flags, json), .help = "print status, cost and points as JSON"},
    {0},
};

static const vn_flag_group own_group = {"Output", own_flags, NULL};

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
    .groups = {{&vn_route_group, offsetof(path_flags, ends)},
               {&own_group, 0},
               {&vn_search_group, offsetof(path_flags, search)},
               {&vn_level_group, offsetof(path_flags, level)}},
    .run = run_path,
};
