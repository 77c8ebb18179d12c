// Where a partial path ends: as near to the goal as possible, in a straight line.
#ifndef VN_SEARCH_CLOSEST_H
#define VN_SEARCH_CLOSEST_H

#include "search/side.h"

// Of the voxels that the side has reached; the cheaper of two that are as near.
vn_cell vn_closest_reached(const vn_side *side, vn_voxel goal);

// Of the voxels in one piece.
vn_voxel vn_closest_in_piece(const vn_pieces *pieces, int64_t piece, vn_voxel goal);

#endif
