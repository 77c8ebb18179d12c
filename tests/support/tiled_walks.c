#include "support/tiled_walks.h"

#include "support/searches.h"

#include "core/memory.h"

const vn_level *level_of_walker(const vn_world *whole) { return vn_world_level(whole, 0); }

vn_point random_footing(vn_random *random, const vn_world *whole) {
    return vn_level_centre_of(level_of_walker(whole), random_ground_voxel(random, level_of_walker(whole)));
}

vn_world *fully_loaded(vn_world *world) {
    assert_ok(vn_world_load_all_tiles(world, NULL));
    return world;
}

void assert_same_walking_cost(double cost, double expected) {
    assert_true(cost == expected || fabs(cost - expected) <= 1e-4 * expected);
}

void assert_legal_in_both(const vn_world *tiled, const vn_world *whole, const vn_world_query *query,
                          uint32_t forbidden) {
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    assert_int_equal(vn_world_check_path(tiled, 0, path, count, forbidden), count);
    assert_int_equal(vn_world_check_path(whole, 0, path, count, forbidden), count);
}

int compare_walks(vn_random *random, const vn_world *tiled, const vn_world *whole, uint32_t forbidden) {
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
        assert_same_walking_cost(vn_world_query_cost(exact), vn_world_query_cost(plain));
        assert_true(vn_world_query_cost(smooth) <= vn_world_query_cost(plain) * (1 + 1e-4));
        assert_legal_in_both(tiled, whole, exact, forbidden);
        assert_legal_in_both(tiled, whole, smooth, forbidden);
        found += outcome == VN_FOUND;
    }
    vn_world_query_destroy(plain);
    vn_world_query_destroy(exact);
    vn_world_query_destroy(smooth);
    return found;
}

vn_world *saved_and_loaded(vn_world *world) {
    vn_sink file = saved_world(world);
    vn_world_destroy(world);
    assert_ok(vn_world_load_memory(file.bytes, file.count, NULL, &world, NULL));
    vn_free(file.bytes);
    return world;
}

vn_outcome run_with_streaming(vn_world *tiled, const vn_world *whole, vn_world_query *query, vn_request request) {
    for (;;) {
        vn_outcome outcome = run_request(query, request);
        assert_legal_in_both(tiled, whole, query, 0);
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
