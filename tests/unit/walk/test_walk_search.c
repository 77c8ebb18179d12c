// A walker's searches, against Dijkstra's algorithm on the same ground, among edits, regions and links.
#include "support/costs.h"
#include "support/terraces.h"

#include "level/ground/edges.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAYPOINTS = 4096 };

static const char *const VARIANTS[] = {"swap-heap", "lazy-heap", "fastest", "hierarchy"};

static void link_at_random(vn_random *random, vn_level *level) {
    static const double MULTIPLIERS[] = {0, 0.7, 1, 3};
    vn_link link = {sizeof link,
                    vn_level_centre_of(level, random_ground_voxel(random, level)),
                    vn_level_centre_of(level, random_ground_voxel(random, level)),
                    .multiplier = MULTIPLIERS[vn_random_below(random, VN_COUNT(MULTIPLIERS))],
                    .tags = (uint32_t)vn_random_below(random, 3),
                    .is_one_way = vn_random_below(random, 2) == 0};
    if (vn_distance(link.from, link.to) > 0) assert_ok(vn_level_add_link(level, &link, NULL, NULL));
}

static void change_at_random(vn_random *random, vn_level *level, vn_id *obstacle) {
    int64_t sort = vn_random_below(random, 8);
    vn_id link = vn_level_link_at(level, 0, NULL), region = vn_level_region_at(level, 0, NULL);
    if (sort == 0) add_random_region(random, level);
    else if (sort == 1) link_at_random(random, level);
    else if (sort == 2 && link) assert_ok(vn_level_open_link(level, link, (int)vn_random_below(random, 2), NULL));
    else if (sort == 3 && region) assert_ok(vn_level_remove(level, region, NULL));
    else edit_ground_at_random(random, level, obstacle);
}

typedef struct edge_choice {
    vn_ground_edge wanted;
    double cost;
} edge_choice;

static void match_edge(void *context, vn_ground_edge edge) {
    edge_choice *choice = context;
    if (edge.other == choice->wanted.other && edge.link == choice->wanted.link)
        choice->cost = (double)edge.cost / (32.0 * VN_COST_STRAIGHT);
}

// It is NaN unless an edge joins each waypoint to the next.
static double cost_of_edges(const vn_level *level, const vn_waypoint *waypoints, size_t count) {
    double total = 0;
    for (const vn_waypoint *from = waypoints; from + 1 < waypoints + count; from++) {
        vn_ground_id to = vn_ground_at(&level->ground, vn_level_voxel_at(level, from[1].position));
        edge_choice choice = {{to, 0, from->link}, NAN};
        vn_visit_ground_edges(&(vn_edge_visit){level, false, false, 0, match_edge, &choice},
                              vn_ground_at(&level->ground, vn_level_voxel_at(level, from->position)));
        total += choice.cost;
    }
    return total;
}

static void expect_legal_paths(const vn_level *level, const vn_query *query, uint32_t forbidden) {
    static vn_waypoint waypoints[MOST_WAYPOINTS];
    for (vn_path_style style = VN_PATH_VOXELS; style <= VN_PATH_SMOOTH; style++) {
        size_t count;
        double cost;
        vn_outcome outcome = vn_query_waypoints(query, style, waypoints, MOST_WAYPOINTS, &count, &cost);
        assert_true(outcome == VN_FOUND || outcome == VN_PARTIAL);
        assert_int_equal(vn_level_check_path(level, waypoints, count, forbidden), count);
        assert_true(cost <= vn_query_cost(query) * (1 + 1e-9));
        if (style == VN_PATH_VOXELS) assert_true(fabs(cost_of_edges(level, waypoints, count) - cost) <= 1e-4 * cost);
    }
}

static void expect_cost(const vn_level *level, searcher with, const vn_request *request, vn_outcome outcome,
                        double right, double most_over) {
    vn_reachability reach;
    assert_ok(vn_planner_can_reach(with.planner, request, &reach, NULL));
    assert_int_not_equal(reach, isinf(right) ? VN_REACH_YES : VN_REACH_NO);
    assert_int_equal(outcome == VN_FOUND, isfinite(right));
    if (outcome != VN_FOUND) return;
    double cost = vn_query_cost(with.query);
    if (cost < right * (1 - 1e-4) || cost > right * (1 + most_over)) fail_msg("%.9g is not %.9g", cost, right);
    expect_legal_paths(level, with.query, request->forbidden);
}

static void ask_every_variant(vn_random *random, const vn_level *level, const searcher *searchers) {
    vn_voxel start = random_ground_voxel(random, level);
    uint32_t forbidden = (uint32_t)vn_random_below(random, 2);
    double *right = ground_costs_from(level, start, forbidden);
    for (int turn = 0; turn < 6; turn++) {
        vn_voxel goal = random_ground_voxel(random, level);
        vn_request request = request_between(level, start, goal);
        request.forbidden = forbidden;
        for (size_t at = 0; at < VN_COUNT(VARIANTS); at++) {
            vn_outcome outcome;
            assert_ok(vn_query_run(searchers[at].query, &request, &outcome, NULL));
            expect_cost(level, searchers[at], &request, outcome, right[vn_ground_at(&level->ground, goal)],
                        strcmp(VARIANTS[at], "hierarchy") ? 1e-4 : 2);
        }
    }
    free(right);
}

static void every_variant_stays_right_through_edits(void **state) {
    (void)state;
    vn_random random = {2};
    for (int turn = 0; turn < turns(24); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        searcher searchers[VN_COUNT(VARIANTS)];
        vn_id obstacle = 0;
        if (turn % 5 == 1) link_at_random(&random, level);
        if (turn % 3) assert_ok(vn_level_prepare(level, NULL, NULL));
        if (turn % 5 == 2) change_at_random(&random, level, &obstacle);
        for (size_t at = 0; at < VN_COUNT(VARIANTS); at++) {
            vn_planner_options options = options_for(VARIANTS[at]);
            searchers[at] = searcher_create(level, &options);
        }
        for (int round = 0; round < 12; round++) {
            ask_every_variant(&random, level, searchers);
            change_at_random(&random, level, &obstacle);
            for (size_t at = 0; at < VN_COUNT(VARIANTS); at++)
                assert_ok(vn_planner_update(searchers[at].planner, NULL));
        }
        for (size_t at = 0; at < VN_COUNT(VARIANTS); at++) searcher_destroy(&searchers[at]);
        vn_level_destroy(level);
    }
}

static void a_search_allows_for_an_edit_between_its_slices(void **state) {
    (void)state;
    vn_random random = {3};
    int edited = 0;
    for (int turn = 0; turn < turns(20); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        if (turn % 3 == 0) assert_ok(vn_level_prepare(level, NULL, NULL));
        bool is_exact = turn % 4 < 3;
        vn_planner_options options = options_for(is_exact ? "fastest" : "hierarchy");
        searcher with = searcher_create(level, &options);
        vn_id obstacle = 0;
        for (int round = 0; round < 15; round++) {
            vn_voxel start = random_ground_voxel(&random, level), goal = random_ground_voxel(&random, level);
            vn_request request = request_between(level, start, goal);
            vn_outcome outcome;
            assert_ok(vn_query_start(with.query, &request, &outcome, NULL));
            assert_ok(vn_query_advance(with.query, is_exact ? 10 : 2, &outcome, NULL));
            if (outcome != VN_SEARCHING) continue;
            edited++;
            change_at_random(&random, level, &obstacle);
            assert_ok(vn_planner_update(with.planner, NULL));
            while (outcome == VN_SEARCHING) assert_ok(vn_query_advance(with.query, 7, &outcome, NULL));
            double *right = ground_costs_from(level, start, 0);
            expect_cost(level, with, &request, outcome, right[vn_ground_at(&level->ground, goal)], is_exact ? 1e-4 : 2);
            free(right);
        }
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
    assert_true(edited > 50);
}

static void a_partial_path_ends_as_near_as_it_can(void **state) {
    (void)state;
    vn_random random = {4};
    int partial = 0;
    for (int turn = 0; turn < turns(20); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        vn_planner_options options = options_for(VARIANTS[turn % 4]);
        searcher with = searcher_create(level, &options);
        vn_voxel start = random_ground_voxel(&random, level), goal = random_voxel(&random, level->solid.size);
        vn_request request = request_between(level, start, goal);
        request.allow_partial = 1;
        vn_outcome outcome;
        assert_ok(vn_query_run(with.query, &request, &outcome, NULL));
        double *costs = ground_costs_from(level, start, 0), least = INFINITY;
        for (vn_ground_id id = 1; id < level->ground.count; id++)
            if (isfinite(costs[id]))
                least = fmin(least, vn_voxel_distance(level, vn_ground_voxel(&level->ground, id), goal));
        size_t count;
        const vn_voxel *path = vn_query_path(with.query, &count);
        assert_int_equal(outcome, least > 0 ? VN_PARTIAL : VN_FOUND);
        assert_true(vn_voxel_distance(level, path[count - 1], goal) == least);
        expect_legal_paths(level, with.query, 0);
        partial += least > 0;
        free(costs);
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
    assert_true(partial > 10);
}

typedef struct range_check {
    const vn_ground *ground;
    const double *right;
    int64_t visited;
} range_check;

static void check_in_range(void *context, vn_voxel voxel, double cost) {
    range_check *check = context;
    assert_true(fabs(cost - check->right[vn_ground_at(check->ground, voxel)]) <= 1e-4 * cost);
    check->visited++;
}

static void a_range_holds_all_that_the_allowance_reaches(void **state) {
    (void)state;
    const double allowance = 14.77;
    vn_random random = {5};
    for (int turn = 0; turn < turns(20); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        add_random_region(&random, level);
        link_at_random(&random, level);
        searcher with = searcher_create(level, NULL);
        vn_voxel start = random_ground_voxel(&random, level);
        vn_request request = request_between(level, start, start);
        vn_outcome outcome;
        assert_ok(vn_query_start_range(with.query, &request, allowance, &outcome, NULL));
        while (outcome == VN_SEARCHING) assert_ok(vn_query_advance(with.query, 50, &outcome, NULL));
        double *right = ground_costs_from(level, start, 0);
        range_check check = {&level->ground, right, 0};
        assert_ok(vn_query_visit_range(with.query, check_in_range, &check, NULL));
        for (vn_ground_id id = 1; id < level->ground.count; id++) {
            check.visited -= right[id] <= allowance;
            assert_ok(vn_query_range_path(with.query, vn_level_centre_of(level, vn_ground_voxel(&level->ground, id)),
                                          &outcome, NULL));
            assert_int_equal(outcome, right[id] <= allowance ? VN_FOUND : VN_UNREACHABLE);
            if (outcome == VN_FOUND) expect_legal_paths(level, with.query, 0);
        }
        assert_int_equal(check.visited, 0);
        free(right);
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
}

static vn_level *wide_terraces(double drop) {
    vn_agent agent = walker_with(0.8, 3, 1, drop);
    vn_level *level = terraces(1, (vn_voxel){120, 14, 120}, VN_UP_PLUS_Y);
    assert_ok(vn_level_bake(level, &agent, NULL));
    return level;
}

static void prepared_data_saves_expansions(void **state) {
    (void)state;
    vn_level *level = wide_terraces(4);
    uint64_t expanded[2] = {0};
    for (int is_prepared = 0; is_prepared < 2; is_prepared++) {
        vn_random random = {6};
        searcher with = searcher_create(level, NULL);
        for (int turn = 0; turn < 100; turn++) {
            vn_voxel start = random_ground_voxel(&random, level);
            if (find(&with, start, random_ground_voxel(&random, level)) == VN_FOUND)
                expanded[is_prepared] += vn_query_counter(with.query, VN_COUNTER_EXPANDED);
        }
        searcher_destroy(&with);
        assert_ok(vn_level_prepare(level, NULL, NULL));
    }
    assert_true(expanded[1] > 0 && 3 * expanded[1] < expanded[0]);
    vn_level_destroy(level);
}

static void the_hierarchy_is_near_optimal_with_few_expansions(void **state) {
    (void)state;
    for (int has_drops = 0; has_drops < 2; has_drops++) {
        vn_random random = {7};
        vn_level *level = wide_terraces(4 * has_drops);
        assert_ok(vn_level_prepare(level, NULL, NULL));
        vn_planner_options options = options_for("hierarchy");
        searcher both[] = {searcher_create(level, NULL), searcher_create(level, &options)};
        double costs[2] = {0}, expanded[2] = {0};
        for (int turn = 0; turn < 400; turn++) {
            vn_voxel start = random_ground_voxel(&random, level), goal = random_ground_voxel(&random, level);
            for (int at = 0; at < 2 && find(&both[at], start, goal) == VN_FOUND; at++) {
                costs[at] += vn_query_cost(both[at].query);
                expanded[at] += (double)vn_query_counter(both[at].query, VN_COUNTER_EXPANDED);
            }
        }
        print_message("%.4f times the cost, in %.2f of the expansions\n", costs[1] / costs[0],
                      expanded[1] / expanded[0]);
        assert_true(costs[1] >= costs[0] && costs[1] < 1.03 * costs[0] && 3 * expanded[1] < expanded[0]);
        for (int at = 0; at < 2; at++) searcher_destroy(&both[at]);
        vn_level_destroy(level);
    }
}

static vn_level *flat_ground(void) {
    uint8_t solid[30][5][30] = {0};
    for (size_t z = 0; z < VN_COUNT(solid); z++) memset(solid[z][0], 1, sizeof solid[z][0]);
    vn_level *level;
    assert_ok(vn_level_from_bytes((vn_voxel){30, 5, 30}, (const uint8_t *)solid, NULL, &level, NULL));
    return level;
}

static void the_hierarchy_leaves_a_rectangle_for_a_road_or_a_teleporter(void **state) {
    (void)state;
    for (int has_road = 0; has_road < 2; has_road++) {
        vn_level *level = flat_ground();
        vn_agent walker = walker_with(0, 2, 1, 0);
        assert_ok(vn_level_bake(level, &walker, NULL));
        vn_region road = {sizeof road, {{0, 0, 0}, {30, 5, 2}}, .multiplier = 0.125};
        vn_link teleporter = {sizeof teleporter, {2.5, 1.5, 5.5}, {27.5, 1.5, 5.5}, .multiplier = 0};
        assert_ok(has_road ? vn_level_add_region(level, &road, NULL, NULL)
                           : vn_level_add_link(level, &teleporter, NULL, NULL));
        vn_planner_options options = options_for("hierarchy");
        searcher both[] = {searcher_create(level, NULL), searcher_create(level, &options)};
        for (int at = 0; at < 2; at++)
            assert_int_equal(find(&both[at], (vn_voxel){1, 1, 3}, (vn_voxel){28, 1, 3}), VN_FOUND);
        assert_true(vn_query_cost(both[0].query) < 9 &&
                    vn_query_cost(both[1].query) < 1.1 * vn_query_cost(both[0].query));
        for (int at = 0; at < 2; at++) searcher_destroy(&both[at]);
        vn_level_destroy(level);
    }
}

static void the_hierarchy_takes_a_new_teleporter_before_its_landmarks_are_repaired(void **state) {
    (void)state;
    vn_random random = {9};
    vn_agent agent = walker_with(0, 2, 1, 0);
    vn_level *level = terraces(1, (vn_voxel){300, 3, 300}, VN_UP_PLUS_Y);
    assert_ok(vn_level_bake(level, &agent, NULL));
    vn_planner_options options = options_for("hierarchy");
    searcher with = searcher_create(level, &options);
    vn_link link = {sizeof(vn_link), {5, 1.5, 150}, {295, 1.5, 150}, .snap_distance = 5};
    assert_ok(vn_level_add_link(level, &link, NULL, NULL));
    assert_ok(vn_planner_update(with.planner, NULL));
    for (int turn = 0; turn < 20; turn++) {
        double z = 110 + 80 * vn_random_unit(&random);
        vn_request request = {sizeof request, {50, 1.5, z}, {250, 1.5, z}, .snap_distance = 5};
        vn_outcome outcome;
        assert_ok(vn_query_run(with.query, &request, &outcome, NULL));
        assert_true(outcome == VN_FOUND && vn_query_cost(with.query) < 160);
    }
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void a_stretch_is_the_start_of_the_whole_path_even_with_a_fixed_capacity(void **state) {
    (void)state;
    vn_random random = {8};
    vn_level *level = wide_terraces(4);
    int cut = 0;
    for (size_t variant = 2; variant < VN_COUNT(VARIANTS); variant++) {
        vn_planner_options options = options_for(VARIANTS[variant]);
        searcher whole = searcher_create(level, &options);
        vn_query *fixed;
        assert_ok(vn_query_create(
            whole.planner, &(vn_query_options){sizeof(vn_query_options), .capacity_bytes = 1000000}, &fixed, NULL));
        for (int turn = 0; turn < 200; turn++) {
            vn_voxel start = random_ground_voxel(&random, level), goal = random_ground_voxel(&random, level);
            if (find(&whole, start, goal) != VN_FOUND) continue;
            vn_request request = request_between(level, start, goal);
            request.stretch = 30.3;
            vn_outcome outcome;
            assert_ok(vn_query_run(fixed, &request, &outcome, NULL));
            size_t count, whole_count;
            const vn_voxel *path = vn_query_path(fixed, &count), *all = vn_query_path(whole.query, &whole_count);
            assert_int_equal(outcome, count < whole_count ? VN_PARTIAL : VN_FOUND);
            assert_memory_equal(path, all, count * sizeof *path);
            expect_legal_paths(level, fixed, 0);
            if (count == whole_count) continue;
            double cost = vn_query_cost(fixed);
            assert_true(cost >= request.stretch &&
                        cost - vn_voxel_distance(level, path[count - 2], path[count - 1]) < request.stretch);
            cut++;
        }
        vn_query_destroy(fixed);
        searcher_destroy(&whole);
    }
    assert_true(cut > 20);
    vn_level_destroy(level);
}

static void a_variant_that_cannot_walk_says_so(void **state) {
    (void)state;
    vn_level *level = assorted_terraces(&(vn_random){1}, 0);
    vn_planner_options options = options_for("jps");
    vn_planner *planner;
    vn_error error;
    assert_int_equal(vn_planner_create(level, &options, &planner, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "walker"));
    vn_level_destroy(level);
}

static void a_walkers_neighbours_are_refused_for_a_flier(void **state) {
    (void)state;
    vn_level *level = terraces(1, (vn_voxel){8, 8, 8}, VN_UP_PLUS_Y);
    vn_planner_options options = options_for("fastest");
    options.neighbours = 8;
    vn_planner *planner;
    vn_error error;
    assert_int_equal(vn_planner_create(level, &options, &planner, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "only a walker"));
    vn_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_stays_right_through_edits),
        cmocka_unit_test(a_search_allows_for_an_edit_between_its_slices),
        cmocka_unit_test(a_partial_path_ends_as_near_as_it_can),
        cmocka_unit_test(a_range_holds_all_that_the_allowance_reaches),
        cmocka_unit_test(prepared_data_saves_expansions),
        cmocka_unit_test(the_hierarchy_is_near_optimal_with_few_expansions),
        cmocka_unit_test(the_hierarchy_leaves_a_rectangle_for_a_road_or_a_teleporter),
        cmocka_unit_test(the_hierarchy_takes_a_new_teleporter_before_its_landmarks_are_repaired),
        cmocka_unit_test(a_stretch_is_the_start_of_the_whole_path_even_with_a_fixed_capacity),
        cmocka_unit_test(a_variant_that_cannot_walk_says_so),
        cmocka_unit_test(a_walkers_neighbours_are_refused_for_a_flier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
