// Straight lines along a walker's ground in an atlas, from tile to tile and from volume to volume.
//
// Within a volume the rule is that of level/ground/sight.h, or in a loose view that of crowd/walking.h. Where one
// volume's ground ends, the line goes on with another's that is within a step. The two grids need not line up, so at
// such a seam only the square's centre has to be over the ground.
#ifndef VN_ATLAS_GROUND_LINE_H
#define VN_ATLAS_GROUND_LINE_H

#include "atlas/ground/leeway.h"
#include "atlas/ground/ref.h"

typedef struct vn_ground_line {
    bool is_clear;
    int64_t hidden_tile; // one that stopped it, or VN_NO_TILE
    vn_point end;        // if it is clear, at the height of the ground there
    double cost;         // if it is clear, its length weighted by the area cost of each column
} vn_ground_line;

vn_ground_line vn_follow_ground(const vn_atlas_view *view, vn_point from, vn_point to, vn_leeway leeway);

// The owner of the nearest ground in the point's column. That may be the leeway above it, or the walker's height below.
vn_ground_ref vn_ground_under(const vn_atlas_view *view, vn_point point, vn_leeway leeway);

#endif
