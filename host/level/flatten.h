// Makes a level's present state permanent, so that it can be saved by itself.
#ifndef VN_LEVEL_FLATTEN_H
#define VN_LEVEL_FLATTEN_H

#include "voxnav.h"

#include <stdbool.h>

// Obstacles become the level's own solids, and what closed barriers block becomes pruned space. No voxel changes, but
// prepared data is dropped, since it describes the level without them. Returns false if there were none.
bool vn_flatten_level(vn_level *level);

#endif
