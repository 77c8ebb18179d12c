// What a walker's query keeps: its search over the nodes, and its search over the rectangles.
#ifndef VN_SEARCH_WALK_SEARCHES_H
#define VN_SEARCH_WALK_SEARCHES_H

#include "search/walk/funnel.h"

typedef struct vn_walking {
    vn_walk_search search;
    vn_walk_route route;
    vn_ground_turns turns;
    bool has_searched, is_routing; // over the rectangles
    int restarts;
    // The level's and the guide's counts when the search began.
    uint64_t first_revision, overhauls, table_changes;
    // The box of the nodes that it has expanded, as far as number `bounded` in its list.
    vn_ibox bounds;
    size_t bounded;
} vn_walking;

// The most turns that a route may have in a query of fixed capacity.
static inline size_t vn_most_turns(uint64_t bytes) { return (size_t)(bytes / 256); }

// `*walking` must be destroyed even if this returns false. `bytes` is as for vn_walk_search_create.
bool vn_walking_create(vn_walking **walking, const vn_walk_guide *guide, const vn_allocator *allocator, uint64_t bytes,
                       bool is_fixed);
void vn_walking_destroy(vn_walking *walking);

// The level must not have been edited since the search. A route visits every node of the rectangles that it crossed.
void vn_walking_visit_expanded(const vn_walking *walking, void (*visit)(void *context, vn_voxel voxel), void *context);

uint64_t vn_walking_counter(const vn_walking *walking, vn_counter counter);

#endif
