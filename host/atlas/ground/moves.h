// The moves of a walker in an atlas: its tile's own steps, diagonals and drops, and short lines into other volumes.
#ifndef VN_ATLAS_GROUND_MOVES_H
#define VN_ATLAS_GROUND_MOVES_H

#include "atlas/ground/ref.h"

typedef struct vn_atlas_move {
    const vn_atlas_volume *volume;
    vn_voxel voxel;
    vn_point at;
    double cost;
    bool is_drop;
    int64_t hidden_tile; // unless this is VN_NO_TILE, the move is only possible, and `at` and `cost` are estimates
} vn_atlas_move;

typedef struct vn_move_visit {
    const vn_atlas_view *view;
    void (*visit)(void *context, const vn_atlas_move *move);
    void *context;
} vn_move_visit;

// Each move leads to a settled ref; see overlaps.h. Links are not among them.
void vn_visit_walker_moves(const vn_move_visit *visit, const vn_ground_ref *from);

// As in a level, these go between the centres of the voxels that hold the two points.
bool vn_can_walk(const vn_atlas_view *view, vn_point from, vn_point to);
bool vn_can_drop(const vn_atlas_view *view, vn_point from, vn_point to);

#endif
