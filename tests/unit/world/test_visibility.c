// Portal culling in small plans whose answers are known.
#include "floor_plans.h"

#include "core/threads.h"
#include "world/rooms/visibility.h"

#include <string.h>

static vn_viewpoint viewpoint_at(double x, double y, double z) {
    vn_viewpoint viewpoint;
    vn_viewpoint_init(&viewpoint, sizeof viewpoint);
    viewpoint.position = (vn_point){x, y, z};
    return viewpoint;
}

// `wanted` has a digit for the id of each room.
static void expect_rooms(const vn_floor_plan *plan, vn_viewpoint viewpoint, const char *wanted, vn_doubt wanted_doubt) {
    vn_id rooms[9];
    vn_doubt doubt;
    size_t count = vn_floor_plan_visible_rooms(plan, &viewpoint, rooms, 9, &doubt);
    char found[10] = {0};
    for (size_t i = 0; i < count && i < 9; i++) found[i] = (char)('0' + rooms[i]);
    assert_int_equal(doubt, wanted_doubt);
    assert_string_equal(found, wanted);
}

static void expect_visible(const vn_floor_plan *plan, vn_viewpoint viewpoint, const char *wanted) {
    expect_rooms(plan, viewpoint, wanted, VN_DOUBT_NONE);
}

static void each_portal_narrows_the_view(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(4);
    expect_visible(&plan, viewpoint_at(5, 5, 5), "1234");
    // From x = 5, the door at x = 30 is hidden beyond an offset of 1.5, and the door at x = 20 beyond 2.
    expect_visible(&plan, viewpoint_at(5, 6.4999, 5), "1234");
    expect_visible(&plan, viewpoint_at(5, 6.5, 5), "1234");
    expect_visible(&plan, viewpoint_at(5, 6.5001, 5), "123");
    expect_visible(&plan, viewpoint_at(5, 5, 3), "123");
    expect_visible(&plan, viewpoint_at(5, 5, 2.9999), "12");
    expect_visible(&plan, viewpoint_at(35, 5, 2.9999), "34");
    vn_floor_plan_free(&plan);
}

static void a_room_round_a_corner_is_dropped(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    add_room(&plan, cell(0, 0, 0), 0);
    add_room(&plan, cell(1, 0, 0), 0);
    add_room(&plan, cell(1, 0, 1), 0);
    add_door(&plan, 1, 2, (vn_point){10, 5, 5}, 0, 1);
    add_door(&plan, 2, 3, (vn_point){15, 5, 10}, 2, 1);
    expect_visible(&plan, viewpoint_at(5, 5, 5), "12");
    expect_visible(&plan, viewpoint_at(6, 5, 1), "123");
    expect_visible(&plan, viewpoint_at(15, 5, 5), "123");
    vn_floor_plan_free(&plan);
}

static void a_portal_seen_edge_on_shows_only_its_own_plane(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    add_room(&plan, (vn_box){{0, 0, 0}, {10, 10, 20}}, 0);
    add_room(&plan, cell(1, 0, 0), 0);
    add_room(&plan, cell(1, 0, 1), 0);
    add_room(&plan, cell(2, 0, 1), 0);
    add_door(&plan, 1, 2, (vn_point){10, 5, 9}, 0, 1);
    add_door(&plan, 2, 3, (vn_point){15, 5, 10}, 2, 1);
    add_door(&plan, 3, 4, (vn_point){20, 5, 15}, 0, 4);
    expect_visible(&plan, viewpoint_at(5, 5, 10), "123");
    vn_floor_plan_free(&plan);
}

static void closed_and_one_sided_portals_stop_sight(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(4);
    portal_with_id(&plan, 6)->is_closed = true;
    expect_visible(&plan, viewpoint_at(5, 5, 5), "12");
    expect_visible(&plan, viewpoint_at(35, 5, 5), "34");
    portal_with_id(&plan, 6)->is_closed = false;
    portal_with_id(&plan, 6)->is_one_sided = true;
    expect_visible(&plan, viewpoint_at(5, 5, 5), "1234");
    expect_visible(&plan, viewpoint_at(35, 5, 5), "34");
    vn_floor_plan_free(&plan);
}

static void a_frustum_a_cone_and_a_distance_limit_the_view(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(5);
    vn_viewpoint viewpoint = viewpoint_at(25, 5, 5);
    viewpoint.max_distance = 14.9;
    expect_visible(&plan, viewpoint, "234");
    viewpoint.max_distance = 15;
    expect_visible(&plan, viewpoint, "12345");
    viewpoint.forward = (vn_point){-1e-200, 0, 0};
    viewpoint.cone_angle = 180;
    expect_visible(&plan, viewpoint, "123");
    viewpoint.cone_angle = 181;
    expect_visible(&plan, viewpoint, "12345");
    // The edge of the next door is 33.7 degrees from this direction, and that of the door after it 41.2.
    viewpoint.forward = (vn_point){1, 0, 1};
    const struct {
        double angle;
        const char *rooms;
    } views[] = {{67, "3"}, {68, "34"}, {82, "34"}, {83, "345"}};
    for (size_t i = 0; i < VN_COUNT(views); i++) {
        vn_viewpoint frustum = viewpoint, rolled = viewpoint, cone = viewpoint;
        frustum.horizontal_fov = rolled.vertical_fov = cone.cone_angle = views[i].angle;
        frustum.vertical_fov = rolled.horizontal_fov = 10;
        rolled.up = (vn_point){1, 0, 0};
        expect_visible(&plan, frustum, views[i].rooms);
        expect_visible(&plan, rolled, views[i].rooms);
        expect_visible(&plan, cone, views[i].rooms);
    }
    vn_floor_plan_free(&plan);
}

static void a_nested_room_is_sealed_but_rooms_that_tie_share_the_viewpoint(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    add_room(&plan, (vn_box){{-50, -50, -50}, {50, 50, 50}}, -1);
    add_room(&plan, cell(0, 0, 0), 0);
    add_room(&plan, cell(1, 0, 0), 0);
    vn_id window = add_door(&plan, 2, 1, (vn_point){0, 5, 5}, 0, 1);
    expect_visible(&plan, viewpoint_at(5, 5, 5), "12");
    expect_visible(&plan, viewpoint_at(-5, 5, 5), "12");
    portal_with_id(&plan, window)->is_closed = true;
    expect_visible(&plan, viewpoint_at(5, 5, 5), "2");
    expect_visible(&plan, viewpoint_at(10, 5, 5), "23");
    vn_floor_plan_free(&plan);
}

static void a_bad_viewpoint_gives_all_rooms(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(4);
    vn_viewpoint good = viewpoint_at(5, 1, 1), bad;
    good.forward = (vn_point){1, 0, 0};
    good.vertical_fov = 120;
    expect_visible(&plan, good, "12");
    const struct {
        double *field, value;
    } faults[] = {
        {&bad.position.x, NAN},   {&bad.position.z, -INFINITY}, {&bad.position.y, 1e200}, {&bad.forward.x, 0},
        {&bad.forward.y, NAN},    {&bad.forward.y, 1e9},        {&bad.up.y, 0},           {&bad.up.z, INFINITY},
        {&bad.horizontal_fov, 0}, {&bad.vertical_fov, NAN},     {&bad.cone_angle, -30},   {&bad.cone_angle, 361},
        {&bad.max_distance, -1},  {&bad.max_distance, NAN},     {&bad.margin, -1},        {&bad.margin, INFINITY}};
    for (size_t i = 0; i < VN_COUNT(faults); i++) {
        bad = good;
        *faults[i].field = faults[i].value;
        expect_rooms(&plan, bad, "1234", VN_DOUBT_BAD_VIEWPOINT);
    }
    bad = viewpoint_at(5, 1, 1);
    bad.cone_angle = 90;
    expect_rooms(&plan, bad, "1234", VN_DOUBT_BAD_VIEWPOINT);
    expect_rooms(&plan, (vn_viewpoint){.position = {5, 1, 1}}, "1234", VN_DOUBT_BAD_VIEWPOINT);
    assert_int_equal(vn_floor_plan_visible_rooms(&plan, NULL, NULL, 0, NULL), 4);
    expect_rooms(&plan, viewpoint_at(5, -1, 5), "1234", VN_DOUBT_NO_ROOM);
    vn_floor_plan_free(&plan);
    expect_rooms(&plan, good, "", VN_DOUBT_NO_ROOM);
}

static void a_viewpoint_in_an_opening_gives_all_rooms(void **state) {
    (void)state;
    vn_floor_plan plan = {0};
    add_room(&plan, cell(0, 0, 0), 0);
    add_room(&plan, cell(1, 0, 0), 0);
    add_room(&plan, (vn_box){{12, 0, 0}, {18, 4, 4}}, 1);
    add_room(&plan, cell(9, 9, 9), 0);
    add_door(&plan, 1, 2, (vn_point){10, 8, 8}, 0, 1);
    expect_rooms(&plan, viewpoint_at(10, 9, 8), "1234", VN_DOUBT_IN_OPENING);
    vn_viewpoint close = viewpoint_at(9.99, 8, 8);
    expect_visible(&plan, close, "12");
    close.margin = 0.02;
    expect_rooms(&plan, close, "1234", VN_DOUBT_IN_OPENING);
    // These portals stand half a unit inside a room's box, so a point can be in the box but beyond the portal.
    add_door(&plan, 1, 2, (vn_point){9.5, 2, 8}, 0, 1);
    add_door(&plan, 2, 3, (vn_point){12.5, 2, 2}, 0, 1);
    expect_rooms(&plan, viewpoint_at(9.9, 2, 8), "1234", VN_DOUBT_IN_OPENING);
    expect_rooms(&plan, viewpoint_at(12.1, 2, 2), "1234", VN_DOUBT_IN_OPENING);
    expect_visible(&plan, viewpoint_at(17, 2, 2), "23");
    vn_floor_plan_free(&plan);
}

static void an_open_portal_of_a_disabled_room_is_doubtful_only_if_it_may_be_in_view(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(4);
    vn_floor_plan_enable_room(&plan, 3, false);
    expect_rooms(&plan, viewpoint_at(5, 5, 5), "1234", VN_DOUBT_DISABLED_ROOM);
    expect_rooms(&plan, viewpoint_at(25, 5, 5), "1234", VN_DOUBT_NO_ROOM);
    expect_visible(&plan, viewpoint_at(5, 1, 1), "12");
    // The first room now has a closet. Once that is disabled, its door opens from the first room.
    vn_id closet = add_room(&plan, (vn_box){{0, 0, 6}, {4, 4, 10}}, 1);
    vn_id door = add_door(&plan, closet, add_room(&plan, cell(0, 0, 1), 0), (vn_point){2, 2, 10}, 2, 1);
    expect_visible(&plan, viewpoint_at(5, 1, 1), "12");
    vn_floor_plan_enable_room(&plan, 5, false);
    expect_rooms(&plan, viewpoint_at(5, 1, 1), "123489", VN_DOUBT_DISABLED_ROOM);
    portal_with_id(&plan, door)->is_closed = true;
    expect_visible(&plan, viewpoint_at(5, 1, 1), "12");
    vn_floor_plan_free(&plan);
}

static void a_short_buffer_gets_the_first_rooms_and_the_whole_count(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(4);
    vn_viewpoint viewpoint = viewpoint_at(35, 5, 3);
    vn_id rooms[3] = {0, 0, 77};
    assert_int_equal(vn_floor_plan_visible_rooms(&plan, &viewpoint, rooms, 2, NULL), 3);
    assert_memory_equal(rooms, ((vn_id[]){2, 3, 77}), sizeof rooms);
    vn_floor_plan_free(&plan);
}

static void expect_count(const vn_floor_plan *plan, vn_viewpoint viewpoint, size_t count, vn_doubt wanted) {
    vn_doubt doubt;
    assert_int_equal(vn_floor_plan_visible_rooms(plan, &viewpoint, NULL, 0, &doubt), count);
    assert_int_equal(doubt, wanted);
}

static void the_work_limit_and_the_longest_chain_give_all_rooms(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(200);
    vn_viewpoint viewpoint = viewpoint_at(5, 5, 5);
    viewpoint.max_distance = 1280;
    expect_count(&plan, viewpoint, 129, VN_DOUBT_NONE);
    viewpoint.max_distance = 1290;
    expect_count(&plan, viewpoint, 200, VN_DOUBT_WORK_LIMIT);
    viewpoint = viewpoint_at(5, 1, 1);
    viewpoint.max_steps = 3;
    expect_count(&plan, viewpoint, 2, VN_DOUBT_NONE);
    viewpoint.max_steps = 2;
    expect_count(&plan, viewpoint, 200, VN_DOUBT_WORK_LIMIT);
    vn_floor_plan_free(&plan);

    // Every pair of 40 rooms is joined in one place, which makes about 39! chains.
    for (int i = 0; i < 41; i++) add_room(&plan, cell(i > 0, 0, 0), 0);
    for (vn_id from = 1; from <= 40; from++)
        for (vn_id to = from + 1; to <= 40; to++) add_door(&plan, from, to, (vn_point){10, 5, 5}, 0, 1);
    expect_count(&plan, viewpoint_at(5, 5, 5), 41, VN_DOUBT_WORK_LIMIT);
    vn_floor_plan_free(&plan);
}

static vn_status look_along_the_row(void *plan, int thread, size_t task, vn_error *error) {
    (void)thread, (void)error;
    vn_viewpoint viewpoint = viewpoint_at(5, 5, 5);
    viewpoint.max_distance = 10 * (double)(task % 100);
    return vn_floor_plan_visible_rooms(plan, &viewpoint, NULL, 0, NULL) == task % 100 + 1 ? VN_OK : VN_STALE;
}

static void threads_can_look_at_once(void **state) {
    (void)state;
    vn_floor_plan plan = row_of_rooms(120);
    assert_ok(
        vn_run_tasks(&(vn_tasks){.count = 2000, .threads = 4, .run = look_along_the_row, .context = &plan}, NULL));
    vn_floor_plan_free(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_portal_narrows_the_view),
        cmocka_unit_test(a_room_round_a_corner_is_dropped),
        cmocka_unit_test(a_portal_seen_edge_on_shows_only_its_own_plane),
        cmocka_unit_test(closed_and_one_sided_portals_stop_sight),
        cmocka_unit_test(a_frustum_a_cone_and_a_distance_limit_the_view),
        cmocka_unit_test(a_nested_room_is_sealed_but_rooms_that_tie_share_the_viewpoint),
        cmocka_unit_test(a_bad_viewpoint_gives_all_rooms),
        cmocka_unit_test(a_viewpoint_in_an_opening_gives_all_rooms),
        cmocka_unit_test(an_open_portal_of_a_disabled_room_is_doubtful_only_if_it_may_be_in_view),
        cmocka_unit_test(a_short_buffer_gets_the_first_rooms_and_the_whole_count),
        cmocka_unit_test(the_work_limit_and_the_longest_chain_give_all_rooms),
        cmocka_unit_test(threads_can_look_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
