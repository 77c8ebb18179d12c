// Walkers in several volumes, which lie apart, touch or overlap.
#include "support/searches.h"
#include "support/walker_worlds.h"

#include "level/crop.h"

#include <string.h>

static const vn_point GATE = {1, 0.2, 1}, TERRACE = {22, 1.7, 6}, BELOW_LEDGE = {12, 0.2, 6};

// Infinite if there is no path. The path must be legal, smooth or not.
static double walk(const vn_world *world, vn_point from, vn_point to, int *drops) {
    vn_request request = request_from_to(from, to);
    request.snap_distance = 0.6;
    double cost = INFINITY;
    for (int follows_voxels = 1; follows_voxels >= 0; follows_voxels--) {
        vn_world_query *query = world_query(world, 0, follows_voxels);
        vn_outcome outcome = run_request(query, request);
        assert_true(outcome == VN_FOUND || outcome == VN_UNREACHABLE);
        assert_true(vn_world_query_cost(query) <= cost * (1 + 1e-9));
        cost = vn_world_query_cost(query);
        size_t count;
        const vn_waypoint *path = vn_world_query_path(query, &count);
        assert_int_equal(vn_world_check_path(world, 0, path, count, 0), count);
        for (size_t at = 0; drops && !follows_voxels && at < count; at++) *drops += path[at].link == VN_DROP;
        vn_world_query_destroy(query);
    }
    return cost;
}

// The seams are on the flat, at the wall, on the stairs and at the ledge.
static void a_walker_crosses_seams_of_every_sort(void **state) {
    (void)state;
    static const double SEAMS[][2] = {{7, 7}, {8, 6}, {4, 4}, {5, 3}, {11, 11}, {12, 10}, {14, 14}, {17, 11}, {25, -1}};
    static const double VOXELS[][2] = {{0.25, 0.125}, {0.5, 0.25}, {0.125, 0}, {0.2, 0.1}};
    vn_scene *scene = yard_scene();
    vn_world *whole = walker_volume(scene, YARD_BOUNDS, guard_dropping(0), 0.25, 0.125);
    double expected = walk(whole, GATE, TERRACE, NULL);
    for (size_t at = 0; at < VN_COUNT(SEAMS) * VN_COUNT(VOXELS); at++) {
        const double *seam = SEAMS[at / VN_COUNT(VOXELS)], *voxel = VOXELS[at % VN_COUNT(VOXELS)];
        vn_world *world = joined_yard(seam[0], seam[1], voxel[0], voxel[1], 0);
        double there = walk(world, GATE, TERRACE, NULL), back = walk(world, TERRACE, GATE, NULL);
        if (!(fabs(there / expected - 1) < 0.06 && fabs(back / expected - 1) < 0.06))
            fail_msg("case %zu costs %g and %g, not %g", at, there, back, expected);
        vn_world_destroy(world);
    }
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
}

static void a_drop_needs_one_volume_that_holds_both_its_ends(void **state) {
    (void)state;
    static const double SEAMS[][4] = {{17, 11, 0.5, 1}, {17, 14, 0.125, 1}, {14, 14, 0.25, 0}};
    for (size_t at = 0; at < VN_COUNT(SEAMS); at++) {
        vn_world *world = joined_yard(SEAMS[at][0], SEAMS[at][1], SEAMS[at][2], 0.125, 2);
        int drops = 0;
        double down = walk(world, TERRACE, BELOW_LEDGE, &drops);
        assert_true(isfinite(down) && drops <= 1);
        assert_int_equal(down<11.5, SEAMS[at][3]> 0);
        assert_true(walk(world, BELOW_LEDGE, TERRACE, NULL) > 15);
        vn_world_destroy(world);
    }
}

static void uncovered_space_is_closed_except_by_a_link(void **state) {
    (void)state;
    vn_world *world = joined_yard(6, 7, 0.5, 0.25, 0);
    assert_true(isinf(walk(world, GATE, TERRACE, NULL)));
    vn_world_query *query = world_query(world, 0, false);
    assert_int_equal(run_request(query, request_from_to(GATE, (vn_point){6.5, 0.2, 4})), VN_OUT_OF_BOUNDS);
    vn_world_query_destroy(query);
    vn_link link = {sizeof link, {5.5, 0.2, 6}, {7.5, 0.2, 6}, 0.6, .multiplier = 1, .is_one_way = 1};
    assert_ok(vn_world_add_link(world, &link, NULL, NULL));
    assert_true(walk(world, GATE, TERRACE, NULL) < 30);
    assert_true(isinf(walk(world, TERRACE, GATE, NULL)));
    vn_world_destroy(world);
}

// A floor within the bounds, with its top at that height, and perhaps one more box.
static vn_world *slab(vn_box bounds, double top, const vn_box *extra, double radius, double voxel_size) {
    vn_scene *scene = scene_of_box((vn_box){bounds.low, {bounds.high.x, top, bounds.high.z}});
    if (extra) assert_ok(vn_scene_add_box(scene, *extra, NULL));
    vn_world *world = walker_volume(scene, bounds, walker_with(radius, 1.8, 0.35, 0), voxel_size, 0);
    vn_scene_destroy(scene);
    return world;
}

static const vn_box WEST = {{0, -1, 0}, {8, 4, 8}}, EAST = {{8, -1, 0}, {16, 4, 8}}, MIDDLE = {{2, -1, 2}, {6, 4, 6}};

static void floors_join_only_within_a_step(void **state) {
    (void)state;
    for (int eighths = -4; eighths <= 4; eighths++) {
        double top = eighths / 8.0;
        vn_world *world =
            joined_world((vn_world *[]){slab(WEST, 0, NULL, 0.3, 0.25), slab(EAST, top, NULL, 0.3, 0.125)}, 2);
        vn_point west = {1, 0.1, 4}, east = {15, top + 0.1, 4};
        assert_int_equal(walk(world, west, east, NULL) < 14.5, fabs(top) <= 0.35);
        assert_int_equal(walk(world, east, west, NULL) < 14.5, fabs(top) <= 0.35);
        vn_world_destroy(world);
    }
}

static void what_only_one_volume_has_blocks_both(void **state) {
    (void)state;
    static const vn_box WALL = {{4, 0, 2}, {4.125, 3, 6}}, BEAM = {{4, 1.5, 2}, {4.125, 3, 6}},
                        LINTEL = {{4, 2, 2}, {4.125, 3, 6}};
    const vn_box *extras[] = {NULL, &LINTEL, &WALL, &BEAM};
    for (size_t at = 0; at < 4 * VN_COUNT(extras); at++) {
        double radius = at & 1 ? 0.3 : 0, outer = at & 2 ? 0.5 : 0.125, inner = at & 2 ? 0.125 : 0.25;
        vn_world *world = joined_world(
            (vn_world *[]){slab(WEST, 0, NULL, radius, outer), slab(MIDDLE, 0, extras[at / 4], radius, inner)}, 2);
        double cost = walk(world, (vn_point){1, 0.1, 4.1}, (vn_point){7, 0.1, 4.1}, NULL);
        assert_true(at / 4 < 2 ? cost < 6.1 : cost > 7 && cost < 9);
        vn_world_destroy(world);
    }
}

static void a_floor_that_is_rounded_higher_blocks_nothing(void **state) {
    (void)state;
    vn_world *world =
        joined_world((vn_world *[]){slab(WEST, 0.1, NULL, 0.3, 0.125), slab(MIDDLE, 0.1, NULL, 0.3, 0.5)}, 2);
    assert_true(walk(world, (vn_point){1, 0.2, 4}, (vn_point){7, 0.2, 4}, NULL) < 6.01);
    vn_world_destroy(world);
}

static void a_narrow_bridge_leads_into_finer_voxels(void **state) {
    (void)state;
    vn_world *world = joined_world((vn_world *[]){slab((vn_box){{0, -1, 0}, {8, 4, 0.5}}, 0, NULL, 0, 0.5),
                                                  slab((vn_box){{8, -1, 0}, {16, 4, 0.5}}, 0, NULL, 0, 0.125)},
                                   2);
    assert_true(walk(world, (vn_point){1, 0.1, 0.2}, (vn_point){15, 0.1, 0.2}, NULL) < 14.1);
    assert_true(walk(world, (vn_point){15, 0.1, 0.2}, (vn_point){1, 0.1, 0.2}, NULL) < 14.1);
    vn_world_destroy(world);
}

static void a_link_from_before_the_join_moves_to_the_finer_ground(void **state) {
    (void)state;
    static const vn_box WALL = {{7, 0, 0}, {7.5, 3, 8}};
    vn_world *coarse = slab((vn_box){WEST.low, EAST.high}, 0, &WALL, 0.3, 0.5);
    vn_link link = {sizeof link, {4, 0.2, 4}, {12, 0.2, 4}, 0, .multiplier = 1};
    assert_ok(vn_world_add_link(coarse, &link, NULL, NULL));
    vn_world *world = joined_world((vn_world *[]){coarse, slab(MIDDLE, 0, NULL, 0.3, 0.125)}, 2);
    assert_true(walk(world, (vn_point){1, 0.1, 4}, (vn_point){15, 0.1, 4}, NULL) < 14.5);
    assert_true(walk(world, (vn_point){15, 0.1, 4}, (vn_point){1, 0.1, 4}, NULL) < 14.5);
    vn_world_destroy(world);
}

static void a_door_or_an_unloaded_volume_at_the_seam_stops_the_path(void **state) {
    (void)state;
    vn_world *world = joined_yard(7, 7, 0.5, 0.25, 0);
    vn_id door = add_door(world, (vn_point){7, 2, 4}, (vn_point){0, 3, 0}, (vn_point){0, 0, 5});
    assert_ok(vn_world_open_portal(world, door, 0, NULL));
    assert_true(isinf(walk(world, GATE, TERRACE, NULL)) && isinf(walk(world, TERRACE, GATE, NULL)));
    assert_ok(vn_world_open_portal(world, door, 1, NULL));
    int64_t east = vn_world_tile_count(world) - 1;
    assert_ok(vn_world_unload_tile(world, east, NULL));
    vn_world_query *query = world_query(world, 0, false);
    assert_int_equal(run_request(query, request_from_to(GATE, TERRACE)), VN_NEEDS_TILE);
    size_t count;
    assert_int_equal(vn_world_query_needed_tiles(query, &count)[0], east);
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_true(path[count - 1].position.x > 6 && vn_world_check_path(world, 0, path, count, 0) == count);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void other_walkers_cannot_be_joined(void **state) {
    (void)state;
    vn_scene *scene = yard_scene();
    vn_world *parts[] = {walker_volume(scene, WEST, guard_dropping(0), 0.5, 0),
                         walker_volume(scene, EAST, guard_dropping(2), 0.5, 0)},
             *world;
    vn_error error;
    assert_int_equal(vn_world_join((const vn_world *const *)parts, 2, NULL, &world, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "has maximum drop 2, and the first's has 0"));
    vn_world_destroy(parts[0]);
    vn_world_destroy(parts[1]);
    vn_scene_destroy(scene);
}

// The boxes of one grid, as volumes that overlap by more than a drop and its margins, must act as the whole does.
static void overlapping_parts_of_one_grid_connect_as_the_whole_does(void **state) {
    (void)state;
    vn_random random = {1};
    int found = 0;
    for (int turn = 0; turn < turns(18); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        vn_agent agent = level->agent;
        agent.boundary = VN_BOUNDARY_OPEN;
        assert_ok(vn_level_bake(level, &agent, NULL));
        int axis = vn_up_axis(agent.up) == 0;
        vn_world *parts[2];
        for (int at = 0; at < 2; at++) {
            vn_voxel size = vn_level_size(level);
            vn_box bounds = {{0, 0, 0}, {(double)size.x, (double)size.y, (double)size.z}};
            *vn_point_axis(at ? &bounds.low : &bounds.high, axis) =
                vn_coordinate(bounds.high, axis) / 2 + (at ? -10 : 10);
            vn_level *part;
            assert_ok(vn_level_crop(level, bounds, &part, NULL));
            assert_ok(vn_level_bake(part, &agent, NULL));
            parts[at] = world_of_walker(part);
        }
        vn_world *whole = world_of_walker(level), *world = joined_world(parts, 2);
        for (int pair = 0; pair < 10; pair++) {
            vn_point from = vn_level_centre_of(level, random_ground_voxel(&random, level));
            vn_point to = vn_level_centre_of(level, random_ground_voxel(&random, level));
            double expected = walk(whole, from, to, NULL), cost = walk(world, from, to, NULL);
            assert_true(isinf(expected) || cost <= expected * 1.1);
            assert_true(agent.radius > 0.5 || isinf(cost) == isinf(expected));
            found += isfinite(expected);
        }
        vn_world_destroy(world);
        vn_world_destroy(whole);
    }
    assert_true(found > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_crosses_seams_of_every_sort),
        cmocka_unit_test(a_drop_needs_one_volume_that_holds_both_its_ends),
        cmocka_unit_test(uncovered_space_is_closed_except_by_a_link),
        cmocka_unit_test(floors_join_only_within_a_step),
        cmocka_unit_test(what_only_one_volume_has_blocks_both),
        cmocka_unit_test(a_floor_that_is_rounded_higher_blocks_nothing),
        cmocka_unit_test(a_narrow_bridge_leads_into_finer_voxels),
        cmocka_unit_test(a_link_from_before_the_join_moves_to_the_finer_ground),
        cmocka_unit_test(a_door_or_an_unloaded_volume_at_the_seam_stops_the_path),
        cmocka_unit_test(other_walkers_cannot_be_joined),
        cmocka_unit_test(overlapping_parts_of_one_grid_connect_as_the_whole_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
