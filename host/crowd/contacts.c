#include "crowd/contacts.h"

#include "core/vector.h"
#include "crowd/orca.h"

enum { ROUNDS = 3 };

// The share of `step` that crosses into nobody's half.
static double share_allowed(const vn_body *self, const vn_neighbours *contacts, vn_point step) {
    double share = contacts->count < VN_MOST_NEIGHBOURS; // a full list may have left some out
    for (size_t at = 0; at < contacts->count; at++) {
        vn_point way;
        double room = vn_room_toward(self, contacts->bodies[at], &way);
        share = fmin(share, room / vn_dot(step, way));
    }
    return share;
}

// Sliding round one body may lead into another, so each round adds those that the latest step meets.
uint64_t vn_keep_off_other_kinds(vn_mover *mover, const vn_neighbourhood *neighbourhood, double seconds) {
    const vn_body *self = &neighbourhood->bodies[mover->index];
    vn_half_space limits[ROUNDS * VN_MOST_NEIGHBOURS];
    vn_point wanted = vn_times(mover->velocity, seconds), step = wanted;
    vn_neighbours contacts;
    vn_contacts_find(&contacts, neighbourhood, self, step);
    uint64_t tests = contacts.tests;
    if (!contacts.count) return tests;
    // A mover on a link or on its way out of an obstacle must keep to its line, so it can only slow down.
    for (size_t round = 0, count = 0; round < ROUNDS && contacts.count && !mover->is_going_straight; round++) {
        for (size_t at = 0; at < contacts.count; at++) {
            vn_point way;
            double room = vn_room_toward(self, contacts.bodies[at], &way);
            limits[count++] = (vn_half_space){vn_times(way, -1), -room, true};
        }
        if (vn_is_walking(mover)) vn_level_constraints(limits, count, mover->space.walker.up, 0);
        step = vn_orca_solve(limits, count, wanted, vn_magnitude(wanted));
        step = vn_space_slide(&mover->space, mover->position, step);
        vn_contacts_find(&contacts, neighbourhood, self, step);
        tests += contacts.tests;
    }
    mover->velocity = vn_times(step, share_allowed(self, &contacts, step) / seconds);
    mover->speed = fmin(vn_magnitude(mover->velocity), mover->speed);
    return tests;
}
