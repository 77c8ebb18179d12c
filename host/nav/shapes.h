// The voxels of an obstacle, a carve or a barrier. They depend only on the level's grid, and not on its agent.
#ifndef VN_NAV_SHAPES_H
#define VN_NAV_SHAPES_H

#include "level/level.h"

// Both make a shape for level/staging.h from the scene, translated by `offset`. It is zeroed if the scene is outside
// the level. The caller must free its bits even if the call fails.
vn_status vn_obstacle_shape(vn_patch *shape, const vn_level *level, const vn_scene *scene, vn_point offset,
                            vn_error *error);
vn_status vn_carve_shape(vn_patch *shape, const vn_level *level, const vn_scene *scene, vn_point offset,
                         vn_error *error);

// These fail if the functions above could, in some level, for any cause but memory.
vn_status vn_check_obstacle(const vn_scene *scene, vn_point offset, vn_error *error);
vn_status vn_check_carve(const vn_scene *scene, vn_point offset, double voxel_size, vn_error *error);

// Adds an open barrier (level/barriers.h). It may lie partly or wholly outside the level. A failure changes nothing,
// and vn_remove_barrier undoes a success.
vn_status vn_add_barrier(vn_level *level, vn_id id, const vn_barrier_rectangle *rectangle, vn_error *error);

#endif
