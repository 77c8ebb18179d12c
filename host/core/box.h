// Axis-aligned boxes in world units.
#ifndef VN_CORE_BOX_H
#define VN_CORE_BOX_H

#include "core/vector.h"
#include "voxnav_build.h"

#include <stdbool.h>

static inline vn_box vn_box_around(vn_point centre, vn_point half_size) {
    return (vn_box){vn_minus(centre, half_size), vn_plus(centre, half_size)};
}

static inline vn_box vn_box_grown(vn_box box, double by) {
    return (vn_box){vn_minus(box.low, vn_all_axes(by)), vn_plus(box.high, vn_all_axes(by))};
}

static inline vn_box vn_box_moved(vn_box box, vn_point by) {
    return (vn_box){vn_plus(box.low, by), vn_plus(box.high, by)};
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

static inline bool vn_box_holds(vn_box box, vn_point point) { return vn_boxes_touch(box, (vn_box){point, point}); }

static inline vn_box vn_box_between(vn_point a, vn_point b) { return vn_box_union((vn_box){a, a}, (vn_box){b, b}); }

static inline vn_box vn_box_overlap(vn_box a, vn_box b) {
    return (vn_box){{vn_greater(a.low.x, b.low.x), vn_greater(a.low.y, b.low.y), vn_greater(a.low.z, b.low.z)},
                    {vn_lesser(a.high.x, b.high.x), vn_lesser(a.high.y, b.high.y), vn_lesser(a.high.z, b.high.z)}};
}

// The point of the box that is nearest to `point`.
static inline vn_point vn_box_clamp(vn_box box, vn_point point) {
    return (vn_point){vn_lesser(vn_greater(point.x, box.low.x), box.high.x),
                      vn_lesser(vn_greater(point.y, box.low.y), box.high.y),
                      vn_lesser(vn_greater(point.z, box.low.z), box.high.z)};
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

#endif
