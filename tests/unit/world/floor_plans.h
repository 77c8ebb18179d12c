// Builds floor plans for the tests of rooms and visibility. Nothing is removed from them, so a room's or a portal's
// slot is its position in the order of adding, from 1.
#ifndef VN_TESTS_FLOOR_PLANS_H
#define VN_TESTS_FLOOR_PLANS_H

#include "support/support.h"
#include "world/rooms/plan.h"

#include <stdio.h>

static inline vn_id next_id(const vn_floor_plan *plan) {
    return (vn_id)plan->room_registry.count + plan->portal_registry.count + 1;
}

static inline vn_id add_room(vn_floor_plan *plan, vn_box box, int32_t priority) {
    vn_id id = next_id(plan);
    char name[32];
    (void)snprintf(name, sizeof name, "room %d", (int)id);
    assert_ok(vn_floor_plan_add_room(plan, &(vn_room){sizeof(vn_room), name, box, priority, 1}, id, NULL, NULL));
    return id;
}

static inline vn_id add_portal(vn_floor_plan *plan, vn_id from, vn_id to, vn_point centre, vn_point half_u,
                               vn_point half_v) {
    vn_id id = next_id(plan);
    vn_portal portal = {sizeof portal, NULL, from, to, centre, half_u, half_v, 0, 0};
    assert_ok(vn_floor_plan_add_portal(plan, &portal, id, NULL, NULL));
    return id;
}

static inline vn_placed_portal *portal_with_id(vn_floor_plan *plan, vn_id id) {
    return &plan->portals[vn_registry_slot_of(&plan->portal_registry, id)];
}

static inline vn_point on_axis(int axis, double length) {
    return (vn_point){axis % 3 == 0 ? length : 0, axis % 3 == 1 ? length : 0, axis % 3 == 2 ? length : 0};
}

// A square portal that faces along an axis.
static inline vn_id add_door(vn_floor_plan *plan, vn_id from, vn_id to, vn_point centre, int axis, double half_side) {
    return add_portal(plan, from, to, centre, on_axis(axis + 1, half_side), on_axis(axis + 2, half_side));
}

// The cell of a grid whose cells are 10 units wide.
static inline vn_box cell(double x, double y, double z) {
    return (vn_box){{10 * x, 10 * y, 10 * z}, {10 * x + 10, 10 * y + 10, 10 * z + 10}};
}

// Rooms with the ids 1 to `count` in a row along x, then a door in the middle of each wall between them.
static inline vn_floor_plan row_of_rooms(vn_id count) {
    vn_floor_plan plan = {0};
    for (vn_id i = 0; i < count; i++) add_room(&plan, cell((double)i, 0, 0), 0);
    for (vn_id i = 1; i < count; i++) add_door(&plan, i, i + 1, (vn_point){10 * (double)i, 5, 5}, 0, 1);
    return plan;
}

static inline double random_between(vn_random *random, double low, double high) {
    return low + (high - low) * vn_random_unit(random);
}

static inline vn_point random_point_in(vn_random *random, vn_box box) {
    double x = random_between(random, box.low.x, box.high.x), y = random_between(random, box.low.y, box.high.y);
    return (vn_point){x, y, random_between(random, box.low.z, box.high.z)};
}

static inline vn_point random_direction(vn_random *random) {
    return vn_direction_of(random_point_in(random, vn_box_around(vn_all_axes(0), vn_all_axes(1))));
}

#endif
