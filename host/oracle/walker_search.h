// The oracle's search for a walker: A* from the start alone, since drops lead one way. A walker's costs are square
// roots of too many numbers to be kept exactly, so it adds doubles.
#ifndef VN_ORACLE_WALKER_SEARCH_H
#define VN_ORACLE_WALKER_SEARCH_H

#include "oracle/limits.h"
#include "oracle/walker_rule.h"

typedef struct vn_walker_search vn_walker_search;

// Returns NULL if memory runs out. The allocator must outlive the search.
vn_walker_search *vn_walker_search_create(const vn_level *level, vn_rule rule, const vn_allocator *allocator);
void vn_walker_search_destroy(vn_walker_search *search);

typedef struct vn_walk_found {
    vn_outcome outcome; // VN_FOUND, VN_UNREACHABLE, or VN_SEARCHING if a limit was exceeded
    double cost;        // in voxel widths
    const vn_voxel *path;
    size_t path_count;
} vn_walk_found;

// Both ends must be passable. It adds to `counters`, which is indexed by vn_counter. Returns false if memory runs out.
bool vn_walker_search_find(vn_walker_search *search, vn_voxel start, vn_voxel goal, vn_limits limits,
                           uint64_t *counters, vn_walk_found *found);

#endif
