// Movers that walk in tiled and joined worlds. Every step checks that each is upright and over its ground.
#include "support/simulation.h"
#include "support/walker_worlds.h"

#include <stdlib.h>

static const vn_point GATE = {1, 0.15, 1}, TERRACE = {22, 1.65, 6};

static vn_mover_options in_metres(void) {
    vn_mover_options options;
    vn_mover_options_init(&options, sizeof options);
    options.radius = 0.3;
    return options;
}

static vn_world *whole_yard(double drop) {
    vn_scene *scene = yard_scene();
    vn_world *whole = walker_volume(scene, YARD_BOUNDS, guard_dropping(drop), 0.25, 0.125);
    vn_scene_destroy(scene);
    return whole;
}

static simulation *in_tiled_yard(double drop, bool is_loaded) {
    vn_world *whole = whole_yard(drop);
    simulation *run = simulation_in(cut_world(whole, 12), 30);
    vn_world_destroy(whole);
    if (is_loaded) assert_ok(vn_world_load_all_tiles(run->world, NULL));
    return run;
}

static void it_climbs_through_tiles_at_the_height_that_it_has_in_the_whole(void **state) {
    (void)state;
    simulation *runs[] = {simulation_in(whole_yard(0), 30), in_tiled_yard(0, true)};
    vn_mover_options options = in_metres();
    for (int at = 0; at < 2; at++)
        send_mover(runs[at], (vn_point){6.125, 0.15, 1.375}, (vn_point){18.125, 1.65, 1.375}, &options);
    for (step(runs[0]), step(runs[1]); !have_all_arrived(runs[1]); step(runs[0]), step(runs[1])) {
        assert_true(runs[1]->time < 10);
        assert_near(runs[1]->states[0].position, runs[0]->states[0].position, 0.1);
    }
    assert_true(fabs(runs[1]->states[0].position.y - 1.625) < 0.01);
    simulation_destroy(runs[0]);
    simulation_destroy(runs[1]);
}

static void it_reports_a_drop_into_another_tile(void **state) {
    (void)state;
    simulation *run = in_tiled_yard(2, true);
    vn_mover_options options = in_metres();
    send_mover(run, TERRACE, (vn_point){8, 0.15, 6}, &options);
    int drops = 0;
    while (!have_all_arrived(run)) {
        step(run);
        assert_true(run->time < 10);
        drops += run->states[0].has_entered_link && run->states[0].link == VN_DROP;
    }
    assert_int_equal(drops, 1);
    simulation_destroy(run);
}

static void it_waits_at_an_unloaded_tile_and_goes_on_when_it_comes(void **state) {
    (void)state;
    simulation *run = in_tiled_yard(0, false);
    const vn_mover_state *now = run->states;
    vn_mover_options options = in_metres();
    run->may_leave_passable_space = true; // no ground is loaded yet
    send_mover(run, GATE, TERRACE, &options);
    int loads = 0;
    for (; step_for(run, 8), now->phase != VN_PHASE_ARRIVED; loads++) {
        assert_true(loads < vn_world_tile_count(run->world) / 2);
        assert_true(now->phase == VN_PHASE_PENDING && now->outcome == VN_NEEDS_TILE && now->speed < 0.01);
        assert_true(vn_distance_to_box(vn_world_tile_box(run->world, now->needed_tile), now->position) < 1.5);
        assert_ok(vn_world_load_tile(run->world, now->needed_tile, NULL));
    }
    assert_true(loads >= 8);
    assert_near(now->position, TERRACE, 0.3);
    simulation_destroy(run);
}

static void unloading_its_ground_only_delays_it(void **state) {
    (void)state;
    simulation *run = in_tiled_yard(0, true);
    vn_mover_options options = in_metres();
    run->may_collide = run->may_leave_passable_space = true;
    send_mover(run, GATE, TERRACE, &options);
    step_for(run, 3);
    vn_point before = run->states[0].position;
    for (int64_t tile = 0; tile < vn_world_tile_count(run->world); tile++)
        assert_ok(vn_world_unload_tile(run->world, tile, NULL));
    step_for(run, 3);
    assert_near(run->states[0].position, before, 0.3);
    assert_int_equal(run->states[0].outcome, VN_NEEDS_TILE);
    assert_ok(vn_world_load_all_tiles(run->world, NULL));
    run->may_leave_passable_space = false;
    step_until_all_arrive(run, 25);
    simulation_destroy(run);
}

static void it_leaves_a_crate_by_the_floor_and_heeds_a_door(void **state) {
    (void)state;
    simulation *run = in_tiled_yard(0, true);
    vn_mover_options options = in_metres();
    run->may_leave_passable_space = run->may_collide = true;
    vn_mover *mover = add_mover(run, (vn_point){7, 0.15, 5}, &options);
    add_box(run, (vn_box){{6, 0, 4}, {8, 0.7, 6}});
    step_for(run, 3);
    assert_true(run->states[0].position.y < 0.2 && vn_distance(run->states[0].position, (vn_point){7, 0.15, 5}) > 1.2);
    run->may_leave_passable_space = false;
    vn_id door = add_door(run->world, (vn_point){4.05, 1.5, 6}, (vn_point){0, 1.5, 0}, (vn_point){0, 0, 1});
    assert_ok(vn_mover_go_to(mover, GATE, NULL));
    step_for(run, 0.1);
    assert_ok(vn_world_open_portal(run->world, door, 0, NULL));
    step_for(run, 5);
    assert_true(run->states[0].outcome == VN_UNREACHABLE && run->states[0].position.x > 4.1);
    assert_ok(vn_world_open_portal(run->world, door, 1, NULL));
    step_until_all_arrive(run, 15);
    simulation_destroy(run);
}

static void two_streams_cross_seams_of_every_sort(void **state) {
    (void)state;
    static const double SEAMS[][2] = {{7, 7}, {5, 3}, {11, 11}, {12, 10}, {17, 11}};
    static const double VOXELS[][2] = {{0.25, 0.125}, {0.5, 0.25}, {0.2, 0.1}};
    vn_mover_options options = in_metres();
    for (size_t at = 0; at < VN_COUNT(SEAMS) * VN_COUNT(VOXELS); at++) {
        const double *seam = SEAMS[at / VN_COUNT(VOXELS)], *voxel = VOXELS[at % VN_COUNT(VOXELS)];
        simulation *run = simulation_in(joined_yard(seam[0], seam[1], voxel[0], voxel[1], at % 2 ? 2 : 0), 30);
        run->may_collide = true;
        for (int lane = 0; lane < 3; lane++) {
            send_mover(run, (vn_point){1, 0.3, 1.5 + 2 * lane}, (vn_point){16, 1.8, 1.5 + 2 * lane}, &options);
            send_mover(run, (vn_point){22, 1.8, 1.5 + 2 * lane}, (vn_point){lane ? 2 : 7.1, 0.3, 1.5 + 2 * lane},
                       &options);
        }
        step_until_all_arrive(run, 40);
        simulation_destroy(run);
    }
}

static void every_sort_of_walker_arrives_while_tiles_come_and_go(void **state) {
    (void)state;
    vn_random random = {1};
    vn_mover_options options = usual_options();
    size_t sent = 0;
    for (int turn = 0; turn < turns(18); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        vn_world *whole = world_of_walker(level);
        simulation *run = simulation_in(cut_world(whole, 8 + turn % 3 * 4), 20);
        assert_ok(vn_world_load_all_tiles(run->world, NULL));
        options.avoidance = turn % 3 ? VN_AVOIDANCE_MEDIUM : VN_AVOIDANCE_OFF;
        options.radius = fmax(level->agent.radius, 0.4);
        run->may_collide = run->may_leave_passable_space = true;
        for (int tries = 0; tries < 16; tries++) {
            vn_point from = vn_level_centre_of(level, random_ground_voxel(&random, level));
            vn_point to = vn_level_centre_of(level, random_ground_voxel(&random, level));
            if (isfinite(cost_between(whole, 0, from, to))) send_mover(run, from, to, &options);
        }
        // A mover that takes a drop toward an unloaded tile might not get back.
        for (int round = 0; round < 20 && level->agent.max_drop == 0; round++) {
            int64_t tile = vn_random_below(&random, vn_world_tile_count(run->world));
            assert_ok((round % 3 ? vn_world_unload_tile : vn_world_load_tile)(run->world, tile, NULL));
            step_for(run, 0.2);
        }
        assert_ok(vn_world_load_all_tiles(run->world, NULL));
        run->may_leave_passable_space = false;
        step_until_all_arrive(run, 120);
        sent += run->count;
        simulation_destroy(run);
        vn_world_destroy(whole);
    }
    assert_true(sent > 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_climbs_through_tiles_at_the_height_that_it_has_in_the_whole),
        cmocka_unit_test(it_reports_a_drop_into_another_tile),
        cmocka_unit_test(it_waits_at_an_unloaded_tile_and_goes_on_when_it_comes),
        cmocka_unit_test(unloading_its_ground_only_delays_it),
        cmocka_unit_test(it_leaves_a_crate_by_the_floor_and_heeds_a_door),
        cmocka_unit_test(two_streams_cross_seams_of_every_sort),
        cmocka_unit_test(every_sort_of_walker_arrives_while_tiles_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
