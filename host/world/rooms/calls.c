// The calls of voxnav_rooms.h. Each portal of the world's plan has a barrier of the same id in the world's levels.
#include "core/error.h"
#include "core/options.h"
#include "world/rooms/passages.h"
#include "world/rooms/visibility.h"
#include "world/world.h"

#include <inttypes.h>

// A NULL world reads as one with no rooms.
static const vn_floor_plan *plan_of(const vn_world *world) {
    static const vn_floor_plan EMPTY;
    return world ? &world->plan : &EMPTY;
}

static vn_status hand_out_id(vn_world *world, vn_id *id) {
    world->last_id++;
    if (id) *id = world->last_id;
    return VN_OK;
}

// ---- Rooms ----

vn_status vn_world_add_room(vn_world *world, const vn_room *room, vn_id *id, vn_error *error) {
    if (!world || !room) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_add_room needs a world and a room");
    VN_TRY(vn_floor_plan_add_room(&world->plan, room, world->last_id + 1, &world->allocator, error));
    return hand_out_id(world, id);
}

vn_status vn_world_enable_room(vn_world *world, vn_id room, int is_enabled, vn_error *error) {
    uint32_t slot = vn_registry_slot_of(&plan_of(world)->room_registry, room);
    if (!world || !slot) return VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no room with the id %" PRIu64, room);
    vn_floor_plan_enable_room(&world->plan, slot, is_enabled != 0);
    return VN_OK;
}

vn_id vn_world_room_at_point(const vn_world *world, vn_point point) {
    return vn_registry_id(&plan_of(world)->room_registry, vn_floor_plan_room_at_point(plan_of(world), point));
}

static vn_id describe_room(const vn_world *world, uint32_t slot, vn_room *room) {
    if (slot && room) {
        vn_room known = vn_floor_plan_room(plan_of(world), slot);
        vn_options_init(room, room->size, &known, sizeof known);
    }
    return vn_registry_id(&plan_of(world)->room_registry, slot);
}

size_t vn_world_room_count(const vn_world *world) { return plan_of(world)->room_registry.count; }

vn_id vn_world_room_at(const vn_world *world, size_t index, vn_room *room) {
    return describe_room(world, vn_registry_slot_at(&plan_of(world)->room_registry, index), room);
}

vn_id vn_world_get_room(const vn_world *world, vn_id id, vn_room *room) {
    return describe_room(world, vn_registry_slot_of(&plan_of(world)->room_registry, id), room);
}

vn_id vn_world_find_room(const vn_world *world, const char *name, vn_room *room) {
    return describe_room(world, vn_registry_slot_named(&plan_of(world)->room_registry, name), room);
}

// ---- Portals ----

vn_status vn_world_add_portal(vn_world *world, const vn_portal *portal, vn_id *id, vn_error *error) {
    if (!world || !portal) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_add_portal needs a world and a portal");
    vn_id new_id = world->last_id + 1;
    VN_TRY(vn_floor_plan_add_portal(&world->plan, portal, new_id, &world->allocator, error));
    uint32_t slot = vn_registry_slot_of(&world->plan.portal_registry, new_id);
    vn_portal known = vn_floor_plan_portal(&world->plan, slot);
    vn_status status = vn_world_add_barrier(world, new_id, known.centre, known.half_u, known.half_v, error);
    if (status != VN_OK) {
        vn_floor_plan_remove_portal(&world->plan, slot);
        return status;
    }
    if (known.is_closed) vn_world_set_barrier(world, new_id, true);
    return hand_out_id(world, id);
}

vn_status vn_world_open_portal(vn_world *world, vn_id portal, int is_open, vn_error *error) {
    uint32_t slot = vn_registry_slot_of(&plan_of(world)->portal_registry, portal);
    if (!world || !slot) return VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no portal with the id %" PRIu64, portal);
    world->plan.portals[slot].is_closed = !is_open;
    vn_world_set_barrier(world, portal, !is_open);
    return VN_OK;
}

static vn_id describe_portal(const vn_world *world, uint32_t slot, vn_portal *portal) {
    if (slot && portal) {
        vn_portal known = vn_floor_plan_portal(plan_of(world), slot);
        vn_options_init(portal, portal->size, &known, sizeof known);
    }
    return vn_registry_id(&plan_of(world)->portal_registry, slot);
}

size_t vn_world_portal_count(const vn_world *world) { return plan_of(world)->portal_registry.count; }

vn_id vn_world_portal_at(const vn_world *world, size_t index, vn_portal *portal) {
    return describe_portal(world, vn_registry_slot_at(&plan_of(world)->portal_registry, index), portal);
}

vn_id vn_world_get_portal(const vn_world *world, vn_id id, vn_portal *portal) {
    return describe_portal(world, vn_registry_slot_of(&plan_of(world)->portal_registry, id), portal);
}

vn_id vn_world_find_portal(const vn_world *world, const char *name, vn_portal *portal) {
    return describe_portal(world, vn_registry_slot_named(&plan_of(world)->portal_registry, name), portal);
}

// ---- Removing ----

static void remove_portal(vn_world *world, uint32_t slot) {
    vn_world_remove_barrier(world, vn_registry_id(&world->plan.portal_registry, slot));
    vn_floor_plan_remove_portal(&world->plan, slot);
}

bool vn_world_remove_room_or_portal(vn_world *world, vn_id id) {
    vn_floor_plan *plan = &world->plan;
    uint32_t room = vn_registry_slot_of(&plan->room_registry, id);
    uint32_t portal = vn_registry_slot_of(&plan->portal_registry, id);
    if (portal) remove_portal(world, portal);
    if (room) {
        while (plan->rooms[room].first_portal) remove_portal(world, plan->rooms[room].first_portal);
        vn_floor_plan_remove_room(plan, room);
    }
    return room || portal;
}

// ---- Queries ----

size_t vn_world_visible_rooms(const vn_world *world, const vn_viewpoint *viewpoint, vn_id *rooms, size_t capacity,
                              vn_doubt *doubt) {
    return vn_floor_plan_visible_rooms(plan_of(world), viewpoint, rooms, rooms ? capacity : 0, doubt);
}

vn_status vn_world_path_passages(const vn_world *world, const vn_waypoint *waypoints, size_t waypoint_count,
                                 vn_passage *passages, size_t passage_size, size_t capacity, size_t *count,
                                 vn_error *error) {
    if (count) *count = 0;
    if (!world || !count) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_path_passages needs a world and a count");
    vn_passage_list list = {passages, passage_size, capacity, 0};
    VN_TRY(vn_floor_plan_passages(&world->plan, waypoints, waypoint_count, &list, &world->allocator, error));
    *count = list.count;
    return VN_OK;
}
