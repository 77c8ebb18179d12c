#include "world/rooms/plan.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"

#include <inttypes.h>
#include <stdio.h>

#define MOST_SKEW 0.0175 // the cosine of 89 degrees

static const vn_room DEFAULT_ROOM = {.size = sizeof(vn_room), .is_enabled = 1};
static const vn_portal DEFAULT_PORTAL = {.size = sizeof(vn_portal)};

void vn_room_init(vn_room *room, size_t size) { vn_options_init(room, size, &DEFAULT_ROOM, sizeof DEFAULT_ROOM); }

void vn_portal_init(vn_portal *portal, size_t size) {
    vn_options_init(portal, size, &DEFAULT_PORTAL, sizeof DEFAULT_PORTAL);
}

void vn_floor_plan_free(vn_floor_plan *plan) {
    vn_registry_free(&plan->room_registry);
    vn_registry_free(&plan->portal_registry);
    vn_free(plan->rooms);
    vn_free(plan->portals);
    vn_bvh_free(&plan->enabled_rooms);
    vn_bvh_free(&plan->disabled_rooms);
    vn_bvh_free(&plan->openings);
    *plan = (vn_floor_plan){0};
}

// ---- Rooms ----

static vn_bvh *tree_of(vn_floor_plan *plan, uint32_t room) {
    return plan->rooms[room].is_enabled ? &plan->enabled_rooms : &plan->disabled_rooms;
}

static vn_status check_room(const vn_floor_plan *plan, const vn_room *room, vn_error *error) {
    if (!room->name || !*room->name) return VN_FAIL(error, VN_BAD_ARGUMENT, "a room needs a name");
    VN_TRY(vn_registry_check(&plan->room_registry, room->name, "room", error));
    if (!vn_is_within_reach(room->box.low) || !vn_is_within_reach(room->box.high))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a coordinate of the room \"%s\" is not finite, or is beyond %g",
                       room->name, VN_FARTHEST_COORDINATE);
    for (int axis = 0; axis < 3; axis++) {
        double low = vn_coordinate(room->box.low, axis), high = vn_coordinate(room->box.high, axis);
        if (low >= high)
            return VN_FAIL(error, VN_BAD_ARGUMENT,
                           "the box of the room \"%s\" is empty: its low %c, %g, is not less than its high %c, %g",
                           room->name, 'x' + axis, low, 'x' + axis, high);
    }
    return VN_OK;
}

vn_status vn_floor_plan_add_room(vn_floor_plan *plan, const vn_room *room, vn_id id, const vn_allocator *allocator,
                                 vn_error *error) {
    vn_room known = DEFAULT_ROOM;
    VN_TRY(vn_options_read(&known, room, "vn_room", error));
    VN_TRY(check_room(plan, &known, error));
    // Both trees have space for every room, so that enabling and disabling cannot fail.
    uint32_t last_slot = plan->room_registry.last_slot + 1;
    bool has_space = vn_reserve(allocator, &plan->rooms, (size_t)last_slot + 1, sizeof *plan->rooms) &&
                     vn_bvh_reserve(&plan->enabled_rooms, last_slot, allocator) &&
                     vn_bvh_reserve(&plan->disabled_rooms, last_slot, allocator);
    uint32_t slot = has_space ? vn_registry_add(&plan->room_registry, id, known.name, allocator) : 0;
    if (!slot) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a room");
    plan->rooms[slot] = (vn_placed_room){known.box, known.priority, known.is_enabled != 0, 0};
    vn_bvh_add(tree_of(plan, slot), slot, known.box);
    return VN_OK;
}

void vn_floor_plan_enable_room(vn_floor_plan *plan, uint32_t room, bool is_enabled) {
    vn_bvh_remove(tree_of(plan, room), room);
    plan->rooms[room].is_enabled = is_enabled;
    vn_bvh_add(tree_of(plan, room), room, plan->rooms[room].box);
}

void vn_floor_plan_remove_room(vn_floor_plan *plan, uint32_t room) {
    vn_bvh_remove(tree_of(plan, room), room);
    vn_registry_remove(&plan->room_registry, room);
}

vn_room vn_floor_plan_room(const vn_floor_plan *plan, uint32_t room) {
    const vn_placed_room *placed = &plan->rooms[room];
    return (vn_room){sizeof(vn_room), plan->room_registry.entries[room].name, placed->box, placed->priority,
                     placed->is_enabled};
}

static bool outranks(const vn_floor_plan *plan, uint32_t room, uint32_t other) {
    if (plan->rooms[room].priority != plan->rooms[other].priority)
        return plan->rooms[room].priority > plan->rooms[other].priority;
    return vn_registry_id(&plan->room_registry, room) < vn_registry_id(&plan->room_registry, other);
}

uint32_t vn_floor_plan_room_at_point(const vn_floor_plan *plan, vn_point point) {
    uint32_t best = 0;
    vn_bvh_walk walk;
    vn_bvh_walk_start(&walk, &plan->enabled_rooms, (vn_box){point, point});
    for (uint32_t room; (room = vn_bvh_walk_next(&walk));)
        if (!best || outranks(plan, room, best)) best = room;
    return best;
}

// ---- Portals ----

static vn_status check_portal(const vn_floor_plan *plan, const vn_portal *portal, vn_error *error) {
    VN_TRY(vn_registry_check(&plan->portal_registry, portal->name, "portal", error));
    char what[VN_LONGEST_ROOM_NAME + sizeof "the portal \"\""] = "a portal";
    if (portal->name) (void)snprintf(what, sizeof what, "the portal \"%s\"", portal->name);
    for (int end = 0; end < 2; end++) {
        vn_id id = end ? portal->to : portal->from;
        if (!vn_registry_slot_of(&plan->room_registry, id))
            return VN_FAIL(error, VN_BAD_ARGUMENT, "%s leads %s the id %" PRIu64 ", but no room has that id", what,
                           end ? "to" : "from", id);
    }
    if (portal->from == portal->to) return VN_FAIL(error, VN_BAD_ARGUMENT, "%s must join two different rooms", what);
    if (!vn_is_within_reach(portal->centre) || !vn_is_within_reach(portal->half_u) ||
        !vn_is_within_reach(portal->half_v))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a coordinate of %s is not finite, or is beyond %g", what,
                       VN_FARTHEST_COORDINATE);
    for (int axis = 0; axis < 2; axis++) {
        double length = vn_magnitude(axis ? portal->half_v : portal->half_u);
        if (length < VN_SHORTEST_HALF_AXIS || length > VN_LONGEST_HALF_AXIS)
            return VN_FAIL(error, VN_BAD_ARGUMENT, "the half_%c of %s must be from %g to %g long, not %g", 'u' + axis,
                           what, VN_SHORTEST_HALF_AXIS, VN_LONGEST_HALF_AXIS, length);
    }
    vn_point u = vn_direction_of(portal->half_u), v = vn_direction_of(portal->half_v);
    if (fabs(vn_dot(u, v)) > MOST_SKEW)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the half-axes of %s must be perpendicular, but are %.1f degrees apart",
                       what, atan2(vn_magnitude(vn_cross(u, v)), vn_dot(u, v)) / VN_DEGREE);
    return VN_OK;
}

// How far the portal's centre is from the boundary of its rooms: outside either box, or inside the box that wins where
// they overlap.
static double distance_from_boundary(const vn_floor_plan *plan, const vn_placed_portal *portal) {
    const vn_placed_room *from = &plan->rooms[portal->rooms[0]], *to = &plan->rooms[portal->rooms[1]];
    const vn_rectangle *rectangle = &portal->rectangle;
    double distance =
        vn_greater(vn_distance_to_box(from->box, rectangle->centre), vn_distance_to_box(to->box, rectangle->centre));
    double span[2] = {-INFINITY, INFINITY};
    if (from->priority != to->priority && vn_clip_line_to_box((from->priority > to->priority ? from : to)->box,
                                                              rectangle->centre, rectangle->normal, span))
        distance = vn_greater(distance, vn_lesser(-span[0], span[1]));
    return distance;
}

vn_status vn_floor_plan_add_portal(vn_floor_plan *plan, const vn_portal *portal, vn_id id,
                                   const vn_allocator *allocator, vn_error *error) {
    vn_portal known = DEFAULT_PORTAL;
    VN_TRY(vn_options_read(&known, portal, "vn_portal", error));
    if (known.name && !*known.name) known.name = NULL;
    VN_TRY(check_portal(plan, &known, error));
    uint32_t last_slot = plan->portal_registry.last_slot + 1;
    bool has_space = vn_reserve(allocator, &plan->portals, (size_t)last_slot + 1, sizeof *plan->portals) &&
                     vn_bvh_reserve(&plan->openings, last_slot, allocator);
    uint32_t slot = has_space ? vn_registry_add(&plan->portal_registry, id, known.name, allocator) : 0;
    if (!slot) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a portal");

    vn_point normal = vn_direction_of(vn_cross(vn_direction_of(known.half_u), vn_direction_of(known.half_v)));
    vn_placed_portal *placed = &plan->portals[slot];
    *placed = (vn_placed_portal){.rectangle = {known.centre, known.half_u, known.half_v, normal},
                                 .is_closed = known.is_closed != 0,
                                 .is_one_sided = known.is_one_sided != 0};
    for (int end = 0; end < 2; end++) {
        uint32_t room = placed->rooms[end] = vn_registry_slot_of(&plan->room_registry, end ? known.to : known.from);
        placed->next[end] = plan->rooms[room].first_portal;
        plan->rooms[room].first_portal = slot;
    }
    double reach = distance_from_boundary(plan, placed) + 4 * vn_rectangle_rounding(&placed->rectangle, known.centre);
    vn_bvh_add(&plan->openings, slot, vn_box_grown(vn_rectangle_bounds(&placed->rectangle), reach));
    return VN_OK;
}

void vn_floor_plan_remove_portal(vn_floor_plan *plan, uint32_t portal) {
    const vn_placed_portal *placed = &plan->portals[portal];
    for (int end = 0; end < 2; end++) {
        uint32_t room = placed->rooms[end], *link = &plan->rooms[room].first_portal;
        while (*link != portal) link = &plan->portals[*link].next[vn_portal_end(&plan->portals[*link], room)];
        *link = placed->next[end];
    }
    vn_bvh_remove(&plan->openings, portal);
    vn_registry_remove(&plan->portal_registry, portal);
}

vn_portal vn_floor_plan_portal(const vn_floor_plan *plan, uint32_t portal) {
    const vn_placed_portal *placed = &plan->portals[portal];
    return (vn_portal){.size = sizeof(vn_portal),
                       .name = plan->portal_registry.entries[portal].name,
                       .from = vn_registry_id(&plan->room_registry, placed->rooms[0]),
                       .to = vn_registry_id(&plan->room_registry, placed->rooms[1]),
                       .centre = placed->rectangle.centre,
                       .half_u = placed->rectangle.half_u,
                       .half_v = placed->rectangle.half_v,
                       .is_closed = placed->is_closed,
                       .is_one_sided = placed->is_one_sided};
}
