// Covers an opening with a few boxes that take little of the space indoors.
#ifndef VN_INSIDE_PLUGS_H
#define VN_INSIDE_PLUGS_H

#include "grid/components.h"
#include "grid/ibox.h"

enum { VN_MOST_PLUGS = 6 };

// The voxels of one connected component that span an opening.
typedef struct vn_opening_voxels {
    const vn_components *components;
    uint32_t component;
    vn_ibox box; // their bounding box
} vn_opening_voxels;

// Returns the number of plugs. A flat opening needs one. One that bends, or is ragged, gets another for as long as that
// spares more than `least_gain` voxels of `indoors`.
size_t vn_cover_opening(vn_opening_voxels opening, const vn_bits *indoors, int64_t least_gain,
                        vn_ibox plugs[VN_MOST_PLUGS]);

#endif
