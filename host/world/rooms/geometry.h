// Directions and rectangles in world units.
#ifndef VN_WORLD_ROOMS_GEOMETRY_H
#define VN_WORLD_ROOMS_GEOMETRY_H

#include "core/box.h"

// Within these limits, no product of two lengths overflows or underflows. A half-axis has the range of a voxel size.
#define VN_FARTHEST_COORDINATE 1e100
#define VN_SHORTEST_HALF_AXIS 1e-30
#define VN_LONGEST_HALF_AXIS 1e30

#define VN_DEGREE 0.017453292519943295 // in radians

// False for NaN too.
static inline bool vn_is_within_reach(vn_point point) {
    return fabs(point.x) <= VN_FARTHEST_COORDINATE && fabs(point.y) <= VN_FARTHEST_COORDINATE &&
           fabs(point.z) <= VN_FARTHEST_COORDINATE;
}

static inline double vn_taxicab_length(vn_point a) { return fabs(a.x) + fabs(a.y) + fabs(a.z); }

// Returns `a` normalised, however long or short it is, or zero if it is zero or not finite.
static inline vn_point vn_direction_of(vn_point a) {
    double scale = vn_greater(fabs(a.x), vn_greater(fabs(a.y), fabs(a.z)));
    a = (vn_point){a.x / scale, a.y / scale, a.z / scale};
    return vn_unit_or(a, vn_all_axes(0));
}

typedef struct vn_rectangle {
    vn_point centre, half_u, half_v;
    vn_point normal; // the direction of half_u x half_v
} vn_rectangle;

static inline vn_box vn_rectangle_bounds(const vn_rectangle *rectangle) {
    return vn_box_around(rectangle->centre, vn_plus(vn_absolute(rectangle->half_u), vn_absolute(rectangle->half_v)));
}

// An upper bound on the rounding error in a point of the rectangle, or in its offset from `other`.
static inline double vn_rectangle_rounding(const vn_rectangle *rectangle, vn_point other) {
    return 1e-15 * (vn_taxicab_length(rectangle->centre) + vn_taxicab_length(rectangle->half_u) +
                    vn_taxicab_length(rectangle->half_v) + vn_taxicab_length(other));
}

#endif
