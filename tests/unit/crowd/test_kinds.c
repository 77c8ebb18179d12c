// A crowd of several kinds of agent: choosing a mover's kind, listing movers, and sharing the budget.
#include "core/error.h"
#include "crowd/crowd.h"
#include "support/simulation.h"

#include <string.h>

enum { SMALL, LARGE, CRAWLER, KINDS };
enum { LONGEST_STEP = 600 }; // in expansions, in these levels

static vn_mover_options of_kind(int32_t kind) {
    vn_mover_options options = usual_options();
    options.agent = kind;
    return options;
}

// A wall at x = 15 has a hole at z = 4 that only the small fit through, and a gate beyond z = 22.
static simulation *hall(void) {
    const double radii[KINDS] = {0.5, 2, 0.5}, max_walls[KINDS] = {INFINITY, INFINITY, 2.5};
    vn_level *levels[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        vn_level *level = open_level((vn_voxel){31, 14, 32});
        fill_box(level, (vn_voxel){0, 0, 0}, (vn_voxel){31, 1, 32}, true);
        fill_box(level, (vn_voxel){15, 0, 0}, (vn_voxel){16, 14, 22}, true);
        fill_box(level, (vn_voxel){15, 8, 3}, (vn_voxel){16, 10, 5}, false);
        levels[kind] = baked_for(level, radii[kind], max_walls[kind]);
    }
    simulation *run = simulation_of_kinds(levels, KINDS, 30, NULL);
    run->may_collide = true;
    return run;
}

static void each_mover_plans_for_its_own_agent(void **state) {
    (void)state;
    simulation *run = hall();
    for (int kind = 0; kind < KINDS; kind++) {
        vn_mover_options options = of_kind(kind);
        double y = kind == CRAWLER ? 2 : 9, z = kind == LARGE ? 8 : 4;
        send_mover(run, (vn_point){4, y, z}, (vn_point){27, y, z}, &options);
    }
    double farthest[KINDS] = {0};
    for (; !have_all_arrived(run) && run->time < 30; step(run))
        for (int kind = 0; kind < KINDS; kind++) {
            assert_int_equal(run->states[kind].agent, kind);
            farthest[kind] = fmax(farthest[kind], run->states[kind].position.z);
        }
    assert_true(have_all_arrived(run) && farthest[SMALL] < 6 && farthest[LARGE] > 23);
    assert_true(run->states[CRAWLER].up.y > 0.99);
    simulation_destroy(run);
}

static void an_agent_that_the_crowd_lacks_is_refused(void **state) {
    (void)state;
    simulation *run = hall();
    vn_mover *mover = add_mover(run, vn_all_axes(5), NULL), *refused;
    vn_error error;
    for (int32_t kind = -1; kind <= KINDS; kind += KINDS + 1) {
        vn_mover_options options = of_kind(kind);
        assert_int_equal(vn_mover_create(run->crowd, vn_all_axes(5), &options, &refused, &error), VN_BAD_ARGUMENT);
        assert_non_null(strstr(error.message, "agent must be from 0 to 2"));
        assert_int_equal(vn_mover_configure(mover, &options, NULL), VN_BAD_ARGUMENT);
    }
    assert_int_equal(vn_mover_create(run->crowd, vn_all_axes(NAN), NULL, &refused, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_crowd_mover_count(run->crowd), 1);

    vn_crowd *crowd;
    const vn_planner *planners[] = {run->planner, NULL};
    assert_int_equal(vn_crowd_create_for(planners, 0, NULL, &crowd, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_crowd_create_for(planners, 2, NULL, &crowd, NULL), VN_BAD_ARGUMENT);
    assert_ok(vn_crowd_create_for(planners, 1, NULL, &crowd, NULL));
    vn_mover_options options = of_kind(LARGE);
    assert_int_equal(vn_mover_create(crowd, vn_all_axes(5), &options, &refused, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "agent must be 0"));
    vn_crowd_destroy(crowd);
    simulation_destroy(run);
}

static void an_update_needs_every_planner_to_be_up_to_date(void **state) {
    (void)state;
    simulation *run = hall();
    vn_region mud = {sizeof mud, {{1, 1, 1}, {3, 3, 3}}, .multiplier = 2};
    assert_ok(vn_level_add_region(run->levels[CRAWLER], &mud, NULL, NULL));
    assert_int_equal(vn_crowd_update(run->crowd, 0.1, NULL), VN_STALE);
    step(run);
    simulation_destroy(run);
}

// The mover may be waiting for a search, on its way to the hole, or too near the wall for its new size.
static void a_mover_that_changes_its_agent_keeps_its_order(void **state) {
    (void)state;
    for (int steps = 0; steps <= 56; steps += 7) {
        simulation *run = hall();
        run->may_leave_passable_space = true;
        vn_point goal = {27, 9, 12};
        vn_mover *mover = send_mover(run, (vn_point){4, 9, 4}, goal, NULL);
        send_mover(run, (vn_point){4, 3, 15}, (vn_point){27, 3, 4}, NULL);
        for (int taken = 0; taken < steps; taken++) step(run);
        run->options[0] = of_kind(LARGE);
        assert_ok(vn_mover_configure(mover, &run->options[0], NULL));
        double farthest = 0;
        for (; !have_all_arrived(run) && run->time < 30; step(run))
            farthest = fmax(farthest, run->states[0].position.z);
        assert_true(have_all_arrived(run) && farthest > 23 && run->states[0].agent == LARGE);
        assert_near(run->states[0].position, goal, 1);
        assert_ptr_equal(vn_crowd_mover_at(run->crowd, 0), mover);
        simulation_destroy(run);
    }
}

static void movers_are_listed_and_keep_their_user_data(void **state) {
    (void)state;
    enum { COUNT = 9 };
    simulation *run = hall();
    int entities[COUNT];
    for (int at = 0; at < COUNT; at++) {
        vn_mover *mover;
        vn_mover_options options = of_kind(at % KINDS);
        assert_ok(vn_mover_create(run->crowd, (vn_point){5, 3, 3 + 3 * at}, &options, &mover, NULL));
        assert_null(vn_mover_user_data(mover));
        vn_mover_set_user_data(mover, &entities[at]);
        assert_ok(vn_mover_configure(mover, at % 2 ? NULL : &options, NULL));
        assert_ok(vn_mover_warp(mover, (vn_point){6, 3, 3 + 3 * at}, (vn_point){0}, NULL));
        assert_ok(vn_mover_go_to(mover, (vn_point){25, 3, 5}, NULL));
    }
    step(run);
    for (size_t at = vn_crowd_mover_count(run->crowd); at--;) {
        vn_mover *mover = vn_crowd_mover_at(run->crowd, at);
        assert_ptr_equal(vn_mover_user_data(mover), &entities[at]);
        if (at % 4 == 1) vn_mover_destroy(mover);
    }
    step(run);
    const int left[] = {0, 7, 2, 3, 4, 8, 6};
    assert_int_equal(vn_crowd_mover_count(run->crowd), VN_COUNT(left));
    for (size_t at = 0; at < VN_COUNT(left); at++)
        assert_ptr_equal(vn_mover_user_data(vn_crowd_mover_at(run->crowd, at)), &entities[left[at]]);
    assert_null(vn_crowd_mover_at(run->crowd, VN_COUNT(left)));
    assert_null(vn_crowd_mover_at(NULL, 0));
    assert_null(vn_mover_user_data(NULL));
    simulation_destroy(run);
}

static void structs_from_before_there_were_kinds_still_work(void **state) {
    (void)state;
    simulation *run = hall();
    vn_mover_options options = of_kind(LARGE);
    options.size = offsetof(vn_mover_options, gathers);
    vn_mover *mover;
    assert_ok(vn_mover_create(run->crowd, vn_all_axes(5), &options, &mover, NULL));
    vn_mover_state now = {.agent = -7};
    vn_mover_read(mover, &now, offsetof(vn_mover_state, agent));
    assert_true(now.agent == -7 && now.position.x == 5);
    vn_mover_read(mover, &now, sizeof now);
    assert_int_equal(now.agent, 0);
    assert_int_equal(sizeof options, offsetof(vn_mover_options, agent) + sizeof options.agent); // no padding at the end
    assert_int_equal(sizeof now, offsetof(vn_mover_state, needed_tile) + sizeof now.needed_tile);
    simulation_destroy(run);
}

static vn_status create_and_change(const vn_allocator *allocator, void *context) {
    const simulation *run = context;
    vn_crowd_options options = crowd_options(100);
    options.allocator = allocator;
    options.flow_bytes = options.search_bytes = 1000000;
    vn_crowd *crowd;
    VN_TRY(vn_crowd_create_for((const vn_planner *const *)run->planners, 2, &options, &crowd, NULL));
    vn_mover *mover;
    vn_status status = vn_mover_create(crowd, vn_all_axes(5), NULL, &mover, NULL);
    if (status == VN_OK) {
        vn_mover_options large = of_kind(LARGE);
        status = vn_mover_configure(mover, &large, NULL);
        vn_mover_state now;
        vn_mover_read(mover, &now, sizeof now);
        assert_int_equal(now.agent, status == VN_OK ? LARGE : SMALL);
        assert_ok(vn_mover_go_to(mover, vn_all_axes(9), NULL) || vn_crowd_update(crowd, 0.1, NULL));
    }
    vn_crowd_destroy(crowd);
    return status;
}

static void creating_and_changing_survive_each_failed_allocation(void **state) {
    (void)state;
    simulation *run = hall();
    fail_each_allocation(create_and_change, run);
    simulation_destroy(run);
}

// ---- The budget ----

// The kinds have one shape here, so that they differ only in how many movers they have.
static simulation *busy_maze(const vn_crowd_options *options, const size_t counts[KINDS]) {
    vn_level *levels[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        levels[kind] = generated_level("braided", (vn_voxel){45, 45, 45}, 1, "width", 3);
    simulation *run = simulation_of_kinds(levels, KINDS, 60, options);
    run->may_collide = true;
    vn_point goals[MOST_MOVERS];
    for (int kind = 0; kind < KINDS; kind++) {
        vn_mover_options mover = of_kind(kind);
        if (counts[kind]) send_at_random(run, counts[kind], 1 + (uint64_t)kind, &mover, goals);
    }
    return run;
}

static void busy_kinds_get_equal_shares_and_idle_ones_waste_none(void **state) {
    (void)state;
    enum { BUDGET = 1000, STEPS = 24 };
    const size_t cases[][KINDS] = {{120, 20, 20}, {20, 0, 120}, {0, 60, 0}};
    for (size_t at = 0; at < 2 * VN_COUNT(cases); at++) {
        vn_crowd *crowd;
        vn_crowd_options options = crowd_options(BUDGET);
        bool is_timed = at % 2;
        options.budget_microseconds = is_timed ? BUDGET : 0;
        options.clock = work_clock;
        options.clock_context = &crowd;
        const size_t *counts = cases[at / 2];
        simulation *run = busy_maze(&options, counts);
        crowd = run->crowd;
        for (int taken = 0; taken < STEPS; taken++) {
            uint64_t before = vn_crowd_work_done(crowd).planning;
            assert_ok(vn_crowd_update(crowd, 0, NULL));
            assert_in_range(vn_crowd_work_done(crowd).planning - before, BUDGET - LONGEST_STEP, BUDGET + LONGEST_STEP);
        }
        uint64_t total = vn_crowd_work_done(crowd).planning, share = total / (KINDS - at / 2);
        assert_in_range(total, BUDGET * STEPS, BUDGET * STEPS + LONGEST_STEP * (is_timed ? STEPS : 1));
        for (size_t kind = 0; kind < KINDS; kind++)
            if (counts[kind]) assert_in_range(vn_crowd_planning_for(crowd, kind), share * 7 / 10, share * 13 / 10);
            else assert_int_equal(vn_crowd_planning_for(crowd, kind), 0);
        simulation_destroy(run);
    }
}

// Small crowds spend only part of the budget on fields, and the first kind alone could use all of that.
static void groups_of_every_kind_share_the_fields_part_of_the_budget(void **state) {
    (void)state;
    enum { BUDGET = 800, STEPS = 100 };
    vn_crowd_options options = crowd_options(BUDGET);
    simulation *run = busy_maze(&options, (size_t[]){30, 15, 15});
    for (size_t at = 0; at < run->count; at++) assert_ok(vn_mover_go_to(run->movers[at], vn_all_axes(2.5), NULL));
    for (int taken = 0; taken < STEPS; taken++) assert_ok(vn_crowd_update(run->crowd, 0, NULL));
    vn_crowd_work work = vn_crowd_work_done(run->crowd);
    assert_true(work.fields == KINDS && work.expansions == 0 && work.planning < BUDGET * STEPS / 4);
    for (size_t kind = 0; kind < KINDS; kind++)
        assert_true(vn_crowd_planning_for(run->crowd, kind) > work.planning / 4);
    simulation_destroy(run);
}

static void several_kinds_give_the_same_result_on_any_number_of_threads(void **state) {
    (void)state;
    simulation *runs[2];
    int threads = 3;
    for (int at = 0; at < 2; at++) {
        vn_crowd_options options = crowd_options(8000);
        options.searches = 3;
        options.run_jobs = at ? run_backward_on_threads : NULL;
        options.jobs_context = &threads;
        runs[at] = busy_maze(&options, (size_t[]){60, 30, 30});
        step_for(runs[at], 1.5);
    }
    assert_memory_equal(runs[0]->states, runs[1]->states, sizeof runs[0]->states);
    for (int at = 0; at < 2; at++) simulation_destroy(runs[at]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mover_plans_for_its_own_agent),
        cmocka_unit_test(an_agent_that_the_crowd_lacks_is_refused),
        cmocka_unit_test(an_update_needs_every_planner_to_be_up_to_date),
        cmocka_unit_test(a_mover_that_changes_its_agent_keeps_its_order),
        cmocka_unit_test(movers_are_listed_and_keep_their_user_data),
        cmocka_unit_test(structs_from_before_there_were_kinds_still_work),
        cmocka_unit_test(creating_and_changing_survive_each_failed_allocation),
        cmocka_unit_test(busy_kinds_get_equal_shares_and_idle_ones_waste_none),
        cmocka_unit_test(groups_of_every_kind_share_the_fields_part_of_the_budget),
        cmocka_unit_test(several_kinds_give_the_same_result_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
