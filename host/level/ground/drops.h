// The rule for a walker's drops.
#ifndef VN_LEVEL_GROUND_DROPS_H
#define VN_LEVEL_GROUND_DROPS_H

#include "level/level.h"

// Whether the voxels of a column from `first` up to, but not including, `end` are free. All above the level are.
bool vn_is_column_free(const vn_level *level, vn_foothold column, int32_t first, int32_t end);

// Finds where a drop from a passable voxel across a side lands. With a radius it goes straight on: through the margin
// of the ledge, down, and through the margin of the cliff's foot.
bool vn_find_drop(const vn_level *level, vn_foothold from, int side, vn_foothold *landing);

#endif
