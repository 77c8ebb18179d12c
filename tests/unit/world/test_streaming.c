// Loading and unloading tiles, and what searches and queries say of those that are not loaded.
#include "support/worlds.h"

#include "core/memory.h"

#include <stdlib.h>

static const vn_point WEST = {5.5, 3.5, 8.5}, EAST = {154.5, 3.5, 8.5};

static int64_t tile_at(const vn_world *world, vn_point point) {
    int64_t tile;
    assert_int_equal(vn_world_tiles_in(world, (vn_box){point, point}, &tile, 1), 1);
    return tile;
}

static int loaded_count(const vn_world *world) {
    int count = 0;
    for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++) count += vn_world_is_tile_loaded(world, tile);
    return count;
}

static vn_outcome run_and_load(vn_world *world, vn_world_query *query, vn_request request) {
    for (int round = 0; round <= vn_world_tile_count(world); round++) {
        vn_outcome outcome = run_request(query, request);
        if (outcome != VN_NEEDS_TILE) return outcome;
        size_t count;
        const int64_t *needed = vn_world_query_needed_tiles(query, &count);
        assert_true(count > 0);
        for (size_t at = 0; at < count; at++) {
            assert_false(vn_world_is_tile_loaded(world, needed[at]));
            assert_ok(vn_world_load_tile(world, needed[at], NULL));
        }
    }
    return VN_NEEDS_TILE;
}

static void an_unloaded_tile_is_neither_free_nor_a_wall(void **state) {
    (void)state;
    vn_world *world = unloaded_hall();
    assert_int_equal(vn_world_tile_count(world), HALL_TILES);
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    assert_int_equal(vn_world_nearest_passable(world, BAT, WEST, 3, &hit), VN_HIT_NEEDS_TILE);
    assert_int_equal(hit.tile, 0);
    assert_int_equal(vn_world_nearest_wall(world, WEST, 9, NULL), VN_HIT_NEEDS_TILE);
    assert_int_equal(vn_world_random_point(world, BAT, WEST, 9, &(uint64_t){1}, NULL), VN_HIT_NEEDS_TILE);
    assert_ok(vn_world_load_tile(world, 0, NULL));
    assert_int_equal(vn_world_nearest_wall(world, WEST, 99, &hit), VN_HIT_FOUND);
    assert_true(hit.distance == 2.5);
    assert_int_equal(vn_world_raycast(world, BAT, WEST, EAST, VN_BARRIER_SOLID, &hit), VN_HIT_NEEDS_TILE);
    assert_true(hit.tile == 1 && fabs(hit.position.x - HALL_TILE_SIZE) < 1e-9);
    assert_int_equal(vn_world_check_path(world, BAT, (vn_waypoint[]){{WEST, 0}, {{20, 3.5, 8.5}, 0}}, 2, 0), 1);
    vn_world_query *query = world_query(world, BAT, false);
    vn_request request = request_from_to(WEST, EAST);
    vn_outcome outcome;
    assert_ok(vn_world_query_start_range(query, &request, 20, &outcome, NULL));
    assert_ok(vn_world_query_advance(query, UINT64_MAX, &outcome, NULL));
    assert_int_equal(outcome, VN_NEEDS_TILE);
    assert_int_equal(vn_world_load_tile(world, HALL_TILES, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_unload_tile(world, -1, NULL), VN_BAD_ARGUMENT);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void a_route_leads_through_unloaded_tiles_by_the_doorway(void **state) {
    (void)state;
    for (int agent = 0; agent < TEST_AGENTS; agent++) {
        vn_world *world = unloaded_hall();
        vn_world_query *query = world_query(world, agent, false);
        assert_ok(vn_world_load_tile(world, 0, NULL));
        assert_int_equal(run_request(query, request_from_to(WEST, EAST)), VN_NEEDS_TILE);
        size_t count, needed_count;
        const vn_waypoint *path = vn_world_query_path(query, &count);
        const int64_t *needed = vn_world_query_needed_tiles(query, &needed_count);
        assert_true(count >= 2 &&
                    vn_distance_to_box(vn_world_tile_box(world, needed[0]), path[count - 1].position) < 2);
        bool passes_doorway = false;
        for (size_t at = 0; at < needed_count; at++)
            passes_doorway |= needed[at] == tile_at(world, (vn_point){72, 5, 55});
        assert_true(passes_doorway);
        assert_int_equal(run_and_load(world, query, request_from_to(WEST, EAST)), VN_FOUND);
        assert_true(loaded_count(world) < HALL_TILES / 3);
        assert_ok(vn_world_load_all_tiles(world, NULL));
        assert_true(vn_world_query_cost(query) <= 1.05 * cost_between(world, agent, WEST, EAST));
        vn_world_query_destroy(query);
        vn_world_destroy(world);
    }
}

static void loading_what_is_needed_ends_in_the_true_outcome(void **state) {
    (void)state;
    int outcomes[2] = {0};
    for (uint64_t seed = 0; seed < 3; seed++) {
        vn_random random = {seed};
        vn_scene *scene = cluttered_scene(&random, HALL_BOUNDS, 500);
        vn_world *whole = whole_world(scene, HALL_BOUNDS, 1),
                 *world = tiled_world(scene, HALL_BOUNDS, 1, seed ? HALL_TILE_SIZE : 11);
        for (int round = 0; round < 60; round++) {
            int agent = round % TEST_AGENTS;
            for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++)
                if (vn_random_below(&random, 4)) assert_ok(vn_world_unload_tile(world, tile, NULL));
            vn_point from = random_passable_point(whole, agent, HALL_BOUNDS, &random),
                     to = random_passable_point(whole, agent, HALL_BOUNDS, &random);
            vn_world_query *query = world_query(world, agent, round % 10 == 9);
            bool is_reachable = isfinite(cost_between(whole, agent, from, to));
            assert_int_equal(run_and_load(world, query, request_from_to(from, to)),
                             is_reachable ? VN_FOUND : VN_UNREACHABLE);
            outcomes[is_reachable]++;
            vn_world_query_destroy(query);
        }
        vn_world_destroy(world);
        vn_world_destroy(whole);
        vn_scene_destroy(scene);
    }
    assert_true(outcomes[0] > 3 && outcomes[1] > 90);
}

static void edits_of_unloaded_tiles_change_the_route(void **state) {
    (void)state;
    vn_world *world = unloaded_hall();
    vn_world_query *query = world_query(world, BAT, false);
    vn_id door = add_door(world, (vn_point){72.5, 6, 55}, (vn_point){0, 6, 0}, (vn_point){0, 0, 5});
    assert_ok(vn_world_open_portal(world, door, 0, NULL));
    assert_int_equal(run_and_load(world, query, request_from_to(WEST, EAST)), VN_UNREACHABLE);
    // What the door does to the coarse graph is remembered.
    for (int64_t tile = 1; tile < HALL_TILES; tile++) assert_ok(vn_world_unload_tile(world, tile, NULL));
    assert_int_equal(run_request(query, request_from_to(WEST, EAST)), VN_UNREACHABLE);
    vn_scene *hole = scene_of_box((vn_box){{70, 1, 4}, {75, 8, 12}});
    assert_ok(vn_world_carve(world, hole, (vn_point){0}, NULL, NULL));
    assert_int_equal(run_and_load(world, query, request_from_to(WEST, EAST)), VN_FOUND);
    assert_true(vn_world_query_cost(query) == EAST.x - WEST.x);
    vn_scene_destroy(hole);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void a_region_that_holds_unloaded_tiles_counts_in_the_route(void **state) {
    (void)state;
    vn_world *world = unloaded_hall();
    vn_region water = {sizeof water, HALL_BOUNDS, .multiplier = 3},
              fire = {sizeof fire, {{96, 0, 0}, {112, 32, 64}}, 0, 1, .tags = 1};
    vn_id id;
    assert_ok(vn_world_add_region(world, &water, NULL, NULL));
    vn_world_query *query = world_query(world, BAT, false);
    assert_int_equal(run_and_load(world, query, request_from_to(WEST, (vn_point){60.5, 3.5, 8.5})), VN_FOUND);
    assert_int_equal(loaded_count(world), 4);
    assert_ok(vn_world_add_region(world, &fire, &id, NULL));
    vn_request request = request_from_to(WEST, EAST);
    request.forbidden = 1;
    assert_int_equal(run_request(query, request), VN_UNREACHABLE);
    assert_ok(vn_world_remove(world, id, NULL));
    assert_int_equal(run_request(query, request), VN_NEEDS_TILE);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void a_link_is_snapped_when_its_tile_is_loaded(void **state) {
    (void)state;
    vn_world *world = unloaded_hall();
    vn_link link = {sizeof link, {10.5, 0.9, 8.5}, {150.5, 0.9, 8.5}, 3, .multiplier = 0.125};
    assert_ok(vn_world_add_link(world, &link, NULL, NULL));
    vn_world_query *query = world_query(world, BAT, false);
    assert_int_equal(run_and_load(world, query, request_from_to(WEST, EAST)), VN_FOUND);
    assert_int_equal(loaded_count(world), 2);
    assert_true(fabs(vn_world_query_cost(query) - (sqrt(26) + 17.5 + sqrt(17))) < 1e-6);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void a_whole_volume_streams_like_a_tile(void **state) {
    (void)state;
    vn_scene *scene = hall_scene();
    vn_world *world = joined_world((vn_world *[]){whole_world(scene, (vn_box){{0, 0, 0}, {40, 32, 64}}, 1),
                                                  whole_world(scene, (vn_box){{60, 0, 0}, {160, 32, 64}}, 2)},
                                   2);
    double cost = cost_between(world, BAT, WEST, (vn_point){150, 9, 9});
    assert_ok(vn_world_unload_tile(world, 1, NULL));
    vn_world_query *query = world_query(world, BAT, false);
    assert_int_equal(run_request(query, request_from_to(WEST, (vn_point){150, 9, 9})), VN_NEEDS_TILE);
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_true(vn_distance_to_box(vn_world_tile_box(world, 1), path[count - 1].position) < 8);
    assert_int_equal(run_and_load(world, query, request_from_to(WEST, (vn_point){150, 9, 9})), VN_FOUND);
    assert_true(vn_world_query_cost(query) == cost);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
    vn_scene_destroy(scene);
}

static void slices_give_the_same_path_and_outlast_streaming(void **state) {
    (void)state;
    vn_world *world = unloaded_hall();
    assert_ok(vn_world_load_all_tiles(world, NULL));
    double cost = cost_between(world, SPIDER, WEST, EAST);
    vn_world_query *query = world_query(world, SPIDER, false);
    vn_request request = request_from_to(WEST, EAST);
    vn_random random = {1};
    for (int round = 0; round < 30; round++) {
        vn_outcome outcome;
        assert_ok(vn_world_query_start(query, &request, &outcome, NULL));
        for (int slice = 0; outcome == VN_SEARCHING; slice++) {
            uint64_t before = vn_world_query_expansions(query);
            assert_ok(vn_world_query_advance(query, 50, &outcome, NULL));
            assert_true(vn_world_query_expansions(query) - before < 500);
            if (!round || slice > 2 * round || outcome != VN_SEARCHING) continue;
            assert_ok((slice % 2 ? vn_world_load_tile
                                 : vn_world_unload_tile)(world, (int64_t)vn_random_below(&random, HALL_TILES), NULL));
        }
        if (!round) assert_true(vn_world_query_cost(query) == cost);
        assert_true(outcome == VN_FOUND || outcome == VN_NEEDS_TILE);
        size_t count;
        const vn_waypoint *path = vn_world_query_path(query, &count);
        assert_int_equal(vn_world_check_path(world, SPIDER, path, count, 0), count);
        assert_ok(vn_world_load_all_tiles(world, NULL));
    }
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void budgets_stretches_and_partial_paths_work_as_in_a_level(void **state) {
    (void)state;
    vn_world *world = unloaded_hall();
    assert_ok(vn_world_load_all_tiles(world, NULL));
    vn_world_query *query = world_query(world, BAT, false);
    vn_request request = request_from_to(WEST, EAST);
    request.max_expansions = 20;
    assert_int_equal(run_request(query, request), VN_OVER_BUDGET);
    request.max_expansions = 0;
    request.stretch = 30;
    assert_int_equal(run_request(query, request), VN_PARTIAL);
    assert_int_equal(vn_world_query_shortfall(query), VN_FOUND);
    assert_true(vn_world_query_cost(query) > 28 && vn_world_query_cost(query) < 30 + 2 * HALL_TILE_SIZE);
    vn_scene *plug = scene_of_box((vn_box){{72, 0, 50}, {73, 12, 60}});
    assert_ok(vn_world_add_obstacle(world, plug, (vn_point){0}, NULL, NULL));
    request.stretch = 0;
    request.allow_partial = 1;
    assert_int_equal(run_request(query, request), VN_PARTIAL);
    assert_int_equal(vn_world_query_shortfall(query), VN_UNREACHABLE);
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_true(vn_distance(path[count - 1].position, (vn_point){70.5, 3.5, 8.5}) < 3);
    vn_scene_destroy(plug);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void count_voxel(void *count, vn_point centre, double cost) {
    (void)centre;
    (void)cost;
    ++*(int *)count;
}

// Loads what it needs, either between the slices or once it has ended.
static int count_in_range(vn_world *world, vn_point from, double allowance, bool loads_meanwhile) {
    vn_world_query *query = world_query(world, BAT, false);
    vn_request request = request_from_to(from, from);
    for (vn_outcome outcome = VN_NEEDS_TILE; outcome != VN_FOUND;) {
        assert_ok(vn_world_query_start_range(query, &request, allowance, &outcome, NULL));
        while (outcome == VN_SEARCHING) {
            assert_ok(vn_world_query_advance(query, 2000, &outcome, NULL));
            if (loads_meanwhile) assert_ok(vn_world_load_all_tiles(world, NULL));
        }
        size_t needed_count;
        const int64_t *needed = vn_world_query_needed_tiles(query, &needed_count);
        assert_true(outcome == VN_FOUND || needed_count);
        while (needed_count) assert_ok(vn_world_load_tile(world, needed[--needed_count], NULL));
    }
    int count = 0;
    assert_ok(vn_world_query_visit_range(query, count_voxel, &count, NULL));
    vn_world_query_destroy(query);
    return count;
}

static void a_range_that_needs_no_tile_is_whole(void **state) {
    (void)state;
    const double allowances[] = {1.8, 7};
    for (size_t at = 0; at < VN_COUNT(allowances); at++) {
        const vn_point corner = {15.5, 15.5, 15.5};
        vn_world *world = unloaded_hall();
        assert_ok(vn_world_load_tile(world, 0, NULL));
        int count = count_in_range(world, corner, allowances[at], at > 0);
        assert_ok(vn_world_load_all_tiles(world, NULL));
        assert_int_equal(count, count_in_range(world, corner, allowances[at], false));
        vn_world_destroy(world);
    }
}

static void loading_between_slices_never_hides_the_way(void **state) {
    (void)state;
    vn_request request = request_from_to(WEST, EAST);
    for (int slices_before = 0; slices_before < 40; slices_before += 4) {
        vn_world *world = unloaded_hall();
        vn_world_query *query = world_query(world, BAT, false);
        assert_ok(vn_world_load_tile(world, 0, NULL));
        vn_outcome outcome;
        assert_ok(vn_world_query_start(query, &request, &outcome, NULL));
        for (int slice = 0; outcome == VN_SEARCHING; slice++) {
            if (slice == slices_before) assert_ok(vn_world_load_all_tiles(world, NULL));
            assert_ok(vn_world_query_advance(query, 5, &outcome, NULL));
        }
        assert_int_equal(outcome, VN_FOUND);
        vn_world_query_destroy(query);
        vn_world_destroy(world);
    }
}

// Four tiles in a row along x.
static vn_world *unloaded_row(vn_scene *scene) {
    vn_world *world = tiled_world(scene, (vn_box){{0, 0, 0}, {64, 16, 16}}, 1, 16);
    vn_scene_destroy(scene);
    return world;
}

static void a_point_may_snap_out_of_a_solid_tile(void **state) {
    (void)state;
    const vn_point in_rock = {32.4, 8.5, 8.5}, in_last_tile = {56.5, 8.5, 8.5};
    const vn_request requests[] = {{sizeof(vn_request), WEST, in_rock, .snap_distance = 2},
                                   {sizeof(vn_request), in_rock, WEST, .snap_distance = 2},
                                   {sizeof(vn_request), in_last_tile, WEST, .snap_distance = 2}};
    for (size_t at = 0; at < VN_COUNT(requests); at++) {
        vn_world *world = unloaded_row(scene_of_box((vn_box){{32, 0, 0}, {48, 16, 16}}));
        vn_link link = {sizeof link, in_last_tile, in_rock, 2, .multiplier = 1};
        if (at == 2) assert_ok(vn_world_add_link(world, &link, NULL, NULL));
        vn_world_query *query = world_query(world, GNAT, false);
        assert_int_equal(run_and_load(world, query, requests[at]), VN_FOUND);
        vn_world_query_destroy(query);
        vn_world_destroy(world);
    }
}

static void a_carve_opens_a_building_that_goes_on_through_unloaded_tiles(void **state) {
    (void)state;
    vn_scene *scene = empty_scene(), *hole = scene_of_box((vn_box){{21, 9, 6}, {24, 14, 10}});
    add_hollow_box(scene, (vn_box){{20.5, 4.5, 4.5}, {60.5, 11.5, 11.5}});
    // A wall round the building shuts the way along its outside.
    const vn_box wall[] = {
        {{40, 0, 0}, {41, 5, 16}}, {{40, 11, 0}, {41, 16, 16}}, {{40, 0, 0}, {41, 16, 5}}, {{40, 0, 11}, {41, 16, 16}}};
    for (size_t at = 0; at < VN_COUNT(wall); at++) assert_ok(vn_scene_add_box(scene, wall[at], NULL));
    vn_world *world = unloaded_row(scene);
    assert_ok(vn_world_carve(world, hole, (vn_point){0}, NULL, NULL));
    vn_world_query *query = world_query(world, GNAT, false);
    assert_int_equal(run_and_load(world, query, request_from_to(WEST, (vn_point){56.5, 8.5, 8.5})), VN_FOUND);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
    vn_scene_destroy(hole);
}

static void a_way_turns_round_an_obstacle_in_an_unloaded_tile(void **state) {
    (void)state;
    vn_scene *corridor = empty_scene();
    add_hollow_box(corridor, (vn_box){{0.5, 0.5, 0.5}, {63.5, 15.5, 15.5}});
    vn_world *world = unloaded_row(corridor);
    vn_scene *wall = scene_of_box((vn_box){{0, 0, 7}, {20, 16, 9}});
    assert_ok(vn_world_add_obstacle(world, wall, (vn_point){0}, NULL, NULL));
    assert_ok(vn_world_load_tile(world, 0, NULL));
    vn_world_query *query = world_query(world, GNAT, false);
    assert_int_equal(run_and_load(world, query, request_from_to((vn_point){4, 8, 3}, (vn_point){4, 8, 13})), VN_FOUND);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
    vn_scene_destroy(wall);
}

static void a_partial_path_needs_the_tiles_that_lead_closer(void **state) {
    (void)state;
    for (int is_in_rock = 0; is_in_rock < 2; is_in_rock++) {
        vn_world *world = unloaded_row(scene_of_box((vn_box){{44, 0, 0}, {52, 16, 16}}));
        vn_world_query *query = world_query(world, GNAT, false);
        vn_request request = {sizeof request, WEST, {is_in_rock ? 50.5 : 60.5, 3.5, 8.5}, .allow_partial = 1};
        assert_ok(vn_world_load_tile(world, 3, NULL));
        assert_int_equal(run_and_load(world, query, request), VN_PARTIAL);
        assert_int_equal(vn_world_query_shortfall(query), is_in_rock ? VN_GOAL_BLOCKED : VN_UNREACHABLE);
        size_t count;
        const vn_waypoint *path = vn_world_query_path(query, &count);
        assert_true(path[count - 1].position.x == 43.5);
        vn_world_query_destroy(query);
        vn_world_destroy(world);
    }
}

// The cell at the tile's face overlaps the opening on the other side of the wall too.
static void following_voxels_enters_a_tile_on_its_own_side_of_a_wall(void **state) {
    (void)state;
    vn_world *world = unloaded_row(scene_of_box((vn_box){{0, 0, 6}, {56, 16, 7}}));
    assert_ok(vn_world_load_all_tiles(world, NULL));
    assert_ok(vn_world_unload_tile(world, 1, NULL));
    vn_world_query *query = world_query(world, GNAT, true);
    assert_int_equal(run_and_load(world, query, request_from_to((vn_point){4, 8, 3}, (vn_point){40, 8, 12})), VN_FOUND);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

// The last tiles are two voxels thick, so a body at the boundary nearly reaches through them.
static void a_path_into_a_volume_keeps_clear_of_its_unloaded_tiles(void **state) {
    (void)state;
    vn_random random = {0};
    const vn_box bounds = {{0, 0, 0}, {14.4, 14.4, 14.4}}, around = {{9, 9, 9}, {24, 24, 24}};
    vn_scene *scene = cluttered_scene(&random, bounds, 6);
    vn_world *world = joined_world((vn_world *[]){tiled_world(scene, bounds, 0.8, 8), shed_at(100, true, 1)}, 2);
    vn_world_query *query = world_query(world, BAT, false);
    for (int round = 0; round < 200; round++) {
        for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++)
            assert_ok((vn_random_below(&random, 2) ? vn_world_load_tile : vn_world_unload_tile)(world, tile, NULL));
        vn_point from = random_point_in(&random, around), to = random_point_in(&random, bounds);
        run_request(query, request_from_to(from, to));
        size_t count;
        const vn_waypoint *path = vn_world_query_path(query, &count);
        assert_int_equal(vn_world_check_path(world, BAT, path, count, 0), count);
    }
    vn_world_query_destroy(query);
    vn_world_destroy(world);
    vn_scene_destroy(scene);
}

static void *tracked_resize(void *bytes, void *block, size_t old_bytes, size_t new_bytes) {
    *(size_t *)bytes += new_bytes - old_bytes;
    if (new_bytes) return realloc(block, new_bytes);
    free(block);
    return NULL;
}

static void a_loader_works_in_slices_and_memory_follows_the_tiles(void **state) {
    (void)state;
    vn_scene *scene = cluttered_scene(&(vn_random){3}, HALL_BOUNDS, 100);
    vn_world *whole = whole_world(scene, HALL_BOUNDS, 1), *world = tiled_world(scene, HALL_BOUNDS, 1, 32);
    vn_sink file = saved_world(world);
    vn_world_destroy(world);
    size_t bytes = 0;
    vn_world_options options = {sizeof options, &(vn_allocator){tracked_resize, &bytes}, NULL};
    assert_ok(vn_world_open_memory(file.bytes, file.count, &options, &world, NULL));
    size_t empty = bytes;
    vn_tile_loader *loader;
    assert_ok(vn_tile_loader_create(world, &loader, NULL));
    assert_int_equal(vn_tile_loader_advance(loader, 1, NULL, NULL), VN_BAD_ARGUMENT);
    for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++) {
        int slices = 0;
        assert_ok(vn_tile_loader_start(loader, tile, NULL));
        for (int is_ready = 0; !is_ready; slices++) {
            assert_int_equal(vn_tile_loader_install(loader, NULL), VN_BAD_ARGUMENT);
            assert_ok(vn_tile_loader_advance(loader, tile ? 1000 : 1, &is_ready, NULL));
        }
        assert_true(slices > 20);
        assert_ok(vn_tile_loader_install(loader, NULL));
    }
    vn_tile_loader_destroy(loader);
    assert_same_voxels(world, whole);
    assert_true(bytes > 4 * empty);
    for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++)
        assert_ok(vn_world_unload_tile(world, tile, NULL));
    assert_int_equal(bytes, empty);
    vn_world_destroy(world);
    assert_int_equal(bytes, 0);
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
    vn_free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unloaded_tile_is_neither_free_nor_a_wall),
        cmocka_unit_test(a_route_leads_through_unloaded_tiles_by_the_doorway),
        cmocka_unit_test(loading_what_is_needed_ends_in_the_true_outcome),
        cmocka_unit_test(edits_of_unloaded_tiles_change_the_route),
        cmocka_unit_test(a_region_that_holds_unloaded_tiles_counts_in_the_route),
        cmocka_unit_test(a_link_is_snapped_when_its_tile_is_loaded),
        cmocka_unit_test(a_whole_volume_streams_like_a_tile),
        cmocka_unit_test(slices_give_the_same_path_and_outlast_streaming),
        cmocka_unit_test(budgets_stretches_and_partial_paths_work_as_in_a_level),
        cmocka_unit_test(a_range_that_needs_no_tile_is_whole),
        cmocka_unit_test(loading_between_slices_never_hides_the_way),
        cmocka_unit_test(a_point_may_snap_out_of_a_solid_tile),
        cmocka_unit_test(a_carve_opens_a_building_that_goes_on_through_unloaded_tiles),
        cmocka_unit_test(a_way_turns_round_an_obstacle_in_an_unloaded_tile),
        cmocka_unit_test(a_partial_path_needs_the_tiles_that_lead_closer),
        cmocka_unit_test(following_voxels_enters_a_tile_on_its_own_side_of_a_wall),
        cmocka_unit_test(a_path_into_a_volume_keeps_clear_of_its_unloaded_tiles),
        cmocka_unit_test(a_loader_works_in_slices_and_memory_follows_the_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
