// Walkers in tiles, against the same volume whole.
#include "support/searches.h"
#include "support/tiled_walks.h"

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
            saved_and_loaded(turn / 6 % 2 ? cut_world(whole, size) : baked_from_solids(level_of_walker(whole), size));
        assert_same_tiled_ground(tiled, whole);
        found += compare_walks(&random, tiled, whole, 0);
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
        vn_world *whole = world_of_walker(assorted_terraces(&random, turn)), *tiled = fully_loaded(cut_world(whole, 8));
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
            tiled = round == 2 ? saved_and_loaded(tiled) : fully_loaded(tiled);
            assert_same_tiled_ground(tiled, whole);
            found += compare_walks(&random, tiled, whole, round == 1);
        }
        vn_world_destroy(tiled);
        vn_world_destroy(whole);
    }
    assert_true(found > 100);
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
            assert_same_walking_cost(vn_world_query_cost(query), vn_world_query_cost(plain));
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
        fully_loaded(tiled);
        range_sum expected = range_of(queries[0], from, VN_FOUND), sum = range_of(queries[1], from, VN_FOUND);
        assert_int_equal(sum.count, expected.count);
        assert_same_walking_cost(sum.cost, expected.cost);
        for (int goal = 0; goal < 20; goal++) {
            vn_point to = random_footing(&random, whole);
            vn_outcome outcomes[2];
            for (int at = 0; at < 2; at++) assert_ok(vn_world_query_range_path(queries[at], to, &outcomes[at], NULL));
            assert_int_equal(outcomes[1], outcomes[0]);
            assert_same_walking_cost(vn_world_query_cost(queries[1]), vn_world_query_cost(queries[0]));
            assert_legal_in_both(tiled, whole, queries[1], 0);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_the_ground_and_the_costs_of_the_whole),
        cmocka_unit_test(lines_of_sight_are_those_of_the_whole),
        cmocka_unit_test(edits_act_alike_whichever_tiles_are_loaded),
        cmocka_unit_test(a_search_asks_for_tiles_until_its_answer_is_final),
        cmocka_unit_test(ranges_and_partial_paths_are_those_of_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
