// The CPU voxelisers. Each marks one shape as solid in a window, which is a part of a level. A voxel gets the same
// result whichever window contains it. Coordinates are in world units and must be finite.
#ifndef VN_VOXELISE_VOXELISE_H
#define VN_VOXELISE_VOXELISE_H

#include "kernels/triangle.h"
#include "level/frame.h"

// Voxel (0, 0, 0) of `bits` is the level's voxel `offset`. Any part of the window that is outside the level is left
// unchanged.
typedef struct vn_window {
    vn_frame frame; // the frame of the whole level
    vn_voxel offset;
    vn_bits *bits;
} vn_window;

// Marks every voxel that the triangle touches. Where the triangle only ends on a plane between voxels, or lies in one,
// it marks the voxels above that plane.
void vn_voxelise_triangle(const vn_window *window, const vn_point corners[3]);

// These mark the voxels whose interior the shape overlaps, so a box aligned to the grid is reproduced exactly. A box
// with no thickness still produces a wall.
void vn_voxelise_box(const vn_window *window, vn_box box);
void vn_voxelise_capsule(const vn_window *window, vn_point a, vn_point b, double radius); // a sphere if a equals b

// Whether a capsule overlaps a run of voxels. All is in voxels, and its axis goes from `start` to `start + along`.
bool vn_capsule_overlaps_run(const double start[3], const double along[3], double radius, vn_span run, int y, int z);

// Returns the span of voxels that contain the coordinates from `low` to `high`, given in voxels. The level's last voxel
// also includes its upper face, so that a wall on the boundary is not lost.
vn_span vn_span_holding(double low, double high, int64_t size);

// Clips `box`, which is in the level's voxel coordinates, to the window. Returns false if nothing is left.
bool vn_window_clip(const vn_window *window, vn_span box[3]);

// Marks a run of voxels, given in the level's coordinates. It must lie inside the window.
static inline void vn_window_mark(const vn_window *window, vn_span run, int y, int z) {
    if (run.first > run.last) return;
    int64_t first = run.first - window->offset.x, last = run.last - window->offset.x;
    uint64_t *row = vn_bits_row(window->bits, y - window->offset.y, z - window->offset.z);
    uint64_t mask = UINT64_MAX << (first & 63);
    for (int64_t word = first >> 6; word < last >> 6; word++, mask = UINT64_MAX) row[word] |= mask;
    row[last >> 6] |= mask & UINT64_MAX >> (63 - (last & 63));
}

// A triangle is clipped by six planes. Each multiplies its vertex count by at most 1.5, even if rounding makes the
// polygon concave.
enum { VN_MOST_CORNERS = 28 };

// Converts a triangle to fixed point, and returns how many parts of it may touch the level. A triangle is clipped into
// several parts only if it extends far beyond the level.
int vn_triangle_to_fixed_point(const vn_frame *frame, const vn_point corners[3], vn_triangle parts[VN_MOST_CORNERS]);

#endif
