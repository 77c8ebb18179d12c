// Validates regions and off-mesh links and adds them to a level. The public API and the .vnav loader both use it.
#ifndef VN_LEVEL_REGIONS_AND_LINKS_H
#define VN_LEVEL_REGIONS_AND_LINKS_H

#include "voxnav_nav.h"

#include <stdbool.h>

// These check the values that do not depend on a level.
vn_status vn_check_region(const vn_region *region, vn_error *error);
vn_status vn_check_link(const vn_link *link, vn_error *error);

// The cost of a link between voxel centres that are `length` voxels apart, in thirty-seconds of a voxel.
double vn_link_thirty_seconds(const vn_link *link, double length);

// The error for a world's link whose ends cannot be snapped for any agent.
vn_status vn_refuse_unusable_link(const vn_link *link, vn_error *error);

// These make room for one more, so that placing it can fail only for its own values.
vn_status vn_reserve_region(vn_level *level, vn_error *error);
vn_status vn_reserve_link(vn_level *level, vn_error *error);

// Validates the region, rounds its multiplier and adds it. Pass `*id` as 0 to be given a new id, or as the id that the
// region had when it was saved.
vn_status vn_place_region(vn_level *level, const vn_region *region, vn_id *id, vn_error *error);

// As vn_place_region, for a link whose endpoints have already been snapped to the voxels in `ends`.
vn_status vn_place_link(vn_level *level, const vn_link *link, const vn_voxel ends[2], vn_id *id, vn_error *error);

// Returns false if no link has this id.
bool vn_open_link(vn_level *level, vn_id id, bool is_open);

// Returns false if no region or link has this id.
bool vn_remove_region_or_link(vn_level *level, vn_id id);

#endif
