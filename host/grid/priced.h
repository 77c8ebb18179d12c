// Telling a plain level from one with regions or links.
#ifndef VN_GRID_PRICED_H
#define VN_GRID_PRICED_H

#include "grid/level.h"

static inline bool vn_is_priced(const vn_level *level) { return level->edits.region_count || level->edits.link_count; }

#endif
