// Building a walker's ground from the level's voxels, and keeping it up to date. In any other level these do nothing.
#ifndef VN_LEVEL_GROUND_UPDATE_H
#define VN_LEVEL_GROUND_UPDATE_H

#include "level/level.h"

// Allocates a ground for a bake that has given these passable voxels. Free it even if this fails.
vn_status vn_allocate_ground(vn_ground *ground, const vn_level *level, const vn_agent *agent, const vn_bits *passable,
                             vn_error *error);

// Numbers the nodes afresh. There must be room for them, as there is after voxels have only been taken away.
void vn_rebuild_ground(vn_level *level);

// Both of those, for a level that has no ground yet.
vn_status vn_build_ground(vn_level *level, vn_error *error);

// Makes room for any change to the passable voxels in the boxes.
vn_status vn_reserve_ground(vn_level *level, const vn_ibox *boxes, size_t count, vn_error *error);

// The most nodes that opening the barrier could bring back.
size_t vn_ground_barred_by(const vn_ground *ground, const vn_placed_barrier *barrier);

// Records in the journal that the passable voxels in the box may have changed, after updating the ground. For a walker
// the journal's box is larger, since it also bounds the nodes whose edges may have changed.
void vn_note_changed_voxels(vn_level *level, vn_ibox box);

// Reads the areas and the links' ends in the box again.
void vn_refresh_ground_costs(vn_level *level, vn_ibox box);

#endif
