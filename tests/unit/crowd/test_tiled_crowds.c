// Movers in tiled worlds: across volumes and free space, at the edges of unloaded tiles, and among edits.
#include "support/simulation.h"
#include "support/worlds.h"

static const vn_point WEST = {5.5, 3.5, 8.5}, EAST = {154.5, 3.5, 8.5};

static void send_agent(simulation *run, int agent, vn_point from, vn_point to) {
    vn_mover_options options = usual_options();
    options.agent = agent;
    send_mover(run, from, to, &options);
}

static simulation *in_loaded_hall(void) {
    simulation *run = simulation_in(unloaded_hall(), 30);
    assert_ok(vn_world_load_all_tiles(run->world, NULL));
    return run;
}

static void fliers_cross_free_space_and_crawlers_take_a_link(void **state) {
    (void)state;
    simulation *run = simulation_in(two_sheds(100), 30);
    run->may_collide = true;
    vn_link link = {sizeof link, {15, 2.5, 10}, {105, 2.8, 10}, 1, .multiplier = 4};
    assert_ok(vn_world_add_link(run->world, &link, NULL, NULL));
    for (int at = 0; at < 3; at++) {
        send_agent(run, BAT, (vn_point){10, 8, 5 + 5 * at}, (vn_point){110, 14, 5 + 5 * at});
        send_agent(run, GNAT, (vn_point){110, 8, 5 + 5 * at}, (vn_point){50, 60, 5 * at});
        send_agent(run, BAT, (vn_point){-40, -9, 5 * at}, (vn_point){10, 14, 5 + 5 * at});
    }
    send_agent(run, SPIDER, (vn_point){5, 2.5, 10}, (vn_point){112, 2.3, 10});
    step_until_all_arrive(run, 50);
    assert_near(run->states[0].position, ((vn_point){110, 14, 5}), 0.5);
    assert_near(run->states[1].position, ((vn_point){50, 60, 0}), 0.5);
    assert_true(run->deepest_between_kinds < 0.05);
    simulation_destroy(run);
}

static void a_mover_waits_at_an_unloaded_tile_and_goes_on_when_it_comes(void **state) {
    (void)state;
    for (int agent = 0; agent < TEST_AGENTS; agent++) {
        simulation *run = simulation_in(unloaded_hall(), 30);
        const vn_mover_state *now = run->states;
        send_agent(run, agent, WEST, EAST);
        int loads = 0;
        for (; step_for(run, 6), now->phase != VN_PHASE_ARRIVED; loads++) {
            assert_true(loads < HALL_TILES / 3);
            assert_int_equal(now->phase, VN_PHASE_PENDING);
            assert_int_equal(now->outcome, VN_NEEDS_TILE);
            assert_true(now->speed < 0.01);
            double gap = vn_distance_to_box(vn_world_tile_box(run->world, now->needed_tile), now->position);
            assert_true(gap < 3 && (gap > 0 || !loads));
            assert_ok(vn_world_load_tile(run->world, now->needed_tile, NULL));
        }
        assert_true(loads >= 10);
        assert_int_equal(now->needed_tile, -1);
        simulation_destroy(run);
    }
}

static void unloading_the_way_ahead_or_the_ground_beneath_only_delays(void **state) {
    (void)state;
    simulation *run = in_loaded_hall();
    run->may_collide = true;
    for (int agent = 0; agent < TEST_AGENTS; agent++)
        send_agent(run, agent, vn_plus(WEST, (vn_point){0, 0, 5 * agent}), vn_plus(EAST, (vn_point){0, 0, 5 * agent}));
    step_for(run, 2);
    for (int64_t tile = 0; tile < HALL_TILES; tile++)
        if (vn_world_tile_box(run->world, tile).low.x == 48) assert_ok(vn_world_unload_tile(run->world, tile, NULL));
    step_for(run, 15);
    for (int at = 0; at < TEST_AGENTS; at++) {
        assert_int_equal(run->states[at].outcome, VN_NEEDS_TILE);
        assert_true(run->states[at].position.x > 38 && run->states[at].position.x < 48);
    }
    assert_ok(vn_world_load_all_tiles(run->world, NULL));
    step_for(run, 2);
    vn_point before = run->states[0].position;
    for (int64_t tile = 0; tile < HALL_TILES; tile++) assert_ok(vn_world_unload_tile(run->world, tile, NULL));
    step_for(run, 3);
    assert_near(run->states[0].position, before, 0.5);
    assert_int_equal(run->states[0].outcome, VN_NEEDS_TILE);
    assert_ok(vn_world_load_all_tiles(run->world, NULL));
    step_until_all_arrive(run, 30);
    simulation_destroy(run);
}

static void movers_heed_doors_carves_and_obstacles(void **state) {
    (void)state;
    simulation *run = in_loaded_hall();
    run->may_collide = true;
    vn_id door = add_door(run->world, (vn_point){72.5, 6, 55}, (vn_point){0, 6, 0}, (vn_point){0, 0, 5});
    send_agent(run, BAT, WEST, EAST);
    vn_mover_options gathering = usual_options();
    gathering.agent = SPIDER;
    gathering.gathers = 1;
    send_mover(run, (vn_point){5.5, 2.5, 20.5}, (vn_point){154.5, 2.5, 20.5}, &gathering);
    step_for(run, 3);
    assert_ok(vn_world_open_portal(run->world, door, 0, NULL));
    step_for(run, 20);
    assert_true(run->states[0].phase == VN_PHASE_FAILED && run->states[0].outcome == VN_UNREACHABLE);
    assert_true(run->states[1].position.x > 68 && run->states[1].position.x < 72);
    vn_scene *hole = scene_of_box((vn_box){{70, 1, 10}, {75, 9, 18}});
    assert_ok(vn_world_carve(run->world, hole, (vn_point){0}, NULL, NULL));
    vn_scene_destroy(hole);
    step_for(run, 3);
    run->may_leave_passable_space = true;
    add_box(run, vn_box_around(run->states[0].position, vn_all_axes(3)));
    step_for(run, 3);
    run->may_leave_passable_space = false;
    step_until_all_arrive(run, 40);
    simulation_destroy(run);
}

static void a_crowd_finds_its_way_through_rubble_while_tiles_come_and_go(void **state) {
    (void)state;
    vn_random random = {2};
    vn_scene *scene = cluttered_scene(&random, HALL_BOUNDS, 120);
    vn_world *whole = whole_world(scene, HALL_BOUNDS, 1);
    simulation *run = simulation_in(tiled_world(scene, HALL_BOUNDS, 1, HALL_TILE_SIZE), 20);
    run->may_collide = true;
    while (run->count < 45) {
        int agent = (int)(run->count % TEST_AGENTS);
        vn_point from = random_passable_point(whole, agent, HALL_BOUNDS, &random),
                 to = random_passable_point(whole, agent, HALL_BOUNDS, &random);
        if (isfinite(cost_between(whole, agent, from, to))) send_agent(run, agent, from, to);
    }
    for (int frame = 0; frame < 2000 && (!frame || !have_all_arrived(run)); frame++) {
        if (frame % 4 == 0)
            assert_ok(vn_world_unload_tile(run->world, (int64_t)vn_random_below(&random, HALL_TILES), NULL));
        step(run);
        int64_t needed = run->states[(size_t)frame % run->count].needed_tile;
        if (needed >= 0) assert_ok(vn_world_load_tile(run->world, needed, NULL));
    }
    step_until_all_arrive(run, 0);
    simulation_destroy(run);
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
}

static void step_and_load(simulation *run, double seconds) {
    for (double end = run->time + seconds; run->time < end;) {
        step(run);
        int64_t needed = run->states[0].needed_tile;
        if (needed >= 0) assert_ok(vn_world_load_tile(run->world, needed, NULL));
    }
}

static void a_buried_mover_asks_for_the_tile_that_it_can_get_out_into(void **state) {
    (void)state;
    simulation *run = simulation_in(unloaded_hall(), 30);
    run->may_leave_passable_space = true;
    assert_ok(vn_world_load_tile(run->world, 0, NULL));
    add_box(run, (vn_box){{0, 0, 0}, {17, 16, 16}});
    send_agent(run, GNAT, (vn_point){14.5, 8.5, 8.5}, (vn_point){28.5, 8.5, 8.5});
    step_and_load(run, 10);
    assert_int_equal(run->states[0].phase, VN_PHASE_ARRIVED);
    simulation_destroy(run);
}

static void a_mover_with_no_way_out_fails_once_its_tile_is_loaded(void **state) {
    (void)state;
    simulation *run = simulation_in(unloaded_hall(), 30);
    run->may_leave_passable_space = true;
    add_box(run, (vn_box){{0, 0, 0}, {48, 32, 64}});
    send_agent(run, GNAT, WEST, EAST);
    step_and_load(run, 10);
    assert_true(run->states[0].phase == VN_PHASE_FAILED && run->states[0].outcome == VN_START_BLOCKED);
    simulation_destroy(run);
}

static void a_mover_gathers_at_a_shut_door_beyond_the_loaded_tiles(void **state) {
    (void)state;
    simulation *run = in_loaded_hall();
    add_box(run, (vn_box){{72, 0, 50}, {73, 12, 60}});
    for (int64_t tile = 1; tile < HALL_TILES; tile++) assert_ok(vn_world_unload_tile(run->world, tile, NULL));
    vn_mover_options gathering = usual_options();
    gathering.gathers = 1;
    send_mover(run, WEST, EAST, &gathering);
    step_and_load(run, 30);
    assert_true(run->states[0].phase == VN_PHASE_FAILED && run->states[0].position.x > 70);
    simulation_destroy(run);
}

// Another volume may block the line between a point and the centre of its own voxel.
static void crawlers_do_not_stick_between_grids_that_are_not_aligned(void **state) {
    (void)state;
    vn_random random = {2};
    const vn_box bounds[] = {{{0, 0, 0}, {24, 16, 24}}, {{0.3, 0.4, 0.7}, {24, 16, 24}}};
    vn_world *parts[2];
    for (int at = 0; at < 2; at++) {
        vn_scene *scene = cluttered_scene(&random, bounds[at], 6);
        parts[at] = whole_world(scene, bounds[at], at ? 1.4 : 1);
        vn_scene_destroy(scene);
    }
    simulation *run = simulation_in(joined_world(parts, 2), 10);
    run->may_collide = run->may_leave_passable_space = true;
    vn_mover_options options = usual_options();
    options.agent = SPIDER;
    options.avoidance = VN_AVOIDANCE_OFF;
    while (run->count < 150) {
        vn_point from = random_point_in(&random, bounds[1]);
        vn_point to = random_point_in(&random, vn_box_around(from, vn_all_axes(2)));
        if (vn_world_nearest_passable(run->world, SPIDER, from, 0, NULL) &&
            vn_world_nearest_passable(run->world, SPIDER, to, 0, NULL))
            send_mover(run, from, to, &options);
    }
    step_for(run, 20);
    size_t arrived = 0;
    for (size_t at = 0; at < run->count; at++) {
        assert_true(run->states[at].phase == VN_PHASE_ARRIVED || run->states[at].phase == VN_PHASE_FAILED);
        arrived += run->states[at].phase == VN_PHASE_ARRIVED;
    }
    assert_true(arrived > 140);
    simulation_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fliers_cross_free_space_and_crawlers_take_a_link),
        cmocka_unit_test(a_mover_waits_at_an_unloaded_tile_and_goes_on_when_it_comes),
        cmocka_unit_test(unloading_the_way_ahead_or_the_ground_beneath_only_delays),
        cmocka_unit_test(movers_heed_doors_carves_and_obstacles),
        cmocka_unit_test(a_crowd_finds_its_way_through_rubble_while_tiles_come_and_go),
        cmocka_unit_test(a_buried_mover_asks_for_the_tile_that_it_can_get_out_into),
        cmocka_unit_test(a_mover_with_no_way_out_fails_once_its_tile_is_loaded),
        cmocka_unit_test(a_mover_gathers_at_a_shut_door_beyond_the_loaded_tiles),
        cmocka_unit_test(crawlers_do_not_stick_between_grids_that_are_not_aligned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
