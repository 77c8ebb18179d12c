// Line of sight and cost along straight lines between voxel centres. The traversal uses integers, so it is exact.
#ifndef VN_LEVEL_LINE_OF_SIGHT_H
#define VN_LEVEL_LINE_OF_SIGHT_H

#include "level/level.h"

// Whether a voxel-sized cube swept from `from` to `to` overlaps only voxels that are passable and are in no region with
// a `forbidden` tag. A walker's rule is in level/ground/sight.h.
bool vn_has_line_of_sight(const vn_level *level, vn_voxel from, vn_voxel to, uint32_t forbidden);

// The line's length in voxels, with each part weighted by the area cost of the voxel that it is in. For two
// neighbouring voxels, this equals the cost of the move.
double vn_line_cost(const vn_level *level, vn_voxel from, vn_voxel to);

// The cost in voxels of the `count` moves from `voxels[0]` to `voxels[count]`.
double vn_steps_cost(const vn_level *level, const vn_voxel *voxels, size_t count);

#endif
