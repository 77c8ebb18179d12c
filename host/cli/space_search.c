#include "cli/space_search.h"

#include "core/memory.h"
#include "voxnav_world_nav.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Loading all of a small world is quick, and lets the first search see every way.
#define MOST_VOXELS_LOADED_AT_ONCE 2e8

// Free space has no end, so without a budget a large allowance would use up the machine's memory.
enum { USUAL_RANGE_BUDGET = 5000000 };

typedef struct world_search {
    vn_path_search *result;
    vn_world *world;
    const vn_path_flags *flags;
    vn_world_query *query;
} world_search;

// The first search flag that is not at its default, or NULL.
static const char *search_flag(const vn_planner_options *options) {
    vn_planner_options usual;
    vn_planner_options_init(&usual, sizeof usual);
    if (options->variant && strcmp(options->variant, "fastest") != 0) return "--variant";
    if (options->heuristic != usual.heuristic) return "--heuristic";
    if (options->weight != usual.weight) return "--weight";
    if (options->direction != usual.direction) return "--direction";
    if (options->ties != usual.ties) return "--ties";
    if (options->neighbours != usual.neighbours) return "--neighbours";
    return options->corners != usual.corners ? "--corners" : NULL;
}

static vn_status check_flags(const vn_world *world, const vn_path_flags *flags, const vn_planner_options *options,
                             vn_error *error) {
    const char *flag = vn_wants_range(flags) && flags->smooth ? "--smooth with --allowance" : search_flag(options);
    if (flags->any_angle) flag = "--any-angle";
    if (!flag) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s does not apply to a search across %s", flag,
                   vn_world_volume_count(world) > 1 ? "several volumes; --volume N searches one by itself"
                                                    : "the tiles of a volume that is too large for a level");
}

static vn_status load_if_small(vn_world *world, vn_error *error) {
    double voxels = 0;
    vn_volume_info volume;
    for (size_t i = 0; vn_world_volume_at(world, i, &volume, sizeof volume); i++)
        voxels += (double)vn_volume(volume.voxels) * (double)vn_world_agent_count(world);
    return voxels <= MOST_VOXELS_LOADED_AT_ONCE ? vn_world_load_all_tiles(world, error) : VN_OK;
}

// Repeats the search until it needs no more tiles. `allowance` is NaN for a path.
static vn_status run_loading_tiles(const world_search *self, const vn_request *request, double allowance,
                                   vn_outcome *outcome, vn_error *error) {
    for (;;) {
        VN_TRY(isnan(allowance) ? vn_world_query_start(self->query, request, outcome, error)
                                : vn_world_query_start_range(self->query, request, allowance, outcome, error));
        VN_TRY(vn_world_query_advance(self->query, UINT64_MAX, outcome, error));
        size_t count;
        const int64_t *needed = vn_world_query_needed_tiles(self->query, &count);
        if (*outcome != VN_NEEDS_TILE || !count) return VN_OK;
        for (size_t i = 0; i < count; i++) VN_TRY(vn_world_load_tile(self->world, needed[i], error));
    }
}

static vn_status copy_path(const world_search *self, vn_error *error) {
    vn_path_search *result = self->result;
    size_t count;
    const vn_waypoint *waypoints = vn_world_query_path(self->query, &count);
    if (!count) return VN_OK;
    result->waypoints = vn_allocate(NULL, count, sizeof *waypoints);
    if (!result->waypoints) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the path");
    memcpy(result->waypoints, waypoints, count * sizeof *waypoints);
    result->waypoint_count = count;
    result->cost = vn_world_query_cost(self->query);
    result->shortfall = vn_world_query_shortfall(self->query);
    return VN_OK;
}

// The first pass only counts the voxels. The second, with the array allocated, stores them.
static void add_reached(void *context, vn_point centre, double cost) {
    vn_path_search *result = context;
    if (result->reached_points) result->reached_points[result->reached_count] = (vn_range_point){centre, cost};
    result->reached_count++;
}

static int by_cost_then_position(const void *one, const void *other) {
    const vn_range_point *a = one, *b = other;
    const double differences[] = {a->cost - b->cost, a->centre.z - b->centre.z, a->centre.y - b->centre.y,
                                  a->centre.x - b->centre.x};
    for (size_t i = 0; i < VN_COUNT(differences); i++)
        if (differences[i] != 0) return differences[i] < 0 ? -1 : 1;
    return 0;
}

static vn_status copy_range(const world_search *self, vn_error *error) {
    vn_path_search *result = self->result;
    VN_TRY(vn_world_query_visit_range(self->query, add_reached, result, error));
    result->reached_points = vn_allocate(NULL, result->reached_count, sizeof *result->reached_points);
    result->reached_count = 0;
    if (!result->reached_points) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to list the range");
    VN_TRY(vn_world_query_visit_range(self->query, add_reached, result, error));
    qsort(result->reached_points, result->reached_count, sizeof *result->reached_points, by_cost_then_position);
    return VN_OK;
}

// A path from a point to itself starts where that point is snapped to.
static vn_status snap_goal(const world_search *self, vn_point *goal, vn_error *error) {
    vn_request request = vn_path_request(self->flags);
    request.from = *goal = request.to;
    if (!vn_wants_path(self->flags)) return VN_OK;
    vn_outcome outcome;
    VN_TRY(run_loading_tiles(self, &request, NAN, &outcome, error));
    if (outcome == VN_FOUND) *goal = vn_world_query_path(self->query, &(size_t){0})->position;
    return VN_OK;
}

static vn_status find_range(const world_search *self, vn_error *error) {
    vn_path_search *result = self->result;
    const vn_path_flags *flags = self->flags;
    vn_point goal;
    VN_TRY(snap_goal(self, &goal, error));
    vn_request request = vn_path_request(flags);
    if (!flags->budget) request.max_expansions = USUAL_RANGE_BUDGET;
    VN_TRY(run_loading_tiles(self, &request, flags->allowance, &result->outcome, error));
    result->range_outcome = result->outcome;
    result->expanded = vn_world_query_expansions(self->query);
    if (result->outcome == VN_OVER_BUDGET && !flags->budget)
        fprintf(stderr,
                "voxnav: the range is too large for the default --budget of %d; lower --allowance, or raise "
                "the budget\n",
                USUAL_RANGE_BUDGET);
    if (result->outcome != VN_FOUND) return VN_OK;
    VN_TRY(copy_range(self, error));
    if (!vn_wants_path(flags)) return VN_OK;
    VN_TRY(vn_world_query_range_path(self->query, goal, &result->outcome, error));
    return copy_path(self, error);
}

static vn_status find_path(const world_search *self, vn_error *error) {
    vn_request request = vn_path_request(self->flags);
    VN_TRY(run_loading_tiles(self, &request, NAN, &self->result->outcome, error));
    self->result->expanded = vn_world_query_expansions(self->query);
    return copy_path(self, error);
}

static void explain_outcome(const world_search *self, vn_outcome outcome) {
    const vn_path_flags *flags = self->flags;
    if (outcome == VN_OUT_OF_BOUNDS) {
        bool is_start_inside = vn_world_tiles_in(self->world, (vn_box){flags->from, flags->from}, NULL, 0) > 0;
        fprintf(stderr, "voxnav: %s is outside %s\n", is_start_inside ? "--to" : "--from",
                vn_world_volume_count(self->world) > 1 ? "every volume, where only a flier can go" : "the volume");
    } else if (outcome == VN_START_BLOCKED || outcome == VN_GOAL_BLOCKED) {
        fprintf(stderr, "voxnav: %s is not passable for this agent%s%s\n",
                outcome == VN_START_BLOCKED ? "--from" : "--to", flags->forbidden ? " or is in a forbidden region" : "",
                flags->snap > 0 ? ", and there is no usable voxel within --snap" : "");
    }
}

vn_status vn_space_search_run(vn_path_search *search, const vn_agent_space *space, const vn_path_flags *flags,
                              const vn_planner_options *options, vn_error *error) {
    if (space->level) return vn_path_search_run(search, space->level, flags, options, error);
    *search = (vn_path_search){
        .name = "world search", .walks_in_world = vn_space_agent(space)->kind == VN_AGENT_WALKER, .cost = INFINITY};
    world_search self = {search, space->world, flags, NULL};
    VN_TRY(check_flags(space->world, flags, options, error));
    VN_TRY(load_if_small(space->world, error));
    VN_TRY(vn_world_query_create(space->world, space->agent, NULL, &self.query, error));
    vn_status status = (vn_wants_range(flags) ? find_range : find_path)(&self, error);
    vn_world_query_destroy(self.query);
    if (status == VN_OK) explain_outcome(&self, search->outcome == VN_PARTIAL ? search->shortfall : search->outcome);
    return status;
}
