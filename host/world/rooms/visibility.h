// Portal culling: the rooms that may be visible from a viewpoint.
#ifndef VN_WORLD_ROOMS_VISIBILITY_H
#define VN_WORLD_ROOMS_VISIBILITY_H

#include "world/rooms/plan.h"

// Implements vn_world_visible_rooms.
size_t vn_floor_plan_visible_rooms(const vn_floor_plan *plan, const vn_viewpoint *viewpoint, vn_id *rooms,
                                   size_t capacity, vn_doubt *doubt);

#endif
