// A depth-first search along chains of portals, which narrows the view at each (Luebke and Georges, "Portals and
// mirrors", 1995, but with planes in place of rectangles on a screen).
#include "world/rooms/visibility.h"

#include "core/options.h"
#include "world/rooms/view_cone.h"

#include <string.h>

enum { LONGEST_CHAIN = 128, TREE_NODES_PER_STEP = 4 };

static const vn_viewpoint DEFAULT_VIEWPOINT = {.size = sizeof(vn_viewpoint),
                                               .up = {0, 1, 0},
                                               .horizontal_fov = 360,
                                               .vertical_fov = 360,
                                               .cone_angle = 360,
                                               .max_distance = INFINITY,
                                               .max_steps = 100000};

void vn_viewpoint_init(vn_viewpoint *viewpoint, size_t size) {
    vn_options_init(viewpoint, size, &DEFAULT_VIEWPOINT, sizeof DEFAULT_VIEWPOINT);
}

typedef struct chained_room {
    uint32_t room, next_portal;
    vn_view_cone cone;
} chained_room;

// This lives on the stack. The chain has one spare element, for the view through a portal that would make it too long.
typedef struct room_culling {
    const vn_floor_plan *plan;
    vn_viewpoint viewpoint;
    uint64_t steps;
    uint64_t seen[VN_MOST_SLOTS / 64 + 1]; // a bit for each room's slot
    size_t seen_count;
    chained_room chain[LONGEST_CHAIN + 2];
    vn_view_plane planes[VN_VIEWPOINT_PLANES + (LONGEST_CHAIN + 1) * VN_PLANES_OF_A_RECTANGLE];
} room_culling;

static bool is_seen(const room_culling *culling, uint32_t room) { return culling->seen[room / 64] >> room % 64 & 1; }

static bool can_take_steps(room_culling *culling, uint64_t count) {
    return (culling->steps += count) <= culling->viewpoint.max_steps;
}

static bool is_in_range(const room_culling *culling, const vn_rectangle *rectangle) {
    const vn_viewpoint *viewpoint = &culling->viewpoint;
    if (viewpoint->max_distance == INFINITY) return true;
    return vn_distance_to_box(vn_rectangle_bounds(rectangle), viewpoint->position) <=
           viewpoint->max_distance + 4 * vn_rectangle_rounding(rectangle, viewpoint->position);
}

// A disabled room leaves its space to any enabled room that overlaps it. Its portals then open from that room, which
// they do not name, so the chains would miss them.
static vn_doubt check_disabled_rooms(room_culling *culling, uint32_t room) {
    const vn_floor_plan *plan = culling->plan;
    vn_bvh_walk walk;
    vn_bvh_walk_start(&walk, &plan->disabled_rooms, plan->rooms[room].box);
    for (uint32_t other; (other = vn_bvh_walk_next(&walk));) {
        if (!vn_boxes_overlap(plan->rooms[other].box, plan->rooms[room].box)) continue;
        for (uint32_t slot = plan->rooms[other].first_portal; slot;) {
            const vn_placed_portal *portal = &plan->portals[slot];
            if (!portal->is_closed) return VN_DOUBT_DISABLED_ROOM;
            if (!can_take_steps(culling, 1)) return VN_DOUBT_WORK_LIMIT;
            slot = portal->next[vn_portal_end(portal, other)];
        }
    }
    return can_take_steps(culling, walk.steps / TREE_NODES_PER_STEP) ? VN_DOUBT_NONE : VN_DOUBT_WORK_LIMIT;
}

static vn_doubt enter(room_culling *culling, int depth, uint32_t room) {
    const vn_placed_room *placed = &culling->plan->rooms[room];
    if (!placed->is_enabled) return VN_DOUBT_DISABLED_ROOM;
    if (depth > LONGEST_CHAIN) return VN_DOUBT_WORK_LIMIT;
    culling->chain[depth].room = room;
    culling->chain[depth].next_portal = placed->first_portal;
    if (is_seen(culling, room)) return VN_DOUBT_NONE;
    culling->seen[room / 64] |= UINT64_C(1) << room % 64;
    culling->seen_count++;
    return check_disabled_rooms(culling, room);
}

// A line of sight may return to a room, but with a narrower view than the chain had there, so it can show nothing new.
static bool is_on_chain(const room_culling *culling, int depth, uint32_t room) {
    if (!is_seen(culling, room)) return false;
    while (depth >= 0 && culling->chain[depth].room != room) depth--;
    return depth >= 0;
}

static vn_doubt follow_chains(room_culling *culling, uint32_t start) {
    vn_doubt doubt = enter(culling, 0, start);
    for (int depth = 0; depth >= 0 && !doubt;) {
        chained_room *last = &culling->chain[depth];
        if (!last->next_portal) {
            depth--;
            continue;
        }
        if (!can_take_steps(culling, 1)) return VN_DOUBT_WORK_LIMIT;
        const vn_placed_portal *portal = &culling->plan->portals[last->next_portal];
        int end = vn_portal_end(portal, last->room);
        last->next_portal = portal->next[end];
        uint32_t beyond = portal->rooms[!end];
        if (portal->is_closed || (portal->is_one_sided && end == 1) || is_on_chain(culling, depth, beyond) ||
            !is_in_range(culling, &portal->rectangle))
            continue;
        if (vn_view_cone_narrow(&last[1].cone, &last->cone, culling->planes, culling->viewpoint.position,
                                &portal->rectangle))
            doubt = enter(culling, ++depth, beyond);
    }
    return doubt;
}

static bool read_viewpoint(room_culling *culling, const vn_viewpoint *given) {
    vn_viewpoint *viewpoint = &culling->viewpoint;
    *viewpoint = DEFAULT_VIEWPOINT;
    return given && vn_options_read(viewpoint, given, "vn_viewpoint", NULL) == VN_OK &&
           vn_is_within_reach(viewpoint->position) && viewpoint->max_distance >= 0 && viewpoint->margin >= 0 &&
           viewpoint->margin <= VN_FARTHEST_COORDINATE &&
           vn_view_cone_start(&culling->chain[0].cone, culling->planes, viewpoint);
}

static vn_doubt cull(room_culling *culling, const vn_viewpoint *given) {
    if (!read_viewpoint(culling, given)) return VN_DOUBT_BAD_VIEWPOINT;
    const vn_floor_plan *plan = culling->plan;
    vn_box eye = {culling->viewpoint.position, culling->viewpoint.position};
    uint32_t own = vn_floor_plan_room_at_point(plan, eye.low);
    if (!own) return VN_DOUBT_NO_ROOM;
    vn_bvh_walk walk;
    vn_bvh_walk_start(&walk, &plan->openings, vn_box_grown(eye, culling->viewpoint.margin));
    if (vn_bvh_walk_next(&walk)) return VN_DOUBT_IN_OPENING;

    // Rooms that tie for the viewpoint are told apart only by their order, so it could really be in any of them.
    vn_doubt doubt = VN_DOUBT_NONE;
    vn_bvh_walk_start(&walk, &plan->enabled_rooms, eye);
    for (uint32_t room; !doubt && (room = vn_bvh_walk_next(&walk));)
        if (plan->rooms[room].priority == plan->rooms[own].priority) doubt = follow_chains(culling, room);
    return doubt;
}

size_t vn_floor_plan_visible_rooms(const vn_floor_plan *plan, const vn_viewpoint *viewpoint, vn_id *rooms,
                                   size_t capacity, vn_doubt *doubt) {
    const vn_registry *registry = &plan->room_registry;
    room_culling culling; // too large to clear in full for every query
    culling.plan = plan;
    culling.steps = 0;
    culling.seen_count = 0;
    memset(culling.seen, 0, (registry->last_slot / 64 + 1) * sizeof *culling.seen);
    vn_doubt reason = cull(&culling, viewpoint);
    if (doubt) *doubt = reason;
    size_t count = reason ? registry->count : culling.seen_count;
    for (size_t i = 0, written = 0; written < count && written < capacity; i++)
        if (reason || is_seen(&culling, registry->by_id[i]))
            rooms[written++] = vn_registry_id(registry, registry->by_id[i]);
    return count;
}
