// Any-angle ranges against Dijkstra's algorithm on the whole visibility graph. Each test prints its errors.
#include "level/line_of_sight.h"
#include "support/ranges.h"
#include "support/terraces.h"

#include <stdlib.h>

typedef struct graph_node {
    vn_voxel at;
    double cost;
} graph_node;

static void lower_by_drops(const vn_level *level, graph_node from, graph_node *rest, size_t count) {
    const vn_ground *ground = &level->ground;
    const vn_ground_node *top = &ground->nodes[vn_ground_at(ground, from.at)];
    for (int side = 0; side < VN_GROUND_SIDES; side++)
        for (size_t at = 0; vn_is_drop(top, side) && at < count; at++) {
            if (vn_ground_at(ground, rest[at].at) != top->next[side]) continue;
            double multiplier = (top->area.sixteenths + ground->nodes[top->next[side]].area.sixteenths) / 32.0;
            rest[at].cost =
                fmin(rest[at].cost, from.cost + multiplier * vn_voxel_distance(level, from.at, rest[at].at));
        }
}

// `nodes` holds every passable voxel, with a cost that some path has. `cheapest` is the lowest area cost.
static void find_shortest(const vn_level *level, graph_node *nodes, size_t count, double cheapest) {
    for (; count; nodes++, count--) {
        graph_node *next = nodes;
        for (graph_node *node = nodes; node < nodes + count; node++) next = node->cost < next->cost ? node : next;
        graph_node from = *next;
        *next = *nodes;
        *nodes = from;
        if (isinf(from.cost)) return;
        if (vn_is_walker(level)) lower_by_drops(level, from, nodes + 1, count - 1);
        for (graph_node *to = nodes + 1; to < nodes + count; to++)
            if (from.cost + cheapest * vn_voxel_distance(level, from.at, to->at) < to->cost &&
                vn_has_line_of_sight(level, from.at, to->at, 0))
                to->cost = fmin(to->cost, from.cost + vn_line_cost(level, from.at, to->at));
    }
}

typedef struct error_tally {
    double count, sum, worst, over_a_tenth, over_one;
} error_tally;

static void measure(error_tally *tally, const vn_level *level, vn_voxel start, double cheapest) {
    vn_planner_options options = options_for("fastest");
    searcher with = searcher_create(level, &options);
    vn_request request = any_angle_request(level, start, 0);
    double *costs = find_range(level, with.query, request, INFINITY, UINT64_MAX);
    expect_range_paths(level, with.query, request, costs);
    graph_node *nodes = calloc((size_t)vn_volume(level->solid.size), sizeof *nodes);
    assert_non_null(nodes);
    size_t count = 0;
    // The range's costs have just been shown to be those of real paths, and starting from them saves most line tests.
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(level->solid.size))
        if (vn_level_is_passable(level, at)) nodes[count++] = (graph_node){at, costs[index_of(level->solid.size, at)]};
    find_shortest(level, nodes, count, cheapest);
    for (const graph_node *node = nodes; node < nodes + count; node++) {
        if (node->cost == 0 || isinf(node->cost)) continue;
        double excess = costs[index_of(level->solid.size, node->at)] / node->cost - 1;
        *tally = (error_tally){tally->count + 1, tally->sum + excess, fmax(tally->worst, excess),
                               tally->over_a_tenth + (excess > 0.001), tally->over_one + (excess > 0.01)};
    }
    free(nodes);
    free(costs);
    searcher_destroy(&with);
}

// Returns the lowest area cost.
static double add_mud_and_roads(vn_random *random, vn_level *level) {
    static const double multipliers[] = {0.5, 1.5, 2, 3, 5};
    double cheapest = 1;
    for (int count = 0; count < 2; count++) {
        vn_voxel one = random_range_start(random, level), other = random_voxel(random, level->solid.size);
        vn_ibox box = vn_ibox_between(one, count ? one : other);
        vn_region region = {sizeof region,
                            {vn_level_centre_of(level, box.low), vn_level_centre_of(level, box.high)},
                            count ? 3 + 4 * vn_random_unit(random) : 0,
                            multipliers[vn_random_below(random, VN_COUNT(multipliers))],
                            0,
                            0};
        assert_ok(vn_level_add_region(level, &region, NULL, NULL));
        cheapest = fmin(cheapest, region.multiplier);
    }
    return cheapest;
}

static vn_level *clutter(vn_random *random, int turn) {
    return random_level(random, turn % 2 ? (vn_voxel){44, 44, 1} : (vn_voxel){14, 12, 12}, turn % 4 < 2 ? 0.02 : 0.1);
}

static vn_level *rooms(vn_random *random, int turn) {
    return generated_level(turn % 2 ? "rooms" : "cave", (vn_voxel){26, 12, 22}, vn_random_next(random), "width", 7);
}

static vn_level *crawled_rooms(vn_random *random, int turn) {
    vn_level *level = rooms(random, turn);
    vn_agent agent;
    vn_agent_init(&agent, sizeof agent);
    agent.max_wall = 1.8;
    assert_ok(vn_level_bake(level, &agent, NULL));
    return level;
}

typedef struct accuracy_case {
    const char *name;
    vn_level *(*make)(vn_random *random, int turn);
    bool has_regions;
    double share_over_one_percent, worst; // the most that is allowed
} accuracy_case;

static void costs_are_near_the_shortest(void **state) {
    const accuracy_case *self = *state;
    vn_random random = {15};
    error_tally tally = {0};
    for (int turn = 0; turn < turns(4); turn++) {
        vn_level *level = self->make(&random, turn);
        double cheapest = self->has_regions ? add_mud_and_roads(&random, level) : 1;
        measure(&tally, level, random_range_start(&random, level), cheapest);
        vn_level_destroy(level);
    }
    print_message("%s: %.0f voxels, mean excess %.3f%%, %.2f%% over 0.1%%, %.3f%% over 1%%, worst %.2f%%\n", self->name,
                  tally.count, 100 * tally.sum / tally.count, 100 * tally.over_a_tenth / tally.count,
                  100 * tally.over_one / tally.count, 100 * tally.worst);
    assert_true(tally.count > 1000 && tally.sum / tally.count < 0.001);
    assert_true(tally.over_one / tally.count <= self->share_over_one_percent && tally.worst <= self->worst);
}

int main(void) {
    static accuracy_case cases[] = {
        {"flier in clutter", clutter, false, 0.001, 0.05},
        {"flier in rooms", rooms, false, 0.001, 0.05},
        {"crawler in rooms", crawled_rooms, false, 0.001, 0.05},
        {"walker on terraces", assorted_terraces, false, 0.001, 0.05},
        {"flier in clutter, with regions", clutter, true, 0.003, 0.1},
        {"flier in rooms, with regions", rooms, true, 0.003, 0.1},
        {"walker on terraces, with regions", assorted_terraces, true, 0.003, 0.1},
    };
    struct CMUnitTest tests[VN_COUNT(cases)];
    for (size_t at = 0; at < VN_COUNT(cases); at++)
        tests[at] = (struct CMUnitTest){cases[at].name, costs_are_near_the_shortest, NULL, NULL, &cases[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
