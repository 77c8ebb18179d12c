// Steps between the cells of one grid. A cell's point is the voxel by which the best way so far enters it, and a step
// costs as much as a way that can really be taken, so a thin wall inside a brick cannot hide a detour.
#ifndef VN_ATLAS_SEARCH_STEPS_H
#define VN_ATLAS_SEARCH_STEPS_H

#include "atlas/search/cells.h"

// The ways from a cell's point to its other voxels. Lengths are in voxels.
typedef struct vn_cell_ways {
    const vn_pool_node *cell;
    vn_ibox box;
    vn_voxel source;
    uint64_t hidden; // in a part, the voxels that need a turn; only those have the next two
    float lengths[64];
    uint8_t last_turns[64];
} vn_cell_ways;

void vn_find_cell_ways(vn_atlas_search *search, const vn_pool_node *cell, vn_cell_ways *ways);

// The cell must hold the voxel.
double vn_length_within(const vn_cell_ways *ways, vn_voxel to);

typedef struct vn_cell_step {
    vn_voxel entry;
    double length;
} vn_cell_step;

// Finds the step into a cell that touches the face, by the voxel that is the least out of the way to `aim`. That is in
// the grid's units.
vn_cell_step vn_step_across(const vn_cell_ways *ways, int face, const vn_pool_node *to, vn_point aim);

#endif
