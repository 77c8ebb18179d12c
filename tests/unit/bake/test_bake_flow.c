// Both sets of flow kernels against the oracle, the reference search and the library's flood, on seeded random levels.
#include "support/bakers.h"
#include "support/flows.h"
#include "support/workloads.h"

#include "bake/state.h"
#include "flow/state.h"

#include <math.h>

static vn_status bake_flow(vn_baker *baker, vn_flow *flow, const flow_goals *goals, vn_outcome *outcome) {
    vn_point points[MOST_TEST_GOALS];
    vn_flow_request request = flow_request(flow->level, goals, points);
    return vn_bake_flow(baker, flow, &request, outcome, NULL);
}

static void expect_the_librarys_field(vn_baker *baker, vn_flow *flow, const flow_goals *goals) {
    vn_flow *right = flow_of(flow->level);
    start_flow(right, flow->level, goals);
    vn_outcome outcome;
    assert_ok(bake_flow(baker, flow, goals, &outcome));
    assert_int_equal(outcome, advance_flow(right, UINT64_MAX));
    expect_same_fields(flow, right, flow->level);
    vn_flow_destroy(right);
}

static void random_fields_match_the_reference_and_the_oracle(void **state) {
    vn_random random = {1};
    for (int turn = 0; turn < turns(40); turn++) {
        vary_device(*state, turn);
        vn_level *level = level_with_features(&random, turn);
        vn_flow *flow = flow_of(level);
        flow_goals goals;
        for (int again = 0; again < 2; again++) {
            goals = random_goals(&random, level);
            expect_the_librarys_field(*state, flow, &goals);
        }
        expect_right_field(&random, flow, level, &goals);
        goals = one_goal(goals.voxels[0]);
        assert_ok(bake_flow(*state, flow, &goals, &(vn_outcome){0}));
        expect_oracle_costs(&random, flow, level, goals.voxels[0], 3);
        vn_flow_destroy(flow);
        vn_level_destroy(level);
    }
}

// The library's flood would hide a kernel that stopped early, so this checks that it had only the seeds to enter.
static void the_kernels_do_all_the_work_with_regions_and_links(void **state) {
    vn_baker *baker = *state;
    vn_random random = {2};
    vn_level *level = generated_level("cave", (vn_voxel){70, 50, 50}, 1, NULL, 0);
    vn_region region;
    vn_region_init(&region, sizeof region);
    for (int count = 0; count < 10; count++) {
        region.box.low = region.box.high = vn_level_centre_of(level, random_end(&random, level));
        region.radius = 2 * count;
        region.multiplier = 0.25 * (count + 1);
        assert_ok(vn_level_add_region(level, &region, NULL, NULL));
        add_random_link(&random, level);
    }
    vn_flow *flow = flow_of(level);
    flow_goals goals = one_goal(random_end(&random, level));
    expect_the_librarys_field(baker, flow, &goals);
    assert_in_range(flow->brick_count, 400, baker->flow_visits);
    assert_in_range(vn_flow_work(flow) - baker->flow_visits, 2, flow->seed_count);

    baker->memory_limit = 200000;
    expect_the_librarys_field(baker, flow, &goals);
    assert_in_range(baker->flow_visits, 10, vn_flow_work(flow) / 2);
    baker->memory_limit = 0;

    assert_false(vn_flow_is_stale(flow));
    add_cube(level, goals.voxels[0], 1);
    assert_true(vn_flow_is_stale(flow));
    vn_flow_destroy(flow);
    vn_level_destroy(level);
}

// One brick holds a corridor that turns at every few voxels, which takes more sweeps than the GPU kernel gives a visit.
static void a_winding_brick_is_finished(void **state) {
    vn_baker *baker = *state;
    vn_level *level = random_level(&(vn_random){6}, (vn_voxel){7, 7, 7}, 1);
    vn_voxel at = {0, 0, 0};
    for (int64_t cell = 0; cell < 64; cell++) {
        int64_t z = cell / 16, y = z % 2 ? 3 - cell / 4 % 4 : cell / 4 % 4, x = cell / 4 % 2 ? 3 - cell % 4 : cell % 4;
        vn_bits_clear(&level->solid, (vn_voxel){at.x / 2 + x, at.y / 2 + y, at.z / 2 + z});
        at = (vn_voxel){2 * x, 2 * y, 2 * z};
        vn_bits_clear(&level->solid, at);
    }
    vn_bits_invert(&level->passable, &level->solid);
    vn_flow *flow = flow_of(level);
    flow_goals goals = one_goal((vn_voxel){0, 0, 0});
    expect_the_librarys_field(baker, flow, &goals);
    vn_flow_step step;
    assert_int_equal(vn_flow_at_voxel(flow, at, &step), VN_FOUND);
    assert_true(fabs(step.cost - 126) < 1e-4);
    assert_int_equal(baker->flow_visits > 1, baker->is_gpu_set);
    vn_flow_destroy(flow);
    vn_level_destroy(level);
}

static void a_long_corridor_is_flooded_beyond_the_first_window(void **state) {
    vn_level *level = generated_level("maze", (vn_voxel){41, 21, 21}, 1, NULL, 0);
    vn_random random = {3};
    vn_region region;
    vn_region_init(&region, sizeof region);
    region.box.high = (vn_point){30, 30, 30};
    region.multiplier = 40;
    assert_ok(vn_level_add_region(level, &region, NULL, NULL));
    vn_flow *flow = flow_of(level);
    flow_goals goals = one_goal(random_end(&random, level));
    expect_the_librarys_field(*state, flow, &goals);
    assert_true(flow->base > VN_FLOW_WINDOW);
    vn_flow_destroy(flow);
    vn_level_destroy(level);
}

typedef struct flow_attempt {
    vn_baker *baker;
    vn_level *level;
    flow_goals goals;
} flow_attempt;

static vn_status bake_with(const vn_allocator *allocator, void *context) {
    const flow_attempt *attempt = context;
    vn_flow_options options;
    vn_flow_options_init(&options, sizeof options);
    options.allocator = allocator;
    vn_flow *flow;
    vn_status status = vn_flow_create(attempt->level, &options, &flow, NULL);
    if (status != VN_OK) return status;
    vn_outcome outcome;
    status = bake_flow(attempt->baker, flow, &attempt->goals, &outcome);
    assert_int_equal(outcome, status == VN_OK ? VN_FOUND : VN_CANCELLED);
    assert_int_equal(vn_flow_at_voxel(flow, attempt->goals.voxels[0], NULL), outcome);
    vn_flow_destroy(flow);
    return status;
}

static void any_allocation_may_fail(void **state) {
    vn_random random = {4};
    vn_level *level = random_level(&random, (vn_voxel){40, 15, 15}, 0.1);
    add_random_region(&random, level);
    add_random_link(&random, level);
    fail_each_allocation(bake_with, &(flow_attempt){*state, level, one_goal(random_end(&random, level))});
    vn_level_destroy(level);
}

static void a_fields_capacity_holds(void **state) {
    vn_level *level = random_level(&(vn_random){5}, (vn_voxel){100, 30, 30}, 0);
    vn_flow_options options;
    vn_flow_options_init(&options, sizeof options);
    options.capacity_bytes = 200000;
    vn_flow *flow;
    assert_ok(vn_flow_create(level, &options, &flow, NULL));
    flow_goals goals = one_goal((vn_voxel){0, 0, 0});
    vn_outcome outcome;
    assert_ok(bake_flow(*state, flow, &goals, &outcome));
    assert_int_equal(outcome, VN_OUT_OF_CAPACITY);
    assert_in_range(vn_flow_bytes(flow), 1, 220000);
    vn_flow_step step;
    assert_int_equal(vn_flow_at_voxel(flow, (vn_voxel){9, 9, 9}, &step), VN_FOUND);
    assert_true(fabs(step.cost - 9 * sqrt(3)) < 1e-5);
    vn_flow_destroy(flow);
    vn_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_fields_match_the_reference_and_the_oracle),
        cmocka_unit_test(the_kernels_do_all_the_work_with_regions_and_links),
        cmocka_unit_test(a_winding_brick_is_finished),
        cmocka_unit_test(a_long_corridor_is_flooded_beyond_the_first_window),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_fields_capacity_holds),
    };
    return run_with_each_baker(tests);
}
