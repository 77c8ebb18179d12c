// Sweeps a body along a segment through one volume, a row of voxels at a time. It is exact, and its time depends only
// on the part of the segment that is in the volume.
#ifndef VN_ATLAS_SWEEP_H
#define VN_ATLAS_SWEEP_H

#include "atlas/view.h"

// Time runs from 0 at `from` to 1 at `to`.
typedef struct vn_sweep {
    vn_point from, to;
    double span[2];   // the times to cover
    double half_side; // of the body, in voxels; 0 for a ray
    bool is_sphere;   // or else a cube
    bool hits_solids; // or else voxels that are not passable, or are forbidden
} vn_sweep;

typedef struct vn_contact {
    double time; // infinite if there is none; a sphere's may be a little early
    int64_t volume;
    vn_voxel voxel;
    int64_t hidden_tile; // VN_NO_TILE unless the body met a hidden tile
} vn_contact;

#define VN_NO_CONTACT ((vn_contact){INFINITY, VN_FREE_SPACE, {0, 0, 0}, VN_NO_TILE})

// Replaces the contact if it finds an earlier one. Nothing outside the volume stops the body.
void vn_sweep_volume(const vn_atlas_view *view, size_t volume, const vn_sweep *sweep, vn_contact *contact);

#endif
