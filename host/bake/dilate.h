// Finds the passable voxels by dilating the solid voxels with a ball. For small balls this is much faster than a
// distance transform.
#ifndef VN_BAKE_DILATE_H
#define VN_BAKE_DILATE_H

#include "bake/state.h"
#include "grid/bits.h"
#include "level/ball.h"

// The largest radius, in voxels, to dilate by on this device.
int vn_longest_dilation(const vn_baker *baker);

// Marks a voxel passable if it is outside the `blocking` ball of every solid, inside the `near` ball of some solid
// (unless `near` is NULL), and at least `margin` voxels from the boundary. Neither ball's radius may exceed
// vn_longest_dilation.
vn_status vn_dilate(vn_baker *baker, const vn_bits *solid, vn_ball blocking, const vn_ball *near, int margin,
                    vn_bits *passable, vn_error *error);

#endif
