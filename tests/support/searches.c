#include "support/searches.h"

#include "generate/generate.h"
#include "oracle/checker.h"

#include <math.h>
#include <stdlib.h>

vn_planner_options options_for(const char *variant) {
    vn_planner_options options;
    vn_planner_options_init(&options, sizeof options);
    options.variant = variant;
    return options;
}

searcher searcher_create(const vn_level *level, const vn_planner_options *options) {
    searcher made;
    assert_ok(vn_planner_create(level, options, &made.planner, NULL));
    assert_ok(vn_query_create(made.planner, NULL, &made.query, NULL));
    return made;
}

void searcher_destroy(searcher *made) {
    vn_query_destroy(made->query);
    vn_planner_destroy(made->planner);
}

vn_outcome find(searcher *with, vn_voxel start, vn_voxel goal) {
    vn_outcome outcome;
    assert_ok(vn_query_find(with->query, start, goal, &outcome, NULL));
    return outcome;
}

vn_level *generated_level(const char *kind, vn_voxel size, uint64_t seed, const char *parameter, int64_t value) {
    vn_recipe recipe;
    vn_level *level;
    assert_ok(vn_recipe_init(&recipe, kind, size, seed, NULL));
    if (parameter) assert_ok(vn_recipe_set(&recipe, parameter, value, NULL));
    assert_ok(vn_generate_level(&recipe, NULL, &level, NULL));
    return level;
}

int turns(int usual) {
    const char *times = getenv("VOXNAV_TRIALS");
    return times ? usual * (int)strtol(times, NULL, 10) : usual;
}

vn_level *assorted_level(vn_random *random, int turn) {
    static const vn_voxel largest[] = {{18, 18, 18}, {140, 5, 5}, {5, 140, 5}, {5, 5, 140}, {40, 40, 1}};
    static const double shares[] = {0.01, 0.05, 0.15, 0.3, 0.5};
    vn_voxel size = largest[turn % 5], cut = random_voxel(random, size);
    size = (vn_voxel){size.x - cut.x / 2, size.y - cut.y / 2, size.z - cut.z / 2};
    uint64_t seed = vn_random_next(random);
    switch (turn % 8) {
    case 0: return generated_level("maze", size, seed, "width", 1);
    case 1: return generated_level("braided", size, seed, "width", 1 + vn_random_below(random, 3));
    case 2: return generated_level("cave", size, seed, "width", 4);
    default: return random_level(random, size, shares[turn % 8 - 3]);
    }
}

vn_voxel random_end(vn_random *random, const vn_level *level) {
    vn_voxel end = random_voxel(random, vn_level_size(level));
    for (int tries = 0; tries < 8 && !vn_level_is_passable(level, end); tries++)
        end = random_voxel(random, vn_level_size(level));
    return end;
}

static bool is_right(searcher *with, const vn_planner_options *options, const vn_level *level, vn_voxel start,
                     vn_voxel goal, vn_answer right) {
    if (find(with, start, goal) != right.outcome) return false;
    size_t count;
    const vn_voxel *path = vn_query_path(with->query, &count);
    if (right.outcome != VN_FOUND) return !path && !count && isinf(vn_query_cost(with->query));
    vn_length length;
    if (!vn_check_path(&level->passable, vn_rule_of(options), start, goal, path, count, &length, NULL)) return false;
    double cost = vn_length_value(length), best = vn_length_value(right.length);
    return fabs(vn_query_cost(with->query) - cost) <= 1e-12 * cost &&
           (cost == best || cost <= best * vn_cost_bound(options) * (1 + 2e-7));
}

void expect_answer(searcher *with, const vn_planner_options *options, const vn_level *level, vn_voxel start,
                   vn_voxel goal, vn_answer right) {
    if (is_right(with, options, level, start, goal, right)) return;
    fail_msg("%s (heuristic %d, direction %d, ties %d, %d neighbours, corners %d, weight %g) in " VN_VOXEL_FORMAT
             " from " VN_VOXEL_FORMAT " to " VN_VOXEL_FORMAT " costs %g, and the oracle says %g",
             options->variant, options->heuristic, options->direction, options->ties, options->neighbours,
             options->corners, options->weight, VN_VOXEL_PARTS(vn_level_size(level)), VN_VOXEL_PARTS(start),
             VN_VOXEL_PARTS(goal), vn_query_cost(with->query), vn_length_value(right.length));
}
