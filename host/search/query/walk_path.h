// Writes the path of a walker's query. Both functions return false if memory is short.
#ifndef VN_SEARCH_QUERY_WALK_PATH_H
#define VN_SEARCH_QUERY_WALK_PATH_H

#include "search/query/query.h"
#include "search/walk/searches.h"

// The path to a node that the search has expanded. `*is_broken` is set if an edit has taken away one of its edges.
bool vn_write_searched_path(vn_query *query, vn_ground_id end, bool *is_broken);

// The moves along the straight lines between the query's turns. `*is_cut` is set if the task's stretch ends before the
// goal.
bool vn_write_routed_path(vn_query *query, bool *is_cut);

#endif
