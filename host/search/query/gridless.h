// A query's search when its task is an any-angle range.
#ifndef VN_SEARCH_QUERY_GRIDLESS_H
#define VN_SEARCH_QUERY_GRIDLESS_H

#include "search/query/query.h"

// Starts the query's task from scratch, on the level as it is now.
vn_status vn_gridless_query_start(vn_query *query);
vn_status vn_gridless_query_advance(vn_query *query, uint64_t expansions);

// Makes the query's path the one to a voxel in range. Returns false if memory is short.
bool vn_gridless_write_path(vn_query *query, vn_voxel end);

#endif
