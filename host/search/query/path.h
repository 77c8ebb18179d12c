// Reconstructing a path from the edges stored in a frontier's nodes.
#ifndef VN_SEARCH_QUERY_PATH_H
#define VN_SEARCH_QUERY_PATH_H

#include "search/frontier.h"

// Says that a path goes from its voxel number `from` to the next one through an off-mesh link, or by a drop.
typedef struct vn_link_crossing {
    size_t from;
    vn_id link;
} vn_link_crossing;

typedef struct vn_path {
    vn_voxel *voxels;
    size_t count;
    vn_link_crossing *crossings; // in order
    size_t crossing_count;
    size_t *turns; // the voxels at which it turns, if the search has already pulled it taut
    size_t turn_count;
    // The path's cost. `moves` sums the cost multipliers of the steps by each move (or its opposite), and `links` is
    // the links' cost in voxel lengths. Both are in thirty-seconds.
    int64_t moves[VN_MOVES], links;
    // In voxel lengths: the cost of an any-angle path, whose `voxels` are only its corners, or of a walker's steps; and
    // that of a walker's drops.
    double lines, drops;
} vn_path;

// Allocates about this much memory. The path never grows beyond it.
bool vn_path_fix_capacity(vn_path *path, size_t bytes, const vn_allocator *allocator);
bool vn_path_fix_turns(vn_path *path, size_t count, const vn_allocator *allocator);
void vn_path_free(vn_path *path);

// Starts the path at `cell`.
bool vn_path_begin(vn_path *path, vn_cell cell, const vn_allocator *allocator);

// Extends the path from its last voxel back to the frontier's source. The frontier must have reached that voxel.
bool vn_path_trace(vn_path *path, const vn_frontier *frontier);

void vn_path_reverse(vn_path *path);

// Ends a path of moves at the first voxel that costs at least `cost` voxel lengths to reach. Returns whether any voxel
// was dropped.
bool vn_path_cut(vn_path *path, const vn_planner *planner, double cost);

// The cost in voxel lengths, computed from the moves' true lengths and not from the search's integer costs.
double vn_path_cost(const vn_path *path);

#endif
