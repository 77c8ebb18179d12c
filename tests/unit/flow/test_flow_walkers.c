// A walker's flow field, against the oracle.
#include "support/rough_ground.h"

#include "flow/closest.h"
#include "flow/fixed.h"
#include "oracle/oracle.h"
#include "oracle/walker_checker.h"
#include "voxnav_bake.h"

#include <stdlib.h>

enum { GOALS = 2 };

typedef struct walk_case {
    vn_level *level;
    vn_point goals[GOALS];
    vn_flow_request request;
} walk_case;

static void make_case(walk_case *made, vn_random *random, bool has_costs) {
    made->level = random_terrain(random);
    if (has_costs) add_terrain_costs(random, made->level);
    for (int i = 0; i < GOALS; i++)
        made->goals[i] = vn_level_centre_of(made->level, random_foothold(random, made->level));
    made->request = (vn_flow_request){sizeof made->request, made->goals, GOALS, .cost_limit = INFINITY};
}

static vn_flow *started(const walk_case *given, const vn_flow_options *options) {
    vn_flow *flow;
    assert_ok(vn_flow_create(given->level, options, &flow, NULL));
    assert_ok(vn_flow_start(flow, &given->request, &(vn_outcome){0}, NULL));
    return flow;
}

static vn_outcome advance(vn_flow *flow, uint64_t work) {
    vn_outcome outcome;
    assert_ok(vn_flow_advance(flow, work, &outcome, NULL));
    return outcome;
}

static float *costs_of(const vn_flow *flow, const vn_level *level) {
    size_t count = (size_t)vn_volume(level->solid.size);
    float *costs = malloc(count * sizeof *costs);
    assert_ok(vn_flow_costs(flow, costs, count, NULL));
    return costs;
}

// Within its horizon the field must have the costs of one that is built now, and beyond it none.
static void assert_like_new(const vn_flow *flow, const walk_case *given) {
    vn_flow *fresh = started(given, NULL);
    advance(fresh, UINT64_MAX);
    float *ours = costs_of(flow, given->level), *right = costs_of(fresh, given->level);
    float horizon = (float)vn_flow_horizon(flow);
    for (int64_t at = 0; at < vn_volume(given->level->solid.size); at++)
        assert_true(ours[at] == right[at] || (isinf(ours[at]) && right[at] >= horizon));
    free(ours);
    free(right);
    vn_flow_destroy(fresh);
}

static double oracles_cost(vn_oracle *oracle, const walk_case *given, vn_voxel from) {
    double least = INFINITY;
    for (int i = 0; i < GOALS; i++) {
        vn_answer answer;
        assert_ok(vn_oracle_find(oracle, from, vn_level_voxel_at(given->level, given->goals[i]), &answer, NULL));
        if (answer.outcome == VN_FOUND) least = fmin(least, vn_length_cost(given->level, answer.length));
    }
    return least;
}

// Returns the cost of the field's steps from a voxel, each of which must be legal.
static double follow(const vn_flow *flow, const vn_level *level, vn_voxel at, int *drops) {
    vn_walker_rule rule = vn_walker_rule_of(level, VN_DEFAULT_RULE);
    double cost = 0;
    for (vn_flow_step step;; at = step.voxel) {
        assert_int_equal(vn_flow_at_voxel(flow, at, &step), VN_FOUND);
        if (vn_same_voxel(at, step.voxel)) return cost;
        const vn_waypoint leg[] = {{vn_level_centre_of(level, at), step.link}, {step.point, 0}};
        vn_checked_walk move = vn_check_walker_move(&rule, at, step.voxel);
        assert_true(!move.fault && vn_check_walker_waypoints(level, leg, 2, NULL));
        cost += move.cost;
        *drops += step.link == VN_DROP;
    }
}

static void costs_are_optimal_and_steps_are_legal(void **state) {
    (void)state;
    vn_random random = {1};
    int drops = 0, unreachable = 0;
    for (int trial = 0; trial < 60; trial++) {
        walk_case given;
        make_case(&given, &random, trial % 2);
        if (trial % 5 == 0) given.request.cost_limit = 12.3456;
        vn_flow *flow = started(&given, NULL);
        assert_int_equal(advance(flow, UINT64_MAX), VN_FOUND);
        vn_oracle *oracle;
        assert_ok(vn_oracle_create_in(given.level, VN_DEFAULT_RULE, NULL, &oracle, NULL));
        for (int i = 0; i < 16; i++) {
            vn_voxel from = random_foothold(&random, given.level);
            double right = oracles_cost(oracle, &given, from);
            bool is_reached = isfinite(right) && right <= given.request.cost_limit;
            vn_flow_step step;
            assert_int_equal(vn_flow_at_voxel(flow, from, &step), is_reached ? VN_FOUND : VN_UNREACHABLE);
            unreachable += !is_reached;
            if (!is_reached) continue;
            assert_true(fabs(step.cost - right) <= 1e-4 * right);
            assert_true(fabs(follow(flow, given.level, from, &drops) - right) <= 1e-4 * right);
        }
        vn_oracle_destroy(oracle);
        vn_flow_destroy(flow);
        vn_level_destroy(given.level);
    }
    assert_true(drops > 30 && unreachable > 30);
}

static void edit(vn_random *random, vn_level *level) {
    vn_point at = vn_level_centre_of(level, random_foothold(random, level));
    vn_box box = {{at.x - 0.7, at.y - 0.7, at.z - 0.7}, {at.x + 0.7, at.y + 0.7, at.z + 0.7}};
    const vn_edits *edits = &level->edits;
    vn_scene *scene;
    assert_ok(vn_scene_create(NULL, &scene, NULL));
    assert_ok(vn_scene_add_box(scene, box, NULL));
    int64_t kind = vn_random_below(random, 5);
    if (kind == 0 && edits->region_count) assert_ok(vn_level_remove(level, edits->regions[0].id, NULL));
    else if (kind == 1 && edits->link_count) {
        const vn_placed_link *link = &edits->links[vn_random_below(random, (int64_t)edits->link_count)];
        assert_ok(vn_level_open_link(level, link->id, link->given.is_closed, NULL));
    } else if (kind == 2 && edits->obstacle_count) assert_ok(vn_level_remove(level, edits->obstacles[0].id, NULL));
    else if (kind == 3) assert_ok(vn_level_carve(level, scene, (vn_point){0}, NULL, NULL));
    else assert_ok(vn_level_add_obstacle(level, scene, (vn_point){0}, NULL, NULL));
    vn_scene_destroy(scene);
}

static void a_sliced_field_is_right_until_it_says_it_is_stale(void **state) {
    (void)state;
    vn_random random = {2};
    int counts[2] = {0, 0};
    for (int trial = 0; trial < 60; trial++) {
        walk_case given;
        make_case(&given, &random, true);
        given.request.forbidden = (uint32_t)trial % 2;
        vn_flow *flow = started(&given, NULL);
        for (int round = 0; round < 8 && given.level->ground.live_count; round++) {
            advance(flow, (uint64_t)vn_random_below(&random, trial % 3 ? 4 : 60));
            edit(&random, given.level);
            counts[vn_flow_is_stale(flow)]++;
            if (vn_flow_is_stale(flow)) {
                assert_int_not_equal(advance(flow, UINT64_MAX), VN_SEARCHING);
                assert_ok(vn_flow_start(flow, &given.request, &(vn_outcome){0}, NULL));
            }
            assert_like_new(flow, &given);
        }
        vn_flow_destroy(flow);
        vn_level_destroy(given.level);
    }
    assert_true(counts[0] > 50 && counts[1] > 50);
}

// A floor of this many columns a side, with both goals in one corner.
static void make_plain(walk_case *made, int64_t side) {
    vn_voxel size = {side, side, 3};
    uint8_t *solid = calloc((size_t)vn_volume(size), 1);
    for (int64_t at = 0; at < side * side; at++) solid[at] = 1;
    vn_agent agent;
    vn_agent_init(&agent, sizeof agent);
    agent.height = 2;
    agent.up = VN_UP_PLUS_Z;
    assert_ok(vn_level_from_bytes(size, solid, NULL, &made->level, NULL));
    assert_ok(vn_level_bake(made->level, &agent, NULL));
    free(solid);
    made->goals[0] = made->goals[1] = (vn_point){0.5, 0.5, 1.5};
    made->request = (vn_flow_request){sizeof made->request, made->goals, GOALS, .cost_limit = INFINITY};
}

static void a_full_field_is_right_within_its_horizon(void **state) {
    (void)state;
    walk_case given;
    make_plain(&given, 64);
    vn_flow *flow = started(&given, &(vn_flow_options){sizeof(vn_flow_options), .capacity_bytes = 100000});
    assert_int_equal(advance(flow, UINT64_MAX), VN_OUT_OF_CAPACITY);
    assert_true(vn_flow_horizon(flow) > 30 && vn_flow_horizon(flow) < 64);
    assert_int_equal(vn_flow_at_voxel(flow, (vn_voxel){63, 63, 1}, NULL), VN_OUT_OF_CAPACITY);
    assert_like_new(flow, &given);
    vn_flow_destroy(flow);
    vn_level_destroy(given.level);
}

static void a_fixed_field_never_grows_and_finds_the_closest_voxel(void **state) {
    (void)state;
    walk_case given;
    make_plain(&given, 64);
    vn_flow *flow;
    bool covers_level;
    assert_ok(vn_flow_create_fixed(given.level, 1000000, NULL, &flow, &covers_level, NULL));
    uint64_t bytes = vn_flow_bytes(flow);
    assert_ok(vn_flow_start(flow, &given.request, &(vn_outcome){0}, NULL));
    assert_int_equal(advance(flow, UINT64_MAX), VN_FOUND);
    assert_true(covers_level && vn_flow_bytes(flow) == bytes);
    vn_flow_scan scan = {.aim = {50, 60, 2}, .closest = {0, 0, 1}};
    while (vn_flow_scan_next(&scan, flow)) continue;
    assert_true(vn_same_voxel(scan.closest, (vn_voxel){50, 60, 1}));
    vn_flow_destroy(flow);
    vn_level_destroy(given.level);
}

static void a_baker_builds_the_same_field(void **state) {
    (void)state;
    walk_case given;
    make_case(&given, &(vn_random){3}, true);
    vn_flow *flow = started(&given, NULL);
    vn_baker *baker;
    vn_outcome outcome;
    assert_ok(vn_baker_create(NULL, &baker, NULL));
    assert_ok(vn_bake_flow(baker, flow, &given.request, &outcome, NULL));
    assert_true(outcome == VN_FOUND && isinf(vn_flow_horizon(flow)));
    assert_like_new(flow, &given);
    vn_baker_destroy(baker);
    vn_flow_destroy(flow);
    vn_level_destroy(given.level);
}

static vn_status build(const vn_allocator *allocator, void *context) {
    const walk_case *given = context;
    vn_flow *flow;
    vn_outcome outcome;
    vn_flow_options options = {sizeof options, .allocator = allocator};
    vn_status status = vn_flow_create(given->level, &options, &flow, NULL);
    if (status == VN_OK) status = vn_flow_start(flow, &given->request, &outcome, NULL);
    if (status == VN_OK) status = vn_flow_advance(flow, UINT64_MAX, &outcome, NULL);
    if (flow) assert_like_new(flow, given);
    vn_flow_destroy(flow);
    return status;
}

static void a_field_survives_running_out_of_memory(void **state) {
    (void)state;
    walk_case given;
    make_plain(&given, 32);
    fail_each_allocation(build, &given);
    vn_level_destroy(given.level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_are_optimal_and_steps_are_legal),
        cmocka_unit_test(a_sliced_field_is_right_until_it_says_it_is_stale),
        cmocka_unit_test(a_full_field_is_right_within_its_horizon),
        cmocka_unit_test(a_fixed_field_never_grows_and_finds_the_closest_voxel),
        cmocka_unit_test(a_baker_builds_the_same_field),
        cmocka_unit_test(a_field_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
