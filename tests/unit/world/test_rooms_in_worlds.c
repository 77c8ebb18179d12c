// Rooms and portals through the public calls, in a world with a flier and a crawler.
#include "core/error.h"
#include "core/vector.h"
#include "support/support.h"
#include "voxnav_flow.h"
#include "voxnav_rooms.h"

#include <stdlib.h>
#include <string.h>

// Two rooms with a floor, and a wall between them at x = 10. It has a near doorway and a far one, each 4 by 4.
enum { WIDTH = 21, HEIGHT = 7, DEPTH = 24, WALL = 10, NEAR_DOOR = 4, FAR_DOOR = 19, AGENTS = 2, MOST_WAYPOINTS = 128 };
enum { WEST = 1, EAST, NEAR_PORTAL, FAR_PORTAL }; // the ids

static const vn_point START = {3.5, 2.5, 4.5}, GOAL = {17.5, 2.5, 4.5};

static vn_status add_agents(vn_world *world, const vn_allocator *allocator) {
    static uint8_t solid[DEPTH][HEIGHT][WIDTH];
    for (int z = 0; z < DEPTH; z++)
        for (int y = 0; y < HEIGHT; y++) {
            bool is_doorway =
                y <= 4 && ((z >= NEAR_DOOR - 2 && z < NEAR_DOOR + 2) || (z >= FAR_DOOR - 2 && z < FAR_DOOR + 2));
            for (int x = 0; x < WIDTH; x++) solid[z][y][x] = y == 0 || (x == WALL && !is_doorway);
        }
    vn_level *solids;
    vn_level_options options = {sizeof options, allocator, 1};
    VN_TRY(vn_level_from_bytes((vn_voxel){WIDTH, HEIGHT, DEPTH}, &solid[0][0][0], &options, &solids, NULL));
    vn_agent flier, crawler;
    vn_agent_init(&flier, sizeof flier);
    vn_agent_init(&crawler, sizeof crawler);
    flier.radius = 1;
    crawler.max_wall = 2;
    vn_status status = vn_world_bake_agent(world, "flier", solids, &flier, NULL);
    if (status == VN_OK) status = vn_world_bake_agent(world, "crawler", solids, &crawler, NULL);
    vn_level_destroy(solids);
    return status;
}

static vn_room room_named(const char *name, double low_x, double high_x) {
    vn_room room;
    vn_room_init(&room, sizeof room);
    room.name = name;
    room.box = (vn_box){{low_x, 0, 0}, {high_x, HEIGHT, DEPTH}};
    return room;
}

static vn_portal portal_named(const char *name, double z) {
    vn_portal portal;
    vn_portal_init(&portal, sizeof portal);
    portal.name = name;
    portal.from = WEST;
    portal.to = EAST;
    portal.centre = (vn_point){WALL + 0.5, 3, z};
    portal.half_u = (vn_point){0, 2, 0};
    portal.half_v = (vn_point){0, 0, 2};
    return portal;
}

static vn_world *world_with_no_rooms(const vn_allocator *allocator) {
    vn_world_options options;
    vn_world_options_init(&options, sizeof options);
    options.allocator = allocator;
    vn_world *world;
    assert_ok(vn_world_create(&options, &world, NULL));
    assert_ok(add_agents(world, allocator));
    return world;
}

static vn_world *two_rooms(const vn_allocator *allocator) {
    vn_world *world = world_with_no_rooms(allocator);
    vn_room rooms[] = {room_named("west", 0, WALL + 0.5), room_named("east", WALL + 0.5, WIDTH)};
    vn_portal portals[] = {portal_named("near", NEAR_DOOR), portal_named(NULL, FAR_DOOR)};
    portals[1].is_one_sided = 1;
    for (vn_id wanted = WEST, id; wanted <= FAR_PORTAL; wanted++) {
        if (wanted <= EAST) assert_ok(vn_world_add_room(world, &rooms[wanted - WEST], &id, NULL));
        else assert_ok(vn_world_add_portal(world, &portals[wanted - NEAR_PORTAL], &id, NULL));
        assert_int_equal(id, wanted);
    }
    assert_ok(vn_world_update(world, NULL));
    return world;
}

static void expect_portal_on_path(const vn_world *world, const vn_waypoint *waypoints, size_t waypoint_count,
                                  vn_id portal) {
    vn_passage passages[3];
    size_t count;
    assert_ok(vn_world_path_passages(world, waypoints, waypoint_count, passages, sizeof *passages, 3, &count, NULL));
    assert_int_equal(count, 3);
    assert_true(passages[0].id + passages[2].id == WEST + EAST && passages[1].kind == VN_PASSAGE_PORTAL);
    assert_int_equal(passages[1].id, portal);
}

// Returns the optimal cost, or infinity. The search, its smoothed path and a flow field must all go through `portal`,
// unless that is 0.
static double cost_between(const vn_world *world, int32_t agent, vn_point from, vn_point to, vn_id portal) {
    vn_query *query;
    vn_request request;
    vn_request_init(&request, sizeof request);
    request.from = from;
    request.to = to;
    vn_outcome outcome, flooded;
    assert_ok(vn_query_create(vn_world_planner(world, agent), NULL, &query, NULL));
    assert_ok(vn_query_run(query, &request, &outcome, NULL));
    assert_true(outcome == VN_FOUND || outcome == VN_UNREACHABLE);

    vn_flow *flow;
    vn_flow_request goals;
    vn_flow_request_init(&goals, sizeof goals);
    goals.goals = &to;
    goals.goal_count = 1;
    assert_ok(vn_flow_create(vn_world_level(world, agent), NULL, &flow, NULL));
    assert_ok(vn_flow_start(flow, &goals, &flooded, NULL));
    assert_ok(vn_flow_advance(flow, UINT64_MAX, &flooded, NULL));
    vn_flow_step step;
    assert_int_equal(vn_flow_at(flow, from, &step), outcome);

    double cost = INFINITY;
    vn_waypoint waypoints[MOST_WAYPOINTS];
    size_t count;
    for (int way = 0; way < 3 && outcome == VN_FOUND; way++) {
        assert_int_equal(way == 0 ? vn_query_waypoints(query, VN_PATH_VOXELS, waypoints, MOST_WAYPOINTS, &count, &cost)
                         : way == 1 ? vn_query_waypoints(query, VN_PATH_SMOOTH, waypoints, MOST_WAYPOINTS, &count, NULL)
                                    : vn_flow_waypoints(flow, from, waypoints, MOST_WAYPOINTS, &count),
                         VN_FOUND);
        if (portal) expect_portal_on_path(world, waypoints, count, portal);
        assert_true(fabs(step.cost - cost) < 1e-4);
    }
    vn_flow_destroy(flow);
    vn_query_destroy(query);
    return cost;
}

typedef enum expected_route { STRAIGHT, DETOUR, NO_ROUTE } expected_route;

static void expect_route(vn_world *world, expected_route route, vn_id portal) {
    assert_ok(vn_world_update(world, NULL));
    for (int32_t agent = 0; agent < AGENTS; agent++)
        for (int is_back = 0; is_back < 2; is_back++) {
            double cost = cost_between(world, agent, is_back ? GOAL : START, is_back ? START : GOAL, portal);
            if (route == STRAIGHT) assert_true(fabs(cost - vn_distance(START, GOAL)) < 1e-6);
            else assert_true(route == DETOUR ? cost > 30 && cost < 40 : cost == INFINITY);
        }
}

static size_t visible_from(const vn_world *world, vn_point point) {
    vn_viewpoint viewpoint;
    vn_viewpoint_init(&viewpoint, sizeof viewpoint);
    viewpoint.position = point;
    vn_doubt doubt;
    size_t count = vn_world_visible_rooms(world, &viewpoint, NULL, 0, &doubt);
    assert_int_equal(doubt, VN_DOUBT_NONE);
    return count;
}

static void a_closed_portal_stops_sight_and_every_agent(void **state) {
    (void)state;
    for (int is_prepared = 0; is_prepared < 2; is_prepared++) {
        vn_world *world = two_rooms(NULL);
        expect_route(world, STRAIGHT, NEAR_PORTAL);
        assert_ok(vn_world_open_portal(world, NEAR_PORTAL, 0, NULL));
        if (is_prepared) assert_ok(vn_world_prepare(world, NULL, NULL));
        // The far portal is one-sided, which matters only to sight.
        expect_route(world, DETOUR, FAR_PORTAL);
        assert_true(visible_from(world, START) == 2 && visible_from(world, GOAL) == 1);
        assert_ok(vn_world_open_portal(world, FAR_PORTAL, 0, NULL));
        assert_ok(vn_world_open_portal(world, FAR_PORTAL, 0, NULL));
        expect_route(world, NO_ROUTE, 0);
        assert_int_equal(visible_from(world, START), 1);
        assert_ok(vn_world_open_portal(world, NEAR_PORTAL, 1, NULL));
        expect_route(world, STRAIGHT, NEAR_PORTAL);
        assert_int_equal(visible_from(world, GOAL), 2);
        vn_world_destroy(world);
    }
}

static void a_tilted_portal_in_the_open_cannot_be_crossed(void **state) {
    (void)state;
    vn_random random = {3};
    vn_world *world = two_rooms(NULL);
    for (int turn = 0; turn < 8; turn++) {
        vn_portal sheet = portal_named(NULL, START.z);
        sheet.centre.x = 7 + vn_random_unit(&random) * 7;
        sheet.half_u = (vn_point){vn_random_unit(&random) * 40 - 20, 50, 0};
        sheet.half_v = vn_across((vn_point){vn_random_unit(&random) * 40 - 20, 0, 50}, vn_unit_or(sheet.half_u, START));
        sheet.is_closed = 1;
        vn_id id;
        assert_ok(vn_world_add_portal(world, &sheet, &id, NULL));
        expect_route(world, NO_ROUTE, 0);
        assert_ok(vn_world_remove(world, id, NULL));
    }
    expect_route(world, STRAIGHT, NEAR_PORTAL);
    vn_world_destroy(world);
}

static void rooms_and_portals_can_be_listed_found_and_removed(void **state) {
    (void)state;
    vn_world *world = two_rooms(NULL);
    vn_room room = room_named(NULL, 0, 0);
    vn_portal portal = portal_named("unread", 0);
    assert_true(vn_world_room_count(world) == 2 && vn_world_portal_count(world) == 2);
    assert_int_equal(vn_world_room_at(world, 1, &room), EAST);
    assert_string_equal(room.name, "east");
    assert_int_equal(vn_world_portal_at(world, 1, &portal), FAR_PORTAL);
    assert_true(!portal.name && portal.is_one_sided && portal.centre.z == FAR_DOOR);
    assert_int_equal(vn_world_find_portal(world, "near", NULL), NEAR_PORTAL);
    assert_false(vn_world_room_at(world, 2, &room) || vn_world_find_room(world, "near", &room) ||
                 vn_world_find_portal(world, NULL, NULL) || vn_world_get_portal(world, WEST, &portal) ||
                 vn_world_room_at_point(NULL, START));

    // A program that was compiled with a shorter struct gets only its own fields.
    room = (vn_room){.size = offsetof(vn_room, priority), .priority = 77};
    assert_int_equal(vn_world_find_room(world, "west", &room), WEST);
    assert_true(room.box.high.z == DEPTH && room.priority == 77);

    assert_int_equal(vn_world_room_at_point(world, START), WEST);
    assert_ok(vn_world_enable_room(world, WEST, 0, NULL));
    assert_int_equal(vn_world_room_at_point(world, START), 0);
    vn_error error;
    assert_int_equal(vn_world_enable_room(world, NEAR_PORTAL, 1, &error), VN_BAD_ARGUMENT);
    assert_string_equal(error.message, "the world has no room with the id 3");
    assert_int_equal(vn_world_open_portal(world, EAST, 1, NULL), VN_BAD_ARGUMENT);

    assert_ok(vn_world_open_portal(world, NEAR_PORTAL, 0, NULL));
    assert_ok(vn_world_open_portal(world, FAR_PORTAL, 0, NULL));
    assert_int_equal(vn_world_get_portal(world, NEAR_PORTAL, &portal), NEAR_PORTAL);
    assert_true(portal.is_closed);
    assert_ok(vn_world_remove(world, WEST, NULL));
    assert_true(vn_world_room_count(world) == 1 && vn_world_portal_count(world) == 0);
    expect_route(world, STRAIGHT, 0);
    assert_int_equal(visible_from(world, GOAL), 1);
    assert_int_equal(vn_world_remove(world, NEAR_PORTAL, NULL), VN_BAD_ARGUMENT);
    room = room_named("west", 0, 5);
    vn_id id;
    assert_ok(vn_world_add_room(world, &room, &id, NULL));
    assert_int_equal(id, FAR_PORTAL + 1);
    assert_int_equal(vn_world_room_at(world, 1, NULL), id);
    vn_world_destroy(world);
}

typedef struct saved_bytes {
    char bytes[1 << 16];
    size_t count;
} saved_bytes;

static int save_bytes(void *context, const void *bytes, size_t count) {
    saved_bytes *saved = context;
    assert_true(count <= sizeof saved->bytes - saved->count);
    memcpy(saved->bytes + saved->count, bytes, count);
    saved->count += count;
    return 1;
}

static void a_portal_that_was_saved_closed_can_be_opened(void **state) {
    (void)state;
    vn_world *world = two_rooms(NULL);
    assert_ok(vn_world_open_portal(world, NEAR_PORTAL, 0, NULL));
    static saved_bytes saved;
    assert_ok(vn_world_save_memory(world, save_bytes, &saved, NULL, NULL));
    vn_world_destroy(world);
    assert_ok(vn_world_load_memory(saved.bytes, saved.count, NULL, &world, NULL));
    expect_route(world, DETOUR, FAR_PORTAL);
    assert_ok(vn_world_open_portal(world, vn_world_find_portal(world, "near", NULL), 1, NULL));
    expect_route(world, STRAIGHT, NEAR_PORTAL);
    vn_world_destroy(world);
}

// `*context` counts down to the one allocation that fails.
static void *resize_until_zero(void *context, void *block, size_t old_bytes, size_t new_bytes) {
    (void)old_bytes;
    if (new_bytes) return (*(int64_t *)context)-- == 0 ? NULL : realloc(block, new_bytes);
    free(block);
    return NULL;
}

static void a_failed_allocation_changes_nothing_and_a_door_needs_none(void **state) {
    (void)state;
    int failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        int64_t left = -1;
        vn_world *world = world_with_no_rooms(&(vn_allocator){resize_until_zero, &left});
        vn_room rooms[] = {room_named("west", 0, WALL + 0.5), room_named("east", WALL + 0.5, WIDTH)};
        vn_portal portal = portal_named("near", NEAR_DOOR);
        portal.is_closed = 1;
        left = failures;
        for (vn_id wanted = WEST; wanted <= NEAR_PORTAL;) {
            vn_id id = 0;
            vn_status status = wanted <= EAST ? vn_world_add_room(world, &rooms[wanted - WEST], &id, NULL)
                                              : vn_world_add_portal(world, &portal, &id, NULL);
            if (status == VN_OK) {
                assert_int_equal(id, wanted++);
                continue;
            }
            assert_int_equal(status, VN_NO_MEMORY);
            assert_true(vn_world_room_count(world) == wanted - 1 && !vn_world_portal_count(world));
            expect_route(world, STRAIGHT, 0);
        }
        has_failed = left < 0;
        left = -1;
        expect_route(world, DETOUR, 0);
        left = 0;
        assert_ok(vn_world_open_portal(world, NEAR_PORTAL, 1, NULL));
        assert_int_equal(visible_from(world, START), 2);
        assert_ok(vn_world_open_portal(world, NEAR_PORTAL, 0, NULL));
        assert_ok(vn_world_enable_room(world, EAST, 0, NULL));
        assert_ok(vn_world_remove(world, EAST, NULL));
        assert_int_equal(left, 0);
        vn_world_destroy(world);
    }
    assert_true(failures > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_portal_stops_sight_and_every_agent),
        cmocka_unit_test(a_tilted_portal_in_the_open_cannot_be_crossed),
        cmocka_unit_test(rooms_and_portals_can_be_listed_found_and_removed),
        cmocka_unit_test(a_portal_that_was_saved_closed_can_be_opened),
        cmocka_unit_test(a_failed_allocation_changes_nothing_and_a_door_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
