// Worlds of several volumes. Paths are compared with those in one level that holds all the geometry, and their
// clearance is measured to the boxes themselves.
#include "support/worlds.h"

#include <string.h>

enum { MOST_VOLUMES = 3, BOXES_PER_VOLUME = 14 };

typedef struct layout {
    size_t count;
    vn_box bounds[MOST_VOLUMES];
    double voxel_sizes[MOST_VOLUMES];
    int64_t tile_sizes[MOST_VOLUMES];
} layout;

static const layout APART = {
    3, {{{0, 0, 0}, {32, 24, 32}}, {{50, 4, -10}, {80, 30, 20}}, {{34, 0, 30}, {60, 20, 56}}}, {1, 0.5, 1}, {0, 0, 8}};
static const layout TOUCHING = {2, {{{0, 0, 0}, {36, 24, 40}}, {{36, 0, 0}, {70, 24, 40}}}, {1, 0.5}, {16, 0}};
static const layout OVERLAPPING = {2, {{{0, 0, 0}, {44, 24, 40}}, {{28, 0, 0}, {70, 24, 40}}}, {0.5, 1}, {0, 0}};
static const layout NESTED = {2, {{{0, 0, 0}, {64, 30, 48}}, {{20, 0, 10}, {44, 20, 34}}}, {1, 0.5}, {0, 24}};

typedef struct site {
    vn_world *world, *reference;
    vn_box boxes[MOST_VOLUMES * BOXES_PER_VOLUME], bounds;
    size_t box_count;
    vn_random random;
} site;

// Each volume has a floor and some boxes. For fliers there is free space around, and no volume knows of another's
// boxes.
static site make_site(const layout *plan, uint64_t seed, bool is_for_fliers) {
    site self = {.bounds = plan->bounds[0], .random = {seed}};
    vn_scene *all = empty_scene(), *own[MOST_VOLUMES];
    for (size_t at = 0; at < plan->count; at++) {
        vn_box floor = plan->bounds[at];
        floor.high.y = floor.low.y + 2;
        own[at] = scene_of_box(self.boxes[self.box_count++] = floor);
        while (self.box_count % BOXES_PER_VOLUME)
            self.boxes[self.box_count++] = add_random_box(own[at], &self.random, plan->bounds[at], 2, 20);
        self.bounds = vn_box_union(self.bounds, plan->bounds[at]);
    }
    for (size_t at = 0; at < self.box_count; at++) assert_ok(vn_scene_add_box(all, self.boxes[at], NULL));
    vn_world *parts[MOST_VOLUMES];
    for (size_t at = 0; at < plan->count; at++) {
        const vn_scene *scene = is_for_fliers ? own[at] : all;
        parts[at] = plan->tile_sizes[at]
                        ? tiled_world(scene, plan->bounds[at], plan->voxel_sizes[at], plan->tile_sizes[at])
                        : whole_world(scene, plan->bounds[at], plan->voxel_sizes[at]);
        vn_scene_destroy(own[at]);
    }
    self.bounds = vn_box_grown(self.bounds, is_for_fliers ? 6 : 0);
    self.world = joined_world(parts, plan->count);
    self.reference = whole_world(all, self.bounds, 1);
    vn_scene_destroy(all);
    return self;
}

static void free_site(site *self) {
    vn_world_destroy(self->world);
    vn_world_destroy(self->reference);
}

static double wall_distance(const site *self, vn_point point) {
    double least = INFINITY;
    for (size_t at = 0; at < self->box_count; at++) least = fmin(least, vn_distance_to_box(self->boxes[at], point));
    return least;
}

// A crawler's band holds at voxel centres, so it may stray by half a voxel's diagonal.
static void assert_keeps_its_distance(const site *self, int agent, const vn_world_query *query) {
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_int_equal(vn_world_check_path(self->world, agent, path, count, 0), count);
    for (size_t at = 1; at < count; at++) {
        int samples = 1 + (int)(10 * vn_distance(path[at - 1].position, path[at].position));
        for (int sample = 0; sample <= samples; sample++) {
            double distance =
                wall_distance(self, vn_between(path[at - 1].position, path[at].position, (double)sample / samples));
            assert_true(distance > 0 && distance >= test_agents[agent].radius - 1e-4);
            assert_true(distance <= test_agents[agent].max_wall + sqrt(3) / 2);
        }
    }
}

static vn_point place_in_both(site *self, int agent) {
    for (;;) {
        vn_point point = random_passable_point(self->reference, agent, self->bounds, &self->random);
        if (vn_world_nearest_passable(self->world, agent, point, 0, NULL) == VN_HIT_FOUND) return point;
    }
}

// The shorter of the optimal path after smoothing and Lazy Theta*'s path.
static double shortest_known(const site *self, int agent, vn_query *any_angle, vn_point from, vn_point to) {
    vn_request request = request_from_to(from, to);
    assert_ok(vn_query_run(any_angle, &request, &(vn_outcome){VN_CANCELLED}, NULL));
    return fmin(vn_query_cost(any_angle), cost_between(self->reference, agent, from, to));
}

static void compare_paths(site *self, int agent, int rounds) {
    vn_planner_options options;
    vn_planner_options_init(&options, sizeof options);
    options.variant = "lazy-theta";
    vn_planner *planner;
    vn_query *any_angle;
    assert_ok(vn_planner_create(vn_world_level(self->reference, agent), &options, &planner, NULL));
    assert_ok(vn_query_create(planner, NULL, &any_angle, NULL));
    vn_world_query *query = world_query(self->world, agent, false);
    for (int found = 0; found < rounds;) {
        vn_point from = place_in_both(self, agent), to = place_in_both(self, agent);
        double shortest = shortest_known(self, agent, any_angle, from, to);
        if (isinf(shortest) || shortest < 15) continue;
        found++;
        assert_int_equal(run_request(query, request_from_to(from, to)), VN_FOUND);
        assert_true(vn_world_query_cost(query) <= 1.05 * shortest);
        assert_keeps_its_distance(self, agent, query);
    }
    vn_world_query_destroy(query);
    vn_query_destroy(any_angle);
    vn_planner_destroy(planner);
}

static void fliers_keep_clear_and_are_within_five_percent(void **state) {
    (void)state;
    const layout *layouts[] = {&APART, &TOUCHING, &OVERLAPPING, &NESTED};
    for (uint64_t seed = 0; seed < VN_COUNT(layouts); seed++) {
        site self = make_site(layouts[seed], seed, true);
        compare_paths(&self, GNAT, 30);
        compare_paths(&self, BAT, 30);
        free_site(&self);
    }
}

static void crawlers_cross_between_volumes_that_overlap(void **state) {
    (void)state;
    const layout *layouts[] = {&OVERLAPPING, &NESTED};
    for (uint64_t seed = 0; seed < VN_COUNT(layouts); seed++) {
        site self = make_site(layouts[seed], seed, false);
        compare_paths(&self, SPIDER, 30);
        free_site(&self);
    }
}

// A wall's band ends with its own volume, so the one level has more ways. The world's own optimal path is the measure.
static void crawlers_cross_between_volumes_that_touch(void **state) {
    (void)state;
    site self = make_site(&TOUCHING, 0, false);
    vn_world_query *smooth = world_query(self.world, SPIDER, false), *exact = world_query(self.world, SPIDER, true);
    for (int round = 0, found = 0; found < 8; round++) {
        assert_true(round < 16);
        vn_request request =
            request_from_to(random_passable_point(self.world, SPIDER, TOUCHING.bounds[0], &self.random),
                            random_passable_point(self.world, SPIDER, TOUCHING.bounds[1], &self.random));
        assert_int_equal(run_request(smooth, request), run_request(exact, request));
        found += isfinite(vn_world_query_cost(exact));
        assert_true(vn_world_query_cost(smooth) <= 1.01 * vn_world_query_cost(exact));
        assert_keeps_its_distance(&self, SPIDER, smooth);
        assert_keeps_its_distance(&self, SPIDER, exact);
    }
    vn_world_query_destroy(smooth);
    vn_world_query_destroy(exact);
    free_site(&self);
}

// ---- Two sheds, far apart ----

static void distance_between_volumes_costs_no_work(void **state) {
    (void)state;
    uint64_t work[2];
    for (int at = 0; at < 2; at++) {
        double distance = at ? 1e7 : 1e3;
        vn_world *world = two_sheds(distance);
        vn_world_query *query = world_query(world, BAT, false);
        assert_int_equal(run_request(query, request_from_to((vn_point){10, 15, 10}, (vn_point){distance + 10, 15, 10})),
                         VN_FOUND);
        // At each end it goes 10 to the door, round the lintel, and 10 back.
        assert_true(vn_world_query_cost(query) > distance + 44 && vn_world_query_cost(query) < distance + 64);
        work[at] = vn_world_query_expansions(query);
        assert_true(fabs(cost_between(world, BAT, (vn_point){100, 5, 5}, (vn_point){400, 405, 5}) - 500) < 1e-9);
        assert_true(isfinite(cost_between(world, BAT, (vn_point){-500, -7, 3}, (vn_point){distance + 10, 5, 10})));
        assert_true(isfinite(cost_between(world, BAT, (vn_point){10, 5, 10}, (vn_point){distance / 2, 900, 0})));
        vn_world_query_destroy(query);
        vn_world_destroy(world);
    }
    assert_true(work[1] < 2 * work[0]);
}

static void free_space_is_closed_to_crawlers_and_links_cross_it(void **state) {
    (void)state;
    vn_world *world = two_sheds(500);
    const vn_point here = {10, 2.5, 10}, there = {510, 2.8, 10};
    vn_world_query *query = world_query(world, SPIDER, false);
    assert_int_equal(run_request(query, request_from_to(here, there)), VN_UNREACHABLE);
    assert_int_equal(run_request(query, request_from_to(here, (vn_point){100, 2, 10})), VN_OUT_OF_BOUNDS);
    vn_link link = {sizeof link, {15, 2.5, 10}, {505, 2.8, 10}, 1, 0.125, .tags = 1, .is_one_way = 1};
    vn_id id;
    assert_ok(vn_world_add_link(world, &link, &id, NULL));
    for (int agent = 0; agent < TEST_AGENTS; agent++)
        assert_true(fabs(cost_between(world, agent, here, there) - (490.0 / 8 + 10)) < 1.5);
    assert_true(cost_between(world, BAT, (vn_point){-30, 15, 10}, there) < 130);
    assert_true(cost_between(world, BAT, there, here) > 500);
    vn_request request = request_from_to(here, there);
    assert_int_equal(run_request(query, request), VN_FOUND);
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_true(count == 4 && path[1].link == id);
    assert_ok(vn_world_open_link(world, id, 0, NULL));
    assert_int_equal(vn_world_check_path(world, SPIDER, path, count, 0), 2);
    assert_int_equal(run_request(query, request), VN_UNREACHABLE);
    assert_ok(vn_world_open_link(world, id, 1, NULL));
    request.forbidden = 1;
    assert_int_equal(run_request(query, request), VN_UNREACHABLE);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void a_shut_door_or_an_obstacle_seals_a_shed(void **state) {
    (void)state;
    vn_world *world = two_sheds(500);
    const vn_point here = {10, 5, 10}, there = {510, 5, 10};
    vn_id door = add_door(world, (vn_point){519.5, 14.5, 10}, (vn_point){0, 5, 0}, (vn_point){0, 0, 10}), plug;
    double open = cost_between(world, BAT, here, there);
    assert_true(isfinite(open));
    assert_ok(vn_world_open_portal(world, door, 0, NULL));
    for (int agent = GNAT; agent <= BAT; agent++)
        assert_true(isinf(cost_between(world, agent, here, there)) && isinf(cost_between(world, agent, there, here)));
    assert_ok(vn_world_open_portal(world, door, 1, NULL));
    assert_true(cost_between(world, BAT, here, there) == open);
    vn_scene *scene = scene_of_box((vn_box){{0, 10, 0}, {1, 20, 20}});
    assert_ok(vn_world_add_obstacle(world, scene, (vn_point){0}, &plug, NULL));
    assert_true(isinf(cost_between(world, BAT, here, there)));
    assert_ok(vn_world_carve(world, scene, (vn_point){19, -5, 0}, NULL, NULL));
    assert_true(cost_between(world, BAT, here, there) < open - 15);
    vn_scene_destroy(scene);
    vn_world_destroy(world);
}

static void spatial_queries_reach_across_free_space(void **state) {
    (void)state;
    vn_world *world = two_sheds(500);
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    assert_int_equal(vn_world_raycast(world, BAT, (vn_point){30, 5, 5}, (vn_point){1e6, 5, 5}, VN_BARRIER_SOLID, &hit),
                     VN_HIT_FOUND);
    assert_true(hit.volume == 1 && fabs(hit.distance - 470) < 1e-6 && hit.normal.x == -1);
    assert_int_equal(
        vn_world_raycast(world, BAT, (vn_point){30, 5, 5}, (vn_point){400, 5, 5}, VN_BARRIER_IMPASSABLE, NULL),
        VN_HIT_NONE);
    assert_int_equal(
        vn_world_raycast(world, SPIDER, (vn_point){30, 5, 5}, (vn_point){400, 5, 5}, VN_BARRIER_IMPASSABLE, NULL),
        VN_HIT_FOUND);
    assert_int_equal(vn_world_nearest_wall(world, (vn_point){300, 5, 5}, INFINITY, &hit), VN_HIT_FOUND);
    assert_true(hit.volume == 1 && fabs(hit.distance - 200) < 1e-6);
    assert_int_equal(vn_world_nearest_passable(world, BAT, (vn_point){20.2, 5, 5}, 2, &hit), VN_HIT_FOUND);
    assert_true(hit.volume == -1 && fabs(hit.position.x - 21.3) < 1e-6);
    assert_int_equal(vn_world_nearest_passable(world, SPIDER, (vn_point){300, 5, 5}, 50, NULL), VN_HIT_NONE);
    int counts[3] = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 600; round++) {
        int agent = round % 3 ? SPIDER : BAT;
        assert_int_equal(vn_world_random_point(world, agent, (vn_point){260, 10, 10}, 300, &seed, &hit), VN_HIT_FOUND);
        assert_int_equal(vn_world_nearest_passable(world, agent, hit.position, 0, NULL), VN_HIT_FOUND);
        counts[hit.volume + 1]++;
    }
    // The finer volume has eight times the voxels, but about the same space.
    assert_true(counts[0] > 190 && counts[1] > 140 && counts[2] > 140);
    vn_world_destroy(world);
}

static void count_by_side(void *counts, vn_point centre, double cost) {
    assert_true(cost <= 12.0001 && cost >= vn_distance(centre, (vn_point){23.5, 10.5, 10.5}) - 1e-6);
    ((int *)counts)[(centre.x > 20) + (centre.x > 28)]++;
}

static void a_range_spreads_through_free_space_into_another_volume(void **state) {
    (void)state;
    vn_scene *nothing = empty_scene();
    vn_world *parts[] = {whole_world(nothing, (vn_box){{0, 0, 0}, {20, 20, 20}}, 1),
                         whole_world(nothing, (vn_box){{28, 0, 0}, {48, 20, 20}}, 1)};
    vn_world *world = joined_world(parts, 2), *one = whole_world(nothing, (vn_box){{0, -10, -10}, {48, 30, 30}}, 1);
    int counts[2][3] = {0};
    for (int at = 0; at < 2; at++) {
        vn_world_query *query = world_query(at ? one : world, BAT, false);
        vn_request request = request_from_to((vn_point){23.5, 10.5, 10.5}, (vn_point){0});
        vn_outcome outcome;
        assert_ok(vn_world_query_start_range(query, &request, 12, &outcome, NULL));
        assert_ok(vn_world_query_advance(query, UINT64_MAX, &outcome, NULL));
        assert_ok(vn_world_query_visit_range(query, count_by_side, counts[at], NULL));
        assert_int_equal(vn_world_query_start_range(query, &request, INFINITY, &outcome, NULL),
                         at ? VN_OK : VN_BAD_ARGUMENT);
        vn_world_query_destroy(query);
    }
    assert_true(counts[0][0] > 0 && counts[0][2] > 0);
    assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
    vn_world_destroy(one);
    vn_world_destroy(world);
    vn_scene_destroy(nothing);
}

static void joining_keeps_edits_and_refuses_other_agents(void **state) {
    (void)state;
    vn_world *parts[] = {shed_at(0, false, 1), shed_at(500, true, 1)}, *world;
    vn_region mud = {sizeof mud, {{500, 0, 0}, {520, 20, 20}}, .multiplier = 3};
    assert_ok(vn_world_add_region(parts[1], &mud, NULL, NULL));
    vn_id door = add_door(parts[0], (vn_point){0.5, 14.5, 10}, (vn_point){0, 5, 0}, (vn_point){0, 0, 10});
    assert_ok(vn_world_open_portal(parts[0], door, 0, NULL));
    vn_world *other;
    vn_error error;
    assert_ok(vn_world_create(NULL, &other, NULL));
    for (int agent = 0; agent < TEST_AGENTS; agent++)
        assert_ok(vn_world_bake_agent(other, vn_world_agent_name(parts[0], agent), vn_world_level(parts[0], 0),
                                      &test_agents[BAT], NULL));
    assert_int_equal(vn_world_join((const vn_world *[]){parts[0], other}, 2, NULL, &world, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "world 2 of 2: its agent 'gnat' has radius 1.3"));
    vn_world_destroy(other);
    world = joined_world(parts, 2);
    assert_true(fabs(cost_between(world, BAT, (vn_point){505.5, 5.5, 5.5}, (vn_point){515.5, 5.5, 5.5}) - 30) < 1e-6);
    assert_true(isinf(cost_between(world, BAT, (vn_point){10, 5, 10}, (vn_point){100, 5, 10})));
    assert_ok(vn_world_open_portal(world, vn_world_portal_at(world, 0, NULL), 1, NULL));
    assert_true(isfinite(cost_between(world, BAT, (vn_point){10, 5, 10}, (vn_point){100, 5, 10})));
    vn_world_destroy(world);
}

static void a_pruned_volume_gains_no_margin_beside_what_was_pruned(void **state) {
    (void)state;
    vn_scene *wall = scene_of_box((vn_box){{10, 0, 0}, {11, 20, 20}});
    vn_level *level = level_of(wall, 1, &(vn_box){{0, 0, 0}, {20, 20, 20}});
    vn_world *parts[2];
    assert_ok(vn_level_bake(level, &test_agents[BAT], NULL));
    assert_ok(vn_level_keep_reachable(level, &(vn_point){5, 5, 5}, 1, NULL));
    assert_ok(vn_world_create(NULL, &parts[0], NULL));
    assert_ok(vn_world_add_agent(parts[0], "bat", level, NULL));
    assert_ok(vn_world_cut(parts[0], 8, NULL, &parts[1], NULL));
    vn_world *world = joined_world(parts, 2);
    assert_int_equal(vn_world_nearest_passable(world, 0, (vn_point){0.5, 0.5, 19.5}, 0, NULL), VN_HIT_FOUND);
    assert_int_equal(vn_world_nearest_passable(world, 0, (vn_point){19.5, 0.5, 19.5}, 0, NULL), VN_HIT_NONE);
    assert_int_equal(vn_world_nearest_passable(world, 0, (vn_point){15.5, 10.5, 0.5}, 0, NULL), VN_HIT_NONE);
    vn_world_destroy(world);
    vn_scene_destroy(wall);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fliers_keep_clear_and_are_within_five_percent),
        cmocka_unit_test(crawlers_cross_between_volumes_that_overlap),
        cmocka_unit_test(crawlers_cross_between_volumes_that_touch),
        cmocka_unit_test(distance_between_volumes_costs_no_work),
        cmocka_unit_test(free_space_is_closed_to_crawlers_and_links_cross_it),
        cmocka_unit_test(a_shut_door_or_an_obstacle_seals_a_shed),
        cmocka_unit_test(spatial_queries_reach_across_free_space),
        cmocka_unit_test(a_range_spreads_through_free_space_into_another_volume),
        cmocka_unit_test(joining_keeps_edits_and_refuses_other_agents),
        cmocka_unit_test(a_pruned_volume_gains_no_margin_beside_what_was_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
