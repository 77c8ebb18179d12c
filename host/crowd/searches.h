// Sharing a crowd's queries and its budget between the movers that want a path.
#ifndef VN_CROWD_SEARCHES_H
#define VN_CROWD_SEARCHES_H

#include "crowd/mover.h"

enum { VN_MOST_SEARCHES = 64 };

typedef struct vn_desk {
    vn_query *query;
    vn_mover *mover; // NULL when free
    vn_point goal;
} vn_desk;

typedef struct vn_searches {
    vn_desk desks[VN_MOST_SEARCHES];
    size_t turn;            // the desk to serve next
    vn_mover *first, *last; // in line
    int64_t credit;         // expansions left to this update; negative after borrowing
    vn_waypoint *waypoints; // room for a track's worth
} vn_searches;

// Free them, failed or not.
vn_status vn_searches_create(vn_crowd *crowd, vn_error *error);
void vn_searches_free(vn_searches *searches);

// A search that is under way for the mover finishes first.
void vn_search_ask(vn_mover *mover);

// Abandons one that is under way. The mover keeps its place if it was only waiting.
void vn_search_withdraw(vn_mover *mover);

// Before the mover is destroyed.
void vn_search_forget(vn_mover *mover);

// Spends one update's budget.
void vn_searches_run(vn_crowd *crowd);

#endif
