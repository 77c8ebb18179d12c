// Which voxels a carve removes, and what it does to pruned space, to prepared data and to a planner's work.
#include "level/staging.h"
#include "search/planner/planner.h"
#include "support/files.h"
#include "support/holes.h"
#include "support/scenes.h"
#include "support/simulation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static vn_level *solid_rock(void) { return random_level(&(vn_random){0}, (vn_voxel){20, 20, 20}, 1); }

// Carves the scene out of solid rock, destroys it, and returns the number of voxels removed.
static int64_t volume_carved(vn_scene *scene, vn_point offset) {
    vn_level *level = solid_rock();
    assert_ok(vn_level_carve(level, scene, offset, NULL, NULL));
    int64_t volume = vn_bits_count(&level->passable);
    assert_int_equal(vn_bits_count(&level->solid), 8000 - volume);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
    return volume;
}

static vn_scene *box_mesh(double low, double high) {
    vn_scene *scene = empty_scene();
    add_hollow_box(scene, (vn_box){vn_all_axes(low), vn_all_axes(high)});
    return scene;
}

static void a_mesh_removes_its_surface_and_what_that_encloses(void **state) {
    (void)state;
    assert_int_equal(volume_carved(box_mesh(2.5, 8.5), (vn_point){0}), 7 * 7 * 7);
    assert_int_equal(volume_carved(box_mesh(2, 8), (vn_point){0}), 7 * 7 * 7);
    // It may lie partly outside the level, hold all of it, or miss it.
    assert_int_equal(volume_carved(box_mesh(2.5, 8.5), (vn_point){-5, 13, 0}), 4 * 5 * 7);
    assert_int_equal(volume_carved(box_mesh(-30, 50), (vn_point){0}), 8000);
    assert_int_equal(volume_carved(box_mesh(2.5, 8.5), (vn_point){100, 0, 0}), 0);

    vn_scene *overlapping = box_mesh(2.5, 8.5);
    add_hollow_box(overlapping, (vn_box){vn_all_axes(4.5), vn_all_axes(10.5)});
    assert_int_equal(volume_carved(overlapping, (vn_point){0}), 2 * 7 * 7 * 7 - 5 * 5 * 5);

    vn_scene *open = empty_scene();
    add_triangle(open, (vn_point[]){{-100, -100, 5.5}, {300, -100, 5.5}, {-100, 300, 5.5}});
    assert_int_equal(volume_carved(open, (vn_point){0}), 20 * 20);
}

static void bad_carves_are_refused(void **state) {
    (void)state;
    vn_level *level = solid_rock();
    vn_scene *empty = empty_scene(), *huge = box_mesh(-1e5, 1e5), *small = box_mesh(1, 3);
    vn_error error;
    assert_int_equal(vn_level_carve(NULL, small, (vn_point){0}, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_carve(level, NULL, (vn_point){0}, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_carve(level, empty, (vn_point){0}, NULL, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "the carve's scene is empty"));
    assert_int_equal(vn_level_carve(level, small, (vn_point){NAN, 0, 0}, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_carve(level, huge, (vn_point){0}, NULL, NULL), VN_OVER_LIMIT);
    level->agent.radius = 100;
    assert_int_equal(vn_level_carve(level, small, (vn_point){0}, NULL, NULL), VN_OVER_LIMIT);
    assert_int_equal(vn_bits_count(&level->solid), 8000);
    vn_scene_destroy(empty);
    vn_scene_destroy(huge);
    vn_scene_destroy(small);
    vn_level_destroy(level);
}

static void pruned_space_returns_once_a_hole_reaches_it(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){200, 30, 30});
    fill_box(level, (vn_voxel){10, 0, 0}, (vn_voxel){14, 30, 30}, true);
    fill_box(level, (vn_voxel){180, 0, 0}, (vn_voxel){181, 30, 30}, true);
    assert_ok(vn_level_keep_reachable(level, &(vn_point){1, 1, 1}, 1, NULL));
    searcher with = searcher_create(level, NULL);
    carve_box(level, (vn_voxel){12, 5, 5}, (vn_voxel){14, 6, 6});
    assert_int_equal(vn_bits_count(&level->passable), 10 * 900);
    carve_box(level, (vn_voxel){10, 5, 5}, (vn_voxel){12, 6, 6});
    assert_int_equal(vn_bits_count(&level->passable), 10 * 900 + 4 + 166 * 900);
    assert_ok(vn_planner_update(with.planner, NULL));
    assert_int_equal(find(&with, (vn_voxel){0, 5, 5}, (vn_voxel){179, 5, 5}), VN_FOUND);
    assert_int_equal(find(&with, (vn_voxel){0, 5, 5}, (vn_voxel){181, 5, 5}), VN_GOAL_BLOCKED);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void pruned_space_can_be_kept_out(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){200, 30, 30});
    fill_box(level, (vn_voxel){10, 0, 0}, (vn_voxel){14, 30, 30}, true);
    assert_ok(vn_level_keep_reachable(level, &(vn_point){1, 1, 1}, 1, NULL));
    vn_scene *drill = empty_scene();
    assert_ok(vn_scene_add_box(drill, (vn_box){{9, 5, 5}, {16, 6, 6}}, NULL));
    vn_carve_options options = {sizeof options, .keeps_pruned = 1};
    assert_ok(vn_level_carve(level, drill, (vn_point){0}, &options, NULL));
    assert_int_equal(vn_bits_count(&level->passable), 10 * 900 + 4);
    assert_ok(vn_level_carve(level, drill, (vn_point){3, 9, 0}, &options, NULL)); // from the pruned side only
    vn_id crate;
    assert_ok(vn_level_add_obstacle(level, drill, (vn_point){2, 0, 0}, &crate, NULL));
    assert_ok(vn_level_remove(level, crate, NULL));
    assert_int_equal(vn_bits_count(&level->passable), 10 * 900 + 4);
    vn_scene_destroy(drill);
    vn_level_destroy(level);
}

static void prepare(vn_level *level) {
    vn_prepare_options options = {sizeof options, .memory_bytes = 1 << 24, .threads = 1};
    assert_ok(vn_level_prepare(level, &options, NULL));
}

// A corridor that winds to and fro along x, between walls at y = 5, 11, 17 and so on.
static vn_level *serpentine(void) {
    vn_level *level = open_level((vn_voxel){60, 95, 3});
    for (int64_t wall = 0; wall < 15; wall++)
        fill_box(level, (vn_voxel){wall % 2 * 4, 5 + 6 * wall, 0}, (vn_voxel){56 + wall % 2 * 4, 6 + 6 * wall, 3},
                 true);
    return level;
}

static uint64_t expansions_of_best_path(searcher *with, const vn_level *level, vn_voxel start, vn_voxel goal) {
    assert_ok(vn_planner_update(with->planner, NULL));
    assert_int_equal(find(with, start, goal), VN_FOUND);
    double *costs = costs_from(level, start, 0), best = costs[index_of(level->solid.size, goal)];
    free(costs);
    assert_true(fabs(vn_query_cost(with->query) - best) <= 2e-7 * best);
    return vn_query_counter(with->query, VN_COUNTER_EXPANDED);
}

static void landmarks_still_guide_a_search_through_a_hole(void **state) {
    (void)state;
    vn_level *level = serpentine();
    vn_planner_options plain = options_for("canonical"), guided = plain;
    guided.heuristic = VN_HEURISTIC_LANDMARK;
    searcher without = searcher_create(level, &plain), with = searcher_create(level, &guided);
    const uint32_t *distances = with.planner->landmarks.distances;
    vn_voxel start = {0, 40, 1}, goal = {0, 62, 1};
    expansions_of_best_path(&with, level, start, goal);
    double before = vn_query_cost(with.query);
    carve_box(level, (vn_voxel){20, 53, 0}, (vn_voxel){22, 54, 3});
    assert_true(3 * expansions_of_best_path(&with, level, start, goal) <
                2 * expansions_of_best_path(&without, level, start, goal));
    assert_true(vn_query_cost(with.query) < before - 40);
    assert_ptr_equal(with.planner->landmarks.distances, distances);
    searcher_destroy(&with);
    searcher_destroy(&without);
    vn_level_destroy(level);
}

// The space that returns is too large for its bridge to be measured.
static void a_path_may_cut_through_space_that_has_returned(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){180, 40, 40});
    fill_box(level, (vn_voxel){4, 0, 0}, (vn_voxel){5, 40, 40}, true);
    fill_box(level, (vn_voxel){0, 20, 0}, (vn_voxel){4, 21, 39}, true);
    assert_ok(vn_level_keep_reachable(level, &(vn_point){1, 1, 1}, 1, NULL));
    vn_planner_options guided = options_for("jps");
    guided.heuristic = VN_HEURISTIC_LANDMARK;
    searcher with = searcher_create(level, &guided);
    carve_box(level, (vn_voxel){4, 5, 0}, (vn_voxel){5, 6, 1});
    carve_box(level, (vn_voxel){4, 35, 0}, (vn_voxel){5, 36, 1});
    assert_ok(vn_planner_update(with.planner, NULL));
    assert_int_equal(find(&with, (vn_voxel){0, 5, 0}, (vn_voxel){0, 35, 0}), VN_FOUND);
    assert_true(vn_query_cost(with.query) == 40);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static uint64_t prepared_bytes_when_saved(const vn_level *level) {
    vn_level *loaded;
    assert_ok(vn_level_save(level, "carved.vnav", NULL, NULL));
    assert_ok(vn_level_load("carved.vnav", NULL, &loaded, NULL));
    assert_int_equal(vn_bits_hash(&loaded->passable), vn_bits_hash(&level->passable));
    uint64_t bytes = 0;
    for (int kind = 0; kind < VN_PREPARED_KINDS; kind++) bytes += loaded->prepared.sections[kind].count;
    vn_level_destroy(loaded);
    return bytes;
}

static void prepared_data_is_used_but_not_saved_after_a_carve(void **state) {
    (void)state;
    vn_level *level = serpentine();
    prepare(level);
    uint64_t bytes = vn_level_prepared_bytes(level);
    carve_box(level, (vn_voxel){20, 53, 0}, (vn_voxel){22, 54, 3});
    assert_int_equal(vn_level_prepared_bytes(level), bytes);
    assert_int_equal(prepared_bytes_when_saved(level), 0);
    searcher with = searcher_create(level, NULL);
    for (int is_fresh = 0; is_fresh < 2; is_fresh++) {
        if (is_fresh) prepare(level);
        expansions_of_best_path(&with, level, (vn_voxel){0, 40, 1}, (vn_voxel){0, 62, 1});
        assert_true(with.planner->landmark_table.header.landmark_count > 0);
        assert_int_equal(!with.planner->bridges.root, is_fresh);
    }
    assert_true(prepared_bytes_when_saved(level) > 0);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void trees_answer_unless_a_hole_is_within_reach(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){0}, (vn_voxel){90, 3, 1}, 1);
    fill_box(level, (vn_voxel){0, 0, 0}, (vn_voxel){90, 1, 1}, false);
    fill_box(level, (vn_voxel){0, 2, 0}, (vn_voxel){90, 3, 1}, false);
    fill_box(level, (vn_voxel){89, 0, 0}, (vn_voxel){90, 3, 1}, false);
    prepare(level);
    searcher with = searcher_create(level, NULL);
    carve_box(level, (vn_voxel){5, 1, 0}, (vn_voxel){6, 2, 1});
    assert_int_equal(expansions_of_best_path(&with, level, (vn_voxel){80, 0, 0}, (vn_voxel){80, 2, 0}), 0);
    assert_true(expansions_of_best_path(&with, level, (vn_voxel){9, 0, 0}, (vn_voxel){9, 2, 0}) > 0);
    assert_true(vn_query_cost(with.query) == 10);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void a_mover_takes_a_hole_that_opens_its_way(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){30, 9, 9});
    fill_box(level, (vn_voxel){15, 0, 0}, (vn_voxel){16, 9, 9}, true);
    simulation *run = simulation_create(level, 30, NULL);
    send_mover(run, (vn_point){3.5, 4.5, 4.5}, (vn_point){26.5, 4.5, 4.5}, NULL);
    step_for(run, 1);
    assert_false(have_all_arrived(run));
    carve_box(level, (vn_voxel){15, 2, 2}, (vn_voxel){16, 7, 7});
    assert_ok(vn_planner_update(run->planner, NULL));
    step_until_all_arrive(run, 20);
    assert_near(run->states[0].position, ((vn_point){26.5, 4.5, 4.5}), 1);
    simulation_destroy(run);
}

static uint64_t hash_of_level(const vn_level *level) {
    return vn_bits_hash(&level->solid) ^ 3 * vn_bits_hash(&level->passable) ^ vn_revision(&level->edits) ^
           level->edits.last_id << 32;
}

static void a_discarded_edit_changes_nothing(void **state) {
    (void)state;
    vn_level *level = baked_for(serpentine(), 0, 1.8);
    vn_id id = add_cube(level, (vn_voxel){9, 3, 0}, 4);
    vn_scene *scene = box_mesh(0, 8);
    vn_patch shape;
    assert_ok(vn_carve_shape(&shape, level, scene, (vn_point){0}, NULL));
    uint64_t hash = hash_of_level(level);
    for (int kind = 0; kind < 4; kind++) {
        vn_staged_edit edit;
        assert_ok(kind == 0   ? vn_stage_carve(&edit, level, &shape, NULL, NULL)
                  : kind == 1 ? vn_stage_add_obstacle(&edit, level, 40, &shape, NULL)
                  : kind == 2 ? vn_stage_move_obstacle(&edit, level, id, &shape, NULL)
                              : vn_stage_remove_obstacle(&edit, level, id, NULL));
        assert_int_equal(hash_of_level(level), hash);
        vn_discard_edit(&edit);
        assert_int_equal(hash_of_level(level), hash);
    }
    vn_staged_edit edit;
    assert_int_equal(vn_conclude_edit(&edit, vn_stage_add_obstacle(&edit, level, id, &shape, NULL)), VN_BAD_ARGUMENT);
    assert_int_equal(vn_conclude_edit(&edit, vn_stage_add_obstacle(&edit, level, 0, &shape, NULL)), VN_BAD_ARGUMENT);
    assert_ok(vn_conclude_edit(&edit, vn_stage_add_obstacle(&edit, level, 40, &shape, NULL)));
    assert_int_equal(add_cube(level, (vn_voxel){0, 0, 0}, 1), 41);
    shape.corner.x = 55;
    assert_int_equal(vn_conclude_edit(&edit, vn_stage_carve(&edit, level, &shape, NULL, NULL)), VN_BAD_ARGUMENT);
    vn_bits_free(&shape.bits);
    vn_scene_destroy(scene);
    vn_level_destroy(level);
}

// A crawler's level with an obstacle and a barrier is pruned, and a mesh then carves through to the pruned part.
static vn_status carve_with(const vn_allocator *allocator, void *scene) {
    uint8_t solid[3][8][40] = {0};
    for (int row = 0; row < 24; row++) solid[row / 8][row % 8][9] = 1;
    memset(solid[0], 1, sizeof solid[0]);
    vn_level *level = NULL;
    vn_level_options options = {sizeof options, .allocator = allocator};
    vn_status status = vn_level_from_bytes((vn_voxel){40, 8, 3}, &solid[0][0][0], &options, &level, NULL);
    if (status != VN_OK) return status;
    level->agent.kind = VN_AGENT_CRAWLER;
    level->agent.max_wall = 2;
    vn_planner *planner = NULL;
    vn_planner_options guided = options_for("jps");
    guided.heuristic = VN_HEURISTIC_LANDMARK;
    guided.landmarks = 1;
    status = vn_add_barrier(level, 1, &(vn_barrier_rectangle){{9, 4, 1}, {{3, 1, 0}, {0, 0, 3}}}, NULL);
    vn_open_barrier(level, 1, false);
    if (status == VN_OK) status = vn_level_add_obstacle(level, scene, (vn_point){6, 5, 0}, NULL, NULL);
    if (status == VN_OK) status = vn_level_keep_reachable(level, &(vn_point){1, 1, 1}, 1, NULL);
    if (status == VN_OK) status = vn_planner_create(level, &guided, &planner, NULL);
    uint64_t hash = hash_of_level(level);
    if (status == VN_OK) status = vn_level_carve(level, scene, (vn_point){8, 0, 0}, NULL, NULL);
    assert_int_equal(hash_of_level(level) == hash, status != VN_OK);
    assert_true(status != VN_OK || vn_level_is_passable(level, (vn_voxel){39, 0, 1}));
    if (status == VN_OK) status = vn_planner_update(planner, NULL);
    vn_planner_destroy(planner);
    vn_level_destroy(level);
    return status;
}

static void a_carve_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    vn_scene *scene = box_mesh(0.5, 2.5);
    fail_each_allocation(carve_with, scene);
    vn_scene_destroy(scene);
}

static void *measured_resize(void *total, void *block, size_t old_bytes, size_t new_bytes) {
    if (new_bytes > old_bytes) *(size_t *)total += new_bytes - old_bytes;
    if (new_bytes) return realloc(block, new_bytes);
    free(block);
    return NULL;
}

// The bytes allocated by the second of two small carves, and by the update after it.
static size_t bytes_for_a_carve(int64_t length) {
    size_t total = 0;
    vn_voxel size = {32, length, 16};
    vn_bits solid;
    vn_level *level;
    assert_ok(vn_bits_create(&solid, size, NULL, NULL));
    vn_bits_fill_box(&solid, (vn_voxel){16, 0, 0}, (vn_voxel){17, length - 3, 16}, true);
    vn_level_options options = {sizeof options, .allocator = &(vn_allocator){measured_resize, &total}};
    assert_ok(vn_level_adopt(&solid, &options, &level, NULL));
    vn_prepare_options small = {sizeof small, .memory_bytes = 1 << 20, .threads = 1};
    assert_ok(vn_level_prepare(level, &small, NULL));
    searcher with = searcher_create(level, NULL);
    for (int64_t y = 4; y <= 8; y += 4) {
        total = 0;
        carve_box(level, (vn_voxel){16, y, 4}, (vn_voxel){17, y + 2, 6});
        assert_ok(vn_planner_update(with.planner, NULL));
    }
    searcher_destroy(&with);
    vn_level_destroy(level);
    return total;
}

static void a_small_carve_needs_no_more_memory_in_a_larger_level(void **state) {
    (void)state;
    assert_true(bytes_for_a_carve(320) <= bytes_for_a_carve(40) + 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_removes_its_surface_and_what_that_encloses),
        cmocka_unit_test(bad_carves_are_refused),
        cmocka_unit_test(pruned_space_can_be_kept_out),
        cmocka_unit_test(pruned_space_returns_once_a_hole_reaches_it),
        cmocka_unit_test(landmarks_still_guide_a_search_through_a_hole),
        cmocka_unit_test(a_path_may_cut_through_space_that_has_returned),
        scratch_test(prepared_data_is_used_but_not_saved_after_a_carve),
        cmocka_unit_test(trees_answer_unless_a_hole_is_within_reach),
        cmocka_unit_test(a_mover_takes_a_hole_that_opens_its_way),
        cmocka_unit_test(a_discarded_edit_changes_nothing),
        cmocka_unit_test(a_carve_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_small_carve_needs_no_more_memory_in_a_larger_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
