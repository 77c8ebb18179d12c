// The successors of each kind of node.
#ifndef VN_ATLAS_SEARCH_EXPAND_H
#define VN_ATLAS_SEARCH_EXPAND_H

#include "atlas/search/cells.h"

void vn_expand_cell(vn_atlas_search *search, vn_pool_node *cell);
void vn_expand_point(vn_atlas_search *search, vn_pool_node *point);

// The two points at which a step between cells of different grids, or between open cells, leaves one and enters the
// other.
void vn_step_points(const vn_atlas_search *search, const vn_pool_node *from, const vn_pool_node *to,
                    vn_point points[2]);

// ---- free_space.c ----

// Joins `from` to the cells within `voxels` of a point, by straight lines.
void vn_land(vn_atlas_search *search, vn_pool_node *from, size_t volume, vn_point at, int64_t voxels);

// Casts rays from a node that is outside its volume, or in none, toward the goal and the links.
void vn_launch(vn_atlas_search *search, vn_pool_node *from);

void vn_join_by_line(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *to);

// ---- hidden_tiles.c ----

// Goes from the visit's node into the tile of a hidden cell.
void vn_enter_hidden_cell(const vn_cell_visit *visit, const vn_pool_node *cell);

// Goes from a point that is somewhere in a hidden tile into all of its components.
void vn_enter_tile_within(vn_atlas_search *search, vn_pool_node *point, int64_t tile);

void vn_expand_tile(vn_atlas_search *search, vn_pool_node *node);

#endif
