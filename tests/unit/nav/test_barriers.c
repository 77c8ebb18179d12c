// Closed barriers stop paths, lines, snapping and movers, but not rays, and cost little to open and close.
#include "level/line_of_sight.h"
#include "level/nearby.h"
#include "search/planner/planner.h"
#include "support/holes.h"
#include "support/simulation.h"

#include <math.h>
#include <stdlib.h>

// The point's coordinates along the rectangle's two half-axes, which are at right angles, and along its normal.
static vn_point relative_to(const vn_barrier_rectangle *rectangle, vn_point point) {
    vn_point u = vn_unit_or(rectangle->half_axes[0], point), v = vn_unit_or(rectangle->half_axes[1], point);
    vn_point from_centre = vn_minus(point, rectangle->centre);
    return (vn_point){vn_dot(from_centre, u), vn_dot(from_centre, v), vn_dot(from_centre, vn_cross(u, v))};
}

static double distance_to(const vn_barrier_rectangle *rectangle, vn_point relative) {
    return vn_magnitude((vn_point){fmax(fabs(relative.x) - vn_magnitude(rectangle->half_axes[0]), 0),
                                   fmax(fabs(relative.y) - vn_magnitude(rectangle->half_axes[1]), 0), relative.z});
}

static void a_barrier_is_thin_and_watertight(void **state) {
    (void)state;
    vn_random random = {1};
    vn_level *level = open_level((vn_voxel){14, 13, 12});
    vn_ibox whole = vn_whole_ibox(level->solid.size);
    int crossings = 0;
    for (int turn = 0; turn < turns(150); turn++) {
        vn_barrier_rectangle rectangle = random_rectangle(&random, level, turn % 3 ? 7 : 1);
        assert_ok(vn_add_barrier(level, 7, &rectangle, NULL));
        assert_true(vn_open_barrier(level, 7, false));
        VN_FOR_EACH_VOXEL (at, whole) {
            vn_point from = vn_level_centre_of(level, at), here = relative_to(&rectangle, from);
            if (!vn_level_is_passable(level, at)) assert_true(distance_to(&rectangle, here) < 0.867);
            vn_voxel other = random_voxel(&random, level->solid.size);
            if (turn % 2) other = vn_ibox_clamp(vn_ibox_grown((vn_ibox){at, at}, 2), other);
            vn_point to = vn_level_centre_of(level, other), there = relative_to(&rectangle, to);
            if (here.z * there.z >= 0) continue;
            double miss = distance_to(&rectangle, vn_between(here, there, here.z / (here.z - there.z)));
            if (miss > 1e-6) assert_false(vn_crosses_barrier(level, from, to));
            if (miss > 1e-12) continue;
            assert_false(vn_has_line_of_sight(level, at, other, 0));
            assert_true(vn_crosses_barrier(level, from, to));
            crossings++;
        }
        assert_true(vn_remove_barrier(level, 7));
        assert_int_equal(vn_bits_count(&level->passable), vn_ibox_volume(whole));
    }
    assert_true(crossings > 5000);
    vn_level_destroy(level);
}

static void a_barrier_is_no_wall_but_stops_snapping(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){12, 5, 5});
    // It lies in the plane x = 5, and so takes the voxels from there to x = 6.
    assert_ok(vn_add_barrier(level, 1, &(vn_barrier_rectangle){{5, 2, 2}, {{0, 9, 0}, {0, 0, 9}}}, NULL));
    assert_true(vn_open_barrier(level, 1, false));
    vn_point left = {1.5, 2.5, 2.5}, right = {9.5, 2.5, 2.5}, snapped;
    assert_false(vn_level_raycast(level, left, right, VN_BARRIER_SOLID, NULL));
    assert_true(vn_level_raycast(level, left, right, VN_BARRIER_IMPASSABLE, NULL));
    assert_true(vn_level_nearest_passable(level, (vn_point){5.1, 2.5, 2.5}, 3, &snapped));
    assert_true(snapped.x == 6.5);
    vn_level_destroy(level);
}

static void bad_barriers_are_refused(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){5, 5, 5});
    const vn_barrier_rectangle bad[] = {{{NAN, 0, 0}, {{1, 0, 0}, {0, 1, 0}}},
                                        {{0, 0, 0}, {{INFINITY, 0, 0}, {0, 1, 0}}},
                                        {{0, 0, 0}, {{1e200, 0, 0}, {0, 1e200, 0}}},
                                        {{0, 0, 0}, {{1, 0, 0}, {0, 0, 0}}},
                                        {{0, 0, 0}, {{1, 0, 0}, {2, 0, 0}}}};
    for (size_t at = 0; at < VN_COUNT(bad); at++)
        assert_int_equal(vn_add_barrier(level, 1, &bad[at], NULL), VN_BAD_ARGUMENT);
    assert_false(vn_open_barrier(level, 1, false));
    assert_false(vn_remove_barrier(level, 1));
    const vn_barrier_rectangle outside = {{50, 0, 0}, {{1, 0, 0}, {0, 1, 0}}};
    assert_ok(vn_add_barrier(level, 1, &outside, NULL));
    assert_int_equal(vn_add_barrier(level, 1, &outside, NULL), VN_BAD_ARGUMENT);
    assert_true(vn_open_barrier(level, 1, false));
    assert_int_equal(vn_bits_count(&level->passable), 125);
    vn_level_destroy(level);
}

static void *counted_resize(void *count, void *block, size_t old_bytes, size_t new_bytes) {
    (void)old_bytes;
    ++*(int *)count;
    if (new_bytes) return realloc(block, new_bytes);
    free(block);
    return NULL;
}

static void opening_and_closing_do_not_allocate(void **state) {
    (void)state;
    int calls = 0;
    static const uint8_t nothing[1000];
    vn_level_options options = {sizeof options, .allocator = &(vn_allocator){counted_resize, &calls}};
    vn_level *level;
    assert_ok(vn_level_from_bytes((vn_voxel){10, 10, 10}, nothing, &options, &level, NULL));
    vn_random random = {2};
    for (vn_id id = 100; id; id--) {
        vn_barrier_rectangle rectangle = random_rectangle(&random, level, 3);
        assert_ok(vn_add_barrier(level, id, &rectangle, NULL));
    }
    calls = 0;
    for (int is_open = 0; is_open < 2; is_open++) {
        for (vn_id id = 1; id <= 100; id++) assert_true(vn_open_barrier(level, id, is_open));
        assert_int_equal(vn_bits_count(&level->passable) == 1000, is_open);
    }
    assert_int_equal(calls, 0);
    assert_int_equal(level->edits.last_id, 0);
    vn_level_destroy(level);
}

static void prepared_data_describes_the_level_with_barriers_open(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){30, 9, 9});
    fill_box(level, (vn_voxel){20, 0, 0}, (vn_voxel){21, 7, 9}, true);
    close_off(level, 1, 10);
    assert_ok(vn_level_keep_reachable(level, &(vn_point){1, 1, 1}, 1, NULL));
    assert_ok(vn_level_fill_enclosed(level, NULL));
    assert_ok(vn_level_prepare(level, NULL, NULL));
    searcher with = searcher_create(level, NULL);
    for (int is_open = 0; is_open < 2; is_open++) {
        assert_true(vn_open_barrier(level, 1, is_open));
        assert_ok(vn_planner_update(with.planner, NULL));
        assert_true(with.planner->landmark_table.header.landmark_count > 0);
        assert_int_equal(find(&with, (vn_voxel){0, 0, 0}, (vn_voxel){29, 0, 0}), is_open ? VN_FOUND : VN_UNREACHABLE);
    }
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void a_mover_leaves_a_closing_barrier_and_waits_for_it_to_open(void **state) {
    (void)state;
    simulation *run = simulation_create(open_level((vn_voxel){30, 9, 9}), 30, NULL);
    run->may_leave_passable_space = run->may_collide = true;
    add_mover(run, (vn_point){15.5, 1.5, 1.5}, NULL);
    send_mover(run, (vn_point){3.5, 6.5, 6.5}, (vn_point){26.5, 6.5, 6.5}, NULL);
    step_for(run, 1);
    close_off(run->level, 1, 15);
    assert_ok(vn_planner_update(run->planner, NULL));
    step_for(run, 6);
    assert_true(vn_level_is_passable(run->level, vn_level_voxel_at(run->level, run->states[0].position)));
    assert_true(run->states[1].position.x < 15);
    assert_true(vn_open_barrier(run->level, 1, true));
    assert_ok(vn_planner_update(run->planner, NULL));
    step_for(run, 10);
    assert_near(run->states[1].position, ((vn_point){26.5, 6.5, 6.5}), 1);
    simulation_destroy(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_barrier_is_thin_and_watertight),
        cmocka_unit_test(a_barrier_is_no_wall_but_stops_snapping),
        cmocka_unit_test(bad_barriers_are_refused),
        cmocka_unit_test(opening_and_closing_do_not_allocate),
        cmocka_unit_test(prepared_data_describes_the_level_with_barriers_open),
        cmocka_unit_test(a_mover_leaves_a_closing_barrier_and_waits_for_it_to_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
