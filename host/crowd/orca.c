#include "crowd/orca.h"

#include "core/vector.h"

enum { BISECTIONS = 6 };

// The velocity obstacle, which is the set of relative velocities that collide within the horizon, is a cone truncated
// by a sphere. The half-space is tangent to it at the point nearest to the current relative velocity.
vn_half_space vn_orca_half_space(const vn_orca_pair *pair, double horizon, double separation_time) {
    double distance = vn_magnitude(pair->gap), sine = pair->radii / distance;
    double time = sine < 1 ? horizon : separation_time;
    vn_point axis = vn_times(pair->gap, 1 / distance), closing = vn_minus(pair->velocity, pair->other);
    vn_point from_sphere = vn_plus_times(closing, pair->gap, -1 / time);
    vn_point normal = vn_unit_or(from_sphere, vn_times(axis, -1));
    double depth = pair->radii / time - vn_magnitude(from_sphere);
    if (sine < 1 && -vn_dot(normal, axis) < sine) {
        vn_point side = vn_unit_or(vn_across(closing, axis), vn_any_across(axis));
        normal = vn_plus_times(vn_times(side, sqrt(1 - sine * sine)), axis, -sine);
        depth = -vn_dot(closing, normal);
    }
    double share = depth > 0 ? pair->share : pair->slack_share;
    return (vn_half_space){normal, vn_dot(pair->velocity, normal) + share * depth, false};
}

void vn_level_constraints(vn_half_space *constraints, size_t count, vn_point up, double top_speed) {
    for (vn_half_space *each = constraints; each < constraints + count; each++) {
        vn_point level = vn_across(each->normal, up);
        each->least = fmin(each->least / fmax(vn_magnitude(level), 1e-6), fmax(each->least, top_speed));
        each->normal = vn_unit_or(level, vn_any_across(up));
    }
}

typedef struct orca_problem {
    const vn_half_space *constraints;
    vn_point preferred;
    double top_speed, slack;
} orca_problem;

// An affine subspace of velocities: all of space, a plane, a line or a point.
typedef struct subspace {
    vn_point origin;     // its closest point to the zero velocity
    vn_point normals[3]; // unit vectors perpendicular to the subspace and to each other
    int normal_count;
} subspace;

static vn_point along(const subspace *within, vn_point vector) {
    for (int at = 0; at < within->normal_count; at++) vector = vn_across(vector, within->normals[at]);
    return vector;
}

// Seidel's incremental algorithm: if the best solution so far violates a constraint, the new best lies on that
// constraint's plane.
static bool solve_within(const orca_problem *given, const subspace *within, size_t count, vn_point *best) {
    double room = given->top_speed * given->top_speed - vn_dot(within->origin, within->origin);
    if (room < 0) return false;
    *best = vn_plus(within->origin, vn_no_longer_than(along(within, given->preferred), sqrt(room)));
    for (size_t at = 0; at < count; at++) {
        const vn_half_space *constraint = &given->constraints[at];
        double least = constraint->least - (constraint->is_hard ? 0 : given->slack);
        if (vn_dot(*best, constraint->normal) >= least - 1e-9 * given->top_speed) continue;
        vn_point normal = along(within, constraint->normal);
        double length = vn_magnitude(normal);
        if (within->normal_count == 3 || length < 1e-6) return false;
        subspace smaller = *within;
        normal = smaller.normals[smaller.normal_count++] = vn_times(normal, 1 / length);
        smaller.origin =
            vn_plus_times(within->origin, normal, (least - vn_dot(within->origin, constraint->normal)) / length);
        if (!solve_within(given, &smaller, at, best)) return false;
    }
    return true;
}

vn_point vn_orca_solve(const vn_half_space *constraints, size_t count, vn_point preferred, double top_speed) {
    const subspace everywhere = {0};
    orca_problem given = {constraints, preferred, top_speed, 0};
    vn_point best = {0}, found;
    if (solve_within(&given, &everywhere, count, &found)) return found;
    double enough = 0; // an upper bound on the slack, because it allows the zero velocity
    for (size_t at = 0; at < count; at++) enough = fmax(enough, constraints[at].least);
    double too_little = fmax(enough - top_speed, 0);
    for (int bisection = 0; bisection < BISECTIONS; bisection++) {
        given.slack = (too_little + enough) / 2;
        bool is_solved = solve_within(&given, &everywhere, count, &found);
        *(is_solved ? &enough : &too_little) = given.slack;
        if (is_solved) best = found;
    }
    return best;
}
