// Compares a walker's paths in a tiled world with those in the same volume whole.
#ifndef VN_TESTS_SUPPORT_TILED_WALKS_H
#define VN_TESTS_SUPPORT_TILED_WALKS_H

#include "support/walker_worlds.h"

const vn_level *level_of_walker(const vn_world *whole);
vn_point random_footing(vn_random *random, const vn_world *whole);
vn_world *fully_loaded(vn_world *world);
void assert_same_walking_cost(double cost, double expected);
void assert_legal_in_both(const vn_world *tiled, const vn_world *whole, const vn_world_query *query,
                          uint32_t forbidden);

// Returns how many of the pairs are connected.
int compare_walks(vn_random *random, const vn_world *tiled, const vn_world *whole, uint32_t forbidden);

vn_world *saved_and_loaded(vn_world *world);

// Returns the outcome once the search has every tile that it asks for.
vn_outcome run_with_streaming(vn_world *tiled, const vn_world *whole, vn_world_query *query, vn_request request);

#endif
