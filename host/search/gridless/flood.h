// Flooding an any-angle range outward from its start, roughly in order of cost.
#ifndef VN_SEARCH_GRIDLESS_FLOOD_H
#define VN_SEARCH_GRIDLESS_FLOOD_H

#include "search/gridless/range.h"

// Both return false if memory is short. The start must be passable, and not forbidden.
bool vn_gridless_start(vn_gridless *range, vn_voxel start, double allowance, uint32_t forbidden);
bool vn_gridless_advance(vn_gridless *range, uint64_t expansions);

static inline bool vn_gridless_is_finished(const vn_gridless *range) { return !range->queue.count; }

#endif
