// A* over the rectangles of a walker's ground. It enters each at one point, which it chooses by the heuristic's slope.
#ifndef VN_SEARCH_WALK_ROUTE_H
#define VN_SEARCH_WALK_ROUTE_H

#include "search/walk/search.h"

// Costs are in voxel widths.
typedef struct vn_rectangle_state {
    const vn_ground_exit *via; // the parent's exit that leads here; NULL at the start
    float cost, key, height;
    int16_t u, v;
    uint32_t parent;
    uint32_t mark; // as in vn_walk_state
} vn_rectangle_state;

typedef struct vn_walk_route {
    vn_rectangle_state *states; // by rectangle
    size_t room;
    uint32_t mark, last; // `last` holds the goal
    float cheapest, ceiling, weight;
} vn_walk_route;

// Makes room for all the rectangles, and for more if it must never allocate again. Returns false if it cannot.
bool vn_walk_route_cover(vn_walk_route *route, const vn_walk_search *search);
void vn_walk_route_free(vn_walk_route *route);

// It borrows the open list, the goal, the heuristic and the counters of `search`.
void vn_walk_route_start(vn_walk_route *route, vn_walk_search *search, vn_ground_id start, vn_walk_goal goal);
vn_walk_progress vn_walk_route_advance(vn_walk_route *route, vn_walk_search *search, uint64_t expansions);

// Whether the route that was found crosses a region so dear that a voxel or two there would matter, or is short
// and near a link or a cheap region.
bool vn_walk_route_is_doubtful(const vn_walk_route *route, const vn_walk_search *search);

static inline bool vn_walk_route_has_expanded(const vn_walk_route *route, uint32_t rectangle) {
    return rectangle < route->room && route->states[rectangle].mark == route->mark + 1;
}

#endif
