// Finding movement ranges in tests, and checking an any-angle range's promises.
#ifndef VN_TESTS_SUPPORT_RANGES_H
#define VN_TESTS_SUPPORT_RANGES_H

#include "support/costs.h"

vn_request any_angle_request(const vn_level *level, vn_voxel start, uint32_t forbidden);

// The cost of every voxel in the query's finished range, indexed by index_of, and infinite out of range. The caller
// must free it.
double *range_costs(const vn_level *level, const vn_query *query);

// Finds the range in slices of this many expansions, and returns range_costs.
double *find_range(const vn_level *level, vn_query *query, vn_request request, double allowance, uint64_t slice);

// Asserts that each voxel in range has a legal path from the start, which costs no more than the range says.
void expect_range_paths(const vn_level *level, vn_query *query, vn_request request, const double *costs);

// Odd turns give a walker's level.
vn_level *assorted_range_level(vn_random *random, int turn);

// A passable voxel that no tag forbids, or one outside the level if it finds none.
vn_voxel random_range_start(vn_random *random, const vn_level *level);

#endif
