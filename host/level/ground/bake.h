// The steps of a walker's bake that the CPU and a device share, and the bake on the CPU.
#ifndef VN_LEVEL_GROUND_BAKE_H
#define VN_LEVEL_GROUND_BAKE_H

#include "level/level.h"

// Fails if the level does not suit the agent: short voxels are for a walker alone, and slopes for one walker's limit.
vn_status vn_check_level_suits(const vn_level *level, const vn_agent *agent, vn_error *error);

// Puts the level's marks into its steep voxels, and gives the job for the whole level.
vn_status vn_begin_walker_bake(vn_walker_job *job, vn_level *level, const vn_agent *agent, vn_error *error);

// `passable` must be clear.
vn_status vn_find_walkable(vn_level *level, const vn_agent *agent, vn_bits *passable, vn_error *error);

// Gives a level with the same grid the other's steep voxels and marks.
vn_status vn_copy_footing(vn_level *level, const vn_level *from, vn_error *error);

#endif
