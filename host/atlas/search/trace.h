// Turns a search's chain of nodes into a path that the agent can follow, though not yet a short one.
#ifndef VN_ATLAS_SEARCH_TRACE_H
#define VN_ATLAS_SEARCH_TRACE_H

#include "atlas/search/polyline.h"
#include "atlas/search/search.h"

// Threads the chain forward, for vn_next_on_way, and returns its start. `end` must have been expanded.
vn_pool_node *vn_thread_way(vn_pool_node *end);

// An expanded node has no use for its shortcut, so that field holds the thread.
static inline vn_pool_node *vn_next_on_way(const vn_pool_node *node) { return node->line_from; }

// Adds the points from `node` to the next one. Returns NULL at the end of the way, or at the edge of a hidden tile.
vn_pool_node *vn_trace_edge(vn_atlas_search *search, vn_pool_node *node, vn_polyline *path);

#endif
