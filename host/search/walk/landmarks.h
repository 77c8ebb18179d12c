// Placing landmarks on a walker's ground, and storing their potentials as a level's prepared data.
#ifndef VN_SEARCH_WALK_LANDMARKS_H
#define VN_SEARCH_WALK_LANDMARKS_H

#include "search/prepare/builder.h"
#include "search/walk/potentials.h"

// Both return false if memory is short. Free the table either way. The second leaves it zeroed if the level has no
// prepared data that fits it.
bool vn_place_ground_landmarks(vn_potential_table *table, const vn_level *level);
bool vn_open_ground_landmarks(vn_potential_table *table, const vn_level *level);

vn_section_builder vn_build_ground_landmarks;

#endif
