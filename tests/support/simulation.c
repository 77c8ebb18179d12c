#include "support/simulation.h"

#include "crowd/crowd.h"
#include "generate/generate.h"
#include "level/rebake.h"
#include "support/scenes.h"
#include "voxnav_world_nav.h"
#include "world/world.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define ROUNDING 1e-6

vn_level *open_level(vn_voxel size) { return random_level(&(vn_random){0}, size, 0); }

void fill_box(vn_level *level, vn_voxel low, vn_voxel high, bool is_solid) {
    vn_bits_fill_box(&level->solid, low, high, is_solid);
    vn_bits_fill_box(&level->passable, low, high, !is_solid);
}

vn_level *baked_for(vn_level *level, double radius, double max_wall) {
    level->agent.radius = radius;
    level->agent.max_wall = max_wall;
    level->agent.kind = vn_kind_for_max_wall(max_wall);
    vn_bits_fill_box(&level->passable, (vn_voxel){0}, level->passable.size, true); // so none counts as pruned
    vn_rebake rebake;
    assert_ok(vn_rebake_prepare(&rebake, level, vn_whole_ibox(level->solid.size), NULL));
    vn_rebake_run(&rebake, level);
    vn_rebake_free(&rebake);
    return level;
}

vn_mover_options usual_options(void) {
    vn_mover_options options;
    vn_mover_options_init(&options, sizeof options);
    options.speed = 6;
    options.acceleration = options.deceleration = 12;
    options.look_ahead = 3;
    options.max_offset = 1;
    return options;
}

static void *counted_resize(void *count, void *block, size_t old_bytes, size_t new_bytes) {
    (void)old_bytes;
    ++*(int *)count;
    if (new_bytes) return realloc(block, new_bytes);
    free(block);
    return NULL;
}

vn_crowd_options crowd_options(uint64_t budget) {
    vn_crowd_options options;
    vn_crowd_options_init(&options, sizeof options);
    options.search_budget = budget;
    return options;
}

typedef struct batch {
    vn_crowd_job *job;
    void *data;
    atomic_long left;
} batch;

static void *take_jobs(void *shared) {
    batch *all = shared;
    for (long index; (index = --all->left) >= 0;) all->job(all->data, (size_t)index);
    return NULL;
}

void run_backward_on_threads(void *thread_count, vn_crowd_job *job, void *data, size_t count) {
    batch all = {job, data, (long)count};
    pthread_t threads[4];
    for (int at = 1; at < *(int *)thread_count; at++)
        assert_int_equal(pthread_create(&threads[at], NULL, take_jobs, &all), 0);
    take_jobs(&all);
    for (int at = 1; at < *(int *)thread_count; at++) pthread_join(threads[at], NULL);
}

uint64_t work_clock(void *crowd) {
    vn_crowd_work work = vn_crowd_work_done(*(vn_crowd **)crowd);
    return UINT64_MAX - 9000 + work.planning + work.neighbour_tests; // it soon wraps round
}

static simulation *create(vn_level *const *levels, size_t kinds, double steps_a_second, const vn_crowd_options *options,
                          const char *variant) {
    vn_planner_options search = options_for(variant);
    simulation *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->kinds = kinds;
    run->step = 1 / steps_a_second;
    for (size_t kind = 0; kind < kinds; kind++) {
        run->levels[kind] = levels[kind];
        levels[kind]->allocator = (vn_allocator){counted_resize, &run->allocations};
        assert_ok(vn_planner_create(levels[kind], &search, &run->planners[kind], NULL));
    }
    run->level = run->levels[0];
    run->planner = run->planners[0];
    int before = run->allocations;
    assert_ok(kinds == 1
                  ? vn_crowd_create(run->planner, options, &run->crowd, NULL)
                  : vn_crowd_create_for((const vn_planner *const *)run->planners, kinds, options, &run->crowd, NULL));
    assert_true(run->allocations > before);
    return run;
}

simulation *simulation_create(vn_level *level, double steps_a_second, const vn_crowd_options *options) {
    return create(&level, 1, steps_a_second, options, "fastest");
}

simulation *simulation_with_variant(vn_level *level, double steps_a_second, const vn_crowd_options *options,
                                    const char *variant) {
    return create(&level, 1, steps_a_second, options, variant);
}

simulation *simulation_of_kinds(vn_level *const *levels, size_t kinds, double steps_a_second,
                                const vn_crowd_options *options) {
    return create(levels, kinds, steps_a_second, options, "fastest");
}

simulation *simulation_in(vn_world *world, double steps_a_second) {
    simulation *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->world = world;
    run->kinds = vn_world_agent_count(world);
    run->step = 1 / steps_a_second;
    vn_crowd_options options;
    vn_crowd_options_init(&options, sizeof options);
    options.allocator = &(vn_allocator){counted_resize, &run->allocations};
    assert_ok(vn_world_create_crowd(run->world, &options, &run->crowd, NULL));
    assert_true(run->allocations > 0);
    return run;
}

simulation *simulation_of_world(vn_level *const *levels, size_t kinds, double steps_a_second) {
    static const char *const names[MOST_KINDS] = {"first", "second", "third", "fourth"};
    vn_world *world;
    assert_ok(vn_world_create(NULL, &world, NULL));
    for (size_t kind = 0; kind < kinds; kind++) assert_ok(vn_world_add_agent(world, names[kind], levels[kind], NULL));
    simulation *run = simulation_in(world, steps_a_second);
    for (size_t kind = 0; kind < kinds; kind++) run->levels[kind] = levels[kind];
    run->level = run->levels[0];
    return run;
}

static double radius_of(const simulation *run, int32_t agent) {
    vn_agent body;
    if (!run->world) return run->levels[agent]->agent.radius;
    assert_true(vn_world_get_agent(run->world, agent, &body, sizeof body));
    return body.radius;
}

void simulation_destroy(simulation *run) {
    vn_crowd_destroy(run->crowd);
    if (run->world) vn_world_destroy(run->world);
    for (size_t kind = 0; kind < run->kinds && !run->world; kind++) {
        vn_planner_destroy(run->planners[kind]);
        vn_level_destroy(run->levels[kind]);
    }
    free(run);
}

vn_mover *add_mover(simulation *run, vn_point from, const vn_mover_options *options) {
    size_t at = run->count++;
    run->options[at] = options ? *options : usual_options();
    if (run->options[at].radius == 0) run->options[at].radius = fmax(radius_of(run, run->options[at].agent), 0.4);
    assert_ok(vn_mover_create(run->crowd, from, &run->options[at], &run->movers[at], NULL));
    vn_mover_read(run->movers[at], &run->states[at], sizeof run->states[at]);
    return run->movers[at];
}

vn_mover *send_mover(simulation *run, vn_point from, vn_point to, const vn_mover_options *options) {
    vn_mover *mover = add_mover(run, from, options);
    assert_ok(vn_mover_go_to(mover, to, NULL));
    return mover;
}

void send_at_random(simulation *run, size_t count, uint64_t seed, const vn_mover_options *options, vn_point *goals) {
    vn_scenario scenario;
    const vn_level *level = run->levels[options ? options->agent : 0];
    assert_ok(vn_generate_queries(&scenario, &level->passable, (int64_t)count, seed, NULL, NULL));
    for (size_t at = 0; at < count; at++) {
        goals[at] = vn_level_centre_of(run->level, scenario.queries[at].goal);
        send_mover(run, vn_level_centre_of(run->level, scenario.queries[at].start), goals[at], options);
    }
    vn_scenario_free(&scenario);
}

vn_id add_box(simulation *run, vn_box box) {
    vn_scene *scene = empty_scene();
    vn_id id = 0;
    assert_ok(vn_scene_add_box(scene, box, NULL));
    if (run->world) assert_ok(vn_world_add_obstacle(run->world, scene, (vn_point){0}, &id, NULL));
    for (size_t kind = 0; kind < run->kinds && !run->world; kind++)
        assert_ok(vn_level_add_obstacle(run->levels[kind], scene, (vn_point){0}, &id, NULL));
    vn_scene_destroy(scene);
    return id;
}

// Points spread evenly over the unit sphere, on a Fibonacci spiral.
vn_point on_sphere(int index, int count) {
    double y = 1 - (2 * index + 1.0) / count, across = sqrt(1 - y * y), angle = index * M_PI * (3 - sqrt(5));
    return (vn_point){across * cos(angle), y, across * sin(angle)};
}

static double angle_between(vn_point a, vn_point b) { return atan2(vn_magnitude(vn_cross(a, b)), vn_dot(a, b)); }

static vn_point rotated(const double rotation[4], vn_point vector) {
    vn_point axis = {rotation[0], rotation[1], rotation[2]}, twice = vn_times(vn_cross(axis, vector), 2);
    return vn_plus(vn_plus_times(vector, twice, rotation[3]), vn_cross(axis, twice));
}

// Each assertion is written so that a NaN fails it.
// NULL unless the agent is a walker.
static const vn_agent *walker_of(const simulation *run, int agent) {
    const vn_agent *body = run->levels[agent] ? &run->levels[agent]->agent : vn_world_body(run->world, (size_t)agent);
    return body->kind == VN_AGENT_WALKER ? body : NULL;
}

static void check_limits(const simulation *run, const vn_mover_options *options, const vn_mover_state *before,
                         const vn_mover_state *now) {
    assert_true(now->speed >= 0 && now->speed <= options->speed + ROUNDING);
    const vn_agent *walker = walker_of(run, now->agent);
    vn_point moved = vn_minus(now->position, before->position);
    assert_true(vn_magnitude(walker ? vn_across(moved, vn_up_vector(walker->up)) : moved) <=
                now->speed * run->step + ROUNDING);
    assert_true(now->speed - before->speed <= options->acceleration * run->step + ROUNDING);
    assert_true(run->may_collide || before->speed - now->speed <= options->deceleration * run->step + ROUNDING);
    assert_true(angle_between(now->forward, before->forward) <= options->max_angular_speed * run->step + ROUNDING);
    // The up vector moves with turning, rolling and banking, each of which has the same limit.
    assert_true(angle_between(now->up, before->up) <= 3 * options->max_angular_speed * run->step + ROUNDING);
    assert_true(fabs(now->bank) <= options->max_bank);
    assert_near(rotated(now->rotation, (vn_point){0, 0, 1}), now->forward, ROUNDING);
    assert_near(rotated(now->rotation, (vn_point){0, 1, 0}), now->up, ROUNDING);
    assert_true(now->remaining_distance >= 0);
}

// A mover's collision cube is 1/32 voxel smaller than a voxel in each direction, which sets the tolerance here.
static void check_footing(const vn_level *level, const vn_mover_state *now) {
    vn_point up = vn_up_vector(level->agent.up);
    double height = vn_magnitude(vn_scaled(vn_level_voxel_sides(level), up));
    bool has_ground = false;
    for (int rise = -2 * level->ground.job.step - 1; rise <= 2 * level->ground.job.step + 1; rise++)
        has_ground |= vn_level_is_passable(level, vn_level_voxel_at(level, vn_plus_times(now->position, up,
                                                                                         (rise + 0.5) * height))) != 0;
    assert_true(has_ground);
    assert_near(now->up, up, ROUNDING);
}

static void check_tiled_footing(const simulation *run, const vn_agent *walker, const vn_mover_state *now) {
    vn_point up = vn_up_vector(walker->up);
    bool has_ground = false;
    for (int share = -40; share <= 40 && !has_ground; share++) {
        vn_point at = vn_plus_times(now->position, up, (2 * walker->max_step + walker->height / 4) * share / 40);
        has_ground = vn_world_nearest_passable(run->world, now->agent, at, 0, NULL) == VN_HIT_FOUND;
    }
    assert_true(has_ground);
    assert_near(now->up, up, ROUNDING);
}

static void check_place(const simulation *run, const vn_mover_state *now) {
    const vn_level *level = run->levels[now->agent];
    const vn_agent *walker = walker_of(run, now->agent);
    if (!level && walker) {
        check_tiled_footing(run, walker, now);
        return;
    }
    if (!level) {
        double radius = fmax(radius_of(run, now->agent) - sqrt(3) / 16, 0);
        assert_int_not_equal(vn_world_nearest_wall(run->world, now->position, radius, NULL), VN_HIT_FOUND);
        return;
    }
    if (vn_is_walker(level)) {
        check_footing(level, now);
        return;
    }
    assert_true(vn_level_is_passable(level, vn_level_voxel_at(level, now->position)));
    assert_true(vn_level_is_passable(level, vn_level_voxel_at(level, now->path_position)));
    assert_false(vn_level_nearest_wall(level, now->position, level->agent.radius - sqrt(3) / 32, NULL));
}

// The point of a mover's axis that is nearest to `to`. Only a walker's is more than a point.
static vn_point on_axis(const simulation *run, size_t mover, vn_point to) {
    const vn_agent *walker = walker_of(run, run->options[mover].agent);
    vn_point at = run->states[mover].position, up = run->states[mover].up;
    if (!walker) return at;
    double radius = run->options[mover].radius;
    return vn_plus_times(at, up, fmin(fmax(vn_dot(vn_minus(to, at), up), radius), walker->height - radius));
}

static void measure_overlap(simulation *run) {
    for (size_t a = 0; a < run->count; a++)
        for (size_t b = 0; b < a; b++) {
            double radius = run->options[a].radius, radii = radius + run->options[b].radius;
            vn_point near = on_axis(run, a, on_axis(run, b, run->states[a].position));
            vn_point gap = vn_minus(near, on_axis(run, b, near));
            if (vn_dot(gap, gap) >= radii * radii) continue;
            double depth = radii - vn_magnitude(gap);
            run->deepest_overlap = fmax(run->deepest_overlap, depth / radius);
            if (run->options[a].agent != run->options[b].agent)
                run->deepest_between_kinds =
                    fmax(run->deepest_between_kinds, depth / fmin(radius, run->options[b].radius));
        }
}

void step(simulation *run) {
    for (size_t at = 0; at < run->count; at++) vn_mover_read(run->movers[at], &run->states[at], sizeof run->states[at]);
    if (run->world) assert_ok(vn_world_update(run->world, NULL));
    for (size_t kind = 0; kind < run->kinds && !run->world; kind++)
        assert_ok(vn_planner_update(run->planners[kind], NULL));
    int allocations = run->allocations;
    assert_ok(vn_crowd_update(run->crowd, run->step, NULL));
    assert_int_equal(run->allocations, allocations);
    run->time += run->step;
    for (size_t at = 0; at < run->count; at++) {
        vn_mover_state before = run->states[at], *now = &run->states[at];
        vn_mover_read(run->movers[at], now, sizeof *now);
        check_limits(run, &run->options[at], &before, now);
        if (!run->may_leave_passable_space && !now->link) check_place(run, now);
    }
    if (run->may_collide) measure_overlap(run);
}

void step_for(simulation *run, double seconds) {
    for (double end = run->time + seconds; run->time < end;) step(run);
}

bool have_all_arrived(const simulation *run) {
    for (size_t at = 0; at < run->count; at++)
        if (run->states[at].phase != VN_PHASE_ARRIVED) return false;
    return true;
}

void step_until_all_arrive(simulation *run, double seconds) {
    double end = run->time + seconds;
    do step(run);
    while (!have_all_arrived(run) && run->time < end);
    for (const vn_mover_state *now = run->states; now < run->states + run->count; now++)
        if (now->phase != VN_PHASE_ARRIVED)
            print_error("mover %td is in phase %d at %g,%g,%g, with %g to go at %g steps a second\n", now - run->states,
                        now->phase, now->position.x, now->position.y, now->position.z, now->remaining_distance,
                        1 / run->step);
    assert_true(have_all_arrived(run));
}
