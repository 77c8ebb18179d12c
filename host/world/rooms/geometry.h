// Boxes and rectangles in world units.
#ifndef VN_WORLD_ROOMS_GEOMETRY_H
#define VN_WORLD_ROOMS_GEOMETRY_H

#include "core/vector.h"
#include "voxnav_build.h"

#include <stdbool.h>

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

static inline double vn_coordinate(vn_point point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

// Unlike fmin and fmax, these compile to one instruction.
static inline double vn_lesser(double a, double b) { return a < b ? a : b; }
static inline double vn_greater(double a, double b) { return a > b ? a : b; }

static inline vn_point vn_absolute(vn_point a) { return (vn_point){fabs(a.x), fabs(a.y), fabs(a.z)}; }
static inline double vn_taxicab_length(vn_point a) { return fabs(a.x) + fabs(a.y) + fabs(a.z); }

// Returns `a` normalised, however long or short it is, or zero if it is zero or not finite.
static inline vn_point vn_direction_of(vn_point a) {
    double scale = vn_greater(fabs(a.x), vn_greater(fabs(a.y), fabs(a.z)));
    a = (vn_point){a.x / scale, a.y / scale, a.z / scale};
    return vn_unit_or(a, vn_all_axes(0));
}

static inline vn_box vn_box_around(vn_point centre, vn_point half_size) {
    return (vn_box){vn_minus(centre, half_size), vn_plus(centre, half_size)};
}

static inline vn_box vn_box_grown(vn_box box, double by) {
    return (vn_box){vn_minus(box.low, vn_all_axes(by)), vn_plus(box.high, vn_all_axes(by))};
}

static inline vn_box vn_box_union(vn_box a, vn_box b) {
    return (vn_box){{vn_lesser(a.low.x, b.low.x), vn_lesser(a.low.y, b.low.y), vn_lesser(a.low.z, b.low.z)},
                    {vn_greater(a.high.x, b.high.x), vn_greater(a.high.y, b.high.y), vn_greater(a.high.z, b.high.z)}};
}

// Whether two boxes have a point in common, if only on their faces. False for NaN.
static inline bool vn_boxes_touch(vn_box a, vn_box b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z && b.low.x <= a.high.x &&
           b.low.y <= a.high.y && b.low.z <= a.high.z;
}

// Whether their interiors do.
static inline bool vn_boxes_overlap(vn_box a, vn_box b) {
    return a.low.x < b.high.x && a.low.y < b.high.y && a.low.z < b.high.z && b.low.x < a.high.x && b.low.y < a.high.y &&
           b.low.z < a.high.z;
}

static inline double vn_distance_to_box(vn_box box, vn_point point) {
    vn_box both = vn_box_union(box, (vn_box){point, point});
    return vn_magnitude(vn_plus(vn_minus(box.low, both.low), vn_minus(both.high, box.high)));
}

// Narrows `span`, a range of t, to where `from + t * step` is in the box. Returns false if nothing is left.
static inline bool vn_clip_line_to_box(vn_box box, vn_point from, vn_point step, double span[2]) {
    for (int axis = 0; axis < 3; axis++) {
        double low = vn_coordinate(box.low, axis) - vn_coordinate(from, axis);
        double high = vn_coordinate(box.high, axis) - vn_coordinate(from, axis), rate = vn_coordinate(step, axis);
        if (rate == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        span[0] = vn_greater(span[0], (rate > 0 ? low : high) / rate);
        span[1] = vn_lesser(span[1], (rate > 0 ? high : low) / rate);
    }
    return span[0] <= span[1];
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
