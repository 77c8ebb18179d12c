// Turns a walker's chain of nodes into waypoints, and smooths those by string pulling as in a level.
#ifndef VN_ATLAS_SEARCH_GROUND_PATH_H
#define VN_ATLAS_SEARCH_GROUND_PATH_H

#include "atlas/search/polyline.h"
#include "atlas/search/search.h"

// Like vn_trace_edge.
vn_pool_node *vn_trace_ground_edge(vn_atlas_search *search, vn_pool_node *node, vn_polyline *path);

// The cost of the line or the drop from this waypoint to the next in its array.
double vn_ground_leg_cost(const vn_atlas_view *view, const vn_waypoint *from);

// It works in place. Start with all but the first two fields zeroed.
typedef struct vn_ground_smoothing {
    const vn_atlas_view *view;
    vn_polyline *path;
    size_t at, kept; // the next corner, and how many come before it
    size_t last;     // of the waypoints before the next link
} vn_ground_smoothing;

// Finds one more corner. Returns false once the path is done.
bool vn_smooth_some_ground(vn_ground_smoothing *smoothing);

#endif
