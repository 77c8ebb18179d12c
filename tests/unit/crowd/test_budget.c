// The budget of an update, the order of requests, and the caller's clock and job system.
#include "crowd/crowd.h"
#include "support/scenes.h"
#include "support/simulation.h"

#include <string.h>

enum { LONGEST_STEP = 600 }; // in expansions, in these levels

static const vn_point FAR_CORNER = {58.5, 58.5, 58.5};

static simulation *maze(const vn_crowd_options *options, const char *variant) {
    simulation *run = simulation_with_variant(generated_level("braided", (vn_voxel){61, 61, 61}, 1, "width", 3), 30,
                                              options, variant);
    run->may_collide = run->may_leave_passable_space = true;
    return run;
}

static simulation *with_small_budget(void) {
    vn_crowd_options options = crowd_options(200);
    return maze(&options, "fastest");
}

// Everything that plans happens at once: long searches, a crate and a region that move on every frame, movers that are
// buried, and a destination that must be snapped from afar. Returns the most work in one update.
static uint64_t play_busy_scene(simulation *run, int steps) {
    enum { COUNT = 40 };
    vn_point goals[COUNT];
    vn_mover_options options = usual_options();
    options.snap_distance = INFINITY;
    send_at_random(run, COUNT, 1, &options, goals);
    add_box(run, (vn_box){{0, 0, 0}, {26, 26, 26}});
    assert_ok(vn_mover_go_to(run->movers[0], vn_all_axes(2.5), NULL));
    for (int at = 1; at < 20; at++) assert_ok(vn_mover_go_to(run->movers[at], FAR_CORNER, NULL));
    vn_id crate = 0, mud = 0;
    uint64_t most = 0;
    for (int frame = 0; frame < steps; frame++) {
        vn_region region = {sizeof region, {{30, 30, 30}, {33 + frame % 2, 33, 33}}, .multiplier = 2};
        if (frame) assert_ok(vn_level_remove(run->level, crate, NULL) || vn_level_remove(run->level, mud, NULL));
        assert_ok(vn_level_add_region(run->level, &region, &mud, NULL));
        crate = add_box(run, (vn_box){{40 + frame % 3, 40, 40}, {44, 43, 43}});
        uint64_t before = vn_crowd_work_done(run->crowd).planning;
        step(run);
        most = (uint64_t)vn_max((int64_t)most, (int64_t)(vn_crowd_work_done(run->crowd).planning - before));
    }
    return most;
}

static void all_planning_keeps_to_the_budget_and_nobody_starves(void **state) {
    (void)state;
    enum { BUDGET = 6000, STEPS = 500 };
    const char *const variants[] = {"fastest", "corridor", "hierarchy"};
    for (size_t variant = 0; variant < VN_COUNT(variants); variant++) {
        vn_crowd_options options = crowd_options(BUDGET);
        simulation *run = maze(&options, variants[variant]);
        assert_in_range(play_busy_scene(run, STEPS), BUDGET, BUDGET + LONGEST_STEP);
        assert_true(vn_crowd_work_done(run->crowd).planning <= BUDGET * STEPS + LONGEST_STEP);
        for (size_t at = 0; at < run->count; at++) assert_int_not_equal(run->states[at].outcome, VN_CANCELLED);
        simulation_destroy(run);
    }
}

// Returns the work of the update after the last of some large edits, which come one to a frame.
static uint64_t work_after_edits(int edits) {
    vn_crowd_options options = crowd_options(4000);
    simulation *run = maze(&options, "fastest");
    vn_point goals[64];
    vn_mover_options mover = usual_options();
    send_at_random(run, VN_COUNT(goals), 1, &mover, goals);
    for (int frame = 0; frame < 60; frame++) step(run);
    uint64_t before = 0;
    for (int edit = 0; edit < edits; edit++) {
        assert_ok(vn_level_remove(run->level, add_box(run, (vn_box){{20, 20, 20}, {36, 36, 36}}), NULL));
        assert_ok(vn_planner_update(run->planner, NULL));
        before = vn_crowd_work_done(run->crowd).planning;
        step(run);
    }
    uint64_t work = vn_crowd_work_done(run->crowd).planning - before;
    simulation_destroy(run);
    return work;
}

static void only_an_unusually_large_edit_puts_off_planning(void **state) {
    (void)state;
    assert_in_range(work_after_edits(1), 1, work_after_edits(2) / 3);
}

static void a_budget_of_one_expansion_still_finds_paths(void **state) {
    (void)state;
    vn_crowd_options options = crowd_options(1);
    simulation *run = maze(&options, "fastest");
    send_mover(run, vn_all_axes(2.5), vn_all_axes(6.5), NULL);
    step_until_all_arrive(run, 120);
    assert_true((double)vn_crowd_work_done(run->crowd).planning < run->time / run->step + LONGEST_STEP);
    simulation_destroy(run);
}

static void near_movers_get_paths_first_and_far_ones_set_off_meanwhile(void **state) {
    (void)state;
    simulation *run = with_small_budget();
    for (int at = 0; at < 12; at++)
        send_mover(run, (vn_point){2.5 + 4 * at, 2.5, 2.5}, (vn_point){58.5 - 4 * at, 58.5, 58.5}, NULL);
    send_mover(run, vn_all_axes(30.5), (vn_point){34.5, 34.5, 30.5}, NULL);
    step_for(run, 0.3);
    assert_int_equal(run->states[12].phase, VN_PHASE_MOVING);
    for (int at = 0; at < 12; at++)
        assert_true(run->states[at].phase == VN_PHASE_PENDING || run->states[at].outcome == VN_FOUND);
    int setting_off = 0;
    for (int at = 0; at < 12; at++)
        setting_off += run->states[at].phase == VN_PHASE_PENDING && run->states[at].speed > 0;
    assert_true(setting_off >= 6);
    step_until_all_arrive(run, 150);
    simulation_destroy(run);
}

static void near_requests_on_every_frame_do_not_starve_a_far_one(void **state) {
    (void)state;
    simulation *run = with_small_budget();
    vn_mover_options still = usual_options();
    still.speed = 0;
    send_mover(run, vn_all_axes(2.5), FAR_CORNER, NULL);
    for (int at = 1; at < 20; at++) add_mover(run, vn_all_axes(30.5), &still);
    for (int frame = 0; run->states[0].outcome != VN_FOUND; frame++) {
        for (int at = 1; at < 20; at++)
            assert_ok(vn_mover_go_to(run->movers[at], (vn_point){34.5, 34.5 - frame % 2 * 8, 30.5 + 0.01 * at}, NULL));
        step(run);
        assert_true(run->time < 30);
    }
    simulation_destroy(run);
}

static void a_mover_can_be_destroyed_at_any_stage_of_planning(void **state) {
    (void)state;
    for (int steps = 0; steps < 12; steps++) {
        simulation *run = with_small_budget();
        add_box(run, (vn_box){{20, 20, 20}, {45, 45, 45}});
        vn_mover *doomed[8];
        for (size_t at = 0; at < VN_COUNT(doomed); at++) {
            assert_ok(vn_mover_create(run->crowd, vn_all_axes(at % 3 ? 2.5 : 30.5), NULL, &doomed[at], NULL));
            assert_ok(vn_mover_go_to(doomed[at], FAR_CORNER, NULL));
            if (at == 5) send_mover(run, FAR_CORNER, vn_all_axes(57.5), NULL);
        }
        for (int taken = 0; taken < steps * steps; taken++) step(run);
        for (size_t at = 0; at < VN_COUNT(doomed); at++) vn_mover_destroy(doomed[(at * 3 + 7) % VN_COUNT(doomed)]);
        send_mover(run, vn_all_axes(2.5), vn_all_axes(6.5), NULL);
        step_until_all_arrive(run, 20);
        simulation_destroy(run);
    }
}

static void a_timed_update_includes_moving_and_stops_on_time(void **state) {
    (void)state;
    vn_crowd *crowd;
    vn_crowd_options options = crowd_options(1);
    options.budget_microseconds = 3000;
    options.clock_context = &crowd;
    options.clock = work_clock;
    simulation *run = maze(&options, "fastest");
    crowd = run->crowd;
    vn_point goals[60];
    send_at_random(run, VN_COUNT(goals), 1, NULL, goals);
    for (int frame = 0; frame < 10; frame++) {
        uint64_t began = work_clock(&crowd);
        step(run);
        assert_in_range(work_clock(&crowd) - began, 3000, 3000 + LONGEST_STEP);
    }
    vn_error error;
    options.clock = NULL;
    assert_int_equal(vn_crowd_create(run->planner, &options, &crowd, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "clock"));
    simulation_destroy(run);
}

static void the_result_is_the_same_on_any_number_of_threads(void **state) {
    (void)state;
    vn_crowd_options options = crowd_options(8000);
    options.searches = 4;
    simulation *alone = maze(&options, "fastest");
    play_busy_scene(alone, 90);
    for (int threads = 1; threads <= 3; threads += 2) {
        options.run_jobs = run_backward_on_threads;
        options.jobs_context = &threads;
        simulation *run = maze(&options, "fastest");
        play_busy_scene(run, 90);
        assert_memory_equal(run->states, alone->states, sizeof run->states);
        simulation_destroy(run);
    }
    simulation_destroy(alone);
}

static void a_crowd_follows_a_long_path_of_the_hierarchy_stretch_by_stretch(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){300, 3, 24});
    for (int64_t wall = 0; wall < 5; wall++)
        fill_box(level, (vn_voxel){wall % 2 * 4, 0, 4 * wall + 3}, (vn_voxel){296 + wall % 2 * 4, 3, 4 * wall + 4},
                 true);
    simulation *run = simulation_with_variant(level, 10, NULL, "hierarchy");
    send_mover(run, vn_all_axes(1.5), (vn_point){1.5, 1.5, 22.5}, NULL);
    step_until_all_arrive(run, 330);
    assert_near(run->states[0].position, ((vn_point){1.5, 1.5, 22.5}), 0.1);
    assert_int_equal(vn_crowd_work_done(run->crowd).searches, 2);
    simulation_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_planning_keeps_to_the_budget_and_nobody_starves),
        cmocka_unit_test(only_an_unusually_large_edit_puts_off_planning),
        cmocka_unit_test(a_budget_of_one_expansion_still_finds_paths),
        cmocka_unit_test(near_movers_get_paths_first_and_far_ones_set_off_meanwhile),
        cmocka_unit_test(near_requests_on_every_frame_do_not_starve_a_far_one),
        cmocka_unit_test(a_mover_can_be_destroyed_at_any_stage_of_planning),
        cmocka_unit_test(a_timed_update_includes_moving_and_stops_on_time),
        cmocka_unit_test(the_result_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_crowd_follows_a_long_path_of_the_hierarchy_stretch_by_stretch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
