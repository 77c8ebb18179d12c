// A walker's ground where volumes touch or overlap.
//
// A node has *room* unless another volume's solids are in the walker's body there. Where two volumes have the same
// floor, the one with the narrower voxels *owns* it, or else the earlier one. Paths turn only at nodes that have room
// and own their floor, and movers stand at the owner's height.
#ifndef VN_ATLAS_GROUND_OVERLAPS_H
#define VN_ATLAS_GROUND_OVERLAPS_H

#include "atlas/ground/ref.h"

// If this is false, no other volume can change the node's steps.
bool vn_is_near_other_ground(const vn_atlas_view *view, const vn_ground_ref *ref);

// Whether the node is within a voxel of each size from where one volume ends and another goes on.
bool vn_is_at_seam(const vn_atlas_view *view, const vn_ground_ref *ref);

// `centre` is that of a node of the volume. If a hidden tile leaves the answer in doubt, it is false, and sets the
// tile.
bool vn_has_room(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_point centre, int64_t *hidden_tile);

// The ref itself if it has room, or else none.
vn_ground_ref vn_ground_with_room(const vn_atlas_view *view, vn_ground_ref ref);

// The node of another volume, in the point's column, that has room and whose floor is within a step of the ref's.
vn_ground_ref vn_ground_across(const vn_atlas_view *view, const vn_ground_ref *ref, const vn_atlas_volume *other,
                               vn_point point);

// The node that owns the ref's floor at a point in its column.
vn_ground_ref vn_owner_at(const vn_atlas_view *view, vn_ground_ref ref, vn_point point);

// The node that stands for this one in paths. There is none unless it has room.
vn_ground_ref vn_settled_ground(const vn_atlas_view *view, vn_ground_ref ref);

// The settled ref for the passable voxel that holds the point. Of several, it takes the one with the nearest centre.
vn_ground_ref vn_ground_holding(const vn_atlas_view *view, vn_point point);

#endif
