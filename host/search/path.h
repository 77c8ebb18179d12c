// A path being written out from the edges in a search's nodes.
#ifndef VN_SEARCH_PATH_H
#define VN_SEARCH_PATH_H

#include "search/side.h"

typedef struct vn_path {
    vn_voxel *voxels;
    size_t count;
    int64_t moves[VN_MOVES]; // how many of each, in either direction
} vn_path;

// Starts the path at `cell`.
bool vn_path_begin(vn_path *path, vn_cell cell, const vn_allocator *allocator);

// Extends the path from its last voxel, which the side has reached, back to the side's source.
bool vn_path_trace(vn_path *path, const vn_side *side);

void vn_path_reverse(vn_path *path);

// In voxels, from the moves' true lengths.
double vn_path_length(const vn_path *path);

#endif
