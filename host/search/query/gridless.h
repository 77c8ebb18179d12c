// A query's search when its task is an any-angle range.
#ifndef VN_SEARCH_QUERY_GRIDLESS_H
#define VN_SEARCH_QUERY_GRIDLESS_H

#include "search/gridless/range.h"
#include "search/query/query.h"

// Starts the query's task from scratch, on the level as it is now.
vn_status vn_gridless_query_start(vn_query *query);
vn_status vn_gridless_query_advance(vn_query *query, uint64_t expansions);

// The voxel must be inside the level.
bool vn_gridless_holds(const vn_gridless *range, vn_voxel at);

// Costs are in world units.
void vn_gridless_visit(const vn_gridless *range, void (*visit)(void *context, vn_voxel voxel, double cost),
                       void *context);

// Makes the query's path the one to a voxel in range. Returns false if memory is short.
bool vn_gridless_write_path(vn_query *query, vn_voxel end);

uint64_t vn_gridless_counter(const vn_gridless *range, vn_counter counter);

// The query's range, if its task is one and has needed a search; otherwise NULL.
static inline const vn_gridless *vn_gridless_in_use(const vn_query *query) {
    return query->task.is_gridless && query->edits.first_outcome == VN_SEARCHING ? query->gridless : NULL;
}

#endif
