// One A* search over a walker's ground.
#ifndef VN_SEARCH_WALK_SEARCH_H
#define VN_SEARCH_WALK_SEARCH_H

#include "search/walk/heuristic.h"
#include "search/walk/open_list.h"

typedef struct vn_walk_state {
    vn_cost cost;
    vn_ground_id parent;
    uint32_t mark; // the search's own if it has reached the node, and one more once it has expanded it
} vn_walk_state;

typedef struct vn_walk_goal {
    vn_voxel voxel;
    vn_ground_id node; // 0 if it is not to be reached
    bool is_flood;     // there is no heuristic
    uint32_t forbidden;
    vn_cost cost_limit;
} vn_walk_goal;

typedef enum vn_walk_progress {
    VN_WALK_PAUSED,
    VN_WALK_ARRIVED,
    VN_WALK_EXHAUSTED,
    VN_WALK_NO_MEMORY
} vn_walk_progress;

typedef struct vn_walk_search {
    vn_walk_heuristic heuristic;
    const vn_walk_guide *guide;
    const vn_allocator *allocator;
    vn_walk_goal goal;
    vn_walk_state *states;  // by node
    vn_ground_id *expanded; // in order
    size_t node_room, expanded_count;
    vn_walk_heap heap;
    vn_walk_entry
        held; // the best entry that has not been pushed, which is often the next; its id is 0 if there is none
    uint32_t mark;
    bool is_fixed;
    uint64_t expansions, generated, pushes, stale_pops, peak_queue;
} vn_walk_search;

// `bytes` is for the open list. Free the search even if this returns false.
bool vn_walk_search_create(vn_walk_search *search, const vn_walk_guide *guide, const vn_allocator *allocator,
                           uint64_t bytes, bool is_fixed);
void vn_walk_search_free(vn_walk_search *search);

// Makes room for the nodes that the ground has gained. Returns false if memory is short.
bool vn_walk_search_cover(vn_walk_search *search);

// Sets the goal and the heuristic, and clears the open list and the counters.
void vn_walk_search_aim(vn_walk_search *search, vn_walk_goal goal);

// Call vn_walk_search_cover first, and again after any edit.
void vn_walk_search_start(vn_walk_search *search, vn_ground_id start, vn_walk_goal goal);
vn_walk_progress vn_walk_search_advance(vn_walk_search *search, uint64_t expansions);

static inline bool vn_walk_has_expanded(const vn_walk_search *search, vn_ground_id id) {
    return id < search->node_room && search->states[id].mark == search->mark + 1;
}

#endif
