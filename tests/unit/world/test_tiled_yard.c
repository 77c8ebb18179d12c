// A walker in a tiled yard: slopes, marks, slices, files and failures.
#include "support/searches.h"
#include "support/tiled_walks.h"

#include "atlas/tiles/convert.h"
#include "core/hash.h"
#include "core/memory.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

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
    tiled = saved_and_loaded(tiled);
    assert_same_tiled_ground(tiled, whole);
    assert_true(compare_walks(&random, tiled, whole, 0) > 4);
    vn_volume_info volume;
    assert_true(vn_world_volume_at(tiled, 0, &volume, sizeof volume) && volume.voxel_height == 0.125);
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    assert_int_equal(vn_world_raycast(tiled, 0, (vn_point){20, 4, 4}, (vn_point){20, -1, 4}, VN_BARRIER_SOLID, &hit),
                     VN_HIT_FOUND);
    assert_true(fabs(hit.position.y - 1.625) < 1e-9 && hit.normal.y == 1);
    assert_int_equal(vn_world_random_point(tiled, 0, TERRACE, 1, &(uint64_t){1}, &hit), VN_HIT_FOUND);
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
    assert_true(cost_between(fully_loaded(again), 0, (vn_point){1, 0.3, 1}, (vn_point){22, 1.8, 6}) < 26);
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
        assert_same_tiled_ground(tiled[at] = saved_and_loaded(tiled[at]), whole);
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
