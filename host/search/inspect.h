// Looking inside a finished search, to draw it.
#ifndef VN_SEARCH_INSPECT_H
#define VN_SEARCH_INSPECT_H

#include "voxnav.h"

// Calls `visit` for each voxel that the latest search expanded, in no particular order. One that was expanded from both
// ends comes twice.
void vn_query_visit_expanded(const vn_query *query, void (*visit)(void *context, vn_voxel voxel), void *context);

#endif
