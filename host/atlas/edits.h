// Regions, obstacles, carves and barriers in an atlas. Each is made at once on the loaded tiles that it touches, and
// kept for those that are loaded later. A call that fails changes nothing. A new id must be the highest of its kind.
#ifndef VN_ATLAS_EDITS_H
#define VN_ATLAS_EDITS_H

#include "atlas/atlas.h"

vn_status vn_atlas_add_region(vn_atlas *atlas, vn_id id, const vn_region *region, vn_error *error);

// Adds the obstacle, or moves it if there is one with this id.
vn_status vn_atlas_set_obstacle(vn_atlas *atlas, vn_id id, const vn_scene *scene, vn_point offset, vn_error *error);
bool vn_atlas_has_obstacle(const vn_atlas *atlas, vn_id id);
vn_status vn_atlas_remove_obstacle(vn_atlas *atlas, vn_id id, vn_error *error);

vn_status vn_atlas_carve(vn_atlas *atlas, const vn_scene *scene, vn_point offset, vn_error *error);

// It is open at first.
vn_status vn_atlas_add_barrier(vn_atlas *atlas, vn_id id, const vn_barrier_rectangle *rectangle, vn_error *error);

// These return false if there is none with this id.
bool vn_atlas_remove_region(vn_atlas *atlas, vn_id id);
bool vn_atlas_open_barrier(vn_atlas *atlas, vn_id id, bool is_open);
bool vn_atlas_remove_barrier(vn_atlas *atlas, vn_id id);

// Makes every edit that reaches them on `count` unedited levels that have one grid.
vn_status vn_replay_edits(const vn_atlas *atlas, vn_level *const *levels, size_t count, vn_error *error);

#endif
