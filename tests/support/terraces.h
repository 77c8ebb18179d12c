// Levels for walkers, and a plain Dijkstra's algorithm over their ground.
#ifndef VN_TESTS_SUPPORT_TERRACES_H
#define VN_TESTS_SUPPORT_TERRACES_H

#include "support/support.h"

vn_agent walker_with(double radius, double height, double step, double drop);

// Terraces, walls and bridges in unit voxels, not yet baked. `size` and the seed's terrain are for +y, and are then
// turned to face `up`.
vn_level *terraces(uint64_t seed, vn_voxel size, vn_up up);

// Where a voxel of the terraces for +y is in those for `up`.
vn_voxel turned_voxel(vn_voxel at, vn_voxel size, vn_up up);

// Successive values of `turn` give baked terraces for walkers of every sort.
vn_level *assorted_terraces(vn_random *random, int turn);

// The level must have some ground.
vn_voxel random_ground_voxel(vn_random *random, const vn_level *level);

// Carves, or adds, moves or removes an obstacle, on the ground. `*obstacle` is the latest, or 0.
void edit_ground_at_random(vn_random *random, vn_level *level, vn_id *obstacle);

// The cost in voxels from `start` to each node, which is infinite where there is no path. The caller must free it.
double *ground_costs_from(const vn_level *level, vn_voxel start, uint32_t forbidden);

// Asserts that the two levels have the same passable voxels, and the same edges between them.
void assert_same_ground(const vn_level *level, const vn_level *other);

#endif
