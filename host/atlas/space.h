// Where an agent can go in an atlas, and what that costs.
//
// Inside one volume the rule is a level's: a voxel-sized cube must overlap only passable voxels. That proves clearance
// only while the cube is wholly inside, so at a volume's edge, and outside it, the agent's own body is tested against
// the solid voxels. A flier must satisfy every volume. A crawler must fit in every volume, and be near a wall in one.
// A walker's rules are in ground/, and only the rays here serve it.
#ifndef VN_ATLAS_SPACE_H
#define VN_ATLAS_SPACE_H

#include "atlas/sweep.h"

// In voxels. Paths graze edges exactly, so a mover's cube is made slightly smaller than a voxel.
#define VN_MOVER_SLACK (1.0 / 32)

// Half the side of that cube. Both lengths are in voxels.
static inline double vn_mover_margin(double radius) {
    return vn_lesser(vn_greater(radius, VN_MOVER_SLACK), 0.5 - VN_MOVER_SLACK);
}

// The first place on the segment where the agent cannot be. Leaving the covered space is a contact in no volume.
vn_contact vn_body_contact(const vn_atlas_view *view, vn_point from, vn_point to);

static inline bool vn_is_line_clear(const vn_atlas_view *view, vn_point from, vn_point to) {
    return vn_body_contact(view, from, to).time == INFINITY;
}

// The same for a ray, which needs only the voxels that it passes to be passable, or not to be solid.
vn_contact vn_ray_contact(const vn_atlas_view *view, vn_point from, vn_point to, vn_barrier barrier);

// Whether the agent's body touches none of a volume's solid voxels at this point.
vn_contact vn_solid_contact(const vn_atlas_view *view, size_t volume, vn_point at);

// The multiplier of the voxel that holds the point, which is 1 in free space and in a hidden tile.
double vn_multiplier_at(const vn_atlas_view *view, vn_point point);

// The segment's length, with each part weighted by its multiplier.
double vn_segment_cost(const vn_atlas_view *view, vn_point from, vn_point to);

// Whether the box may hold part of a region.
bool vn_atlas_has_regions_in(const vn_atlas_view *view, vn_box box);

#endif
