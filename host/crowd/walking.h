// A walker's mover on its ground. It moves in the plan, as a small square that must overlap only columns that steps
// join. Its height only tells which floor it is on, and is kept at that of the centre of the voxel where it stands.
#ifndef VN_CROWD_WALKING_H
#define VN_CROWD_WALKING_H

#include "atlas/ground/leeway.h"
#include "level/access.h"

typedef struct vn_stance {
    const struct vn_ground *ground; // NULL for any other agent, and in an atlas
    vn_point origin, up;
    double width, height;         // of a voxel; in an atlas, the least
    double margin;                // half the side of the square, in voxels
    const struct vn_atlas *atlas; // NULL in a level, and for any other agent
    size_t agent;
} vn_stance;

vn_stance vn_stance_of(const vn_level *level, double margin);
vn_stance vn_stance_in(const struct vn_atlas *atlas, size_t agent);

// The height of the voxel that a settled point is in.
double vn_voxel_height_at(const vn_stance *stance, vn_point at);

// In voxels, along the up axis. It is only for a level.
int vn_leeway_voxels(const vn_stance *stance, vn_leeway leeway);

// Moves the point to the height of the nearest ground in its column. That may be the leeway above it, or the walker's
// height below. Returns false if there is none.
bool vn_settle(const vn_stance *stance, vn_leeway leeway, vn_point *point);

// Whether the square can go from the ground at `from` to the column of `*to`, which it then settles.
bool vn_walk_straight(const vn_stance *stance, vn_point from, vn_leeway leeway, uint32_t forbidden, vn_point *to);

// How far above a settled point the ground is, once its steps have been smoothed into a slope.
double vn_smooth_ground_offset(const vn_stance *stance, vn_point at);

#endif
