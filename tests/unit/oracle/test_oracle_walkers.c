// The oracle and the path checker for walkers, and the library's searches against them.
#include "support/rough_ground.h"

#include "core/vector.h"
#include "level/barriers.h"
#include "nav/shapes.h"
#include "oracle/batch.h"
#include "oracle/checker.h"
#include "oracle/walker_checker.h"

#include <string.h>

static const vn_rule EIGHT = {8, VN_CORNERS_STRICT}, FOUR = {4, VN_CORNERS_STRICT};

// Returns how many drops there are.
static int compare_moves(const vn_level *level) {
    vn_walker_rule rule = vn_walker_rule_of(level, EIGHT);
    int drops = 0;
    vn_ibox all = vn_whole_ibox(level->solid.size);
    VN_FOR_EACH_VOXEL (at, all) {
        if (!vn_bits_get(&level->passable, at)) continue;
        const vn_ground_node *node = &level->ground.nodes[vn_ground_at(&level->ground, at)];
        vn_walker_move moves[8];
        int count = vn_walker_moves(&rule, at, moves), edges = 0, matched = 0;
        for (int way = 0; way < VN_GROUND_WAYS; way++) {
            edges += node->next[way] != 0;
            drops += vn_is_drop(node, way);
            for (int i = 0; node->next[way] && i < count; i++)
                matched += vn_same_voxel(moves[i].to, vn_ground_voxel(&level->ground, node->next[way])) &&
                           moves[i].is_drop == vn_is_drop(node, way);
        }
        assert_int_equal(edges, count);
        assert_int_equal(matched, count);
    }
    return drops;
}

static void close_barrier(vn_level *level, vn_id id, vn_point centre, int across) {
    vn_barrier_rectangle rectangle = {.centre = centre};
    *vn_point_axis(&rectangle.half_axes[0], (across + 1) % 3) = 3;
    *vn_point_axis(&rectangle.half_axes[1], (across + 2) % 3) = 3;
    assert_ok(vn_add_barrier(level, id, &rectangle, NULL));
    assert_true(vn_open_barrier(level, id, false));
}

static void the_ground_graph_has_exactly_the_oracles_moves(void **state) {
    (void)state;
    vn_random random = {1};
    int drops[2] = {0, 0};
    for (int trial = 0; trial < 150; trial++) {
        vn_level *level = random_terrain(&random);
        drops[level->ground.job.margin > 0] += compare_moves(level);
        for (vn_id id = 1; id <= 3; id++) {
            vn_point centre = vn_level_centre_of(level, random_voxel(&random, level->solid.size));
            close_barrier(level, id, centre, (int)id - 1);
        }
        compare_moves(level);
        vn_level_destroy(level);
    }
    assert_true(drops[0] > 1000 && drops[1] > 1000);
}

static void compare_path(const vn_level *level, vn_rule rule, vn_query *query, vn_ends ends, double least,
                         double bound) {
    size_t count;
    const vn_voxel *path = vn_query_path(query, &count);
    vn_length length;
    vn_error fault;
    if (!vn_check_path_in(level, rule, ends.start, ends.goal, path, count, &length, &fault))
        fail_msg("%s", fault.message);
    double cost = vn_length_cost(level, length), smooth_cost;
    assert_true(fabs(cost - vn_query_cost(query)) <= 1e-4 * cost);
    assert_true(cost >= least * (1 - 1e-8) && cost <= least * bound * (1 + 1e-4));
    vn_waypoint waypoints[1024];
    assert_int_equal(vn_query_waypoints(query, VN_PATH_SMOOTH, waypoints, VN_COUNT(waypoints), &count, &smooth_cost),
                     VN_FOUND);
    if (!vn_check_walker_waypoints(level, waypoints, count, &fault)) fail_msg("%s", fault.message);
    assert_true(smooth_cost <= cost * (1 + 1e-4));
}

// Returns how many of the queries have a path.
static int compare_variant(vn_random *random, const vn_level *level, vn_rule rule, const char *variant) {
    vn_planner_options options;
    vn_planner_options_init(&options, sizeof options);
    options.variant = variant;
    options.neighbours = rule.neighbours;
    vn_planner *planner;
    vn_query *query;
    vn_oracle *oracle;
    assert_ok(vn_planner_create(level, &options, &planner, NULL));
    assert_ok(vn_query_create(planner, NULL, &query, NULL));
    assert_ok(vn_oracle_create_in(level, rule, NULL, &oracle, NULL));
    int found = 0;
    for (int i = 0; i < 8; i++) {
        vn_ends ends = {.start = random_foothold(random, level)};
        ends.goal = i ? random_foothold(random, level) : random_voxel(random, level->solid.size);
        vn_answer right;
        vn_outcome outcome;
        assert_ok(vn_oracle_find(oracle, ends.start, ends.goal, &right, NULL));
        assert_ok(vn_query_find(query, ends.start, ends.goal, &outcome, NULL));
        assert_int_equal(outcome, right.outcome);
        if (outcome != VN_FOUND) continue;
        found++;
        size_t count;
        const vn_voxel *path = vn_oracle_path(oracle, &count);
        vn_length length;
        double least = vn_length_cost(level, right.length);
        assert_true(vn_check_path_in(level, rule, ends.start, ends.goal, path, count, &length, NULL));
        assert_true(fabs(vn_length_cost(level, length) - least) <= 1e-8 * least);
        compare_path(level, rule, query, ends, least, strcmp(variant, "hierarchy") != 0 ? 1 : 2);
    }
    vn_oracle_destroy(oracle);
    vn_query_destroy(query);
    vn_planner_destroy(planner);
    return found;
}

static void every_variant_agrees_with_the_oracle(void **state) {
    (void)state;
    static const char *const VARIANTS[] = {"swap-heap", "lazy-heap", "fastest", "hierarchy"};
    vn_random random = {2};
    int found = 0;
    for (int trial = 0; trial < 96; trial++) {
        vn_level *level = random_terrain(&random);
        if (trial & 1) add_terrain_costs(&random, level);
        if (trial & 2) assert_ok(vn_level_prepare(level, NULL, NULL));
        for (size_t i = 0; i < VN_COUNT(VARIANTS); i++)
            found += compare_variant(&random, level, trial % 3 ? EIGHT : FOUR, VARIANTS[i]);
        vn_level_destroy(level);
    }
    assert_true(found > 800);
}

// Two rows of columns along x. In the first, a digit is how many voxels are solid from the bottom, and `b` is a floor
// of 1 under a beam that leaves 2 free. The second is like it, but for a wall at x = 1.
static vn_level *profile_level(double max_drop) {
    static const char FLOORS[] = "11101b2244611";
    enum { LENGTH = sizeof FLOORS - 1, HEIGHT = 10 };
    uint8_t solid[2][HEIGHT][LENGTH] = {0};
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < LENGTH; x++)
                solid[z][y][x] = (z && x == 1) || (FLOORS[x] == 'b' ? y == 0 || y == 3 : y < FLOORS[x] - '0');
    vn_level *level;
    vn_agent agent;
    vn_agent_init(&agent, sizeof agent);
    agent.height = 2;
    agent.max_step = 1;
    agent.max_drop = max_drop;
    assert_ok(vn_level_from_bytes((vn_voxel){LENGTH, HEIGHT, 2}, &solid[0][0][0], NULL, &level, NULL));
    assert_ok(vn_level_bake(level, &agent, NULL));
    return level;
}

static void the_checker_names_each_kind_of_illegal_move(void **state) {
    (void)state;
    static const struct {
        vn_voxel ends[2];
        int neighbours;
        const char *fault; // NULL for a legal move
    } MOVES[] = {
        {{{0, 1, 0}, {1, 1, 0}}, 4, NULL},
        {{{6, 2, 0}, {7, 2, 1}}, 8, NULL},
        {{{8, 4, 0}, {7, 2, 0}}, 8, NULL},
        {{{6, 2, 0}, {7, 2, 1}}, 4, "does not allow"},
        {{{0, 1, 0}, {0, 1, 0}}, 8, "stays"},
        {{{0, 1, 0}, {-1, 1, 0}}, 8, "leaves the level"},
        {{{2, 1, 0}, {3, 1, 0}}, 8, "impassable"},
        {{{2, 1, 0}, {4, 1, 0}}, 8, "neighbouring column"},
        {{{0, 1, 1}, {1, 1, 0}}, 8, "cuts a corner"},
        {{{5, 1, 0}, {6, 2, 0}}, 8, "headroom"},
        {{{6, 2, 0}, {5, 1, 0}}, 8, "headroom"},
        {{{7, 2, 0}, {8, 4, 0}}, 8, "climbs"},
        {{{8, 4, 0}, {7, 2, 1}}, 8, "diagonally"},
        {{{10, 6, 0}, {11, 1, 0}}, 8, "too far"},
    };
    vn_level *level = profile_level(3);
    for (size_t i = 0; i < VN_COUNT(MOVES); i++) {
        const vn_voxel *ends = MOVES[i].ends;
        vn_length length;
        vn_error fault;
        vn_rule rule = {MOVES[i].neighbours, VN_CORNERS_STRICT};
        assert_int_equal(vn_check_path_in(level, rule, ends[0], ends[1], ends, 2, &length, &fault), !MOVES[i].fault);
        if (MOVES[i].fault) assert_non_null(strstr(fault.message, MOVES[i].fault));
    }
    const vn_voxel *drop = MOVES[2].ends;
    assert_true(vn_link_of_step(level, EIGHT, drop[0], drop[1]) == VN_DROP);
    assert_ok(vn_level_mark_ground(level, (vn_box){{0, 0, 0}, {1, 9, 1}}, VN_MARK_DROPS, NULL));
    vn_agent agent = level->agent;
    assert_ok(vn_level_bake(level, &agent, NULL));
    vn_error fault;
    assert_false(vn_check_path_in(level, EIGHT, drop[0], drop[1], drop, 2, &(vn_length){0}, &fault));
    assert_non_null(strstr(fault.message, "not allowed"));
    vn_level_destroy(level);
}

static void the_checker_rejects_lines_that_leave_the_ground(void **state) {
    (void)state;
    static const struct {
        vn_voxel from, to;
        vn_id link;
        bool is_legal;
    } LEGS[] = {
        {{0, 1, 0}, {2, 1, 0}, 0, true},          {{8, 4, 0}, {7, 2, 0}, VN_DROP, true},
        {{2, 1, 0}, {4, 1, 0}, 0, false},         // a gap
        {{0, 1, 1}, {2, 1, 1}, 0, false},         // a wall
        {{6, 2, 0}, {9, 4, 0}, 0, false},         // a ledge
        {{9, 4, 0}, {6, 2, 0}, 0, false},         // a drop that is not marked as one
        {{7, 2, 0}, {8, 4, 0}, VN_DROP, false},   // a drop backward
        {{4, 1, 0}, {5, 4, 0}, 0, false},         // the top of the beam
        {{0, 1, 0}, {2, 1, 0}, (vn_id)77, false}, // no such link
    };
    vn_level *level = profile_level(3);
    for (size_t i = 0; i < VN_COUNT(LEGS); i++) {
        const vn_waypoint waypoints[] = {{vn_level_centre_of(level, LEGS[i].from), LEGS[i].link},
                                         {vn_level_centre_of(level, LEGS[i].to), 0}};
        assert_int_equal(vn_check_walker_waypoints(level, waypoints, 2, NULL), LEGS[i].is_legal);
    }
    vn_level_destroy(level);
}

static uint64_t key_of(const vn_level *level) {
    return vn_batch_key(&(vn_oracle_batch){.passable = &level->passable, .rule = EIGHT, .level = level});
}

static void the_cache_key_covers_more_than_the_passable_voxels(void **state) {
    (void)state;
    vn_level *timid = profile_level(2), *bold = profile_level(5), *same = profile_level(5.5);
    assert_true(vn_bits_hash(&timid->passable) == vn_bits_hash(&bold->passable));
    assert_true(key_of(timid) != key_of(bold) && key_of(bold) == key_of(same));
    assert_ok(vn_level_mark_ground(same, (vn_box){{0, 0, 0}, {1, 9, 1}}, VN_MARK_DROPS, NULL));
    assert_ok(vn_level_bake(same, &bold->agent, NULL));
    assert_true(key_of(bold) != key_of(same));
    vn_level_destroy(timid);
    vn_level_destroy(bold);
    vn_level_destroy(same);
}

static vn_status ask_oracle(const vn_allocator *allocator, void *level) {
    vn_oracle *oracle;
    vn_answer answer;
    vn_status status = vn_oracle_create_in(level, EIGHT, allocator, &oracle, NULL);
    if (status == VN_OK) status = vn_oracle_find(oracle, (vn_voxel){10, 6, 0}, (vn_voxel){6, 2, 1}, &answer, NULL);
    if (status == VN_OK) assert_true(fabs(vn_length_cost(level, answer.length) - (2 * sqrt(5) + 1 + sqrt(2))) < 1e-8);
    vn_oracle_destroy(oracle);
    return status;
}

static void the_oracle_survives_running_out_of_memory(void **state) {
    (void)state;
    vn_level *level = profile_level(3);
    fail_each_allocation(ask_oracle, level);
    vn_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_graph_has_exactly_the_oracles_moves),
        cmocka_unit_test(every_variant_agrees_with_the_oracle),
        cmocka_unit_test(the_checker_names_each_kind_of_illegal_move),
        cmocka_unit_test(the_checker_rejects_lines_that_leave_the_ground),
        cmocka_unit_test(the_cache_key_covers_more_than_the_passable_voxels),
        cmocka_unit_test(the_oracle_survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
