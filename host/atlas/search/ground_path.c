#include "atlas/search/ground_path.h"

#include "atlas/ground/line.h"
#include "atlas/search/trace.h"
#include "core/exponential_search.h"

enum { ROWS_PER_WAYPOINT = 2 };

#define ROUNDING 1e-9 // between two costs that are equal on paper, relative

vn_pool_node *vn_trace_ground_edge(vn_atlas_search *search, vn_pool_node *node, vn_polyline *path) {
    vn_pool_node *next = vn_next_on_way(node);
    search->rows += ROWS_PER_WAYPOINT;
    vn_polyline_add(path, node->at, next ? next->value : 0);
    return next;
}

double vn_ground_leg_cost(const vn_atlas_view *view, const vn_waypoint *from) {
    vn_point start = from[0].position, end = from[1].position;
    if (!view->atlas->region_count) return vn_distance(start, end);
    double cost = from->link ? INFINITY : vn_follow_ground(view, start, end, VN_LEEWAY_STEP).cost;
    if (cost < INFINITY) return cost;
    return vn_distance(start, end) * (vn_multiplier_at(view, start) + vn_multiplier_at(view, end)) / 2;
}

// Whether a straight line may replace the moves from the corner to waypoint number `to`.
static bool can_straighten(void *context, size_t to) {
    const vn_ground_smoothing *self = context;
    const vn_waypoint *points = self->path->points;
    vn_ground_line line = vn_follow_ground(self->view, points[self->at].position, points[to].position, VN_LEEWAY_STEP);
    if (!line.is_clear || vn_distance(line.end, points[to].position) > 0) return false;
    if (!self->view->atlas->region_count) return true;
    double moves = 0;
    for (size_t at = self->at; at < to; at++) moves += vn_ground_leg_cost(self->view, &points[at]);
    return line.cost <= moves * (1 + ROUNDING);
}

bool vn_smooth_some_ground(vn_ground_smoothing *smoothing) {
    vn_polyline *path = smoothing->path;
    if (smoothing->at == path->count) {
        path->count = smoothing->kept;
        return false;
    }
    if (smoothing->last < smoothing->at) smoothing->last = smoothing->at;
    while (smoothing->last + 1 < path->count && !path->points[smoothing->last].link) smoothing->last++;
    vn_count_rows(smoothing->view, ROWS_PER_WAYPOINT);
    size_t next = vn_far_passing(smoothing->at + 1, smoothing->last, can_straighten, smoothing);
    path->points[smoothing->kept++] = path->points[smoothing->at];
    smoothing->at = next;
    return true;
}
