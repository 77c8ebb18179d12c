// The rooms and portals that a path passes.
#include "floor_plans.h"

#include "core/error.h"
#include "support/searches.h"
#include "world/rooms/passages.h"

#include <string.h>

enum { MOST_PASSAGES = 256 };

#define PATH(...) (vn_waypoint[]){__VA_ARGS__}, sizeof((vn_waypoint[]){__VA_ARGS__}) / sizeof(vn_waypoint)
#define AT(x, y, z)                                                                                                    \
    { {x, y, z}, 0 }

static size_t trace(const vn_floor_plan *plan, const vn_waypoint *waypoints, size_t count, vn_passage *passages) {
    vn_passage_list list = {passages, sizeof *passages, MOST_PASSAGES, 0};
    assert_ok(vn_floor_plan_passages(plan, waypoints, count, &list, NULL, NULL));
    assert_true(list.count <= MOST_PASSAGES);
    return list.count;
}

// `wanted` has a word for each passage: R for a room, O for outside or P for a portal, its id, and its distance.
static void expect_passages(const vn_floor_plan *plan, const vn_waypoint *waypoints, size_t count, const char *wanted) {
    vn_passage passages[MOST_PASSAGES];
    char found[512] = " ";
    for (size_t i = 0, listed = trace(plan, waypoints, count, passages), at = 0; i < listed; i++)
        at += (size_t)snprintf(found + at, sizeof found - at, " %c%d@%g", "ROP"[passages[i].kind], (int)passages[i].id,
                               passages[i].distance);
    assert_string_equal(found + 1, wanted);
}

static void a_path_lists_its_rooms_and_portals_in_order(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(3);
    expect_passages(&plan, PATH(AT(5, 5, 5), AT(25, 5, 5)), "R1@0 P4@5 R2@5 P5@15 R3@15");
    expect_passages(&plan, PATH(AT(35, 5, 5), AT(15, 5, 5), AT(15, 1, 5), AT(5, 1, 5)), "O0@0 R3@5 P5@15 R2@15 R1@29");
    expect_passages(&plan, PATH(AT(5, 5, 5), AT(15, 5, 5), AT(15, 5, 5), AT(5, 5, 5)), "R1@0 P4@5 R2@5 P4@15 R1@15");
    expect_passages(&plan, PATH(AT(15, 5, 5)), "R2@0");
    expect_passages(&plan, NULL, 0, "");
    add_room(&plan, (vn_box){{12, 4, 4}, {14, 6, 6}}, 1);
    vn_floor_plan_enable_room(&plan, 3, false);
    expect_passages(&plan, PATH(AT(11, 5, 5), AT(25, 5, 5)), "R2@0 R6@1 R2@3 P5@9 O0@9");
    vn_floor_plan_free(&plan);
}

static void a_waypoint_in_a_portal_counts_once_and_only_if_the_path_goes_through(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(2);
    expect_passages(&plan, PATH(AT(9, 5, 5), AT(10, 5, 5), AT(11, 5, 5)), "R1@0 P3@1 R2@1");
    expect_passages(&plan, PATH(AT(11, 5, 5), AT(10, 5, 5), AT(9, 5, 5)), "R2@0 P3@1 R1@1");
    expect_passages(&plan, PATH(AT(11, 5, 5), AT(10, 5, 5), AT(11, 5, 5)), "R2@0");
    expect_passages(&plan, PATH(AT(9, 5, 5), AT(10, 5, 5), AT(10, 6, 5), AT(11, 6, 5)), "R1@0 P3@2 R2@2");
    expect_passages(&plan, PATH(AT(11, 5, 5), AT(10, 5, 5)), "R2@0 R1@1");
    vn_floor_plan_free(&plan);
}

static void a_link_passes_nothing_between_its_endpoints(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(4);
    expect_passages(&plan, PATH(AT(4, 5, 5), {{5, 5, 5}, 99}, AT(25, 5, 5), AT(35, 5, 5)), "R1@0 R3@21 P7@26 R4@26");
    expect_passages(&plan, PATH({{5, 5, 5}, 99}, AT(10, 5, 5), AT(15, 5, 5)), "R1@0 R2@5");
    vn_floor_plan_free(&plan);
}

static void a_line_through_a_corner_does_not_enter_the_rooms_beside_it(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    const vn_point corner = {0.1, 0.7, 0};
    for (int i = 0; i < 4; i++) {
        vn_point far = {i & 1 ? 9 : -9, i & 2 ? 9 : -9, 9};
        add_room(&plan, vn_box_union((vn_box){corner, corner}, (vn_box){far, far}), i == 1 || i == 2);
    }
    for (int i = 1; i < 50; i++) {
        double a = i * 0.13, b = 0.3 + i * 0.07;
        vn_passage passages[MOST_PASSAGES];
        assert_int_equal(trace(&plan, PATH(AT(0.1 - a, 0.7 - a, 1), AT(0.1 + b, 0.7 + b, 1)), passages), 2);
    }
    vn_floor_plan_free(&plan);
}

static void every_point_of_a_random_path_is_in_the_room_that_is_listed_for_it(void **state) {
    (void)state;
    enum { WAYPOINTS = 5, SAMPLES = 200 };
    vn_random random = {2};
    const vn_box site = {{-20, -20, -20}, {20, 20, 20}};
    int crossings = 0;
    for (int turn = 0; turn < turns(40); turn++) {
        vn_floor_plan plan = {0};
        for (int i = 0; i < 20; i++)
            add_room(&plan, vn_box_around(random_point_in(&random, site), vn_all_axes(4 + i % 9)), i % 3);
        vn_point normal = random_direction(&random), u = vn_any_across(normal), v = vn_cross(normal, u);
        add_portal(&plan, 1, 2, vn_all_axes(0), vn_times(u, 12), vn_times(v, -7));
        vn_waypoint path[WAYPOINTS] = {0};
        for (int i = 0; i < WAYPOINTS; i++) path[i].position = random_point_in(&random, site);
        vn_passage passages[MOST_PASSAGES];
        size_t count = trace(&plan, path, WAYPOINTS, passages), next = 0;
        vn_id room = 0;
        double start = 0;
        for (size_t i = 0; i + 1 < WAYPOINTS; i++) {
            vn_point from = path[i].position, to = path[i + 1].position;
            double share = vn_dot(from, normal) / vn_dot(vn_minus(from, to), normal), length = vn_distance(from, to);
            vn_point in_plane = vn_between(from, to, share);
            int to_cross = share > 0 && share < 1 && fabs(vn_dot(in_plane, u)) < 12 && fabs(vn_dot(in_plane, v)) < 7;
            crossings += to_cross;
            for (int sample = 1; sample <= SAMPLES; sample++) {
                for (; next < count && passages[next].distance <= start + length * sample / SAMPLES; next++) {
                    const vn_passage *passage = &passages[next];
                    vn_point wanted = vn_between(from, to, (passage->distance - start) / length);
                    assert_true(passage->waypoint == i && vn_distance(passage->position, wanted) < 1e-9);
                    if (passage->kind == VN_PASSAGE_PORTAL) to_cross--;
                    else room = passage->id;
                }
                assert_int_equal(room,
                                 vn_floor_plan_room_at_point(&plan, vn_between(from, to, (double)sample / SAMPLES)));
            }
            assert_int_equal(to_cross, 0);
            start += length;
        }
        assert_int_equal(next, count);
        vn_floor_plan_free(&plan);
    }
    assert_true(crossings > 10);
}

static vn_status trace_into_larger_elements(const vn_allocator *allocator, void *plan) {
    struct {
        vn_passage known;
        uint64_t later;
    } passages[3];
    memset(passages, 0xff, sizeof passages);
    vn_passage_list list = {passages, sizeof *passages, 2, 0};
    vn_status status = vn_floor_plan_passages(plan, PATH(AT(5, 5, 5), AT(195, 5, 5)), &list, allocator, NULL);
    assert_int_equal(list.count, status == VN_OK ? 39 : 0);
    VN_TRY(status);
    assert_true(passages[1].known.id == 21 && !passages[1].later && passages[2].known.id == UINT64_MAX);
    return VN_OK;
}

static void the_array_may_be_short_or_have_larger_elements_and_bad_input_is_refused(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(20);
    fail_each_allocation(trace_into_larger_elements, &plan);
    vn_passage passage;
    vn_error error;
    vn_passage_list list = {&passage, sizeof passage, 1, 0};
    assert_int_equal(vn_floor_plan_passages(&plan, PATH(AT(5, 5, 5), AT(5, NAN, 5)), &list, NULL, &error),
                     VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "waypoint 1 is not finite"));
    assert_int_equal(vn_floor_plan_passages(&plan, NULL, 1, &list, NULL, NULL), VN_BAD_ARGUMENT);
    list.item_size = 8;
    assert_int_equal(vn_floor_plan_passages(&plan, PATH(AT(5, 5, 5)), &list, NULL, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "passage_size"));
    vn_floor_plan_free(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_lists_its_rooms_and_portals_in_order),
        cmocka_unit_test(a_waypoint_in_a_portal_counts_once_and_only_if_the_path_goes_through),
        cmocka_unit_test(a_link_passes_nothing_between_its_endpoints),
        cmocka_unit_test(a_line_through_a_corner_does_not_enter_the_rooms_beside_it),
        cmocka_unit_test(every_point_of_a_random_path_is_in_the_room_that_is_listed_for_it),
        cmocka_unit_test(the_array_may_be_short_or_have_larger_elements_and_bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
