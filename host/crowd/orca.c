#include "crowd/orca.h"

#include "core/vector.h"

enum { HALVINGS = 6 };

// The relative velocities that collide within the horizon fill a cone, cut off near its tip by a sphere. The half-space
// touches that shape at the point nearest to the present relative velocity.
vn_half_space vn_orca_half_space(const vn_encounter *encounter, double horizon, double to_part) {
    double distance = vn_magnitude(encounter->gap), sine = encounter->radii / distance;
    double time = sine < 1 ? horizon : to_part;
    vn_point axis = vn_times(encounter->gap, 1 / distance), closing = vn_minus(encounter->velocity, encounter->other);
    vn_point from_sphere = vn_plus_times(closing, encounter->gap, -1 / time);
    vn_point normal = vn_unit_or(from_sphere, vn_times(axis, -1));
    double depth = encounter->radii / time - vn_magnitude(from_sphere);
    if (sine < 1 && -vn_dot(normal, axis) < sine) {
        vn_point side = vn_unit_or(vn_across(closing, axis), vn_any_across(axis));
        normal = vn_plus_times(vn_times(side, sqrt(1 - sine * sine)), axis, -sine);
        depth = -vn_dot(closing, normal);
    }
    return (vn_half_space){normal, vn_dot(encounter->velocity, normal) + encounter->share * depth, false};
}

typedef struct problem {
    const vn_half_space *limits;
    vn_point wish;
    double top_speed, slack;
} problem;

// All space, a plane, a line or a point.
typedef struct flat {
    vn_point origin;     // its nearest point to zero
    vn_point normals[3]; // at right angles to it and to each other
    int normal_count;
} flat;

static vn_point along(const flat *within, vn_point vector) {
    for (int at = 0; at < within->normal_count; at++) vector = vn_across(vector, within->normals[at]);
    return vector;
}

// Seidel's incremental method: when the best so far breaks a limit, the new best lies on that limit's plane.
static bool solve_within(const problem *given, const flat *within, size_t count, vn_point *best) {
    double room = given->top_speed * given->top_speed - vn_dot(within->origin, within->origin);
    if (room < 0) return false;
    *best = vn_plus(within->origin, vn_no_longer_than(along(within, given->wish), sqrt(room)));
    for (size_t at = 0; at < count; at++) {
        const vn_half_space *limit = &given->limits[at];
        double least = limit->least - (limit->is_firm ? 0 : given->slack);
        if (vn_dot(*best, limit->normal) >= least - 1e-9 * given->top_speed) continue;
        vn_point normal = along(within, limit->normal);
        double length = vn_magnitude(normal);
        if (within->normal_count == 3 || length < 1e-6) return false;
        flat smaller = *within;
        normal = smaller.normals[smaller.normal_count++] = vn_times(normal, 1 / length);
        smaller.origin =
            vn_plus_times(within->origin, normal, (least - vn_dot(within->origin, limit->normal)) / length);
        if (!solve_within(given, &smaller, at, best)) return false;
    }
    return true;
}

vn_point vn_orca_solve(const vn_half_space *limits, size_t count, vn_point wish, double top_speed) {
    const flat everywhere = {0};
    problem given = {limits, wish, top_speed, 0};
    vn_point best = {0}, found;
    if (solve_within(&given, &everywhere, count, &found)) return found;
    double too_little = 0, enough = 0; // enough lets in the zero velocity
    for (size_t at = 0; at < count; at++) enough = fmax(enough, limits[at].least);
    for (int halving = 0; halving < HALVINGS; halving++) {
        given.slack = (too_little + enough) / 2;
        bool is_solved = solve_within(&given, &everywhere, count, &found);
        *(is_solved ? &enough : &too_little) = given.slack;
        if (is_solved) best = found;
    }
    return best;
}
