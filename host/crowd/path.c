#include "crowd/path.h"

#include "core/vector.h"

enum { BISECTIONS = 4, MOST_CORNERS_KEPT = 6 };

// The index of the last corner at or before `arc`.
static size_t corner_before(const vn_mover_path *path, double arc) {
    size_t at = path->passed;
    while (at + 1 < path->count && path->corners[at + 1].arc <= arc) at++;
    return at;
}

vn_point vn_mover_path_point(const vn_mover_path *path, double arc) {
    const vn_path_corner *from = &path->corners[corner_before(path, arc)];
    if (from == vn_mover_path_end(path) || arc <= from->arc) return from->position;
    return vn_between(from->position, from[1].position, (arc - from->arc) / (from[1].arc - from->arc));
}

const vn_path_corner *vn_mover_path_next_stop(const vn_mover_path *path) {
    const vn_path_corner *corner = &path->corners[path->passed];
    while (corner != vn_mover_path_end(path) && !corner->link) corner++;
    return corner;
}

void vn_mover_path_advance(vn_mover_path *path, vn_point position) {
    double least = INFINITY, nearest = path->arc;
    for (const vn_path_corner *from = &path->corners[path->passed]; from->arc < path->target_arc; from++) {
        double length = from[1].arc - from->arc;
        double along = vn_dot(vn_minus(position, from->position), vn_minus(from[1].position, from->position)) / length;
        double arc = fmin(fmax(from->arc + along, fmax(from->arc, path->arc)), fmin(from[1].arc, path->target_arc));
        double distance = vn_distance(position, vn_mover_path_point(path, arc));
        if (distance > least) continue;
        least = distance;
        nearest = arc;
    }
    path->arc = nearest;
    path->passed = corner_before(path, nearest);
}

void vn_mover_path_cross_link(vn_mover_path *path, const vn_path_corner *entry) {
    path->passed = (size_t)(entry - path->corners) + 1;
    path->arc = path->target_arc = entry[1].arc;
}

static bool can_see(const vn_mover_path *path, const vn_space *space, vn_point position, double arc) {
    return vn_space_is_clear(space, position, vn_mover_path_point(path, arc));
}

// Bisects between a visible arc length and a hidden one, and returns the farthest that it found to be visible.
static double edge_of_sight(const vn_mover_path *path, const vn_space *space, vn_point position, double seen,
                            double hidden) {
    for (int bisection = 0; bisection < BISECTIONS; bisection++) {
        double middle = (seen + hidden) / 2;
        *(can_see(path, space, position, middle) ? &seen : &hidden) = middle;
    }
    return seen;
}

bool vn_mover_path_update_target(vn_mover_path *path, const vn_space *space, vn_point position, double look_ahead) {
    double farthest =
        fmin(fmin(path->arc + look_ahead, vn_mover_path_clear_arc(path)), vn_mover_path_next_stop(path)->arc);
    double seen = fmin(path->target_arc, farthest);
    if (can_see(path, space, position, farthest)) {
        path->target_arc = farthest;
        return true;
    }
    if (!can_see(path, space, position, seen)) {
        seen = path->arc;
        if (!can_see(path, space, position, seen)) return false;
    }
    // In a tight passage, the path beyond a corner is visible only from the corner itself, so try the corner too.
    size_t next = corner_before(path, seen) + 1;
    if (next < path->count && path->corners[next].arc < farthest &&
        can_see(path, space, position, path->corners[next].arc))
        seen = path->corners[next].arc;
    path->target_arc = edge_of_sight(path, space, position, seen, farthest);
    return true;
}

void vn_mover_path_cut(vn_mover_path *path, double arc) {
    path->unstored_length += vn_mover_path_end(path)->arc - arc;
    size_t last = corner_before(path, arc);
    vn_path_corner end = {vn_mover_path_point(path, arc), .arc = arc};
    last += path->corners[last].arc < arc;
    path->corners[last] = end;
    path->count = last + 1;
    path->target_arc = fmin(path->target_arc, arc);
    path->reaches_goal = false;
    path->is_blocked &= path->blocked_arc < arc;
}

double vn_mover_path_arc_ahead(const vn_mover_path *path, double lead) {
    const vn_path_corner *last = vn_mover_path_next_stop(path), *passed = &path->corners[path->passed];
    if (last - passed > MOST_CORNERS_KEPT) last = passed + MOST_CORNERS_KEPT;
    return fmin(fmin(path->arc + lead, vn_mover_path_clear_arc(path)), last->arc);
}

bool vn_touches_any(vn_ibox box, const vn_ibox *others, size_t count) {
    for (size_t at = 0; at < count; at++)
        if (!vn_ibox_is_empty(vn_ibox_overlap(box, others[at]))) return true;
    return false;
}

bool vn_is_link_open(const vn_space *space, const vn_path_corner *entry) {
    const vn_waypoint ends[] = {{entry->position, entry->link}, {entry[1].position, 0}};
    return vn_space_can_take_link(space, ends);
}

static bool is_suspect(const vn_space *space, const vn_suspects *suspects, vn_point from, vn_point to) {
    if (!space->atlas) return vn_touches_any(vn_space_ibox(space, from, to), suspects->boxes, suspects->count);
    double reach = space->body->radius + space->body->height + space->atlas->coarsest_voxel;
    return suspects->is_everything ||
           vn_atlas_has_changed(space->atlas, suspects->since, vn_box_grown(vn_box_between(from, to), reach));
}

double vn_mover_path_first_blockage(const vn_mover_path *path, const vn_space *space, const vn_suspects *suspects,
                                    int64_t *work) {
    for (size_t at = path->passed; at + 1 < path->count; at++) {
        const vn_path_corner *from = &path->corners[at];
        double arc = fmax(from->arc, path->arc);
        vn_point start = at == path->passed ? vn_mover_path_point(path, arc) : from->position;
        if (!is_suspect(space, suspects, start, from[1].position)) continue;
        *work += vn_space_work(space, start, from[1].position);
        if (from->link ? vn_is_link_open(space, from) : vn_space_is_clear(space, start, from[1].position)) continue;
        return from->link ? arc : edge_of_sight(path, space, start, arc, from[1].arc);
    }
    return INFINITY;
}

void vn_mover_path_reset(vn_mover_path *path, vn_point position) {
    *path = (vn_mover_path){path->corners, 1, path->capacity, .reaches_goal = false};
    path->corners[0] = (vn_path_corner){.position = position};
}
