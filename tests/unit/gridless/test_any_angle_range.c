// What an any-angle range promises in any level: real paths, slicing, edits and memory.
#include "level/line_of_sight.h"
#include "search/gridless/ground_lines.h"
#include "search/gridless/voxel_lines.h"
#include "search/query/query.h"
#include "support/edits.h"
#include "support/ranges.h"
#include "support/terraces.h"

#include <stdlib.h>

static searcher fastest_for(const vn_level *level) {
    vn_planner_options options = options_for("fastest");
    return searcher_create(level, &options);
}

static size_t cost_bytes(const vn_level *level) { return (size_t)vn_volume(level->solid.size) * sizeof(double); }

static void add_costs(vn_random *random, vn_level *level) {
    for (int count = 0; count < 3; count++) add_random_region(random, level);
    for (int count = 0; count < 4; count++) {
        vn_link link = {sizeof link,
                        vn_level_centre_of(level, random_range_start(random, level)),
                        vn_level_centre_of(level, random_range_start(random, level)),
                        .multiplier = 0.4 * count,
                        .tags = (uint32_t)vn_random_below(random, 3),
                        .is_one_way = count % 2};
        vn_level_add_link(level, &link, NULL, NULL); // the two ends may be the same
    }
}

static void open_space_is_a_ball(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){1}, (vn_voxel){33, 33, 33}, 0);
    searcher with = fastest_for(level);
    vn_voxel start = {16, 15, 17};
    double *costs = find_range(level, with.query, any_angle_request(level, start, 0), 13, UINT64_MAX);
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(level->solid.size)) {
        double distance = vn_voxel_distance(level, start, at), cost = costs[index_of(level->solid.size, at)];
        assert_true(distance <= 13 ? fabs(cost - distance) < 1e-9 : isinf(cost));
    }
    free(costs);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

// Checks the query's finished range against the level as it is now. A walker's grid costs are rounded.
static void expect_promises(const vn_level *level, searcher with, vn_request request, double allowance) {
    double *costs = range_costs(level, with.query);
    expect_range_paths(level, with.query, request, costs);
    vn_query *other;
    assert_ok(vn_query_create(with.planner, NULL, &other, NULL));
    request.any_angle_range = 0;
    double *grid = find_range(level, other, request, allowance * (1 - 1e-4), UINT64_MAX);
    for (int64_t at = 0; at < vn_volume(level->solid.size); at++) {
        assert_true(costs[at] <= grid[at] * (1 + (vn_is_walker(level) ? 1e-4 : 2e-7)));
        assert_true(isinf(costs[at]) || costs[at] <= allowance * (1 + 1e-9));
    }
    free(costs);
    free(grid);
    vn_query_destroy(other);
}

static void paths_are_real_and_never_dearer_than_the_grid(void **state) {
    (void)state;
    vn_random random = {2};
    for (int turn = 0; turn < turns(270); turn++) {
        vn_level *level = assorted_range_level(&random, turn);
        if (turn % 3) add_costs(&random, level);
        vn_request request = any_angle_request(level, random_range_start(&random, level), (uint32_t)(turn / 3 % 3));
        searcher with = fastest_for(level);
        if (request.from.x > 0) {
            double allowance = turn % 7 ? 40 * vn_random_unit(&random) : INFINITY;
            double *costs = find_range(level, with.query, request, allowance, UINT64_MAX);
            double *sliced = find_range(level, with.query, request, allowance, 1 + (uint64_t)turn);
            assert_memory_equal(costs, sliced, cost_bytes(level));
            expect_promises(level, with, request, allowance);
            free(costs);
            free(sliced);
        }
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
}

static void traced_lines_agree_with_the_level(void **state) {
    (void)state;
    vn_random random = {3};
    int clear = 0;
    for (int turn = 0; turn < turns(12); turn++) {
        vn_level *level =
            turn % 2 ? assorted_terraces(&random, turn) : random_level(&random, (vn_voxel){70, 50, 40}, 0.0005);
        if (turn % 3) add_costs(&random, level);
        searcher with = fastest_for(level);
        uint32_t forbidden = (uint32_t)(turn / 4 % 3);
        free(find_range(level, with.query, any_angle_request(level, random_range_start(&random, level), forbidden), 0,
                        9));
        const vn_gridless *range = with.query->gridless;
        for (int count = 0; count < 2000; count++) {
            vn_voxel from = random_range_start(&random, level), to = random_range_start(&random, level);
            if (vn_same_voxel(from, to)) continue;
            vn_range_place a = vn_range_place_at(range, from), b = vn_range_place_at(range, to);
            vn_range_line line = turn % 2 ? vn_trace_ground_line(range, (vn_ground_id)a, (vn_ground_id)b)
                                          : vn_trace_voxel_line(range, a, b);
            assert_int_equal(isfinite(line.cost) != 0, vn_has_line_of_sight(level, from, to, forbidden));
            clear += isfinite(line.cost) != 0;
            assert_true(isinf(line.cost) || fabs(line.cost / vn_line_cost(level, from, to) - 1) < 1e-12);
        }
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
    assert_true(clear > 3000);
}

static void edit(vn_random *random, vn_level *level, vn_planner *planner, vn_id ids[5]) {
    if (vn_is_walker(level) && vn_random_below(random, 2)) edit_ground_at_random(random, level, &ids[4]);
    else edit_at_random(random, level, ids);
    assert_ok(vn_planner_update(planner, NULL));
}

static void ignore_voxel(void *context, vn_voxel voxel, double cost) { (void)context, (void)voxel, (void)cost; }

static void edits_restart_a_range_or_make_it_stale(void **state) {
    (void)state;
    vn_random random = {4};
    int stale = 0, kept = 0;
    for (int turn = 0; turn < turns(60); turn++) {
        vn_level *level = assorted_range_level(&random, turn);
        searcher with = fastest_for(level);
        vn_request request = any_angle_request(level, random_range_start(&random, level), (uint32_t)(turn % 3));
        vn_id ids[5] = {0};
        vn_outcome outcome;
        assert_ok(vn_query_start_range(with.query, &request, 9, &outcome, NULL));
        for (int slice = 0; outcome == VN_SEARCHING; slice++) {
            if (slice < 6) edit(&random, level, with.planner, ids);
            assert_ok(vn_query_advance(with.query, 40, &outcome, NULL));
        }
        for (int count = 0; outcome == VN_FOUND && count < 3; count++) {
            expect_promises(level, with, request, 9);
            edit(&random, level, with.planner, ids);
            vn_status status = vn_query_visit_range(with.query, ignore_voxel, NULL, NULL);
            assert_true(status == VN_OK || status == VN_STALE);
            ++*(status == VN_OK ? &kept : &stale);
            if (status == VN_STALE) break;
        }
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
    assert_true(stale > 5 && kept > 5);
}

// A walker's level whose only ground is a row of 200 voxels, at y = 1 and z = 0.
static vn_level *catwalk(void) {
    vn_level *level = random_level(&(vn_random){1}, (vn_voxel){200, 5, 60}, 0);
    vn_agent walker = walker_with(0, 2, 1, 0);
    assert_ok(vn_level_bake(level, &walker, NULL));
    add_cube(level, (vn_voxel){0, -199, -199}, 200);
    return level;
}

static void a_flood_reaches_ground_added_between_slices(void **state) {
    (void)state;
    vn_level *level = catwalk();
    searcher with = fastest_for(level);
    vn_request request = any_angle_request(level, (vn_voxel){0, 1, 0}, 0);
    vn_outcome outcome;
    assert_ok(vn_query_start_range(with.query, &request, INFINITY, &outcome, NULL));
    assert_ok(vn_query_advance(with.query, 5, &outcome, NULL));
    add_cube(level, (vn_voxel){100, -99, 1}, 100); // many times as much ground, and too far away to restart the flood
    assert_ok(vn_planner_update(with.planner, NULL));
    assert_ok(vn_query_advance(with.query, UINT64_MAX, &outcome, NULL));
    assert_int_equal(outcome, VN_FOUND);
    double *costs = range_costs(level, with.query);
    assert_true(isfinite(costs[index_of(level->solid.size, (vn_voxel){199, 1, 59})]));
    expect_promises(level, with, request, INFINITY);
    free(costs);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void a_links_exit_may_be_forbidden_between_slices(void **state) {
    (void)state;
    for (int is_any_angle = 0; is_any_angle < 2; is_any_angle++) {
        vn_level *level = catwalk();
        vn_voxel start = {0, 1, 0}, exit = {150, 1, 0};
        vn_link link = {sizeof link, vn_level_centre_of(level, start), vn_level_centre_of(level, exit),
                        .multiplier = 0.125};
        assert_ok(vn_level_add_link(level, &link, NULL, NULL));
        searcher with = fastest_for(level);
        vn_request request = any_angle_request(level, start, 1);
        request.any_angle_range = is_any_angle;
        vn_outcome outcome;
        assert_ok(vn_query_start_range(with.query, &request, 30, &outcome, NULL));
        assert_ok(vn_query_advance(with.query, 5, &outcome, NULL)); // the exit is queued, but not yet expanded
        vn_region region = {sizeof region, {{150.2, 0, 0}, {150.8, 5, 1}}, .multiplier = 1, .tags = 1};
        assert_ok(vn_level_add_region(level, &region, NULL, NULL));
        assert_ok(vn_planner_update(with.planner, NULL));
        assert_ok(vn_query_advance(with.query, UINT64_MAX, &outcome, NULL));
        double *costs = range_costs(level, with.query);
        for (int64_t x = 0; x < 200; x++)
            assert_int_equal(isfinite(costs[index_of(level->solid.size, (vn_voxel){x, 1, 0})]) != 0, x <= 30);
        free(costs);
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
}

static vn_outcome run_range(vn_query *query, vn_request request, double allowance) {
    vn_outcome outcome;
    assert_ok(vn_query_start_range(query, &request, allowance, &outcome, NULL));
    assert_ok(vn_query_advance(query, UINT64_MAX, &outcome, NULL));
    return outcome;
}

// Runs a search, a grid range or an any-angle range, and returns the number of waypoints on the way to its goal.
static size_t waypoints_by(vn_query *query, vn_request request, int method, vn_waypoint *waypoints, size_t capacity) {
    vn_outcome outcome;
    request.any_angle_range = method == 2;
    if (!method) assert_ok(vn_query_run(query, &request, &outcome, NULL));
    else if (run_range(query, request, INFINITY) == VN_FOUND)
        assert_ok(vn_query_range_path(query, request.to, &outcome, NULL));
    size_t count;
    vn_query_waypoints(query, VN_PATH_SMOOTH, waypoints, capacity, &count, NULL);
    assert_true(count <= capacity);
    return count;
}

static void a_query_keeps_nothing_from_its_last_task(void **state) {
    (void)state;
    const char *variants[] = {"hierarchy", "fastest", "lazy-heap", "swap-heap"};
    vn_random random = {8};
    int bent = 0;
    for (int turn = 0; turn < turns(8); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        if (turn % 3) add_costs(&random, level);
        vn_planner_options options = options_for(variants[turn % 4]);
        searcher with = searcher_create(level, &options);
        for (int count = 0; count < 30; count++) {
            vn_request request = any_angle_request(level, random_range_start(&random, level), (uint32_t)(count % 3));
            request.to = vn_level_centre_of(level, random_range_start(&random, level));
            int method = (int)vn_random_below(&random, 3);
            vn_query *fresh;
            assert_ok(vn_query_create(with.planner, NULL, &fresh, NULL));
            vn_waypoint expected[100], found[100];
            size_t length = waypoints_by(fresh, request, method, expected, VN_COUNT(expected));
            assert_int_equal(waypoints_by(with.query, request, method, found, VN_COUNT(found)), length);
            for (size_t at = 0; at < length; at++)
                assert_memory_equal(&found[at].position, &expected[at].position, sizeof(vn_point));
            bent += length > 2;
            vn_query_destroy(fresh);
        }
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
    assert_true(bent > 30);
}

static void budgets_and_bad_starts_are_outcomes(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){5}, (vn_voxel){20, 20, 20}, 0);
    add_cube(level, (vn_voxel){2, 2, 2}, 3);
    searcher with = fastest_for(level);
    assert_int_equal(run_range(with.query, any_angle_request(level, (vn_voxel){3, 3, 3}, 0), 5), VN_START_BLOCKED);
    assert_int_equal(run_range(with.query, any_angle_request(level, (vn_voxel){3, -3, 3}, 0), 5), VN_OUT_OF_BOUNDS);
    assert_int_equal(vn_query_counter(with.query, VN_COUNTER_PUSHES), 0);
    vn_request request = any_angle_request(level, (vn_voxel){8, 8, 8}, 0);
    assert_int_equal(run_range(with.query, request, 12), VN_FOUND);
    request.max_expansions = vn_query_counter(with.query, VN_COUNTER_EXPANDED);
    assert_int_equal(run_range(with.query, request, 12), VN_FOUND);
    request.max_expansions--;
    assert_int_equal(run_range(with.query, request, 12), VN_OVER_BUDGET);
    searcher_destroy(&with);

    vn_planner_options options = options_for("lazy-heap");
    options.corners = VN_CORNERS_CUT;
    with = searcher_create(level, &options);
    assert_int_equal(vn_query_start_range(with.query, &request, 5, &(vn_outcome){0}, NULL), VN_BAD_ARGUMENT);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void *counting_resize(void *calls, void *block, size_t old_bytes, size_t new_bytes) {
    (void)old_bytes;
    ++*(int *)calls;
    if (new_bytes) return realloc(block, new_bytes);
    free(block);
    return NULL;
}

static void a_fixed_capacity_never_allocates(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){6}, (vn_voxel){60, 60, 60}, 0);
    searcher with = fastest_for(level);
    vn_request request = any_angle_request(level, (vn_voxel){30, 30, 30}, 0);
    int calls = 0;
    vn_allocator allocator = {.resize = counting_resize, .context = &calls};
    vn_query_options options = {sizeof options, .capacity_bytes = 1000000, .allocator = &allocator};
    vn_query *query;
    assert_ok(vn_query_create(with.planner, &options, &query, NULL));
    assert_int_equal(vn_query_start_range(query, &request, 5, &(vn_outcome){0}, NULL), VN_BAD_ARGUMENT);
    vn_query_destroy(query);
    options.any_angle_range_bytes = 1000000;
    assert_ok(vn_query_create(with.planner, &options, &query, NULL));
    calls = 0;
    assert_int_equal(run_range(query, request, 30), VN_OUT_OF_CAPACITY);
    double *costs = find_range(level, query, request, 12, 100);
    expect_range_paths(level, query, request, costs);
    assert_int_equal(calls, 0);
    free(costs);
    vn_query_destroy(query);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

typedef struct range_attempt {
    const vn_planner *planner;
    vn_request request;
} range_attempt;

static vn_status attempt_range(const vn_allocator *allocator, void *context) {
    const range_attempt *self = context;
    vn_query *query;
    vn_outcome outcome;
    vn_status status = vn_query_create(
        self->planner, &(vn_query_options){sizeof(vn_query_options), .allocator = allocator}, &query, NULL);
    if (status == VN_OK) status = vn_query_start_range(query, &self->request, 30, &outcome, NULL);
    if (status == VN_OK) status = vn_query_advance(query, UINT64_MAX, &outcome, NULL);
    if (status == VN_OK) status = vn_query_range_path(query, self->request.from, &outcome, NULL);
    if (status == VN_OK) assert_int_equal(outcome, VN_FOUND);
    vn_query_destroy(query);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    vn_random random = {7};
    for (int is_walker = 0; is_walker < 2; is_walker++) {
        vn_level *level =
            is_walker ? assorted_terraces(&random, 5) : random_level(&random, (vn_voxel){30, 20, 20}, 0.02);
        add_costs(&random, level);
        searcher with = fastest_for(level);
        fail_each_allocation(
            attempt_range,
            &(range_attempt){with.planner, any_angle_request(level, random_range_start(&random, level), 0)});
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_space_is_a_ball),
        cmocka_unit_test(paths_are_real_and_never_dearer_than_the_grid),
        cmocka_unit_test(traced_lines_agree_with_the_level),
        cmocka_unit_test(edits_restart_a_range_or_make_it_stale),
        cmocka_unit_test(a_links_exit_may_be_forbidden_between_slices),
        cmocka_unit_test(a_flood_reaches_ground_added_between_slices),
        cmocka_unit_test(a_query_keeps_nothing_from_its_last_task),
        cmocka_unit_test(budgets_and_bad_starts_are_outcomes),
        cmocka_unit_test(a_fixed_capacity_never_allocates),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
