// Walkers in tiles, against the same volume whole.
#include "support/searches.h"
#include "support/walker_worlds.h"

#include "atlas/tiles/convert.h"
#include "core/hash.h"
#include "core/memory.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static const vn_level *level_of_walker(const vn_world *whole) { return vn_world_level(whole, 0); }

static vn_point random_footing(vn_random *random, const vn_world *whole) {
    return vn_level_centre_of(level_of_walker(whole), random_ground_voxel(random, level_of_walker(whole)));
}

static vn_world *loaded(vn_world *world) {
    assert_ok(vn_world_load_all_tiles(world, NULL));
    return world;
}

static void assert_same_cost(double cost, double expected) {
    assert_true(cost == expected || fabs(cost - expected) <= 1e-4 * expected);
}

static void assert_legal(const vn_world *tiled, const vn_world *whole, const vn_world_query *query,
                         uint32_t forbidden) {
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_int_equal(vn_world_check_path(tiled, 0, path, count, forbidden), count);
    assert_int_equal(vn_world_check_path(whole, 0, path, count, forbidden), count);
}

// Returns how many of the pairs are connected.
static int compare_paths(vn_random *random, const vn_world *tiled, const vn_world *whole, uint32_t forbidden) {
    vn_world_query *plain = world_query(whole, 0, true), *exact = world_query(tiled, 0, true),
                   *smooth = world_query(tiled, 0, false);
    int found = 0;
    for (int pair = 0; pair < 12; pair++) {
        vn_point from = random_footing(random, whole);
        vn_request request = request_from_to(from, random_footing(random, whole));
        request.forbidden = forbidden;
        vn_outcome outcome = run_request(plain, request);
        assert_int_equal(run_request(exact, request), outcome);
        assert_int_equal(run_request(smooth, request), outcome);
        assert_same_cost(vn_world_query_cost(exact), vn_world_query_cost(plain));
        assert_true(vn_world_query_cost(smooth) <= vn_world_query_cost(plain) * (1 + 1e-4));
        assert_legal(tiled, whole, exact, forbidden);
        assert_legal(tiled, whole, smooth, forbidden);
        found += outcome == VN_FOUND;
    }
    vn_world_query_destroy(plain);
    vn_world_query_destroy(exact);
    vn_world_query_destroy(smooth);
    return found;
}

static vn_world *reopened(vn_world *world) {
    vn_sink file = saved_world(world);
    vn_world_destroy(world);
    assert_ok(vn_world_load_memory(file.bytes, file.count, NULL, &world, NULL));
    vn_free(file.bytes);
    return world;
}

static vn_world *baked_from_solids(const vn_level *level, int64_t tile_size) {
    vn_tile_bake bake = {sizeof bake, .solids = level, &(const char *){"guard"}, &(const vn_agent *){&level->agent}, 1,
                         tile_size,   .threads = 1};
    vn_world *world;
    assert_ok(vn_world_bake_tiles(&bake, NULL, &world, NULL, NULL));
    return world;
}

static void tiles_have_the_ground_and_the_costs_of_the_whole(void **state) {
    (void)state;
    vn_random random = {1};
    int found = 0;
    for (int turn = 0; turn < turns(30); turn++) {
        vn_world *whole = world_of_walker(assorted_terraces(&random, turn));
        int64_t size = 8 + turn % 4 * 3;
        vn_world *tiled =
            reopened(turn / 6 % 2 ? cut_world(whole, size) : baked_from_solids(level_of_walker(whole), size));
        assert_same_tiled_ground(tiled, whole);
        found += compare_paths(&random, tiled, whole, 0);
        vn_world_destroy(tiled);
        vn_world_destroy(whole);
    }
    assert_true(found > 100);
}

static void lines_of_sight_are_those_of_the_whole(void **state) {
    (void)state;
    vn_random random = {2};
    int clear = 0;
    for (int turn = 0; turn < turns(12); turn++) {
        vn_world *whole = world_of_walker(assorted_terraces(&random, turn)), *tiled = loaded(cut_world(whole, 8));
        for (int pair = 0; pair < 4000; pair++) {
            vn_waypoint line[2] = {{random_footing(&random, whole), 0}};
            line[1].position = random_footing(&random, whole);
            size_t count = vn_world_check_path(whole, 0, line, 2, 0);
            assert_int_equal(vn_world_check_path(tiled, 0, line, 2, 0), count);
            clear += count == 2;
        }
        vn_world_destroy(tiled);
        vn_world_destroy(whole);
    }
    assert_true(clear > 1000);
}

static void edit_both(vn_random *random, vn_world *worlds[2], vn_id *obstacle, vn_id *door) {
    vn_point at = random_footing(random, worlds[0]), other = random_footing(random, worlds[0]);
    vn_point half = random_point_in(random, (vn_box){{0.3, 0.3, 0.3}, {3, 3, 3}});
    vn_scene *scene = scene_of_box(vn_box_around((vn_point){0}, half));
    vn_region region = {sizeof region,
                        vn_box_around(at, vn_times(half, 2)),
                        0,
                        0.5 + (double)vn_random_below(random, 4),
                        1U << vn_random_below(random, 2),
                        0};
    vn_link link = {sizeof link, at, other, 0, .multiplier = 0.5, .is_one_way = half.x > 2};
    int64_t sort = vn_random_below(random, 7);
    bool has_obstacle = *obstacle, has_door = *door;
    for (vn_world **world = worlds; world < worlds + 2; world++) {
        if (sort == 0) assert_ok(vn_world_carve(*world, scene, at, NULL, NULL));
        else if (sort == 1) assert_ok(vn_world_add_region(*world, &region, NULL, NULL));
        else if (sort == 2)
            assert_int_equal(vn_world_add_link(*world, &link, NULL, NULL) == VN_OK, vn_distance(at, other) > 0);
        else if (sort == 3 && has_door) assert_ok(vn_world_open_portal(*world, *door, half.x > 2, NULL));
        else if (sort == 3)
            assert_ok(vn_world_open_portal(
                *world, *door = add_door(*world, at, (vn_point){0, 5.2, 0}, (vn_point){3.1, 0, 6.3}), 0, NULL));
        else if (sort == 4 && has_obstacle) assert_ok(vn_world_move_obstacle(*world, *obstacle, scene, at, NULL));
        else assert_ok(vn_world_add_obstacle(*world, scene, at, obstacle, NULL));
    }
    vn_scene_destroy(scene);
}

static void edits_act_alike_whichever_tiles_are_loaded(void **state) {
    (void)state;
    vn_random random = {3};
    int found = 0;
    for (int turn = 0; turn < turns(12); turn++) {
        vn_world *whole = world_of_walker(assorted_terraces(&random, turn)),
                 *tiled = cut_world(whole, 8 + turn % 3 * 4);
        vn_id obstacle = 0, door = 0;
        for (int round = 0; round < 3; round++) {
            for (int64_t tile = 0; tile < vn_world_tile_count(tiled); tile++)
                assert_ok((vn_random_below(&random, 2) ? vn_world_load_tile : vn_world_unload_tile)(tiled, tile, NULL));
            for (int edit = 0; edit < 6; edit++) edit_both(&random, (vn_world *[]){whole, tiled}, &obstacle, &door);
            assert_ok(vn_world_update(whole, NULL));
            tiled = round == 2 ? reopened(tiled) : loaded(tiled);
            assert_same_tiled_ground(tiled, whole);
            found += compare_paths(&random, tiled, whole, round == 1);
        }
        vn_world_destroy(tiled);
        vn_world_destroy(whole);
    }
    assert_true(found > 100);
}

// Returns the outcome once the search has every tile that it asks for.
static vn_outcome run_with_streaming(vn_world *tiled, const vn_world *whole, vn_world_query *query,
                                     vn_request request) {
    for (;;) {
        vn_outcome outcome = run_request(query, request);
        assert_legal(tiled, whole, query, 0);
        size_t count, points;
        const int64_t *needed = vn_world_query_needed_tiles(query, &count);
        const vn_waypoint *path = vn_world_query_path(query, &points);
        if (outcome != VN_NEEDS_TILE) return outcome;
        assert_true(count > 0);
        for (size_t at = 0; at < count; at++) assert_false(vn_world_is_tile_loaded(tiled, needed[at]));
        if (points)
            assert_true(vn_distance_to_box(vn_world_tile_box(tiled, needed[0]), path[points - 1].position) < 14);
        assert_ok(vn_world_load_tile(tiled, needed[0], NULL));
    }
}

static void a_search_asks_for_tiles_until_its_answer_is_final(void **state) {
    (void)state;
    vn_random random = {4};
    int64_t unloaded = 0, unreachable = 0;
    for (int turn = 0; turn < turns(12); turn++) {
        vn_world *whole = world_of_walker(assorted_terraces(&random, turn)), *tiled = cut_world(whole, 10);
        vn_world_query *plain = world_query(whole, 0, true), *query = world_query(tiled, 0, true);
        for (int pair = 0; pair < 4; pair++) {
            vn_point from = random_footing(&random, whole);
            vn_request request = request_from_to(from, random_footing(&random, whole));
            vn_outcome outcome = run_with_streaming(tiled, whole, query, request);
            assert_int_equal(outcome, run_request(plain, request));
            assert_same_cost(vn_world_query_cost(query), vn_world_query_cost(plain));
            unreachable += outcome == VN_UNREACHABLE;
            for (int64_t tile = 0; tile < vn_world_tile_count(tiled); tile++) {
                unloaded += !vn_world_is_tile_loaded(tiled, tile);
                assert_ok(vn_world_unload_tile(tiled, tile, NULL));
            }
        }
        vn_world_query_destroy(plain);
        vn_world_query_destroy(query);
        vn_world_destroy(tiled);
        vn_world_destroy(whole);
    }
    assert_true(unloaded > 200 && unreachable > 2);
}

typedef struct range_sum {
    int64_t count;
    double cost;
} range_sum;

static void add_to_sum(void *context, vn_point centre, double cost) {
    (void)centre;
    range_sum *sum = context;
    sum->count++;
    sum->cost += cost;
}

static range_sum range_of(vn_world_query *query, vn_point from, vn_outcome expected) {
    vn_request request = request_from_to(from, from);
    vn_outcome outcome;
    range_sum sum = {0};
    assert_ok(vn_world_query_start_range(query, &request, 17.77, &outcome, NULL));
    assert_ok(vn_world_query_advance(query, UINT64_MAX, &outcome, NULL));
    assert_int_equal(outcome, expected);
    assert_ok(vn_world_query_visit_range(query, add_to_sum, &sum, NULL));
    return sum;
}

static void ranges_and_partial_paths_are_those_of_the_whole(void **state) {
    (void)state;
    vn_random random = {5};
    for (int turn = 0; turn < turns(12); turn++) {
        vn_world *whole = world_of_walker(assorted_terraces(&random, turn)), *tiled = cut_world(whole, 9);
        vn_world_query *queries[] = {world_query(whole, 0, true), world_query(tiled, 0, true)};
        vn_point from = random_footing(&random, whole);
        assert_int_equal(range_of(queries[1], from, VN_NEEDS_TILE).count, 0);
        loaded(tiled);
        range_sum expected = range_of(queries[0], from, VN_FOUND), sum = range_of(queries[1], from, VN_FOUND);
        assert_int_equal(sum.count, expected.count);
        assert_same_cost(sum.cost, expected.cost);
        for (int goal = 0; goal < 20; goal++) {
            vn_point to = random_footing(&random, whole);
            vn_outcome outcomes[2];
            for (int at = 0; at < 2; at++) assert_ok(vn_world_query_range_path(queries[at], to, &outcomes[at], NULL));
            assert_int_equal(outcomes[1], outcomes[0]);
            assert_same_cost(vn_world_query_cost(queries[1]), vn_world_query_cost(queries[0]));
            assert_legal(tiled, whole, queries[1], 0);
        }
        vn_request request = request_from_to(from, random_point_in(&random, vn_world_tile_box(tiled, 1)));
        request.allow_partial = 1;
        double gaps[2];
        for (int at = 0; at < 2; at++) {
            size_t count;
            run_request(queries[at], request);
            const vn_waypoint *path = vn_world_query_path(queries[at], &count);
            assert_true(count > 0);
            gaps[at] = vn_distance(path[count - 1].position, request.to);
            vn_world_query_destroy(queries[at]);
        }
        assert_true(gaps[1] <= gaps[0] + 1e-9);
        vn_world_destroy(tiled);
        vn_world_destroy(whole);
    }
}

// ---- Meshes, with slopes, marks and short voxels ----

static const vn_point GATE = {1, 0.2, 1}, TERRACE = {22, 1.7, 6};

static vn_request across_yard(vn_point from, vn_point to) {
    vn_request request = request_from_to(from, to);
    request.snap_distance = 0.5;
    return request;
}

static vn_scene *yard_with_ramps(void) {
    vn_scene *scene = yard_scene();
    for (int ramp = 0; ramp < 2; ramp++) {
        double z = 3.5 + 2 * ramp, foot = ramp ? 12.9 : 10; // the second is too steep
        add_triangle(scene, (vn_point[]){{foot, 0, z}, {14, 1.6, z}, {14, 1.6, z + 2}});
        add_triangle(scene, (vn_point[]){{foot, 0, z}, {14, 1.6, z + 2}, {foot, 0, z + 2}});
    }
    return scene;
}

static void a_mesh_baked_in_tiles_has_the_slopes_of_the_whole(void **state) {
    (void)state;
    vn_random random = {6};
    vn_scene *scene = yard_with_ramps();
    vn_agent guard = guard_dropping(2), bat = walker_with(0.3, 0, 0, 0);
    vn_world *whole = walker_volume(scene, YARD_BOUNDS, guard, 0.25, 0.125), *tiled, *again;
    vn_build_options build = {sizeof build, NULL, 0.25, &YARD_BOUNDS, NULL, 0.125};
    vn_tile_bake bake = {
        sizeof bake, scene, &build,      NULL, (const char *[]){"guard", "bat"}, (const vn_agent *[]){&guard, &bat},
        1,           24,    .threads = 2};
    assert_ok(vn_world_bake_tiles(&bake, NULL, &tiled, NULL, NULL));
    tiled = reopened(tiled);
    assert_same_tiled_ground(tiled, whole);
    assert_true(compare_paths(&random, tiled, whole, 0) > 4);
    vn_volume_info volume;
    assert_true(vn_world_volume_at(tiled, 0, &volume, sizeof volume) && volume.voxel_height == 0.125);
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    assert_int_equal(vn_world_raycast(tiled, 0, (vn_point){20, 4, 4}, (vn_point){20, -1, 4}, VN_BARRIER_SOLID, &hit),
                     VN_POINT_FOUND);
    assert_true(fabs(hit.position.y - 1.625) < 1e-9 && hit.normal.y == 1);
    assert_int_equal(vn_world_random_point(tiled, 0, TERRACE, 1, &(uint64_t){1}, &hit), VN_POINT_FOUND);
    assert_true(hit.position.y == 1.6875);
    int64_t baked;
    bake.previous = tiled;
    assert_ok(vn_world_bake_tiles(&bake, NULL, &again, &baked, NULL));
    assert_int_equal(baked, 0);
    vn_world_destroy(again);
    guard.max_slope = 70;
    assert_ok(vn_world_bake_tiles(&bake, NULL, &again, &baked, NULL));
    assert_true(baked > 0);
    vn_world_destroy(again);
    bake.agent_count = 2;
    assert_int_equal(vn_world_bake_tiles(&bake, NULL, &again, NULL, NULL), VN_BAD_ARGUMENT); // a bat needs cubes
    build = (vn_build_options){sizeof build, .voxel_size = 0.25};
    assert_ok(vn_world_bake_tiles(&bake, NULL, &again, NULL, NULL));
    assert_true(cost_between(loaded(again), 0, (vn_point){1, 0.3, 1}, (vn_point){22, 1.8, 6}) < 26);
    assert_true(cost_between(again, 1, (vn_point){1, 1, 1}, (vn_point){22, 2.5, 6}) < 24);
    vn_world_destroy(again);
    vn_world_destroy(tiled);
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
}

static vn_level *marked_yard(void) {
    vn_scene *scene = yard_with_ramps();
    vn_agent guard = guard_dropping(2);
    vn_build_options options = {sizeof options, NULL, 0.25, &YARD_BOUNDS, &guard, 0.125};
    vn_level *level;
    assert_ok(vn_level_from_scene(scene, &options, &level, NULL));
    assert_ok(vn_level_mark_ground(level, (vn_box){{6, 0, 2}, {8, 1, 5}}, VN_MARK_OBSTACLE, NULL));
    assert_ok(vn_level_mark_ground(level, (vn_box){{12, 0, 5.5}, {14, 2, 7.5}}, VN_MARK_WALKABLE, NULL));
    assert_ok(vn_level_mark_ground(level, (vn_box){{11, 0, 2}, {12.5, 2, 3}}, VN_MARK_DROPS, NULL));
    vn_scene_destroy(scene);
    return level;
}

static void marks_hold_in_tiles_and_in_the_level_made_from_them(void **state) {
    (void)state;
    vn_level *level = marked_yard(), *assembled;
    vn_agent guard = guard_dropping(2);
    vn_tile_bake bake = {sizeof bake, .solids = level, &(const char *){"guard"}, &(const vn_agent *){&guard}, 1,
                         20,          .threads = 1};
    vn_world *tiled[2];
    assert_ok(vn_world_bake_tiles(&bake, NULL, &tiled[0], NULL, NULL));
    assert_ok(vn_level_bake(level, &guard, NULL));
    vn_world *whole = world_of_walker(level);
    tiled[1] = cut_world(whole, 20);
    for (int at = 0; at < 2; at++) {
        assert_same_tiled_ground(tiled[at] = reopened(tiled[at]), whole);
        assert_ok(vn_assemble_level(tiled[at]->atlas, 0, 0, &assembled, NULL));
        assert_same_ground(assembled, level);
        assert_int_equal(assembled->footing.mark_count, 1);
        vn_level_destroy(assembled);
    }
    vn_scene *crate = scene_of_box((vn_box){{5.5, 0, 1}, {6.5, 0.4, 3}});
    for (int at = 0; at < 3; at++)
        assert_ok(vn_world_add_obstacle(at < 2 ? tiled[at] : whole, crate, (vn_point){0}, NULL, NULL));
    for (int at = 0; at < 2; at++) {
        assert_same_tiled_ground(tiled[at], whole);
        vn_world_destroy(tiled[at]);
    }
    vn_scene_destroy(crate);
    vn_world_destroy(whole);
}

static vn_world *whole_yard(void) {
    vn_scene *scene = yard_scene();
    vn_world *whole = walker_volume(scene, YARD_BOUNDS, guard_dropping(2), 0.25, 0.125);
    vn_scene_destroy(scene);
    return whole;
}

static void slices_stretches_and_budgets_hold(void **state) {
    (void)state;
    vn_world *whole = whole_yard(), *tiled = cut_world(whole, 24);
    vn_tile_loader *loader;
    assert_ok(vn_tile_loader_create(tiled, &loader, NULL));
    for (int64_t tile = 0; tile < vn_world_tile_count(tiled); tile++) {
        assert_ok(vn_tile_loader_start(loader, tile, NULL));
        for (int is_ready = 0; !is_ready;) assert_ok(vn_tile_loader_advance(loader, 1000, &is_ready, NULL));
        assert_ok(vn_tile_loader_install(loader, NULL));
    }
    vn_tile_loader_destroy(loader);
    vn_world_query *query;
    assert_ok(vn_world_query_create(
        tiled, 0, &(vn_world_query_options){sizeof(vn_world_query_options), .capacity_bytes = 1000000}, &query, NULL));
    vn_request request = across_yard(GATE, TERRACE);
    assert_int_equal(run_request(query, request), VN_FOUND);
    double cost = vn_world_query_cost(query);
    vn_scene *crate = scene_of_box((vn_box){{2, 0, 0}, {3, 2, 6}});
    for (int is_edited = 0; is_edited < 2; is_edited++) {
        vn_outcome outcome;
        int slices = 0;
        assert_ok(vn_world_query_start(query, &request, &outcome, NULL));
        for (; outcome == VN_SEARCHING; slices++) {
            assert_ok(vn_world_query_advance(query, 100, &outcome, NULL));
            if (is_edited && slices == 15) assert_ok(vn_world_add_obstacle(tiled, crate, (vn_point){0}, NULL, NULL));
        }
        assert_true(outcome == VN_FOUND && slices > 16);
        assert_true(is_edited ? vn_world_query_cost(query) > cost : vn_world_query_cost(query) == cost);
    }
    request.stretch = 5;
    assert_int_equal(run_request(query, request), VN_PARTIAL);
    assert_true(vn_world_query_shortfall(query) == VN_FOUND && fabs(vn_world_query_cost(query) - 5) < 0.5);
    request.max_expansions = 200;
    assert_int_equal(run_request(query, request), VN_OVER_BUDGET);
    vn_scene_destroy(crate);
    vn_world_query_destroy(query);
    vn_world_destroy(tiled);
    vn_world_destroy(whole);
}

// The goal is in the floor, whose tile has no ground, and so is never stepped into.
static void a_goal_that_may_snap_out_of_an_unloaded_tile_asks_for_it(void **state) {
    (void)state;
    vn_scene *scene = scene_of_box((vn_box){{0, 0, 0}, {64, 8, 16}});
    vn_world *whole = walker_volume(scene, (vn_box){{0, 0, 0}, {64, 16, 16}}, walker_with(0, 2, 1, 0), 1, 0);
    vn_world *tiled = cut_world(whole, 8);
    vn_world_query *query = world_query(tiled, 0, false);
    vn_request request = request_from_to((vn_point){4.5, 8.5, 4.5}, (vn_point){20.5, 7.9, 4.5});
    request.snap_distance = 1;
    assert_int_equal(run_with_streaming(tiled, whole, query, request), VN_FOUND);
    int count = 0;
    for (int64_t tile = 0; tile < vn_world_tile_count(tiled); tile++) count += vn_world_is_tile_loaded(tiled, tile);
    assert_int_equal(count, 4);
    vn_world_query_destroy(query);
    vn_world_destroy(tiled);
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
}

// ---- Files and failures ----

// It has a cliff at x = 5, and a box that allows drops along part of it.
static void the_stored_sample_still_loads(void **state) {
    (void)state;
    vn_world *world;
    assert_ok(vn_world_load("tests/data/tiled-walker.vnav", NULL, &world, NULL));
    assert_true(vn_world_volume_count(world) == 2 && vn_world_tile_count(world) > 2);
    vn_world_query *query = world_query(world, 0, false);
    assert_int_equal(run_request(query, across_yard((vn_point){9, 3.2, 1}, (vn_point){1, 0.2, 1})), VN_FOUND);
    assert_int_equal(run_request(query, across_yard((vn_point){1, 0.2, 1}, (vn_point){9, 3.2, 1})), VN_UNREACHABLE);
    vn_world_query_destroy(query);
    vn_world_destroy(world);
}

static void damaged_ground_is_refused(void **state) {
    (void)state;
    vn_level *level = marked_yard();
    vn_agent guard = guard_dropping(2);
    assert_ok(vn_level_bake(level, &guard, NULL));
    vn_world *whole = world_of_walker(level), *tiled = cut_world(whole, 64);
    vn_stored_tile *stored = &tiled->atlas->tiles[0].stored;
    uint8_t *bytes = tiled->atlas->store.owned.bytes + stored->offset, *ground = bytes;
    for (int plane = 0; plane < 2; plane++) {
        uint64_t length;
        memcpy(&length, ground, sizeof length);
        ground += sizeof length + length;
    }
    static const size_t FIELDS[] = {0, 6, 13}; // in the flags, the number of boxes and the length of the steep voxels
    for (size_t at = 0; at <= VN_COUNT(FIELDS); at++) {
        vn_error error;
        if (at) ground[FIELDS[at - 1]] ^= 16;
        if (at < VN_COUNT(FIELDS)) ground[FIELDS[at]] ^= 16;
        stored->checksum = vn_hash(bytes, stored->bytes, 0);
        assert_int_equal(vn_world_load_tile(tiled, 0, &error), at < VN_COUNT(FIELDS) ? VN_BAD_FILE : VN_OK);
        if (at < VN_COUNT(FIELDS)) assert_non_null(strstr(error.message, "tile 0 has ground"));
    }
    vn_world_destroy(tiled);
    vn_world_destroy(whole);
}

static vn_status cut_join_and_search(const vn_allocator *allocator, void *whole) {
    vn_world_options options = {.size = sizeof options, .allocator = allocator};
    vn_world *tiled = NULL, *joined = NULL;
    vn_world_query *query = NULL;
    vn_level *level = NULL;
    vn_request request = request_from_to((vn_point){2.5, 1.5, 2.5}, (vn_point){10.5, 1.5, 5.5});
    vn_status status = vn_world_cut(whole, 8, &options, &tiled, NULL);
    if (status == VN_OK) status = vn_assemble_level(tiled->atlas, 0, 0, &level, NULL);
    if (status == VN_OK) status = vn_world_join((const vn_world *[]){tiled, whole}, 2, &options, &joined, NULL);
    if (status == VN_OK) status = vn_world_load_all_tiles(joined, NULL);
    if (status == VN_OK) status = vn_world_query_create(joined, 0, NULL, &query, NULL);
    if (status == VN_OK) status = vn_world_query_run(query, &request, NULL, NULL);
    if (status == VN_OK) assert_true(isfinite(vn_world_query_cost(query)));
    vn_world_query_destroy(query);
    vn_level_destroy(level);
    vn_world_destroy(joined);
    vn_world_destroy(tiled);
    return status;
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    const vn_box bounds = {{0, 0, 0}, {14, 6, 8}};
    vn_scene *scene = scene_of_box((vn_box){{0, 0, 0}, {14, 1, 8}});
    vn_level *level = level_of(scene, 1, &bounds);
    vn_agent guard = walker_with(0.8, 2, 1, 3);
    assert_ok(vn_level_mark_ground(level, (vn_box){{6, 0, 0}, {7, 1, 1}}, VN_MARK_OBSTACLE, NULL));
    assert_ok(vn_level_mark_ground(level, bounds, VN_MARK_DROPS, NULL));
    assert_ok(vn_level_bake(level, &guard, NULL));
    vn_world *whole = world_of_walker(level);
    fail_each_allocation(cut_join_and_search, whole);
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_the_ground_and_the_costs_of_the_whole),
        cmocka_unit_test(lines_of_sight_are_those_of_the_whole),
        cmocka_unit_test(edits_act_alike_whichever_tiles_are_loaded),
        cmocka_unit_test(a_search_asks_for_tiles_until_its_answer_is_final),
        cmocka_unit_test(ranges_and_partial_paths_are_those_of_the_whole),
        cmocka_unit_test(a_mesh_baked_in_tiles_has_the_slopes_of_the_whole),
        cmocka_unit_test(marks_hold_in_tiles_and_in_the_level_made_from_them),
        cmocka_unit_test(slices_stretches_and_budgets_hold),
        cmocka_unit_test(a_goal_that_may_snap_out_of_an_unloaded_tile_asks_for_it),
        cmocka_unit_test(the_stored_sample_still_loads),
        cmocka_unit_test(damaged_ground_is_refused),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
