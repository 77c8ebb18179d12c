#include "atlas/search/tighten.h"

enum { BISECTIONS = 4, HALVINGS = 3 };

#define ROUNDING 1e-12
#define LEAST_GAIN_VOXELS 0.02 // for one change
#define LEAST_PASS_GAIN 1e-3   // as a share of the length

static double cost_of(const vn_tightening *self, vn_point from, vn_point to) {
    return vn_segment_cost(self->view, from, to);
}

// ---- Skipping waypoints ----

static bool can_skip_to(const vn_tightening *self, size_t to) {
    const vn_waypoint *points = self->path->points;
    if (!vn_is_line_clear(self->view, points[self->next].position, points[to].position)) return false;
    if (!self->view->atlas->region_count) return true;
    double saved = 0;
    for (size_t at = self->next; at < to; at++) saved += cost_of(self, points[at].position, points[at + 1].position);
    return cost_of(self, points[self->next].position, points[to].position) <= saved * (1 + ROUNDING);
}

// The waypoint that is `leap` after `from`, or the end or the link that comes before it.
static size_t leap_from(const vn_polyline *path, size_t from, size_t leap) {
    for (; leap && from + 1 < path->count && !path->points[from].link; leap--) from++;
    return from;
}

// An exponential search followed by a binary search keeps the tests few.
static void skip_ahead(vn_tightening *self) {
    const vn_waypoint *here = &self->path->points[self->next];
    size_t good = self->next + 1, bad = good;
    vn_polyline_add(self->spare, here->position, here->link);
    for (size_t leap = 1; !here->link && good < self->path->count && bad == good; leap *= 2) {
        bad = leap_from(self->path, good, leap);
        if (bad == good) break;
        if (can_skip_to(self, bad)) good = bad;
    }
    while (bad - good > 1) {
        size_t middle = good + (bad - good) / 2;
        *(can_skip_to(self, middle) ? &good : &bad) = middle;
    }
    self->next = good;
}

// ---- Moving corners ----

typedef struct corner {
    vn_point before, at, after;
    double cost, least_gain;
} corner;

// A corner that moves along one of its own legs leaves that leg clear.
static bool try_move(vn_tightening *self, corner *bend, vn_point to, bool tests_before, bool tests_after) {
    double cost = cost_of(self, bend->before, to) + cost_of(self, to, bend->after);
    if (cost >= bend->cost || (tests_before && !vn_is_line_clear(self->view, to, bend->before)) ||
        (tests_after && !vn_is_line_clear(self->view, to, bend->after)))
        return false;
    bend->at = to;
    bend->cost = cost;
    return true;
}

static bool is_worth_trying(const corner *bend, vn_point to) {
    double length = vn_distance(bend->before, bend->at) + vn_distance(bend->at, bend->after);
    return length - vn_distance(bend->before, to) - vn_distance(to, bend->after) > bend->least_gain;
}

static void slide(vn_tightening *self, corner *bend, vn_point toward, bool tests_before, bool tests_after) {
    for (int bisection = 0; bisection < BISECTIONS; bisection++) {
        vn_point middle = vn_between(bend->at, toward, 0.5);
        if (!is_worth_trying(bend, middle)) return;
        if (!try_move(self, bend, middle, tests_before, tests_after)) toward = middle;
    }
}

// A corner rests on an edge of a voxel, along which it can slide. The best place is found by unfolding the two legs.
static void slide_along_axis(vn_tightening *self, corner *bend, int axis) {
    vn_point unit = {0}, best = bend->at;
    *vn_point_axis(&unit, axis) = 1;
    double before = vn_magnitude(vn_across(vn_minus(bend->before, bend->at), unit));
    double after = vn_magnitude(vn_across(vn_minus(bend->after, bend->at), unit));
    if (before + after == 0) return;
    *vn_point_axis(&best, axis) = vn_coordinate(vn_between(bend->before, bend->after, before / (before + after)), axis);
    if (is_worth_trying(bend, best) && !try_move(self, bend, best, true, true)) slide(self, bend, best, true, true);
}

// Replaces the corner with two, if that is shorter. Adds one or the other to the new path.
static void cut_corner(vn_tightening *self, corner *bend) {
    double legs[] = {vn_distance(bend->before, bend->at), vn_distance(bend->at, bend->after)},
           depth = vn_lesser(legs[0], legs[1]);
    for (int halving = 0; halving < HALVINGS && depth > 0; halving++) {
        depth /= 2;
        vn_point first = vn_between(bend->at, bend->before, depth / legs[0]),
                 second = vn_between(bend->at, bend->after, depth / legs[1]);
        if (2 * depth - vn_distance(first, second) <= 4 * bend->least_gain) break;
        double cost =
            cost_of(self, bend->before, first) + cost_of(self, first, second) + cost_of(self, second, bend->after);
        if (cost >= bend->cost || !vn_is_line_clear(self->view, first, second)) continue;
        vn_polyline_add(self->spare, first, 0);
        bend->at = second;
        bend->cost = cost;
        break;
    }
    vn_polyline_add(self->spare, bend->at, 0);
}

static void move_corner(vn_tightening *self) {
    const vn_waypoint *here = &self->path->points[self->next++];
    const vn_waypoint *last = self->spare->count ? &self->spare->points[self->spare->count - 1] : NULL;
    if (last && !last->link) self->length += vn_distance(last->position, here->position);
    if (!last || last->link || here->link || self->next == self->path->count) {
        vn_polyline_add(self->spare, here->position, here->link);
        return;
    }
    corner bend = {last->position, here->position, here[1].position, 0,
                   LEAST_GAIN_VOXELS * self->view->atlas->finest_voxel};
    double old_cost = bend.cost = cost_of(self, bend.before, bend.at) + cost_of(self, bend.at, bend.after);
    double straight = cost_of(self, bend.before, bend.after);
    if (straight <= old_cost * (1 + ROUNDING) && vn_is_line_clear(self->view, bend.before, bend.after)) {
        self->gain += old_cost - straight;
        return;
    }
    for (int axis = 0; axis < 3; axis++) slide_along_axis(self, &bend, axis);
    slide(self, &bend, bend.after, true, false);
    slide(self, &bend, bend.before, false, true);
    cut_corner(self, &bend);
    self->gain += old_cost - bend.cost;
}

bool vn_tighten_some(vn_tightening *self) {
    if (!self->next) *self->spare = (vn_polyline){self->spare->allocator, self->spare->points, 0, false};
    (self->has_skipped ? move_corner : skip_ahead)(self);
    if (self->spare->is_full) return false; // the path stays as the last pass left it
    if (self->next < self->path->count) return true;
    vn_polyline done = *self->spare;
    *self->spare = *self->path;
    *self->path = done;
    bool goes_on = self->passes_left > 0 && (!self->has_skipped || self->gain > LEAST_PASS_GAIN * self->length);
    *self = (vn_tightening){self->view, self->path, self->spare, self->passes_left - 1, .has_skipped = true};
    return goes_on;
}
