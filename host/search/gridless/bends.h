// Moving the last bend of a node's path. The voxels for which a corner is the best parent can form a sheet thinner than
// a voxel, so the flood does not always pass that corner on from neighbour to neighbour.
#ifndef VN_SEARCH_GRIDLESS_BENDS_H
#define VN_SEARCH_GRIDLESS_BENDS_H

#include "search/gridless/parents.h"

// Tries other parents near the one that has been chosen, and near the straight line that the bend avoids.
void vn_move_voxel_bend(vn_parent_choice *choice);
void vn_move_ground_bend(vn_parent_choice *choice);

#endif
