#include "support/ranges.h"

#include "core/vector.h"
#include "level/line_of_sight.h"
#include "support/terraces.h"

#include <stdlib.h>

vn_request any_angle_request(const vn_level *level, vn_voxel start, uint32_t forbidden) {
    vn_request request = request_between(level, start, start);
    request.forbidden = forbidden;
    request.any_angle_range = 1;
    return request;
}

typedef struct cost_volume {
    vn_voxel size;
    double *costs;
} cost_volume;

static void note_cost(void *context, vn_voxel voxel, double cost) {
    cost_volume *volume = context;
    assert_true(isinf(volume->costs[index_of(volume->size, voxel)]));
    volume->costs[index_of(volume->size, voxel)] = cost;
}

double *range_costs(const vn_level *level, const vn_query *query) {
    cost_volume volume = {level->solid.size, malloc((size_t)vn_volume(level->solid.size) * sizeof(double))};
    assert_non_null(volume.costs);
    for (int64_t at = 0; at < vn_volume(volume.size); at++) volume.costs[at] = INFINITY;
    assert_ok(vn_query_visit_range(query, note_cost, &volume, NULL));
    return volume.costs;
}

double *find_range(const vn_level *level, vn_query *query, vn_request request, double allowance, uint64_t slice) {
    vn_outcome outcome;
    assert_ok(vn_query_start_range(query, &request, allowance, &outcome, NULL));
    while (outcome == VN_SEARCHING) {
        uint64_t before = vn_query_counter(query, VN_COUNTER_EXPANDED);
        assert_ok(vn_query_advance(query, slice, &outcome, NULL));
        assert_true(vn_query_counter(query, VN_COUNTER_EXPANDED) - before <= slice);
    }
    assert_int_equal(outcome, VN_FOUND);
    return range_costs(level, query);
}

static double leg_cost(const vn_level *level, const vn_waypoint *leg) {
    vn_voxel from = vn_level_voxel_at(level, leg[0].position), to = vn_level_voxel_at(level, leg[1].position);
    if (!leg->link) return vn_line_cost(level, from, to);
    if (leg->link != VN_DROP) return (double)vn_link_with_id(&level->edits, leg->link)->thirty_seconds / 32;
    return vn_voxel_distance(level, from, to) *
           (vn_area_at(level, from).sixteenths + vn_area_at(level, to).sixteenths) / 32;
}

void expect_range_paths(const vn_level *level, vn_query *query, vn_request request, const double *costs) {
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(level->solid.size)) {
        double said = costs[index_of(level->solid.size, at)], reported, total = 0;
        vn_outcome outcome;
        assert_ok(vn_query_range_path(query, vn_level_centre_of(level, at), &outcome, NULL));
        assert_int_equal(outcome == VN_FOUND, isfinite(said) != 0);
        if (outcome != VN_FOUND) continue;
        vn_waypoint waypoints[512];
        size_t count;
        vn_path_style style = at.x % 2 ? VN_PATH_SMOOTH : VN_PATH_VOXELS;
        assert_int_equal(vn_query_waypoints(query, style, waypoints, VN_COUNT(waypoints), &count, &reported), VN_FOUND);
        assert_int_equal(vn_level_check_path(level, waypoints, count, request.forbidden), count);
        assert_true(vn_distance(waypoints[0].position, request.from) == 0);
        assert_true(vn_same_voxel(vn_level_voxel_at(level, waypoints[count - 1].position), at));
        for (size_t leg = 0; leg + 1 < count; leg++) total += leg_cost(level, waypoints + leg) * level->voxel_size;
        assert_true(total <= said * (1 + 1e-9) && fabs(total - reported) <= 1e-9 * total);
    }
}

vn_level *assorted_range_level(vn_random *random, int turn) {
    return turn % 2 ? assorted_terraces(random, turn / 2) : assorted_level(random, turn / 2);
}

vn_voxel random_range_start(vn_random *random, const vn_level *level) {
    for (int tries = 0; tries < 10000; tries++) {
        vn_voxel at = random_voxel(random, level->solid.size);
        if (vn_level_is_passable(level, at) && !vn_area_at(level, at).tags) return at;
    }
    return (vn_voxel){-1, -1, -1};
}
