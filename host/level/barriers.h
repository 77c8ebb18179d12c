// A *barrier* is a thin rectangle that no agent can cross while it is closed. It makes the voxels that it touches
// impassable, and adds no solid: a crawler cannot crawl on it, and a ray against solids passes. An off-mesh link still
// leads past it. (The public enum vn_barrier, which says what stops a ray, is unrelated.)
//
// A barrier's id is the caller's own number, apart from the level's ids. nav/shapes.h adds one from its rectangle.
#ifndef VN_LEVEL_BARRIERS_H
#define VN_LEVEL_BARRIERS_H

#include "level/level.h"

// Adds an open barrier, which changes no voxel. The level takes over `shape`, the voxels that the rectangle touches,
// and frees it on failure. Fails if another barrier has this id.
vn_status vn_place_barrier(vn_level *level, vn_id id, const vn_barrier_rectangle *rectangle, vn_patch *shape,
                           vn_error *error);

// These return false if no barrier has this id, and otherwise cannot fail. They neither bake nor allocate, and take
// time in proportion to the barrier's bounding box and the number of barriers that overlap it. Call vn_planner_update
// afterwards.
bool vn_open_barrier(vn_level *level, vn_id id, bool is_open);
bool vn_remove_barrier(vn_level *level, vn_id id);

// Sets the voxels of the patch that closed barriers have made impassable.
void vn_add_barred_voxels(vn_patch patch, const vn_level *level);

// Call this after filling `box` with the voxels that would be passable if every barrier were open.
void vn_apply_barriers(vn_level *level, vn_ibox box);

#endif
