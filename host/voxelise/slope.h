// Which triangles a walker can stand on.
#ifndef VN_VOXELISE_SLOPE_H
#define VN_VOXELISE_SLOPE_H

#include "core/vector.h"
#include "level/ground/walker.h"

// Both sides of a triangle count. Sine is a series, because libm's rounds differently from one platform to another.
static inline bool vn_is_ground_triangle(const vn_point corners[3], const vn_agent *agent) {
    double angle = agent->max_slope * (3.14159265358979323846 / 180), sine = angle, term = angle;
    for (int power = 3; power < 20; power += 2) sine += term *= -angle * angle / (power * (power - 1));
    vn_point normal = vn_cross(vn_minus(corners[1], corners[0]), vn_minus(corners[2], corners[0]));
    double length = vn_magnitude(normal);
    return length > 0 && vn_magnitude(vn_across(normal, vn_up_vector(agent->up))) <= length * (sine + 1e-6);
}

#endif
