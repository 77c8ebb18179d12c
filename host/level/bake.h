// What the bake on the CPU shares with the rebake and with the bake on a device.
#ifndef VN_LEVEL_BAKE_H
#define VN_LEVEL_BAKE_H

#include "level/level.h"
#include "voxnav_build.h"

// The voxels where the level's boundary leaves room for the agent. The box may be empty.
vn_ibox vn_room_for_agent(const vn_level *level, const vn_agent *agent);

// Ends a bake. The level takes ownership of `passable` unless this fails.
vn_status vn_level_adopt_bake(vn_level *level, const vn_agent *agent, vn_bits passable, vn_error *error);

// Fails unless `field` is valid, and the level's distances fit in `count` floats.
vn_status vn_check_field(const vn_level *level, vn_field field, size_t count, vn_error *error);

#endif
