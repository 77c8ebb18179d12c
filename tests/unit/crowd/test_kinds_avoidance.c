// Avoidance between movers of different kinds.
#include "crowd/crowd.h"
#include "support/simulation.h"

#define TOUCHING 1e-6 // the overlap that rounding may leave, in radii

typedef struct kind {
    double radius, max_wall;
} kind;

static const double RATES[] = {10, 60};

// A mover's `agent` is 0 for the first kind and 1 for the second.
static simulation *two_kinds(vn_level *(*build)(void), kind first, kind second, double rate) {
    vn_level *levels[] = {baked_for(build(), first.radius, first.max_wall),
                          baked_for(build(), second.radius, second.max_wall)};
    simulation *run = simulation_of_kinds(levels, 2, rate, NULL);
    run->may_collide = true;
    return run;
}

static simulation *fliers(vn_level *(*build)(void), double small, double large, double rate) {
    return two_kinds(build, (kind){small, INFINITY}, (kind){large, INFINITY}, rate);
}

static vn_mover_options of_kind(int32_t agent, double speed) {
    vn_mover_options options = usual_options();
    options.agent = agent;
    options.speed = speed;
    return options;
}

static void finish(simulation *run, double seconds) {
    step_until_all_arrive(run, seconds);
    print_message("arrived in %.1f s, overlapping by %.2g radii\n", run->time, run->deepest_between_kinds);
    assert_true(run->deepest_between_kinds <= TOUCHING);
}

static vn_level *hall(void) {
    vn_level *level = open_level((vn_voxel){48, 24, 24});
    fill_box(level, (vn_voxel){0, 0, 0}, (vn_voxel){48, 1, 24}, true);
    return level;
}

// Far more of them touch it than the six that it avoids.
static void a_large_mover_gets_through_a_swarm(void **state) {
    (void)state;
    for (size_t at = 0; at < 2 * VN_COUNT(RATES); at++) {
        simulation *run = fliers(hall, 0.4, 3, RATES[at / 2]);
        vn_mover_options large = of_kind(1, 6), small = of_kind(0, at % 2 ? 6 : 1);
        large.avoidance = small.avoidance = VN_AVOIDANCE_LOW;
        vn_point centre = {12, 12, 12};
        vn_mover *giant = add_mover(run, centre, &large);
        for (int made = 0; made < 120; made++)
            send_mover(run, vn_plus_times(centre, on_sphere(made, 120), 5), centre, &small);
        step_for(run, 2);
        assert_ok(vn_mover_go_to(giant, (vn_point){40, 12, 12}, NULL));
        while (run->states[0].position.x < 39 && run->time < 30) step(run);
        print_message("out in %.1f s, overlapping by %.2g radii\n", run->time, run->deepest_between_kinds);
        assert_true(run->time < 30 && run->deepest_between_kinds <= TOUCHING);
        simulation_destroy(run);
    }
}

// The second kind must swerve much less than the first.
static void meet_head_on(simulation *run, double y, double first_speed, double second_speed) {
    vn_mover_options first = of_kind(0, first_speed), second = of_kind(1, second_speed);
    vn_point west = {14.5, y, 12.5}, east = {33.5, y, 12.5};
    add_mover(run, west, &first);
    add_mover(run, east, &second);
    for (int at = 0; at < 2; at++) {
        assert_ok(vn_mover_warp(run->movers[at], at ? east : west, (vn_point){at ? -1 : 1, 0, 0}, NULL));
        assert_ok(vn_mover_go_to(run->movers[at], at ? west : east, NULL));
    }
    double swerves[2] = {0};
    for (; !have_all_arrived(run) && run->time < 30; step(run))
        for (int at = 0; at < 2; at++)
            swerves[at] = fmax(swerves[at], vn_distance(run->states[at].position, run->states[at].path_position));
    print_message("swerved by %.2f and %.2f\n", swerves[0], swerves[1]);
    finish(run, 0);
    assert_true(swerves[0] > 2 * swerves[1]);
    simulation_destroy(run);
}

static void the_nimbler_kind_does_most_of_the_avoiding(void **state) {
    (void)state;
    for (size_t at = 0; at < VN_COUNT(RATES); at++) {
        meet_head_on(two_kinds(hall, (kind){1, INFINITY}, (kind){1, 2.8}, RATES[at]), 2.5, 6, 6);
        meet_head_on(fliers(hall, 0.5, 3, RATES[at]), 12.5, 6, 6);
        meet_head_on(fliers(hall, 1, 1, RATES[at]), 12.5, 9, 1.5);
    }
}

static void a_large_mover_goes_round_a_small_one_that_cannot_move(void **state) {
    (void)state;
    for (size_t at = 0; at < VN_COUNT(RATES); at++) {
        simulation *run = fliers(hall, 0.5, 3, RATES[at]);
        vn_mover_options post = of_kind(0, 0), large = of_kind(1, 6);
        send_mover(run, (vn_point){24.5, 12.5, 12.5}, (vn_point){24.5, 12.5, 12.5}, &post);
        send_mover(run, (vn_point){6.5, 12.5, 12.5}, (vn_point){42.5, 12.5, 12.5}, &large);
        finish(run, 8);
        simulation_destroy(run);
    }
}

// A tunnel three voxels wide runs from x = 12 to 36, between two rooms.
static vn_level *tunnel(void) {
    vn_level *level = open_level((vn_voxel){48, 13, 13});
    fill_box(level, (vn_voxel){12, 0, 0}, (vn_voxel){36, 13, 13}, true);
    fill_box(level, (vn_voxel){12, 5, 5}, (vn_voxel){36, 8, 8}, false);
    return level;
}

static void small_movers_back_out_of_a_tunnel_for_a_large_one(void **state) {
    (void)state;
    for (size_t at = 0; at < 2 * VN_COUNT(RATES); at++) {
        simulation *run = fliers(tunnel, 0.6, 1.4, RATES[at / 2]);
        vn_mover_options small = of_kind(0, 6), large = of_kind(1, 6);
        send_mover(run, (vn_point){4.5, 6.5, 6.5}, (vn_point){44.5, 6.5, 6.5}, &large);
        for (int made = 0; made < (at % 2 ? 5 : 1); made++)
            send_mover(run, (vn_point){41.5, 2.5 + 2 * made, 6.5}, (vn_point){2.5, 2.5 + 2 * made, 2.5}, &small);
        finish(run, 40);
        simulation_destroy(run);
    }
}

static void kinds_pass_through_each_other_only_in_a_lasting_deadlock(void **state) {
    (void)state;
    for (int is_patient = 0; is_patient < 2; is_patient++) {
        simulation *run = fliers(tunnel, 0.6, 1.4, 30);
        vn_mover_options post = of_kind(0, 0), large = of_kind(1, 6);
        large.patience = is_patient ? INFINITY : 2;
        send_mover(run, (vn_point){20.5, 6.5, 6.5}, (vn_point){20.5, 6.5, 6.5}, &post);
        send_mover(run, (vn_point){14.5, 6.5, 6.5}, (vn_point){44.5, 6.5, 6.5}, &large);
        step_for(run, is_patient ? 20 : 10);
        assert_true(run->deepest_between_kinds <= TOUCHING);
        if (!is_patient) step_until_all_arrive(run, 15);
        simulation_destroy(run);
    }
}

static void small_movers_made_inside_a_large_one_get_out_without_shoving_it(void **state) {
    (void)state;
    for (size_t at = 0; at < VN_COUNT(RATES); at++) {
        simulation *run = fliers(hall, 0.4, 3, RATES[at]);
        vn_mover_options small = of_kind(0, 6), large = of_kind(1, 6);
        vn_point centre = {24, 12, 12};
        add_mover(run, centre, &large);
        for (int made = 0; made < 30; made++) add_mover(run, (vn_point){25.5, 12, 12}, &small);
        step_for(run, 4);
        run->deepest_between_kinds = 0;
        step(run);
        print_message("shoved by %.2f, overlapping by %.2g radii\n", vn_distance(run->states[0].position, centre),
                      run->deepest_between_kinds);
        assert_true(run->deepest_between_kinds <= TOUCHING);
        assert_near(run->states[0].position, centre, 1.5);
        simulation_destroy(run);
    }
}

static vn_level *divided_hall(void) {
    vn_level *level = open_level((vn_voxel){60, 16, 24});
    fill_box(level, (vn_voxel){26, 0, 0}, (vn_voxel){34, 16, 24}, true);
    return level;
}

// The link's ends are too near the wall for the large kind, so they are snapped elsewhere for it.
static void kinds_take_a_link_in_turn_and_the_fast_stay_behind_the_slow(void **state) {
    (void)state;
    enum { COUNT = 33, LARGE = 3 };
    for (size_t at = 0; at < VN_COUNT(RATES); at++) {
        vn_level *levels[] = {baked_for(divided_hall(), 0.4, INFINITY), baked_for(divided_hall(), 1.5, INFINITY)};
        simulation *run = simulation_of_world(levels, 2, RATES[at]);
        run->may_collide = true;
        vn_link link = {sizeof link, {25.5, 8.5, 12.5}, {34.5, 8.5, 12.5}, .snap_distance = 2, .multiplier = 1};
        assert_ok(vn_world_add_link(run->world, &link, NULL, NULL));
        for (int made = 0; made < COUNT; made++) {
            vn_mover_options options = made < LARGE ? of_kind(1, 2) : of_kind(0, 6);
            vn_point from = made < LARGE ? (vn_point){19, 8, 8 + 4 * made}
                                         : (vn_point){3 + made % 6 * 2, 4 + floor(made / 6.0) * 2, 12};
            send_mover(run, from, vn_plus(from, (vn_point){made < LARGE ? 24 : 44, 0, 0}), &options);
        }
        int entries = 0, last_large = 0;
        for (; !have_all_arrived(run) && run->time < 90; step(run))
            for (int mover = 0; mover < COUNT; mover++) {
                entries += run->states[mover].has_entered_link;
                if (mover < LARGE && run->states[mover].has_entered_link) last_large = entries;
            }
        print_message("the last large mover was number %d\n", last_large);
        finish(run, 0);
        assert_true(entries == COUNT && last_large < COUNT / 3); // the small came later, and may not all push in
        simulation_destroy(run);
    }
}

static void other_kinds_make_room_for_a_mover_that_leaves_an_obstacle(void **state) {
    (void)state;
    for (size_t at = 0; at < VN_COUNT(RATES); at++) {
        simulation *run = fliers(hall, 0.5, 1.5, RATES[at]);
        run->may_leave_passable_space = true;
        vn_mover_options small = of_kind(0, 1), large = of_kind(1, 6);
        add_mover(run, (vn_point){22.5, 12.5, 12.5}, &large);
        for (int y = 0; y < 5; y++)
            for (int z = 0; z < 5; z++) add_mover(run, (vn_point){25.6, 10.1 + 1.2 * y, 10.1 + 1.2 * z}, &small);
        add_box(run, (vn_box){{10, 0, 0}, {25, 24, 24}});
        step_for(run, 8);
        print_message("at %.1f, overlapping by %.2g radii\n", run->states[0].position.x, run->deepest_between_kinds);
        assert_true(run->states[0].position.x > 26 && run->deepest_between_kinds <= TOUCHING);
        simulation_destroy(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_mover_gets_through_a_swarm),
        cmocka_unit_test(the_nimbler_kind_does_most_of_the_avoiding),
        cmocka_unit_test(a_large_mover_goes_round_a_small_one_that_cannot_move),
        cmocka_unit_test(small_movers_back_out_of_a_tunnel_for_a_large_one),
        cmocka_unit_test(kinds_pass_through_each_other_only_in_a_lasting_deadlock),
        cmocka_unit_test(small_movers_made_inside_a_large_one_get_out_without_shoving_it),
        cmocka_unit_test(kinds_take_a_link_in_turn_and_the_fast_stay_behind_the_slow),
        cmocka_unit_test(other_kinds_make_room_for_a_mover_that_leaves_an_obstacle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
