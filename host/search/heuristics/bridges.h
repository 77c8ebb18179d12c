// Landmarks describe the bare level, and an obstacle can only lengthen a flier's paths in it. But a crawler can crawl
// on an obstacle, which may then be a shorter way. Such an obstacle is a *bridge*, and its *shore* is the bare voxels
// beside those that it adds. The heuristic treats a bridge as a free link between any two voxels of its shore.
//
// A carve made since the landmarks were is a bridge too, for any agent. Here *bare* means from before those carves.
#ifndef VN_SEARCH_HEURISTICS_BRIDGES_H
#define VN_SEARCH_HEURISTICS_BRIDGES_H

#include "level/level.h"
#include "search/cell.h"

// The bridges are a box tree. A leaf's box holds the added voxels and the shore. Its item is a bare voxel, the anchor,
// and a radius: the most straight moves from the anchor to the shore. A shore in several parts has a leaf for each.
enum {
    VN_BRIDGE_UNMEASURED = UINT16_MAX, // this radius stands for the rest of a shore that has too many parts
    VN_BRIDGE_ADRIFT = UINT16_MAX - 1, // and this for no shore at all
};

#define VN_BRIDGE_IS_CARVED (UINT64_C(1) << 63) // in an item; no cell of a level is high enough to need this bit

static inline vn_cell vn_bridge_anchor(const vn_box_node *leaf) { return (leaf->item & ~VN_BRIDGE_IS_CARVED) >> 16; }
static inline uint16_t vn_bridge_radius(const vn_box_node *leaf) { return (uint16_t)leaf->item; }

// Both return false if memory is short. `first_carve` is the first in the level's log that the landmarks do not know
// of.

// Brings the obstacles' bridges up to date, after a crawler's passable voxels within `box` have changed.
bool vn_bridges_refresh(vn_box_tree *bridges, const vn_level *level, size_t first_carve, vn_ibox box);

// A carve's bridge stands for all that it opened, covered or not, so no later edit changes it.
bool vn_bridges_add_carve(vn_box_tree *bridges, const vn_level *level, size_t first_carve, const vn_carve *carve);

#endif
