// A walker's bake on the CPU, its ground, and how edits and files keep that ground.
#include "support/files.h"
#include "support/scenes.h"
#include "support/searches.h"
#include "support/terraces.h"

#include "level/barriers.h"
#include "nav/shapes.h"

#include <stdlib.h>
#include <string.h>

static const vn_voxel SIZE = {70, 14, 28};

static vn_level *baked_terraces(uint64_t seed, vn_agent agent, vn_up up) {
    vn_level *level = terraces(seed, SIZE, up);
    agent.up = up;
    assert_ok(vn_level_bake(level, &agent, NULL));
    return level;
}

static void with_no_radius_it_stands_wherever_it_has_a_floor_and_headroom(void **state) {
    (void)state;
    for (int height = 1; height < 5; height++) {
        vn_level *level = baked_terraces((uint64_t)height, walker_with(0, height - 0.3, 0.5, 0), VN_UP_PLUS_Y);
        VN_FOR_EACH_VOXEL (at, vn_whole_ibox(SIZE)) {
            bool stands = vn_bits_has(&level->solid, (vn_voxel){at.x, at.y - 1, at.z});
            for (int rise = 0; rise < height; rise++)
                stands &= !vn_bits_has(&level->solid, (vn_voxel){at.x, at.y + rise, at.z});
            assert_int_equal(vn_level_is_passable(level, at), stands);
        }
        vn_level_destroy(level);
    }
}

static void every_up_axis_gives_the_same_ground(void **state) {
    (void)state;
    for (int turn = 0; turn < 3; turn++) {
        vn_agent agent = walker_with(0.9 * turn, 3, 1, 4);
        vn_level *upright = baked_terraces(7, agent, VN_UP_PLUS_Y);
        vn_ground_counts counts = vn_count_ground(&upright->ground);
        assert_true(counts.drops > 0 && counts.diagonals > 0);
        for (vn_up up = VN_UP_MINUS_Y; up <= VN_UP_MINUS_Z; up++) {
            vn_level *turned = baked_terraces(7, agent, up);
            VN_FOR_EACH_VOXEL (at, vn_whole_ibox(SIZE))
                assert_int_equal(vn_level_is_passable(turned, turned_voxel(at, SIZE, up)),
                                 vn_level_is_passable(upright, at));
            vn_ground_counts own = vn_count_ground(&turned->ground);
            assert_memory_equal(&own, &counts, sizeof counts);
            vn_level_destroy(turned);
        }
        vn_level_destroy(upright);
    }
}

// ---- Meshes ----

static void add_slope(vn_scene *scene, double x0, double x1, double y0, double y1) {
    add_triangle(scene, (vn_point[]){{x0, y0, 0}, {x0, y0, 6}, {x1, y1, 6}});
    add_triangle(scene, (vn_point[]){{x0, y0, 0}, {x1, y1, 6}, {x1, y1, 0}});
}

static vn_scene *ramp_to(double height, double run) {
    vn_scene *scene = empty_scene();
    add_slope(scene, 0, 6, 0, 0);
    add_slope(scene, 6, 6 + run, 0, height);
    add_slope(scene, 6 + run, 16, height, height);
    return scene;
}

static vn_status build_for_guard(const vn_scene *scene, const vn_allocator *allocator, vn_level **level) {
    vn_agent guard = walker_with(0.3, 1.8, 0.4, 1.5);
    vn_build_options options = {sizeof options, allocator, 0.25, .agent = &guard, .voxel_height = 0.125};
    vn_status status = vn_level_from_scene(scene, &options, level, NULL);
    return status == VN_OK ? vn_level_bake(*level, &guard, NULL) : status;
}

static vn_level *guards_level(vn_scene *scene) {
    vn_level *level;
    assert_ok(build_for_guard(scene, NULL, &level));
    vn_scene_destroy(scene);
    return level;
}

static double walk_cost(const vn_level *level, vn_point from, vn_point to) {
    searcher with = searcher_create(level, NULL);
    vn_request request = {sizeof request, from, to, .snap_distance = 0.5};
    vn_outcome outcome;
    assert_ok(vn_query_run(with.query, &request, &outcome, NULL));
    assert_true(outcome == VN_FOUND || outcome == VN_UNREACHABLE);
    double cost = outcome == VN_FOUND ? vn_query_cost(with.query) : INFINITY;
    searcher_destroy(&with);
    return cost;
}

static void mark(vn_level *level, vn_box box, vn_ground_mark as) {
    vn_agent agent = level->agent;
    assert_ok(vn_level_mark_ground(level, box, as, NULL));
    assert_ok(vn_level_bake(level, &agent, NULL));
}

static const vn_point FOOT = {2, 0, 3};

static void a_slope_is_measured_in_three_dimensions_and_a_steep_one_is_no_ground(void **state) {
    (void)state;
    vn_level *gentle = guards_level(ramp_to(3, 4)), *steep = guards_level(ramp_to(4, 3.5));
    assert_true(fabs(walk_cost(gentle, FOOT, (vn_point){14, 3, 3}) - 13) < 0.15);
    assert_true(isinf(walk_cost(steep, FOOT, (vn_point){14, 4, 3})));
    vn_level_destroy(gentle);
    vn_level_destroy(steep);
}

static void marks_make_ground_and_take_it_away(void **state) {
    (void)state;
    vn_level *level = guards_level(ramp_to(4, 3.8));
    vn_point top = {14, 4, 3};
    assert_true(isinf(walk_cost(level, FOOT, top)));
    mark(level, (vn_box){{5, -1, -1}, {11, 5, 7}}, VN_MARK_WALKABLE);
    assert_true(walk_cost(level, FOOT, top) < 14);
    mark(level, (vn_box){{4, 0, -1}, {4.3, 0.1, 7}}, VN_MARK_OBSTACLE);
    assert_true(isinf(walk_cost(level, FOOT, top)));
    vn_level_destroy(level);
}

static void a_drop_leads_one_way_and_a_mark_confines_it(void **state) {
    (void)state;
    vn_level *level = guards_level(ramp_to(1, 0));
    vn_point top = {14, 1, 3};
    double anywhere = walk_cost(level, top, FOOT);
    assert_true(anywhere < 13 && isinf(walk_cost(level, FOOT, top)));
    mark(level, (vn_box){{5, 0, 0}, {8, 2, 1}}, VN_MARK_DROPS);
    double confined = walk_cost(level, top, FOOT);
    assert_true(confined > anywhere + 1 && confined < 16);
    vn_level_destroy(level);
}

static void the_radius_keeps_it_from_a_ledge_but_not_from_a_step(void **state) {
    (void)state;
    vn_level *ledge = guards_level(ramp_to(1, 0)), *kerb = guards_level(ramp_to(0.25, 0));
    assert_false(vn_level_is_passable(ledge, vn_level_voxel_at(ledge, (vn_point){6.1, 1.2, 3})));
    assert_true(vn_level_is_passable(ledge, vn_level_voxel_at(ledge, (vn_point){6.4, 1.2, 3})));
    assert_true(vn_level_is_passable(kerb, vn_level_voxel_at(kerb, (vn_point){6.1, 0.45, 3})));
    vn_level_destroy(ledge);
    vn_level_destroy(kerb);
}

static void expect_refusal(vn_level *level, vn_agent agent, const char *words) {
    vn_error error;
    size_t nodes = level->ground.live_count;
    assert_int_not_equal(vn_level_bake(level, &agent, &error), VN_OK);
    if (!strstr(error.message, words)) fail_msg("%s", error.message);
    assert_int_equal(level->ground.live_count, nodes);
}

static void an_agent_that_makes_no_sense_is_refused(void **state) {
    (void)state;
    vn_level *level = guards_level(ramp_to(1, 2));
    vn_agent climber = level->agent, crawling = level->agent;
    climber.max_slope = 60;
    crawling.max_wall = 1;
    expect_refusal(level, climber, "slope");
    expect_refusal(level, crawling, "wall");
    expect_refusal(level, walker_with(0.3, 1, 2, 0), "step");
    expect_refusal(level, walker_with(0.3, 1, 0, NAN), "drop");
    expect_refusal(level, walker_with(0.3, 1e6, 0, 0), "voxels high");
    expect_refusal(level, walker_with(0.3, 0, 0, 0), "cubes");
    vn_level_destroy(level);
}

static void random_points_cover_the_ground_evenly(void **state) {
    (void)state;
    vn_level *level = guards_level(ramp_to(1, 0));
    uint64_t seed = 1;
    for (int is_small = 0; is_small < 2; is_small++) {
        const vn_point centre = {3, 0.1875, 3};
        double radius = is_small ? 0.2 : 100;
        int beyond = 0;
        for (int turn = 0; turn < 2000; turn++) {
            vn_point point;
            assert_true(vn_level_random_point(level, centre, radius, &seed, &point));
            assert_true(vn_level_is_passable(level, vn_level_voxel_at(level, point)) &&
                        vn_distance(point, centre) <= radius);
            beyond += point.x > (is_small ? centre.x : 8.375);
        }
        assert_in_range(beyond, 900, 1100);
    }
    vn_level_destroy(level);
}

// ---- Edits ----

static vn_level *baked_afresh(const vn_level *level) {
    vn_voxel size = level->solid.size;
    uint8_t *solid = malloc((size_t)vn_volume(size)), *next = solid;
    assert_non_null(solid);
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(size)) *next++ = vn_bits_get(&level->solid, at);
    vn_level *copy;
    assert_ok(vn_level_from_bytes(size, solid, NULL, &copy, NULL));
    assert_ok(vn_level_bake(copy, &level->agent, NULL));
    free(solid);
    return copy;
}

static void edits_give_the_ground_of_a_whole_bake(void **state) {
    (void)state;
    vn_random random = {1};
    for (int turn = 0; turn < turns(30); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        vn_id obstacle = 0;
        for (int edit = 0; edit < 10; edit++) {
            edit_ground_at_random(&random, level, &obstacle);
            vn_level *whole = baked_afresh(level);
            assert_same_ground(level, whole);
            vn_level_destroy(whole);
        }
        vn_level_destroy(level);
    }
}

static void a_door_stops_steps_and_drops_and_opens_to_the_same_ground(void **state) {
    (void)state;
    for (int is_ledge = 0; is_ledge < 2; is_ledge++) {
        vn_level *level = guards_level(ramp_to(is_ledge, 0)), *untouched = guards_level(ramp_to(is_ledge, 0));
        vn_point top = {14, is_ledge, 3};
        assert_ok(vn_add_barrier(level, 1, &(vn_barrier_rectangle){{6.1, 2.5, 3}, {{0, 1, 0}, {0, 0, 4}}}, NULL));
        assert_true(vn_open_barrier(level, 1, false));
        assert_true(isinf(walk_cost(level, top, FOOT)));
        assert_true(vn_open_barrier(level, 1, true));
        assert_same_ground(level, untouched);
        vn_level_destroy(level);
        vn_level_destroy(untouched);
    }
}

// ---- Files and memory ----

static void a_file_keeps_the_walker_its_slopes_and_its_marks(void **state) {
    (void)state;
    vn_level *level = guards_level(ramp_to(1.2, 0)), *loaded;
    mark(level, (vn_box){{5, 0, 0}, {8, 2, 1}}, VN_MARK_DROPS);
    assert_ok(vn_level_prepare(level, NULL, NULL));
    assert_ok(vn_level_save(level, "ramp.vnav", NULL, NULL));
    assert_ok(vn_level_load("ramp.vnav", NULL, &loaded, NULL));
    assert_memory_equal(&loaded->agent, &level->agent, sizeof level->agent);
    assert_true(vn_level_voxel_sides(loaded).y == 0.125);
    assert_true(vn_level_prepared_bytes(level) > 0);
    assert_int_equal(vn_level_prepared_bytes(loaded), vn_level_prepared_bytes(level));
    assert_true(vn_count_ground(&loaded->ground).drops > 0);
    assert_same_ground(loaded, level);
    assert_ok(vn_level_bake(loaded, &level->agent, NULL));
    assert_same_ground(loaded, level);
    vn_level_destroy(level);
    vn_level_destroy(loaded);
}

// A floor, and a ledge one metre high from x = 3 on, for the preset `balanced`. It may be left only where z is
// under 1.5.
static void the_stored_sample_loads_whole(void **state) {
    (void)state;
    vn_level *level;
    assert_ok(vn_level_load("tests/data/walker.vnav", NULL, &level, NULL));
    vn_agent balanced = walker_with(0.3, 1.8, 0.35, 1.5);
    balanced.kind = VN_AGENT_WALKER;
    assert_memory_equal(&level->agent, &balanced, sizeof balanced);
    assert_true(vn_distance(vn_level_voxel_sides(level), (vn_point){0.5, 0.25, 0.5}) == 0);
    assert_true(vn_level_prepared_bytes(level) > 0 && vn_level_steep_bits(level));
    vn_ground_counts counts = vn_count_ground(&level->ground), stored = {45, 71, 56, 2};
    assert_memory_equal(&counts, &stored, sizeof counts);
    double cost = walk_cost(level, (vn_point){5.25, 1.3, 2.25}, (vn_point){0.75, 0.3, 2.25});
    assert_true(fabs(cost - (2 * (0.5 + sqrt(2)) + hypot(1.5, 1))) < 1e-9);
    vn_level_destroy(level);
}

static vn_status build_edit_and_search(const vn_allocator *allocator, void *scene) {
    vn_level *level = NULL;
    vn_planner *planner = NULL;
    vn_query *query = NULL;
    vn_outcome outcome;
    vn_planner_options routing = options_for("hierarchy");
    vn_prepare_options alone = {sizeof alone, .memory_bytes = 1000000, .threads = 1};
    vn_status status = build_for_guard(scene, allocator, &level);
    if (status == VN_OK) status = vn_level_prepare(level, &alone, NULL);
    if (status == VN_OK) status = vn_planner_create(level, &routing, &planner, NULL);
    if (status == VN_OK) status = vn_level_add_obstacle(level, scene, (vn_point){12, 0.2, 4}, NULL, NULL);
    if (status == VN_OK) status = vn_planner_update(planner, NULL);
    if (status == VN_OK) status = vn_query_create(planner, NULL, &query, NULL);
    if (status == VN_OK)
        status =
            vn_query_run(query, &(vn_request){sizeof(vn_request), {9, 1, 2}, FOOT, .snap_distance = 1}, &outcome, NULL);
    assert_true(status != VN_OK || outcome == VN_FOUND);
    vn_query_destroy(query);
    vn_planner_destroy(planner);
    vn_level_destroy(level);
    return status;
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    vn_scene *scene = ramp_to(1, 0);
    fail_each_allocation(build_edit_and_search, scene);
    vn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_radius_it_stands_wherever_it_has_a_floor_and_headroom),
        cmocka_unit_test(every_up_axis_gives_the_same_ground),
        cmocka_unit_test(a_slope_is_measured_in_three_dimensions_and_a_steep_one_is_no_ground),
        cmocka_unit_test(marks_make_ground_and_take_it_away),
        cmocka_unit_test(a_drop_leads_one_way_and_a_mark_confines_it),
        cmocka_unit_test(the_radius_keeps_it_from_a_ledge_but_not_from_a_step),
        cmocka_unit_test(an_agent_that_makes_no_sense_is_refused),
        cmocka_unit_test(random_points_cover_the_ground_evenly),
        cmocka_unit_test(edits_give_the_ground_of_a_whole_bake),
        cmocka_unit_test(a_door_stops_steps_and_drops_and_opens_to_the_same_ground),
        scratch_test(a_file_keeps_the_walker_its_slopes_and_its_marks),
        cmocka_unit_test(the_stored_sample_loads_whole),
        cmocka_unit_test(every_failed_allocation_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
