// A query's search when the agent is a walker.
#ifndef VN_SEARCH_QUERY_WALKING_H
#define VN_SEARCH_QUERY_WALKING_H

#include "search/query/query.h"
#include "search/walk/searches.h"

// Starts the query's task from scratch, on the level as it is now.
vn_status vn_walking_start(vn_query *query);
vn_status vn_walking_advance(vn_query *query, uint64_t expansions);

// As vn_stop_short.
vn_status vn_walking_stop_short(vn_query *query, vn_outcome why);

// Makes the query's path the one to a node that the search has expanded. Returns false if memory is short.
bool vn_walking_write_path(vn_query *query, vn_ground_id end);

// Whether an edit since the search began has come near any node that it expanded.
bool vn_walking_is_outdated(const vn_query *query);

#endif
