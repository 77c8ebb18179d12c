// A volume that is cut into tiles must answer as the whole does: its voxels, edits, queries, paths and ranges.
#include "support/worlds.h"

#include "core/memory.h"

#include <string.h>

static const vn_box BOUNDS = {{-20, 3, -7}, {55, 40, 46}};
static const int64_t TILE_SIZES[] = {8, 13, 16, 32};

typedef struct twins {
    vn_world *worlds[2];
    vn_random random;
    vn_id obstacles[3], region, link, door;
} twins;

enum { TILED, WHOLE };

static twins make_twins(uint64_t seed) {
    twins self = {.random = {seed}};
    vn_scene *scene = cluttered_scene(&self.random, BOUNDS, 70);
    self.worlds[WHOLE] = whole_world(scene, BOUNDS, 1);
    self.worlds[TILED] = tiled_world(scene, BOUNDS, 1, TILE_SIZES[seed % VN_COUNT(TILE_SIZES)]);
    assert_ok(vn_world_load_all_tiles(self.worlds[TILED], NULL));
    vn_scene_destroy(scene);
    return self;
}

static void free_twins(twins *self) {
    vn_world_destroy(self->worlds[TILED]);
    vn_world_destroy(self->worlds[WHOLE]);
}

static void tiles_have_the_voxels_of_the_whole(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        vn_random random = {seed};
        double voxel_size = seed % 2 ? 0.7 : 1;
        vn_scene *scene = cluttered_scene(&random, BOUNDS, 40);
        vn_world *whole = whole_world(scene, BOUNDS, voxel_size), *made[3];
        made[0] = tiled_world(scene, BOUNDS, voxel_size, TILE_SIZES[seed]);
        assert_ok(vn_world_cut(whole, TILE_SIZES[seed], NULL, &made[1], NULL));
        vn_tile_bake bake = tile_bake_of(NULL, NULL, TILE_SIZES[seed]);
        bake.solids = vn_world_level(whole, 0);
        assert_ok(vn_world_bake_tiles(&bake, NULL, &made[2], NULL, NULL));
        for (size_t at = 0; at < VN_COUNT(made); at++) {
            assert_ok(vn_world_load_all_tiles(made[at], NULL));
            assert_same_voxels(made[at], whole);
            vn_world_destroy(made[at]);
        }
        vn_world_destroy(whole);
        vn_scene_destroy(scene);
    }
}

static void only_changed_tiles_are_baked_again(void **state) {
    (void)state;
    const vn_box bounds = {{0, 0, 0}, {96, 32, 64}};
    vn_scene *scene = cluttered_scene(&(vn_random){5}, bounds, 60);
    vn_build_options build = {sizeof build, .voxel_size = 1, .bounds = &bounds};
    vn_tile_bake bake = tile_bake_of(scene, &build, 32);
    const vn_point added[] = {{16, 16, 16}, {64, 16, 48}};
    const int64_t expected[] = {6, 0, 1, 2};
    vn_world *previous = NULL, *world;
    for (size_t round = 0; round < VN_COUNT(expected); round++, bake.previous = previous = world) {
        int64_t baked;
        if (round >= 2) assert_ok(vn_scene_add_sphere(scene, added[round - 2], 5, NULL));
        assert_ok(vn_world_bake_tiles(&bake, NULL, &world, &baked, NULL));
        assert_int_equal(baked, expected[round]);
        vn_world_destroy(previous);
    }
    vn_world *whole = whole_world(scene, bounds, 1);
    assert_ok(vn_world_load_all_tiles(world, NULL));
    assert_same_voxels(world, whole);
    vn_world_destroy(whole);
    vn_world_destroy(world);
    vn_scene_destroy(scene);
}

// ---- Edits ----

static void edit_solids(twins *self, int kind) {
    vn_scene *scene = cluttered_scene(&self->random, (vn_box){{-4, -4, -4}, {4, 4, 4}}, 3);
    vn_point offset = random_point_in(&self->random, vn_box_grown(BOUNDS, 5));
    vn_id *obstacle = &self->obstacles[vn_random_below(&self->random, VN_COUNT(self->obstacles))], id = *obstacle;
    for (int at = 0; at < 2; at++) {
        vn_world *world = self->worlds[at];
        if (kind == 0) assert_ok(vn_world_carve(world, scene, offset, NULL, NULL));
        else if (!id) assert_ok(vn_world_add_obstacle(world, scene, offset, obstacle, NULL));
        else if (kind == 1) assert_ok(vn_world_remove(world, id, NULL));
        else assert_ok(vn_world_move_obstacle(world, id, scene, offset, NULL));
    }
    if (id && kind == 1) *obstacle = 0;
    vn_scene_destroy(scene);
}

static void edit_costs(twins *self) {
    vn_random *random = &self->random;
    vn_point centre = random_point_in(random, BOUNDS);
    vn_region region = {sizeof region,
                        vn_box_around(centre, random_point_in(random, (vn_box){.high = {12, 12, 12}})),
                        3 * vn_random_unit(random),
                        0.5 + 3 * vn_random_unit(random),
                        (uint32_t)vn_random_below(random, 2),
                        0};
    vn_link link = {sizeof link,
                    random_passable_point(self->worlds[WHOLE], BAT, BOUNDS, random),
                    random_passable_point(self->worlds[WHOLE], SPIDER, BOUNDS, random),
                    0,
                    vn_random_unit(random),
                    .is_one_way = (int32_t)vn_random_below(random, 2)};
    for (int at = 0; at < 2; at++) {
        assert_ok(vn_world_add_region(self->worlds[at], &region, &self->region, NULL));
        assert_ok(vn_world_add_link(self->worlds[at], &link, &self->link, NULL));
    }
}

static void shut_a_door(twins *self) {
    vn_point centre = random_point_in(&self->random, BOUNDS);
    for (int at = 0; at < 2; at++) {
        if (self->door) assert_ok(vn_world_open_portal(self->worlds[at], self->door, 1, NULL));
        vn_id door = add_door(self->worlds[at], centre, (vn_point){6, 0, 8}, (vn_point){0, 14, 0});
        assert_ok(vn_world_open_portal(self->worlds[at], door, 0, NULL));
        if (at == 1) self->door = door;
    }
}

static void unload_some(twins *self) {
    for (int64_t tile = 0; tile < vn_world_tile_count(self->worlds[TILED]); tile++)
        if (vn_random_below(&self->random, 3) == 0) assert_ok(vn_world_unload_tile(self->worlds[TILED], tile, NULL));
}

static void edit_both(twins *self, int rounds) {
    for (int round = 0; round < rounds; round++) {
        unload_some(self);
        edit_solids(self, round % 4);
        if (round % 3 == 0) edit_costs(self);
        if (round % 4 == 0) shut_a_door(self);
        assert_ok(vn_world_load_all_tiles(self->worlds[TILED], NULL));
    }
    assert_ok(vn_world_update(self->worlds[WHOLE], NULL));
}

static void edits_give_the_voxels_of_the_whole_whichever_tiles_are_loaded(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed < 4; seed++) {
        twins self = make_twins(seed);
        for (int round = 0; round < 3; round++) {
            edit_both(&self, 8);
            assert_same_voxels(self.worlds[TILED], self.worlds[WHOLE]);
        }
        vn_sink file = saved_world(self.worlds[TILED]);
        vn_world_destroy(self.worlds[TILED]);
        assert_ok(vn_world_load_memory(file.bytes, file.count, NULL, &self.worlds[TILED], NULL));
        vn_free(file.bytes);
        assert_same_voxels(self.worlds[TILED], self.worlds[WHOLE]);
        edit_both(&self, 4);
        assert_same_voxels(self.worlds[TILED], self.worlds[WHOLE]);
        free_twins(&self);
    }
}

// ---- Queries ----

static void assert_same_hits(const vn_hit_result findings[2], const vn_world_hit hits[2], bool has_ties) {
    assert_int_equal(findings[TILED], findings[WHOLE]);
    if (!findings[WHOLE]) return;
    assert_true(fabs(hits[TILED].distance - hits[WHOLE].distance) < 1e-6);
    if (has_ties) return;
    assert_true(vn_distance(hits[TILED].normal, hits[WHOLE].normal) < 1e-6);
    assert_true(vn_distance(hits[TILED].position, hits[WHOLE].position) < 1e-6);
}

static void spatial_queries_answer_as_in_the_whole(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        twins self = make_twins(seed);
        for (int round = 0; round < 600; round++) {
            vn_point from = random_point_in(&self.random, vn_box_grown(BOUNDS, 4));
            vn_point to = random_point_in(&self.random, vn_box_around(from, vn_all_axes(30)));
            int agent = round % TEST_AGENTS;
            vn_world_hit hits[2] = {{.size = sizeof *hits}, {.size = sizeof *hits}};
            vn_hit_result found[2];
            for (int at = 0; at < 2; at++)
                found[at] = vn_world_raycast(self.worlds[at], agent, from, to,
                                             round % 2 ? VN_BARRIER_SOLID : VN_BARRIER_IMPASSABLE, &hits[at]);
            assert_same_hits(found, hits, false);
            for (int at = 0; at < 2; at++) found[at] = vn_world_nearest_wall(self.worlds[at], from, 5, &hits[at]);
            assert_same_hits(found, hits, false);
            for (int at = 0; at < 2; at++)
                found[at] = vn_world_nearest_passable(self.worlds[at], agent, from, 5, &hits[at]);
            assert_same_hits(found, hits, true);
        }
        free_twins(&self);
    }
}

// ---- Paths and ranges ----

// Samples the path densely, by the whole level's voxels and walls alone.
static void assert_walkable(const vn_level *level, const vn_world_query *query) {
    size_t count;
    const vn_waypoint *path = vn_world_query_path(query, &count);
    for (size_t at = 1; at < count; at++) {
        int samples = path[at - 1].link ? 0 : 1 + (int)(4 * vn_distance(path[at - 1].position, path[at].position));
        for (int sample = 0; sample < samples; sample++) {
            vn_point point = vn_between(path[at - 1].position, path[at].position, (sample + 0.5) / samples);
            assert_true(vn_level_is_passable(level, vn_level_voxel_at(level, point)));
            assert_false(vn_level_nearest_wall(level, point, level->agent.radius - 1e-4, NULL));
        }
    }
}

typedef struct excess {
    int count;
    double sum;
} excess;

static void compare_paths(twins *self, int agent, excess *total) {
    const vn_world *whole = self->worlds[WHOLE];
    vn_world_query *exact[2], *smooth[2];
    for (int at = 0; at < 2; at++) {
        exact[at] = world_query(self->worlds[at], agent, true);
        smooth[at] = world_query(self->worlds[at], agent, false);
    }
    for (int round = 0; round < 16; round++) {
        vn_point from = random_passable_point(whole, agent, BOUNDS, &self->random);
        vn_request request = request_from_to(from, random_passable_point(whole, agent, BOUNDS, &self->random));
        if (round % 8 == 7) request.to = random_point_in(&self->random, vn_box_grown(BOUNDS, 10));
        request.forbidden = round % 4 == 3;
        vn_outcome outcome = run_request(exact[WHOLE], request);
        assert_int_equal(run_request(smooth[WHOLE], request), outcome);
        assert_int_equal(run_request(exact[TILED], request), outcome);
        assert_int_equal(run_request(smooth[TILED], request), outcome);
        if (outcome != VN_FOUND) continue;
        assert_true(fabs(vn_world_query_cost(exact[TILED]) - vn_world_query_cost(exact[WHOLE])) < 1e-4);
        double share = vn_world_query_cost(smooth[TILED]) / fmax(vn_world_query_cost(smooth[WHOLE]), 1e-9) - 1;
        *total = (excess){total->count + 1, total->sum + share};
        assert_true(share < 0.1);
        assert_walkable(vn_world_level(whole, agent), smooth[TILED]);
        size_t count;
        const vn_waypoint *path = vn_world_query_path(smooth[TILED], &count);
        assert_int_equal(vn_world_check_path(self->worlds[TILED], agent, path, count, request.forbidden), count);
    }
    for (int at = 0; at < 2; at++) {
        vn_world_query_destroy(exact[at]);
        vn_world_query_destroy(smooth[at]);
    }
}

static void paths_cost_what_they_do_in_the_whole(void **state) {
    (void)state;
    excess total = {0};
    for (uint64_t seed = 0; seed < 4; seed++) {
        twins self = make_twins(seed);
        for (int is_edited = 0; is_edited < 2; is_edited++) {
            edit_both(&self, 9 * is_edited);
            for (int agent = 0; agent < TEST_AGENTS; agent++) compare_paths(&self, agent, &total);
        }
        free_twins(&self);
    }
    assert_true(total.count > 250 && total.sum < 0.005 * total.count);
}

typedef struct range_sum {
    double cost;
    vn_point centres, last;
    int64_t count;
} range_sum;

static void add_to_sum(void *context, vn_point centre, double cost) {
    range_sum *sum = context;
    *sum = (range_sum){sum->cost + cost, vn_plus(sum->centres, centre), centre, sum->count + 1};
}

static void ranges_are_those_of_the_whole(void **state) {
    (void)state;
    twins self = make_twins(1);
    edit_both(&self, 9);
    for (int round = 0; round < 9; round++) {
        int agent = round % TEST_AGENTS;
        vn_request request =
            request_from_to(random_passable_point(self.worlds[WHOLE], agent, BOUNDS, &self.random), (vn_point){0});
        range_sum sums[2] = {0};
        double costs[2];
        for (int at = 0; at < 2; at++) {
            vn_world_query *query = world_query(self.worlds[at], agent, false);
            vn_outcome outcome;
            assert_ok(vn_world_query_start_range(query, &request, 14.123, &outcome, NULL));
            while (outcome == VN_SEARCHING) assert_ok(vn_world_query_advance(query, 100, &outcome, NULL));
            assert_int_equal(outcome, VN_FOUND);
            assert_ok(vn_world_query_visit_range(query, add_to_sum, &sums[at], NULL));
            assert_ok(vn_world_query_range_path(query, sums[0].last, &outcome, NULL));
            assert_int_equal(outcome, VN_FOUND);
            costs[at] = vn_world_query_cost(query);
            vn_world_query_destroy(query);
        }
        assert_int_equal(sums[TILED].count, sums[WHOLE].count);
        assert_true(vn_distance(sums[TILED].centres, sums[WHOLE].centres) < 1e-6);
        assert_true(fabs(sums[TILED].cost - sums[WHOLE].cost) <= 1e-6 * sums[WHOLE].cost);
        assert_true(fabs(costs[TILED] - costs[WHOLE]) < 1e-5);
    }
    free_twins(&self);
}

static void a_bad_tile_size_or_agent_is_refused_with_the_cause(void **state) {
    (void)state;
    vn_scene *scene = scene_of_box((vn_box){{0, 0, 0}, {1, 1, 1}});
    const struct {
        int64_t tile_size;
        double voxel_size, side;
        const char *cause;
    } cases[] = {{0, 1, 10, "from 8 to 1024"},       {7, 1, 10, "from 8 to 1024"}, {1025, 1, 10, "from 8 to 1024"},
                 {32, 0.01, 1, "at most 64 voxels"}, {32, 1, 140000, "131072"},    {8, 1, 2000, "use larger tiles"}};
    for (size_t at = 0; at < VN_COUNT(cases); at++) {
        vn_build_options build = {sizeof build, .voxel_size = cases[at].voxel_size,
                                  .bounds = &(vn_box){.high = vn_all_axes(cases[at].side)}};
        vn_tile_bake bake = tile_bake_of(scene, &build, cases[at].tile_size);
        vn_world *world;
        vn_error error;
        assert_int_not_equal(vn_world_bake_tiles(&bake, NULL, &world, NULL, &error), VN_OK);
        assert_null(world);
        assert_non_null(strstr(error.message, cases[at].cause));
    }
    vn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_the_voxels_of_the_whole),
        cmocka_unit_test(only_changed_tiles_are_baked_again),
        cmocka_unit_test(edits_give_the_voxels_of_the_whole_whichever_tiles_are_loaded),
        cmocka_unit_test(spatial_queries_answer_as_in_the_whole),
        cmocka_unit_test(paths_cost_what_they_do_in_the_whole),
        cmocka_unit_test(ranges_are_those_of_the_whole),
        cmocka_unit_test(a_bad_tile_size_or_agent_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
