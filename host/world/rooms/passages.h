// The rooms and portals that a path passes.
#ifndef VN_WORLD_ROOMS_PASSAGES_H
#define VN_WORLD_ROOMS_PASSAGES_H

#include "world/rooms/plan.h"

// The caller's array, whose elements may be smaller or larger than a vn_passage.
typedef struct vn_passage_list {
    void *items;
    size_t item_size, capacity;
    size_t count; // of the whole list, which may exceed `capacity`
} vn_passage_list;

// Implements vn_world_path_passages. The count is 0 after a failure.
vn_status vn_floor_plan_passages(const vn_floor_plan *plan, const vn_waypoint *waypoints, size_t waypoint_count,
                                 vn_passage_list *list, const vn_allocator *allocator, vn_error *error);

#endif
