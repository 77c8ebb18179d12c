#include "crowd/join.h"

#include "core/vector.h"

#include <string.h>

enum { MOST_SIGHT_TESTS = 3, MOST_CORNERS_RETRACED = 6 };

vn_point vn_mover_path_set_anchor(vn_mover_path *path, double lead) {
    path->has_anchor = true;
    path->anchor_arc = vn_mover_path_arc_ahead(path, lead);
    return path->anchor = vn_mover_path_point(path, path->anchor_arc);
}

// Drops the corners already passed, so that the path position becomes the first corner.
static void drop_passed_corners(vn_mover_path *path) {
    vn_path_corner *first = &path->corners[path->passed];
    first->position = vn_mover_path_point(path, path->arc);
    first->arc = path->target_arc = path->arc;
    path->count -= path->passed;
    path->passed = 0;
    memmove(path->corners, first, path->count * sizeof *first);
}

// Shortcuts are not taken near regions, where they could undo the search's choice among area costs.
static bool can_go_directly(const vn_space *space, const vn_path_corner *from, vn_point to) {
    return !from->link && !vn_space_has_regions(space, from->position, to) &&
           vn_space_is_shortcut(space, from->position, to);
}

// Appends a corner, after removing up to `spare` trailing corners that a straight line to it can skip.
static void append(vn_mover_path *path, const vn_space *space, vn_waypoint next, size_t spare) {
    for (; spare && path->count > 1 && !vn_mover_path_end(path)->link; spare--) {
        if (!can_go_directly(space, vn_mover_path_end(path) - 1, next.position)) break;
        path->count--;
    }
    vn_path_corner *last = &path->corners[path->count - 1];
    double length = vn_distance(last->position, next.position);
    if (length < 1e-6 * space->voxel_size) last->link = next.link;
    else path->corners[path->count++] = (vn_path_corner){next.position, next.link, last->arc + length, 0};
}

// Each turn is measured between the points `reach` before and after it, so that a small detour to a voxel's centre does
// not count as a sharp turn.
static void measure_bend(vn_mover_path *path, size_t at, double reach) {
    vn_path_corner *corner = &path->corners[at];
    vn_mover_path around = *path; // starts near the corner, so that finding the two points takes no long walk
    for (around.passed = at; around.passed > path->passed && path->corners[around.passed].arc > corner->arc - reach;)
        around.passed--;
    vn_point in = vn_minus(corner->position, vn_mover_path_point(&around, corner->arc - reach));
    vn_point out = vn_minus(vn_mover_path_point(&around, corner->arc + reach), corner->position);
    corner->bend = 1 - vn_dot(vn_unit_or(in, out), vn_unit_or(out, in));
}

void vn_mover_path_extend(vn_mover_path *path, const vn_space *space, vn_point position) {
    if (path->count == path->capacity) return;
    append(path, space, (vn_waypoint){position, 0}, 0);
    if (path->count > path->passed + 2) measure_bend(path, path->count - 2, space->voxel_size);
}

static vn_point nearest_on_segment(const vn_route *route, size_t at, vn_point to) {
    const vn_waypoint *from = &route->waypoints[at];
    if (from->link || at + 1 == route->count) return from->position;
    vn_point span = vn_minus(from[1].position, from->position);
    double share = vn_dot(vn_minus(to, from->position), span) / vn_dot(span, span);
    return vn_plus_times(from->position, span, fmin(fmax(share, 0), 1));
}

// Drops the route's start, up to its nearest point that is in sight of `from`. Returns false if it finds none.
static bool skip_to_nearest(vn_route *route, const vn_space *space, vn_point from) {
    double tried = -1;
    for (int test = 0; test < MOST_SIGHT_TESTS; test++) {
        size_t best = route->count;
        double least = INFINITY;
        for (size_t at = 0; at < route->count; at++) {
            double distance = vn_distance(from, nearest_on_segment(route, at, from));
            if (distance <= tried || distance > least) continue;
            least = distance;
            best = at;
        }
        if (best == route->count) break;
        vn_point nearest = nearest_on_segment(route, best, from);
        tried = least;
        if (!vn_space_is_clear(space, from, nearest)) continue;
        route->waypoints += best;
        route->count -= best;
        route->waypoints->position = nearest;
        return true;
    }
    return false;
}

// Lists the points that lead from the path's end back to its anchor. Returns 0 if a link or too many corners lie
// between.
static size_t retrace(const vn_mover_path *path, vn_point points[MOST_CORNERS_RETRACED]) {
    size_t count = 0;
    for (size_t at = path->count - 1; at-- && count < MOST_CORNERS_RETRACED && !path->corners[at].link;) {
        bool is_last = path->corners[at].arc <= path->anchor_arc;
        points[count++] = is_last ? path->anchor : path->corners[at].position;
        if (is_last) return count;
    }
    return 0;
}

bool vn_mover_path_join(vn_mover_path *path, const vn_space *space, vn_route *route, double lead) {
    bool has_anchor = path->has_anchor && path->anchor_arc <= vn_mover_path_end(path)->arc;
    bool is_anchor_ahead = has_anchor && path->anchor_arc >= path->arc;
    vn_mover_path_cut(path, is_anchor_ahead ? path->anchor_arc : vn_mover_path_arc_ahead(path, lead));
    path->has_anchor = false;
    vn_point back[MOST_CORNERS_RETRACED];
    size_t back_count = 0, taken = 0;
    if (!is_anchor_ahead && !skip_to_nearest(route, space, vn_mover_path_end(path)->position)) {
        back_count = has_anchor ? retrace(path, back) : 0;
        if (!back_count) return false;
    }
    drop_passed_corners(path);
    path->is_blocked = false;
    for (size_t at = 0; at < back_count; at++) append(path, space, (vn_waypoint){back[at], 0}, path->count);
    for (; taken < route->count && path->count + 1 < path->capacity; taken++)
        append(path, space, route->waypoints[taken], taken == 1 ? path->count : 0);
    path->corners[path->count - 1].link = 0;
    path->reaches_goal = route->is_whole && taken == route->count;
    path->unstored_length = route->unstored_length;
    for (; taken < route->count; taken++)
        path->unstored_length += vn_distance(route->waypoints[taken - 1].position, route->waypoints[taken].position);
    if (path->reaches_goal && vn_space_is_same_voxel(space, vn_mover_path_end(path)->position, route->goal) &&
        vn_space_fits(space, route->goal) &&
        (!space->atlas || vn_space_is_clear(space, vn_mover_path_end(path)->position, route->goal)))
        append(path, space, (vn_waypoint){route->goal, 0}, 1);
    for (size_t at = 1; at + 1 < path->count; at++) measure_bend(path, at, space->voxel_size);
    return true;
}
