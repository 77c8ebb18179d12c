// Pulls a route over rectangles taut, by the funnel algorithm (Lee and Preparata, 1984).
#ifndef VN_SEARCH_WALK_FUNNEL_H
#define VN_SEARCH_WALK_FUNNEL_H

#include "search/walk/route.h"

typedef struct vn_ground_turn {
    vn_ground_id node;
    bool jumps; // a drop or a link leads to the next, and not a straight line
} vn_ground_turn;

typedef struct vn_ground_turns {
    vn_ground_turn *items;
    size_t count;
} vn_ground_turns;

// Lists the start, the turns and the goal of a search that has arrived. It can be called only once for that search.
// Returns false if memory is short.
bool vn_find_turns(vn_ground_turns *turns, const vn_walk_route *route, const vn_walk_search *search);

#endif
