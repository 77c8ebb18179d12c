// The seed points of vn_level_keep_reachable.
#ifndef VN_LEVEL_PRUNE_H
#define VN_LEVEL_PRUNE_H

#include "voxnav.h"

// Finds the passable voxel that is the fewest steps through free voxels from the point.
vn_status vn_seed_voxel(const vn_level *level, vn_point point, vn_voxel *at, vn_error *error);

#endif
