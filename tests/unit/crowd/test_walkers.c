// Movers that walk. Every step of a simulation checks that each is upright and over its ground.
#include "support/scenes.h"
#include "support/simulation.h"
#include "support/terraces.h"

#include <stdlib.h>

#define TREAD 0.28
#define RISER 0.2

static void add_block(vn_scene *scene, vn_point low, vn_point high) { add_hollow_box(scene, (vn_box){low, high}); }

// A floor, and stairs up to a gallery that is 1.6 high and has a ledge beside them.
static vn_scene *gallery(void) {
    vn_scene *scene = empty_scene();
    add_block(scene, (vn_point){0, -0.5, 0}, (vn_point){16, 0, 8});
    for (int tread = 0; tread < 8; tread++)
        add_block(scene, (vn_point){6 + TREAD * tread, 0, 0}, (vn_point){16, RISER * (tread + 1), 3});
    add_block(scene, (vn_point){10, 0, 3}, (vn_point){16, 1.6, 8});
    return scene;
}

static vn_level *gallery_for(vn_agent agent, double voxel_size, double voxel_height) {
    const vn_box bounds = {{-1, -1, -1}, {17, 5, 9}};
    vn_scene *scene = gallery();
    vn_build_options options = {sizeof options, NULL, voxel_size, &bounds, &agent, voxel_height};
    vn_level *level;
    assert_ok(vn_level_from_scene(scene, &options, &level, NULL));
    assert_ok(vn_level_bake(level, &agent, NULL));
    vn_scene_destroy(scene);
    return level;
}

static simulation *guards_in_gallery(double drop) {
    return simulation_create(gallery_for(walker_with(0.3, 1.8, 0.35, drop), 0.25, 0.125), 60, NULL);
}

static vn_mover_options in_metres(void) {
    vn_mover_options options;
    vn_mover_options_init(&options, sizeof options);
    options.radius = 0.3;
    return options;
}

static double level_distance(vn_point a, vn_point b) { return hypot(a.x - b.x, a.z - b.z); }

static void it_takes_stairs_without_bobbing(void **state) {
    (void)state;
    static const double VOXELS[][2] = {{0.1, 0.1}, {0.25, 0.125}};
    vn_mover_options options = in_metres();
    for (size_t at = 0; at < VN_COUNT(VOXELS); at++) {
        simulation *run =
            simulation_create(gallery_for(walker_with(0.3, 1.8, 0.35, 0), VOXELS[at][0], VOXELS[at][1]), 60, NULL);
        send_mover(run, (vn_point){1, 0, 1.5}, (vn_point){14, 1.6, 1.5}, &options);
        int on_stairs = 0;
        for (step(run); !have_all_arrived(run);) {
            vn_point before = run->states[0].position;
            step(run);
            vn_point now = run->states[0].position;
            assert_true(run->time < 8 && now.y >= before.y - 1e-9);
            if (now.x < 6.5 || now.x > 7.5) continue;
            on_stairs++;
            assert_true(fabs((now.y - before.y) / (now.x - before.x) / (RISER / TREAD) - 1) < 0.4);
        }
        assert_true(on_stairs > 15);
        assert_near(run->states[0].position, ((vn_point){14, 1.6 + VOXELS[at][1] / 2, 1.5}), 0.1 + VOXELS[at][1] / 2);
        simulation_destroy(run);
    }
}

static void it_reports_a_drop_as_a_link_and_falls_clear_of_the_ledge(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(2);
    vn_mover_options options = in_metres();
    send_mover(run, (vn_point){14, 1.6, 6.5}, (vn_point){2, 0, 6.5}, &options);
    int entered = 0;
    while (!have_all_arrived(run)) {
        step(run);
        const vn_mover_state *now = &run->states[0];
        assert_true(run->time < 8 && (now->position.x < 10.1 || now->position.y > 1.5));
        assert_near(now->up, ((vn_point){0, 1, 0}), 1e-9);
        if (!now->has_entered_link) continue;
        entered++;
        assert_true(now->link == VN_DROP && fabs(now->link_exit.y) < 0.13);
    }
    assert_int_equal(entered, 1);
    simulation_destroy(run);
}

static void it_can_wait_at_a_drop(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(2);
    vn_mover_options options = in_metres();
    options.waits_at_links = 1;
    run->may_collide = true; // it stops at once
    vn_mover *mover = send_mover(run, (vn_point){14, 1.6, 6.5}, (vn_point){2, 0, 6.5}, &options);
    step_for(run, 5);
    assert_true(run->states[0].link == VN_DROP && run->states[0].position.y > 1.5);
    vn_mover_leave_link(mover);
    step_until_all_arrive(run, 6);
    simulation_destroy(run);
}

static void the_callers_physics_can_move_it(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(2);
    vn_mover_options options = in_metres();
    options.is_moved_by_caller = 1;
    vn_point feet = {1, 0, 1.5};
    vn_mover *mover = send_mover(run, feet, (vn_point){14, 2.5, 1}, &options);
    while (!have_all_arrived(run)) {
        assert_ok(vn_mover_place(mover, feet, NULL));
        step(run);
        assert_true(run->time < 8 && run->states[0].desired_velocity.y == 0);
        assert_near(run->states[0].position, feet, 1e-9);
        feet = vn_plus_times(feet, run->states[0].desired_velocity, run->step);
        feet.y = RISER * fmin(fmax(ceil((feet.x - 6) / TREAD), 0), 8);
    }
    assert_true(level_distance(feet, (vn_point){14, 0, 1}) < 0.15);
    simulation_destroy(run);
}

static void two_streams_pass_on_the_stairs(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(0);
    vn_mover_options options = in_metres();
    run->may_collide = true;
    options.patience = INFINITY; // or some would pass through others
    for (int at = 0; at < 8; at++) {
        int row = at / 4;
        vn_point below = {1 + row, 0, 1 + 2 * (at % 4)}, above = {12 + row, 1.6, below.z};
        send_mover(run, below, vn_plus(above, (vn_point){0.5, 0, 0}), &options);
        send_mover(run, above, vn_plus(below, (vn_point){0.5, 0, 0}), &options);
    }
    step_until_all_arrive(run, 30);
    assert_true(run->deepest_overlap < 0.1);
    simulation_destroy(run);
}

static void a_bat_goes_round_a_guards_head_and_not_only_its_feet(void **state) {
    (void)state;
    vn_agent guard = walker_with(0.3, 1.8, 0.35, 0), bat = walker_with(0.3, 0, 0, 0);
    vn_level *levels[] = {gallery_for(guard, 0.25, 0), gallery_for(bat, 0.25, 0)};
    simulation *run = simulation_of_world(levels, 2, 60);
    vn_mover_options options = in_metres();
    run->may_collide = true;
    for (int lane = 0; lane < 3; lane++) {
        options.agent = 0;
        send_mover(run, (vn_point){1, 0, 4 + lane}, (vn_point){8, 0, 4 + lane}, &options);
        options.agent = 1;
        send_mover(run, (vn_point){8, 0.9 + 0.5 * lane, 4 + lane}, (vn_point){1, 0.9 + 0.5 * lane, 4 + lane}, &options);
    }
    step_until_all_arrive(run, 8);
    assert_true(run->deepest_between_kinds < 0.02);
    simulation_destroy(run);
}

static void it_walks_out_from_under_a_crate_and_round_it(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(0);
    vn_mover_options options = in_metres();
    run->may_leave_passable_space = run->may_collide = true;
    vn_mover *mover = add_mover(run, (vn_point){3, 0, 5}, &options);
    add_box(run, (vn_box){{2, 0, 4}, {4, 0.6, 6}});
    step_for(run, 3);
    assert_true(run->states[0].position.y < 0.2 && level_distance(run->states[0].position, (vn_point){3, 0, 5}) > 1.2);
    run->may_leave_passable_space = false;
    assert_ok(vn_mover_go_to(mover, (vn_point){14, 1.6, 6}, NULL));
    step_for(run, 0.5);
    add_box(run, (vn_box){{6.5, 0, 1.5}, {7.5, 3, 3}});
    step_until_all_arrive(run, 12);
    simulation_destroy(run);
}

static void it_falls_into_a_pit_that_is_dug_under_it(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(0);
    vn_mover_options options = in_metres();
    run->may_leave_passable_space = true;
    add_mover(run, (vn_point){13, 1.6, 5.5}, &options);
    step(run);
    vn_scene *pit = empty_scene();
    assert_ok(vn_scene_add_box(pit, (vn_box){{11, 0.2, 4}, {15, 2, 7}}, NULL));
    assert_ok(vn_level_carve(run->level, pit, (vn_point){0}, NULL, NULL));
    vn_scene_destroy(pit);
    while (run->time < 0.6) {
        double before = run->states[0].position.y;
        step(run);
        assert_true(before - run->states[0].position.y < 0.27);
    }
    assert_near(run->states[0].position, ((vn_point){13, 0, 5.5}), 0.13);
    simulation_destroy(run);
}

// Those who drop onto a crate land whether or not there is room.
static void a_heap_on_a_crate_soon_drops_off_it(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(1);
    add_box(run, (vn_box){{7, 0, 5}, {8.4, 0.8, 6.4}});
    vn_mover_options options = in_metres();
    run->may_collide = true;
    for (int at = 0; at < 30; at++) {
        int row = at / 6;
        send_mover(run, (vn_point){7.6 + 0.05 * row, 0.8, 5.6 + 0.05 * (at % 6)}, (vn_point){row, 0, 1 + at % 6},
                   &options);
    }
    for (bool is_crate_clear = false; !is_crate_clear;) {
        step(run);
        assert_true(run->time < 6);
        is_crate_clear = true;
        for (size_t at = 0; at < run->count; at++) is_crate_clear &= run->states[at].position.y < 0.5;
    }
    step_until_all_arrive(run, 30);
    simulation_destroy(run);
}

static void it_does_not_stop_at_one_that_was_swept_from_its_destination(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(0);
    add_box(run, (vn_box){{3, 0, -1}, {5, 3, 4.4}});
    add_box(run, (vn_box){{3, 0, 5.6}, {5, 3, 9}});
    vn_mover_options options = in_metres();
    run->may_collide = true;
    const vn_point goal = {9, 0, 6};
    options.avoidance = VN_AVOIDANCE_OFF; // so that it stays in the passage
    vn_mover *swept = send_mover(run, goal, goal, &options);
    step_until_all_arrive(run, 2);
    assert_ok(vn_mover_place(swept, (vn_point){4, 0, 5}, NULL));
    vn_mover_read(swept, &run->states[0], sizeof run->states[0]);
    options.avoidance = VN_AVOIDANCE_MEDIUM;
    send_mover(run, (vn_point){1, 0, 5}, goal, &options);
    step_until_all_arrive(run, 20);
    assert_true(level_distance(run->states[1].position, goal) < 0.3);
    simulation_destroy(run);
}

static void it_does_not_stop_at_one_that_stands_at_its_drop(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(2);
    vn_mover_options options = in_metres();
    run->may_collide = true;
    const vn_point ledge = {10.4, 1.6, 6.6}, goal = {2, 0, 6.6};
    options.avoidance = VN_AVOIDANCE_OFF; // so that it stays there
    send_mover(run, ledge, ledge, &options);
    options.avoidance = VN_AVOIDANCE_MEDIUM;
    send_mover(run, (vn_point){14, 1.6, 6.6}, goal, &options);
    step_until_all_arrive(run, 20);
    assert_true(level_distance(run->states[1].position, goal) < 0.3);
    simulation_destroy(run);
}

static void it_turns_on_the_spot_without_tilting(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(0);
    vn_mover_options options = in_metres();
    assert_ok(vn_mover_turn_toward(add_mover(run, (vn_point){3, 1, 5}, &options), (vn_point){0, 5, -1}, NULL));
    step_until_all_arrive(run, 2);
    assert_near(run->states[0].forward, ((vn_point){0, 0, -1}), 1e-6);
    assert_true(fabs(run->states[0].position.y) < 0.13);
    simulation_destroy(run);
}

static void send_across_terraces(vn_random *random, simulation *run, const vn_mover_options *options) {
    vn_voxel start = random_ground_voxel(random, run->level), goal = random_ground_voxel(random, run->level);
    double *costs = ground_costs_from(run->level, start, 0);
    if (isfinite(costs[vn_ground_at(&run->level->ground, goal)]))
        send_mover(run, vn_level_centre_of(run->level, start), vn_level_centre_of(run->level, goal), options);
    free(costs);
}

static void every_sort_of_walker_arrives(void **state) {
    (void)state;
    vn_random random = {1};
    vn_mover_options options = usual_options();
    size_t sent = 0;
    for (int turn = 0; turn < turns(24); turn++) {
        simulation *run = simulation_with_variant(assorted_terraces(&random, turn), turn % 2 ? 60 : 15, NULL,
                                                  turn % 4 < 2 ? "fastest" : "hierarchy");
        options.avoidance = turn % 3 ? VN_AVOIDANCE_MEDIUM : VN_AVOIDANCE_OFF;
        options.radius = fmax(run->level->agent.radius, 0.4);
        run->may_collide = true;
        for (int tries = 0; tries < 24; tries++) send_across_terraces(&random, run, &options);
        step_until_all_arrive(run, 120);
        sent += run->count;
        simulation_destroy(run);
    }
    assert_true(sent > 200);
}

static void a_throng_follows_one_target_and_gathers_below_a_ledge(void **state) {
    (void)state;
    simulation *run = guards_in_gallery(0);
    vn_mover_options options = in_metres();
    options.gathers = 1;
    options.snap_distance = 0.5;
    run->may_collide = true;
    const vn_point target = {11, 1.6, 6};
    for (int at = 0; at < 12; at++) {
        int row = at / 6;
        add_mover(run, (vn_point){1 + row, 0, 1 + at % 6}, &options);
    }
    vn_id gate = add_box(run, (vn_box){{7, 0, -1}, {7.5, 4, 3.2}});
    for (int is_open = 0; is_open < 2; is_open++) {
        for (int frame = 0; frame < 60 * 20; frame++) {
            for (size_t at = 0; at < run->count; at++) assert_ok(vn_mover_follow(run->movers[at], target, NULL));
            step(run);
        }
        for (size_t at = 0; at < run->count; at++) {
            assert_int_equal(run->states[at].position.y > 1.5, is_open);
            assert_true(level_distance(run->states[at].position, target) < 4);
        }
        if (!is_open) assert_ok(vn_level_remove(run->level, gate, NULL));
    }
    simulation_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_stairs_without_bobbing),
        cmocka_unit_test(it_reports_a_drop_as_a_link_and_falls_clear_of_the_ledge),
        cmocka_unit_test(it_can_wait_at_a_drop),
        cmocka_unit_test(the_callers_physics_can_move_it),
        cmocka_unit_test(two_streams_pass_on_the_stairs),
        cmocka_unit_test(a_bat_goes_round_a_guards_head_and_not_only_its_feet),
        cmocka_unit_test(it_walks_out_from_under_a_crate_and_round_it),
        cmocka_unit_test(it_falls_into_a_pit_that_is_dug_under_it),
        cmocka_unit_test(a_heap_on_a_crate_soon_drops_off_it),
        cmocka_unit_test(it_does_not_stop_at_one_that_was_swept_from_its_destination),
        cmocka_unit_test(it_does_not_stop_at_one_that_stands_at_its_drop),
        cmocka_unit_test(it_turns_on_the_spot_without_tilting),
        cmocka_unit_test(every_sort_of_walker_arrives),
        cmocka_unit_test(a_throng_follows_one_target_and_gathers_below_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
