// Copying a level's solids, whole or within new bounds.
#ifndef VN_LEVEL_CROP_H
#define VN_LEVEL_CROP_H

#include "voxnav_build.h"

// Creates a level for a point agent that holds the solids within `bounds`, which are rounded outward to the old level's
// voxels. Space outside the old level is free. The old level must have no regions, links or obstacles.
vn_status vn_level_crop(const vn_level *level, vn_box bounds, vn_level **cropped, vn_error *error);

// Creates a level for a point agent, with the grid and the solid voxels of another.
vn_status vn_copy_solids(const vn_level *solids, const vn_allocator *allocator, vn_level **level, vn_error *error);

// The same, with what a walker needs to know of the ground if the agent is one. Destroy the level even if this fails.
vn_status vn_copy_solids_for(const vn_agent *agent, const vn_level *solids, const vn_allocator *allocator,
                             vn_level **level, vn_error *error);

#endif
