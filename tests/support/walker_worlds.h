// Whole, tiled and joined worlds with a walker, which is always agent 0.
#ifndef VN_TESTS_SUPPORT_WALKER_WORLDS_H
#define VN_TESTS_SUPPORT_WALKER_WORLDS_H

#include "support/terraces.h"
#include "support/worlds.h"

// The world takes over the baked level.
vn_world *world_of_walker(vn_level *level);

// The part of the scene that is within the bounds. `voxel_height` may be 0.
vn_world *walker_volume(const vn_scene *scene, vn_box bounds, vn_agent walker, double voxel_size, double voxel_height);

// The same world in tiles, none of which is loaded.
vn_world *cut_world(const vn_world *whole, int64_t tile_size);

// Asserts that the first world's tiles, which must be loaded, have the whole one's passable voxels and edges.
void assert_same_tiled_ground(const vn_world *tiled, const vn_world *whole);

// The yard is 24 by 8, with its floor at 0.03. From x = 14 on it is a terrace that is 1.6 high, with stairs up to it
// along z = 0 to 3. A wall at x = 4 has a doorway from z = 5 to 7.
extern const vn_box YARD_BOUNDS;
vn_scene *yard_scene(void);

// A guard is 1.8 high, with a radius of 0.3 and a step of 0.35.
vn_agent guard_dropping(double drop);

// Two volumes of the yard. The first has voxels of 0.25 by 0.125 and ends at x = `end`. The second starts at `start`.
vn_world *joined_yard(double end, double start, double voxel_size, double voxel_height, double drop);

#endif
