// A walker's mover on its ground. It moves in the plan, as a small square that must overlap only columns that steps
// join. Its height only tells which floor it is on, and is kept at that of the centre of the voxel where it stands.
#ifndef VN_CROWD_WALKING_H
#define VN_CROWD_WALKING_H

#include "level/access.h"

typedef struct vn_stance {
    const struct vn_ground *ground; // NULL for any other agent
    vn_point origin, up;
    double width, height; // of a voxel
    double margin;        // half the side of the square, in voxels
} vn_stance;

// How far from the ground a point or a line may be.
typedef enum vn_leeway {
    VN_LEEWAY_STEP, // a mover, and a new straight line
    VN_LEEWAY_PATH, // a point anywhere on such a line
    VN_LEEWAY_ANY,  // a line that is only a direction in the plan
} vn_leeway;

vn_stance vn_stance_of(const vn_level *level, double margin);

// In voxels, along the up axis.
int vn_leeway_voxels(const vn_stance *stance, vn_leeway leeway);

// Moves the point to the height of the nearest ground in its column. That may be the leeway above it, or the walker's
// height below. Returns false if there is none.
bool vn_settle(const vn_stance *stance, vn_leeway leeway, vn_point *point);

// Whether the square can go from the ground at `from` to the column of `*to`, which it then settles.
bool vn_walk_straight(const vn_stance *stance, vn_point from, vn_leeway leeway, uint32_t forbidden, vn_point *to);

// How far above a settled point the ground is, once its steps have been smoothed into a slope.
double vn_smooth_ground_offset(const vn_stance *stance, vn_point at);

#endif
