#include "cli/path_search.h"

#include "cli/flags/search.h"
#include "cli/reference_search.h"
#include "core/memory.h"
#include "core/vector.h"
#include "nav/nearest.h"
#include "oracle/checker.h"

#include <stdio.h>
#include <stdlib.h>

vn_range_point vn_reached_at(const vn_path_search *search, size_t index) {
    if (search->reached_points) return search->reached_points[index];
    return (vn_range_point){vn_level_centre_of(search->level, search->reached[index].voxel),
                            search->reached[index].cost};
}

vn_point vn_corner_of(const vn_level *level, vn_voxel voxel) {
    vn_point index = {(double)voxel.x, (double)voxel.y, (double)voxel.z};
    return vn_plus(vn_level_origin(level), vn_scaled(index, vn_level_voxel_sides(level)));
}

static void describe_bounds(const vn_level *level, vn_error *text) {
    vn_point low = vn_level_origin(level), high = vn_corner_of(level, vn_level_size(level));
    vn_describe(text, "the level runs from " VN_POINT_FORMAT " up to " VN_POINT_FORMAT, low.x, low.y, low.z, high.x,
                high.y, high.z);
}

void vn_explain_unusable(const vn_level *level, const char *flag, vn_point point, double snap) {
    vn_error outside;
    vn_voxel at = vn_level_voxel_at(level, point);
    if (vn_check_in_level(level, flag, point, &outside) != VN_OK) fprintf(stderr, "voxnav: %s\n", outside.message);
    else
        fprintf(stderr, "voxnav: the voxel at %s is %s%s\n", flag,
                vn_level_is_solid(level, at)      ? "solid"
                : vn_level_is_passable(level, at) ? "in a forbidden region"
                : vn_level_ground(level)          ? "free, but not one where the walker can stand"
                                                  : "free, but not passable for this agent",
                snap > 0                 ? ", and there is no usable voxel within --snap"
                : vn_level_ground(level) ? "; --snap D finds the nearest ground"
                                         : "");
}

static void explain_outcome(const vn_level *level, const vn_path_flags *flags, vn_outcome outcome) {
    if (outcome == VN_OUT_OF_BOUNDS) {
        vn_error bounds;
        describe_bounds(level, &bounds);
        fprintf(stderr, "voxnav: %s\n", bounds.message);
    } else if (outcome == VN_START_BLOCKED) vn_explain_unusable(level, "--from", flags->from, flags->snap);
    else if (outcome == VN_GOAL_BLOCKED) vn_explain_unusable(level, "--to", flags->to, flags->snap);
}

static vn_status allocate_waypoints(vn_path_search *search, size_t count, vn_error *error) {
    search->waypoints = vn_allocate(NULL, count, sizeof *search->waypoints);
    if (!search->waypoints) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the path");
    search->waypoint_count = count;
    return VN_OK;
}

// The oracle and the peers return only voxels, so the links that the path takes are worked out from its steps.
static vn_status run_reference(vn_path_search *search, const vn_path_flags *flags, const vn_planner_options *options,
                               vn_error *error) {
    const vn_level *level = search->level;
    vn_ends ends = {vn_level_voxel_at(level, flags->from), vn_level_voxel_at(level, flags->to)};
    vn_reference_path found;
    VN_TRY(vn_find_reference_path(level, options, ends, &found, error));
    search->outcome = found.outcome;
    search->cost = found.cost;
    search->expanded = found.expanded;
    vn_status status = allocate_waypoints(search, found.count, error);
    for (size_t i = 0; status == VN_OK && i < found.count; i++) {
        vn_id link =
            i + 1 < found.count ? vn_link_of_step(level, vn_rule_of(options), found.voxels[i], found.voxels[i + 1]) : 0;
        search->waypoints[i] = (vn_waypoint){vn_level_centre_of(level, found.voxels[i]), link};
    }
    vn_free(found.voxels);
    return status;
}

static vn_status copy_path(vn_path_search *search, const vn_path_flags *flags, vn_error *error) {
    if (search->outcome != VN_FOUND && search->outcome != VN_PARTIAL) return VN_OK;
    size_t steps;
    vn_query_path(search->query, &steps);
    VN_TRY(allocate_waypoints(search, steps, error));
    vn_query_waypoints(search->query, flags->smooth ? VN_PATH_SMOOTH : VN_PATH_VOXELS, search->waypoints, steps,
                       &search->waypoint_count, &search->cost);
    search->shortfall = vn_query_shortfall(search->query);
    return VN_OK;
}

// The first pass only counts the voxels. The second, with `reached` allocated, stores them.
static void add_reached(void *context, vn_voxel voxel, double cost) {
    vn_path_search *search = context;
    if (search->reached) search->reached[search->reached_count] = (vn_range_voxel){voxel, cost};
    search->reached_count++;
}

static int by_cost_then_position(const void *one, const void *other) {
    const vn_range_voxel *a = one, *b = other;
    if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
    if (a->voxel.z != b->voxel.z) return (int)(a->voxel.z - b->voxel.z);
    return (int)(a->voxel.y != b->voxel.y ? a->voxel.y - b->voxel.y : a->voxel.x - b->voxel.x);
}

static vn_status copy_range(vn_path_search *search, vn_error *error) {
    VN_TRY(vn_query_visit_range(search->query, add_reached, search, error));
    search->reached = vn_allocate(NULL, search->reached_count, sizeof *search->reached);
    search->reached_count = 0;
    if (!search->reached) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to list the range");
    VN_TRY(vn_query_visit_range(search->query, add_reached, search, error));
    qsort(search->reached, search->reached_count, sizeof *search->reached, by_cost_then_position);
    return VN_OK;
}

static vn_status find_range(vn_path_search *search, const vn_path_flags *flags, const vn_request *request,
                            vn_error *error) {
    VN_TRY(vn_query_start_range(search->query, request, flags->allowance, &search->outcome, error));
    VN_TRY(vn_query_advance(search->query, UINT64_MAX, &search->outcome, error));
    search->range_outcome = search->outcome;
    if (search->outcome != VN_FOUND) return VN_OK;
    search->is_any_angle = flags->any_angle;
    VN_TRY(copy_range(search, error));
    if (!vn_wants_path(flags)) return VN_OK;
    const vn_level *level = search->level;
    vn_voxel goal;
    vn_snap(level, flags->to, flags->snap, flags->forbidden, &goal);
    return vn_query_range_path(search->query, vn_level_centre_of(level, goal), &search->outcome, error);
}

static vn_status run_library(vn_path_search *search, const vn_path_flags *flags, const vn_planner_options *options,
                             vn_error *error) {
    VN_TRY(vn_planner_create(search->level, options, &search->planner, error));
    VN_TRY(vn_query_create(search->planner, NULL, &search->query, error));
    vn_request request = vn_path_request(flags);
    VN_TRY(vn_wants_range(flags) ? find_range(search, flags, &request, error)
                                 : vn_query_run(search->query, &request, &search->outcome, error));
    search->expanded = vn_query_counter(search->query, VN_COUNTER_EXPANDED);
    return vn_wants_path(flags) ? copy_path(search, flags, error) : VN_OK;
}

vn_status vn_path_search_run(vn_path_search *search, const vn_level *level, const vn_path_flags *flags,
                             const vn_planner_options *options, vn_error *error) {
    *search = (vn_path_search){.level = level, .cost = INFINITY};
    vn_format_search_name(options, NULL, search->name);
    VN_TRY(vn_is_library_search(options) ? run_library(search, flags, options, error)
                                         : run_reference(search, flags, options, error));
    explain_outcome(level, flags, search->outcome == VN_PARTIAL ? search->shortfall : search->outcome);
    return VN_OK;
}

void vn_path_search_free(vn_path_search *search) {
    vn_free(search->waypoints);
    vn_free(search->reached);
    vn_free(search->reached_points);
    vn_query_destroy(search->query);
    vn_planner_destroy(search->planner);
}

vn_status vn_check_in_level(const vn_level *level, const char *flag, vn_point at, vn_error *error) {
    if (isnan(at.x) || vn_inside(vn_level_size(level), vn_level_voxel_at(level, at))) return VN_OK;
    vn_error bounds;
    describe_bounds(level, &bounds);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s is outside the level: %s", flag, bounds.message);
}
