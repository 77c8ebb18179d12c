// A floor plan: the rooms and portals of a world. It knows nothing of levels. A zeroed plan is empty.
#ifndef VN_WORLD_ROOMS_PLAN_H
#define VN_WORLD_ROOMS_PLAN_H

#include "voxnav_rooms.h"
#include "world/rooms/bvh.h"
#include "world/rooms/registry.h"

typedef struct vn_placed_room {
    vn_box box;
    int32_t priority;
    bool is_enabled;
    uint32_t first_portal; // the start of the list of its portals
} vn_placed_room;

typedef struct vn_placed_portal {
    vn_rectangle rectangle;
    uint32_t rooms[2]; // from and to
    uint32_t next[2];  // the next portal of each of those rooms
    bool is_closed, is_one_sided;
} vn_placed_portal;

// Rooms and portals refer to each other by slot, and the arrays are indexed by slot.
typedef struct vn_floor_plan {
    vn_registry room_registry, portal_registry;
    vn_placed_room *rooms;
    vn_placed_portal *portals;
    vn_bvh enabled_rooms, disabled_rooms;
    // A box around each portal. It also covers any space between the portal and the boundary of its two rooms, where a
    // point may be in one room's box and yet on the other's side of the portal.
    vn_bvh openings;
} vn_floor_plan;

void vn_floor_plan_free(vn_floor_plan *plan);

// These check every value, and change nothing if they fail. `id` must be higher than any other of its kind in the plan.
vn_status vn_floor_plan_add_room(vn_floor_plan *plan, const vn_room *room, vn_id id, const vn_allocator *allocator,
                                 vn_error *error);
vn_status vn_floor_plan_add_portal(vn_floor_plan *plan, const vn_portal *portal, vn_id id,
                                   const vn_allocator *allocator, vn_error *error);

// None of these allocates. Remove a room's portals before the room.
void vn_floor_plan_enable_room(vn_floor_plan *plan, uint32_t room, bool is_enabled);
void vn_floor_plan_remove_room(vn_floor_plan *plan, uint32_t room);
void vn_floor_plan_remove_portal(vn_floor_plan *plan, uint32_t portal);

// The values in a slot that is in use.
vn_room vn_floor_plan_room(const vn_floor_plan *plan, uint32_t room);
vn_portal vn_floor_plan_portal(const vn_floor_plan *plan, uint32_t portal);

// Returns the slot of the room at a point, or 0.
uint32_t vn_floor_plan_room_at_point(const vn_floor_plan *plan, vn_point point);

static inline bool vn_floor_plan_has_id(const vn_floor_plan *plan, vn_id id) {
    return vn_registry_slot_of(&plan->room_registry, id) || vn_registry_slot_of(&plan->portal_registry, id);
}

// Which end of the portal the room is: its index in `rooms` and `next`.
static inline int vn_portal_end(const vn_placed_portal *portal, uint32_t room) { return portal->rooms[1] == room; }

#endif
