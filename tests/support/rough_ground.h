// Random levels for a walker: hills with cliffs, bridges, low beams and holes.
#ifndef VN_TESTS_ROUGH_GROUND_H
#define VN_TESTS_ROUGH_GROUND_H

#include "support/support.h"

// The level is baked for a random walker, with any up axis, and perhaps short voxels, a radius and marks.
vn_level *random_terrain(vn_random *random);

// The level must have a passable voxel.
vn_voxel random_foothold(vn_random *random, const vn_level *level);

// Adds some cost regions and links, among them cheap, one-way and closed ones. Some of each have the tag 1.
void add_terrain_costs(vn_random *random, vn_level *level);

#endif
