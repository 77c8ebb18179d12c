// One level that stands for a whole tiled world in a picture.
#ifndef VN_IMPORT_WORLD_OVERVIEW_H
#define VN_IMPORT_WORLD_OVERVIEW_H

#include "voxnav_tiles.h"

// The box round all the volumes of a tiled world, and their largest voxel size.
vn_box vn_tiled_world_box(const vn_world *world);
double vn_coarsest_voxel_size(const vn_world *world);

// Resamples the agent's space onto one grid over `box`, which must hold every volume. The grid is as coarse as the
// coarsest volume, or more so if the box is large. A voxel is solid if it holds any solid voxel's centre, and otherwise
// passable if it holds a passable one's. It has the regions and links, but is only for drawing. Destroy the level even
// if this fails.
vn_status vn_make_overview(const vn_world *world, int32_t agent, vn_box box, vn_level **overview, vn_error *error);

#endif
