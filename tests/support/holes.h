// Carves and barriers for tests, in a level of unit voxels at the origin.
#ifndef VN_TESTS_SUPPORT_HOLES_H
#define VN_TESTS_SUPPORT_HOLES_H

#include "level/barriers.h"
#include "nav/shapes.h"
#include "support/edits.h"

// Carves the voxels from `low` up to, but not including, `high`.
void carve_box(vn_level *level, vn_voxel low, vn_voxel high);

// Adds a closed barrier that cuts right across the level, through the centres of the voxels at `x`.
void close_off(vn_level *level, vn_id id, int64_t x);

// A rectangle with half-axes up to `size` long. Half of them lie along the grid, and some in its planes.
vn_barrier_rectangle random_rectangle(vn_random *random, const vn_level *level, double size);

// Carves a small box, or adds, opens, closes or removes a barrier.
void carve_or_bar_at_random(vn_random *random, vn_level *level);

#endif
