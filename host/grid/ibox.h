// Axis-aligned integer boxes of voxels.
#ifndef VN_GRID_IBOX_H
#define VN_GRID_IBOX_H

#include "core/maths.h"

// The voxels from `low` to `high`, inclusive.
typedef struct vn_ibox {
    vn_voxel low, high;
} vn_ibox;

static inline bool vn_ibox_is_empty(vn_ibox box) {
    return box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z;
}

static inline vn_ibox vn_ibox_grown(vn_ibox box, int64_t by) {
    return (vn_ibox){{box.low.x - by, box.low.y - by, box.low.z - by},
                     {box.high.x + by, box.high.y + by, box.high.z + by}};
}

static inline vn_voxel vn_voxel_plus(vn_voxel a, vn_voxel b) { return (vn_voxel){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vn_voxel vn_voxel_minus(vn_voxel a, vn_voxel b) { return (vn_voxel){a.x - b.x, a.y - b.y, a.z - b.z}; }

static inline vn_ibox vn_ibox_widened(vn_ibox box, vn_voxel by) {
    return (vn_ibox){vn_voxel_minus(box.low, by), vn_voxel_plus(box.high, by)};
}

// The box in the coordinates of a volume whose first voxel is `corner`.
static inline vn_ibox vn_ibox_from(vn_voxel corner, vn_ibox box) {
    return (vn_ibox){vn_voxel_minus(box.low, corner), vn_voxel_minus(box.high, corner)};
}

static inline vn_voxel vn_ibox_size(vn_ibox box) {
    return (vn_voxel){box.high.x - box.low.x + 1, box.high.y - box.low.y + 1, box.high.z - box.low.z + 1};
}

static inline vn_ibox vn_ibox_overlap(vn_ibox a, vn_ibox b) {
    return (vn_ibox){{vn_max(a.low.x, b.low.x), vn_max(a.low.y, b.low.y), vn_max(a.low.z, b.low.z)},
                     {vn_min(a.high.x, b.high.x), vn_min(a.high.y, b.high.y), vn_min(a.high.z, b.high.z)}};
}

// Returns the bounding box of both. Neither may be empty.
static inline vn_ibox vn_ibox_union(vn_ibox a, vn_ibox b) {
    return (vn_ibox){{vn_min(a.low.x, b.low.x), vn_min(a.low.y, b.low.y), vn_min(a.low.z, b.low.z)},
                     {vn_max(a.high.x, b.high.x), vn_max(a.high.y, b.high.y), vn_max(a.high.z, b.high.z)}};
}

static inline vn_ibox vn_ibox_between(vn_voxel a, vn_voxel b) {
    return vn_ibox_union((vn_ibox){a, a}, (vn_ibox){b, b});
}

static inline vn_ibox vn_whole_ibox(vn_voxel size) {
    return (vn_ibox){{0, 0, 0}, {size.x - 1, size.y - 1, size.z - 1}};
}

// The whole volume less `by` voxels on each side. An axis that is one voxel long has no boundary, as in a 2D map.
static inline vn_ibox vn_away_from_boundary(vn_voxel size, int64_t by) {
    vn_voxel low = {size.x > 1 ? by : 0, size.y > 1 ? by : 0, size.z > 1 ? by : 0};
    return (vn_ibox){low, {size.x - 1 - low.x, size.y - 1 - low.y, size.z - 1 - low.z}};
}

static inline int64_t vn_ibox_volume(vn_ibox box) {
    return (box.high.x - box.low.x + 1) * (box.high.y - box.low.y + 1) * (box.high.z - box.low.z + 1);
}

static inline bool vn_ibox_holds(vn_ibox box, vn_voxel at) {
    return !vn_ibox_is_empty(vn_ibox_overlap(box, (vn_ibox){at, at}));
}

static inline bool vn_ibox_contains(vn_ibox box, vn_ibox part) {
    return vn_ibox_holds(box, part.low) && vn_ibox_holds(box, part.high);
}

// A box inside a level, packed for storage.
typedef struct vn_small_ibox {
    int16_t low[3], high[3];
} vn_small_ibox;

static inline vn_small_ibox vn_ibox_packed(vn_ibox box) {
    return (vn_small_ibox){{(int16_t)box.low.x, (int16_t)box.low.y, (int16_t)box.low.z},
                           {(int16_t)box.high.x, (int16_t)box.high.y, (int16_t)box.high.z}};
}

static inline vn_ibox vn_ibox_unpacked(vn_small_ibox box) {
    return (vn_ibox){{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
}

// Returns the voxel of the box that is nearest to `at`.
static inline vn_voxel vn_ibox_clamp(vn_ibox box, vn_voxel at) {
    return (vn_voxel){vn_min(vn_max(at.x, box.low.x), box.high.x), vn_min(vn_max(at.y, box.low.y), box.high.y),
                      vn_min(vn_max(at.z, box.low.z), box.high.z)};
}

// NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here
#define VN_FOR_EACH_VOXEL(at, box)                                                                                     \
    for (vn_voxel at = (box).low; at.z <= (box).high.z; at.z++)                                                        \
        for (at.y = (box).low.y; at.y <= (box).high.y; at.y++)                                                         \
            for (at.x = (box).low.x; at.x <= (box).high.x; at.x++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
