// A walker's search in an atlas: A* over the ground of the loaded tiles, with a node for each passable voxel that it
// comes to. Nodes are keyed by voxel, so edits and unloading between its steps leave nothing dangling.
//
// It does not use the coarse graph. A hidden tile that a move leads into is one node, which is taken to have a straight
// way to the goal. So the search arrives at the goal only if no hidden tile could have a cheaper way, and runs out of
// nodes only if none could have any.
#ifndef VN_ATLAS_SEARCH_GROUND_SEARCH_H
#define VN_ATLAS_SEARCH_GROUND_SEARCH_H

#include "atlas/search/search.h"

// A voxel's node is VN_NODE_OPEN, and its `value` is the link or VN_DROP that leads to it, or 0.
void vn_ground_search_begin(vn_atlas_search *search, const vn_search_brief *brief);
void vn_ground_search_step(vn_atlas_search *search);

// Once it has arrived at a hidden tile, lists that one, the others that promise nearly as much, and the goal's.
size_t vn_list_promising_tiles(vn_atlas_search *search, int64_t *tiles, size_t capacity);

#endif
