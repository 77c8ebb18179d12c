// Creates and destroys crowds and movers, and runs the stages of an update in order.
#include "crowd/crowd.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/vector.h"
#include "crowd/attitude.h"
#include "crowd/avoidance.h"
#include "crowd/gait.h"
#include "crowd/moving_obstacles.h"
#include "crowd/options.h"
#include "crowd/planning.h"
#include "crowd/progress.h"
#include "crowd/steering.h"
#include "search/inspect.h"

#include <math.h>

enum { FEWEST_WAYPOINTS = 16, MOST_WAYPOINTS = 1 << 20, LEAST_BYTES = 1000000, MOVERS_PER_JOB = 32 };

// A shorter step moves nothing, because velocities are computed by dividing by the step.
#define SHORTEST_STEP 1e-9

struct vn_crowd {
    vn_allocator allocator;
    vn_crowd_options options;
    vn_mover **movers;
    size_t count;
    vn_moving_obstacle **obstacles;
    size_t obstacle_count;
    vn_planning planning;
    vn_neighbourhood neighbourhood;
    double seconds;                   // of the update that is running
    vn_avoidance_work *job_work;      // what each of its jobs did
    vn_avoidance_work avoidance_work; // in total
};

void vn_crowd_options_init(vn_crowd_options *options, size_t size) {
    const vn_crowd_options defaults = {.search_budget = 4000, .flow_bytes = 48000000, .waypoints = 64};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

static vn_status read_options(vn_crowd_options *options, const vn_crowd_options *given, vn_error *error) {
    vn_crowd_options_init(options, sizeof *options);
    VN_TRY(vn_options_read(options, given, "vn_crowd_options", error));
    if (!options->search_budget) return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd's search_budget must not be 0");
    if (options->search_bytes && options->search_bytes < LEAST_BYTES)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd's search_bytes must be 0, or at least %d", LEAST_BYTES);
    if (options->flow_bytes && options->flow_bytes < LEAST_BYTES)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd's flow_bytes must be 0, or at least %d", LEAST_BYTES);
    if (options->budget_microseconds && !options->clock)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd with budget_microseconds needs a clock");
    if (options->searches < 0 || options->searches > VN_MOST_SEARCHES)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd's searches option must be from 0 to %d, not %d",
                       VN_MOST_SEARCHES, options->searches);
    if (options->waypoints < FEWEST_WAYPOINTS || options->waypoints > MOST_WAYPOINTS)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd's waypoints option must be from %d to %d, not %d",
                       FEWEST_WAYPOINTS, MOST_WAYPOINTS, options->waypoints);
    if (options->search_budget > INT64_MAX / 2) options->search_budget = INT64_MAX / 2;
    return VN_OK;
}

static vn_status create(vn_crowd_ground ground, const vn_allocator *allocator, const vn_crowd_options *options,
                        vn_crowd **crowd, vn_error *error) {
    vn_crowd_options chosen;
    VN_TRY(read_options(&chosen, options, error));
    if (chosen.allocator) allocator = chosen.allocator;
    vn_crowd *made = vn_allocate(allocator, 1, sizeof *made);
    if (!made) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a crowd");
    *made = (vn_crowd){.allocator = *allocator, .options = chosen, .neighbourhood.has_kinds = ground.kind_count > 1};
    made->options.allocator = &made->allocator;
    vn_status status = vn_planning_create(&made->planning, ground, &made->options, error);
    if (status == VN_OK) *crowd = made;
    else vn_crowd_destroy(made);
    return status;
}

vn_status vn_crowd_create_for(const vn_planner *const *planners, size_t count, const vn_crowd_options *options,
                              vn_crowd **crowd, vn_error *error) {
    if (!planners || !crowd) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_crowd_create was given a null pointer");
    *crowd = NULL;
    if (!count) return VN_FAIL(error, VN_BAD_ARGUMENT, "a crowd needs at least one kind of agent");
    for (size_t kind = 0; kind < count; kind++) {
        if (!planners[kind]) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_crowd_create was given a null pointer");
        if (vn_planner_settings(planners[kind])->corners != VN_CORNERS_STRICT)
            return VN_FAIL(error, VN_BAD_ARGUMENT,
                           "movers cannot follow paths that cut corners; create the planner with VN_CORNERS_STRICT");
    }
    return create((vn_crowd_ground){planners, NULL, count}, vn_level_allocator(vn_planner_level(planners[0])), options,
                  crowd, error);
}

vn_status vn_crowd_create_in(const vn_atlas *atlas, const vn_crowd_options *options, vn_crowd **crowd,
                             vn_error *error) {
    return create((vn_crowd_ground){NULL, atlas, atlas->agent_count}, &atlas->allocator, options, crowd, error);
}

vn_status vn_crowd_create(const vn_planner *planner, const vn_crowd_options *options, vn_crowd **crowd,
                          vn_error *error) {
    return vn_crowd_create_for(&planner, 1, options, crowd, error);
}

void vn_crowd_destroy(vn_crowd *crowd) {
    if (!crowd) return;
    for (size_t at = 0; at < crowd->count; at++) vn_free(crowd->movers[at]);
    for (size_t at = 0; at < crowd->obstacle_count; at++) vn_free(crowd->obstacles[at]);
    vn_free(crowd->movers);
    vn_free(crowd->obstacles);
    vn_free(crowd->job_work);
    vn_planning_free(&crowd->planning);
    vn_neighbourhood_free(&crowd->neighbourhood);
    vn_free(crowd);
}

static bool reserve_one_more_body(vn_crowd *crowd) {
    return vn_neighbourhood_reserve(&crowd->neighbourhood, crowd->count + crowd->obstacle_count + 1, &crowd->allocator);
}

// The mover and its path's corners share one allocation.
static vn_mover *allocate_mover(vn_crowd *crowd, vn_scheduler *kind) {
    size_t corners = (size_t)crowd->options.waypoints;
    if (!vn_reserve(&crowd->allocator, &crowd->movers, crowd->count + 1, sizeof(vn_mover *)) ||
        !vn_reserve(&crowd->allocator, &crowd->job_work, crowd->count / MOVERS_PER_JOB + 1, sizeof *crowd->job_work) ||
        !vn_scheduler_reserve(kind) || !reserve_one_more_body(crowd))
        return NULL;
    vn_mover *made = vn_allocate(&crowd->allocator, 1, sizeof *made + corners * sizeof(vn_path_corner));
    if (!made) return NULL;
    *made = (vn_mover){crowd, crowd->count, .path = {(vn_path_corner *)(made + 1), .capacity = corners}};
    crowd->movers[crowd->count++] = made;
    vn_scheduler_add(kind, made);
    return made;
}

vn_status vn_mover_create(vn_crowd *crowd, vn_point position, const vn_mover_options *options, vn_mover **mover,
                          vn_error *error) {
    if (!crowd || !mover) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_mover_create was given a null pointer");
    *mover = NULL;
    vn_mover_options chosen;
    VN_TRY(vn_mover_options_read(&chosen, options, crowd->planning.kind_count, error));
    vn_mover *made = allocate_mover(crowd, &crowd->planning.kinds[chosen.agent]);
    if (!made) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a mover");
    vn_mover_apply_options(made, chosen);
    made->unbanked_up = made->options.up;
    vn_point forward = vn_unit_or(vn_across((vn_point){0, 0, 1}, made->unbanked_up), (vn_point){1, 0, 0});
    vn_status status = vn_mover_warp(made, position, forward, error);
    if (status == VN_OK) *mover = made;
    else vn_mover_destroy(made);
    return status;
}

static vn_scheduler *scheduler_of(const vn_mover *mover) { return &mover->crowd->planning.kinds[mover->options.agent]; }

vn_status vn_mover_configure(vn_mover *mover, const vn_mover_options *options, vn_error *error) {
    if (!mover) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_mover_configure was given a null pointer");
    vn_mover_options chosen;
    VN_TRY(vn_mover_options_read(&chosen, options, mover->crowd->planning.kind_count, error));
    vn_scheduler *kind = &mover->crowd->planning.kinds[chosen.agent];
    if (kind != scheduler_of(mover)) {
        if (!vn_scheduler_reserve(kind))
            return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to change a mover's agent");
        mover->position = vn_drawn_position(mover);
        vn_scheduler_remove(scheduler_of(mover), mover);
        vn_scheduler_add(kind, mover);
        if (vn_is_walking(mover)) mover->position = vn_mover_put_feet(mover, mover->position);
        if (mover->order != VN_ORDER_TURN) mover->destination = vn_settled(&mover->space, mover->destination);
        vn_mover_start_over(mover);
    }
    vn_mover_apply_options(mover, chosen);
    return VN_OK;
}

void vn_mover_destroy(vn_mover *mover) {
    if (!mover) return;
    vn_crowd *crowd = mover->crowd;
    vn_scheduler_remove(scheduler_of(mover), mover);
    crowd->movers[mover->index] = crowd->movers[--crowd->count];
    crowd->movers[mover->index]->index = mover->index;
    vn_free(mover);
}

size_t vn_crowd_mover_count(const vn_crowd *crowd) { return crowd ? crowd->count : 0; }

vn_mover *vn_crowd_mover_at(const vn_crowd *crowd, size_t index) {
    return index < vn_crowd_mover_count(crowd) ? crowd->movers[index] : NULL;
}

vn_status vn_moving_obstacle_create(vn_crowd *crowd, const vn_moving_shape *shape, vn_moving_obstacle **obstacle,
                                    vn_error *error) {
    if (!crowd || !obstacle)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_moving_obstacle_create was given a null pointer");
    *obstacle = NULL;
    vn_moving_shape chosen;
    VN_TRY(vn_moving_shape_read(&chosen, shape, error));
    if (reserve_one_more_body(crowd) &&
        vn_reserve(&crowd->allocator, &crowd->obstacles, crowd->obstacle_count + 1, sizeof(vn_moving_obstacle *)))
        *obstacle = vn_allocate(&crowd->allocator, 1, sizeof **obstacle);
    if (!*obstacle) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a moving obstacle");
    **obstacle = (vn_moving_obstacle){crowd, crowd->obstacle_count, chosen};
    crowd->obstacles[crowd->obstacle_count++] = *obstacle;
    return VN_OK;
}

void vn_moving_obstacle_destroy(vn_moving_obstacle *obstacle) {
    if (!obstacle) return;
    vn_crowd *crowd = obstacle->crowd;
    crowd->obstacles[obstacle->index] = crowd->obstacles[--crowd->obstacle_count];
    crowd->obstacles[obstacle->index]->index = obstacle->index;
    vn_free(obstacle);
}

// Returns mover number `at` and prefetches a later one, because a large crowd does not fit in the cache.
static vn_mover *mover_at(const vn_crowd *crowd, size_t at) {
    enum { AHEAD = 3, CACHE_LINE = 64 };
    for (size_t offset = 0; at + AHEAD < crowd->count && offset < sizeof(vn_mover) + 3 * sizeof(vn_path_corner);
         offset += CACHE_LINE)
        __builtin_prefetch((const char *)crowd->movers[at + AHEAD] + offset);
    return crowd->movers[at];
}

static size_t end_of_job(const vn_crowd *crowd, size_t job) {
    return (size_t)vn_min((int64_t)((job + 1) * MOVERS_PER_JOB), (int64_t)crowd->count);
}

// In these two jobs a mover writes only to itself, and reads only the snapshots of others.
static void steer_movers(void *data, size_t job) {
    vn_crowd *crowd = data;
    for (size_t at = job * MOVERS_PER_JOB; at < end_of_job(crowd, job); at++) {
        vn_mover *mover = mover_at(crowd, at);
        vn_point velocity = mover->velocity;
        vn_mover_update_recovery(mover);
        vn_mover_steer(mover, crowd->seconds);
        crowd->neighbourhood.bodies[at] = vn_body_of(mover, velocity, crowd->seconds);
    }
}

static void move_movers(void *data, size_t job) {
    vn_crowd *crowd = data;
    vn_avoidance_work work = {0};
    for (size_t at = job * MOVERS_PER_JOB; at < end_of_job(crowd, job); at++) {
        vn_mover *mover = mover_at(crowd, at);
        vn_mover_avoid(mover, &crowd->neighbourhood, &work, crowd->seconds);
        vn_mover_orient(mover, crowd->seconds);
        vn_mover_move(mover, crowd->seconds);
    }
    crowd->job_work[job] = work;
}

static void move(vn_crowd *crowd, double seconds) {
    if (seconds < SHORTEST_STEP) {
        for (size_t at = 0; at < crowd->count; at++) crowd->movers[at]->has_entered_link = false;
        return;
    }
    size_t jobs = (crowd->count + MOVERS_PER_JOB - 1) / MOVERS_PER_JOB;
    crowd->seconds = seconds;
    vn_run_jobs(&crowd->options, steer_movers, crowd, jobs);
    for (size_t at = 0; at < crowd->obstacle_count; at++)
        crowd->neighbourhood.bodies[crowd->count + at] = vn_body_of_shape(&crowd->obstacles[at]->shape);
    vn_neighbourhood_index(&crowd->neighbourhood, crowd->count + crowd->obstacle_count);
    vn_run_jobs(&crowd->options, move_movers, crowd, jobs);
    for (size_t job = 0; job < jobs; job++) {
        crowd->avoidance_work.neighbour_tests += crowd->job_work[job].neighbour_tests;
        crowd->avoidance_work.constraints += crowd->job_work[job].constraints;
    }
}

vn_status vn_crowd_update(vn_crowd *crowd, double seconds, vn_error *error) {
    if (!crowd) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_crowd_update was given a null pointer");
    if (!(seconds >= 0 && isfinite(seconds)))
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "the seconds given to vn_crowd_update must be finite and 0 or more, not %g", seconds);
    for (size_t kind = 0; kind < crowd->planning.kind_count; kind++)
        if (crowd->planning.kinds[kind].planner && vn_planner_is_stale(crowd->planning.kinds[kind].planner))
            return VN_FAIL(
                error, VN_STALE,
                "the level has been edited: call vn_planner_update, or vn_world_update, before vn_crowd_update");
    // Moving cannot be cut short, so a timed update does it first and plans in the time that is left.
    bool is_timed = vn_is_timed(&crowd->planning.budget);
    vn_budget_begin(&crowd->planning.budget);
    if (is_timed) move(crowd, seconds);
    vn_planning_run(&crowd->planning, seconds);
    if (!is_timed) move(crowd, seconds);
    return VN_OK;
}

vn_crowd_work vn_crowd_work_done(const vn_crowd *crowd) {
    vn_crowd_work work = {.planning = crowd->planning.budget.spent,
                          .neighbour_tests = crowd->avoidance_work.neighbour_tests,
                          .constraints = crowd->avoidance_work.constraints};
    for (size_t kind = 0; kind < crowd->planning.kind_count; kind++) {
        const vn_scheduler *scheduler = &crowd->planning.kinds[kind];
        work.searches += scheduler->searches;
        work.expansions += vn_scheduler_expansions(scheduler);
        work.fields += scheduler->sharing.field.generation;
        work.field_answers += scheduler->sharing.answers;
    }
    return work;
}

uint64_t vn_crowd_planning_for(const vn_crowd *crowd, size_t kind) { return crowd->planning.kinds[kind].work; }
