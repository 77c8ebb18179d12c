#include "crowd/link_queue.h"

#include "core/vector.h"

#define QUEUE_RADII 24.0 // how far from a link's entry the queue begins
#define SPACING 1.1      // times the sum of two radii
#define LEAD_RADII 4.0   // see `place` below

void vn_take_place_in_queue(vn_body *body, const vn_mover *mover) {
    const vn_mover_path *path = &mover->path;
    if (mover->link) {
        body->is_queueing = true;
        body->destination = mover->link_entry;
        body->place = -INFINITY;
        body->link = mover->link;
        body->link_way = vn_minus(mover->link_exit, mover->link_entry);
        body->to_entry = -vn_distance(mover->position, mover->link_entry);
    }
    if (mover->link || !path->count || !vn_space_has_links(&mover->space)) return;
    const vn_path_corner *entry = vn_mover_path_next_stop(path);
    double distance =
        vn_distance(mover->position, vn_mover_path_point(path, path->target_arc)) + entry->arc - path->target_arc;
    if (!entry->link || distance > QUEUE_RADII * body->radius) return;
    body->is_queueing = true;
    body->destination = entry->position;
    body->to_entry = distance;
    // A large mover waits farther from the entry, so by distance alone small ones could push in for ever. The lead is
    // the same for a whole kind, which keeps the order of the queue free of cycles.
    body->place = distance - LEAD_RADII * mover->space.body->radius;
    body->link = entry->link;
    body->link_way = vn_minus(entry[1].position, entry->position);
}

// A link has the same id for every kind, but its ends may have been snapped to different voxels.
static bool is_same_queue(const vn_body *a, const vn_body *b) {
    if (!a->is_queueing || !b->is_queueing) return false;
    return vn_distance(a->destination, b->destination) == 0 ||
           (a->kind != b->kind && a->link == b->link && a->link != VN_DROP && vn_dot(a->link_way, b->link_way) > 0);
}

// One that is on the link is ahead of all others. After that, priority counts before distance.
bool vn_is_ahead_in_queue(const vn_body *first, const vn_body *second) {
    if (!is_same_queue(first, second)) return false;
    if (first->priority != second->priority && first->range > 0 && second->range > 0)
        return first->priority > second->priority;
    if (first->kind != second->kind && first->place != second->place) return first->place < second->place;
    return first->to_entry != second->to_entry ? first->to_entry < second->to_entry : first->seed < second->seed;
}

bool vn_is_next_in_queue(const vn_body *self, const vn_neighbours *near) {
    for (size_t at = 0; at < near->count; at++)
        if (!near->bodies[at]->is_on_rails && vn_is_ahead_in_queue(near->bodies[at], self)) return false;
    return self->is_queueing;
}

void vn_wait_in_queue(vn_mover *mover, vn_body *self, const vn_neighbours *near, double seconds) {
    double room = INFINITY;
    for (size_t at = 0; self->is_queueing && at < near->count; at++) {
        const vn_body *other = near->bodies[at];
        if (!vn_is_ahead_in_queue(other, self)) continue;
        // Those who come from different sides need only leave the entry itself free.
        double gap = SPACING * (self->radius + other->radius);
        double behind = self->to_entry - fmin(other->to_entry, gap) - gap;
        if (vn_dot(vn_minus(other->position, self->position), self->preferred) > 0)
            behind = fmin(behind, vn_distance(self->position, other->position) - gap);
        room = fmin(room, fmax(behind, 0));
    }
    double most = fmin(sqrt(2 * mover->options.deceleration * room), room / seconds);
    if (most >= vn_magnitude(self->preferred)) return;
    self->preferred = vn_no_longer_than(self->preferred, most);
    mover->velocity = vn_no_longer_than(mover->velocity, most);
    mover->speed = fmin(mover->speed, most);
    mover->blocked_seconds = 0; // waiting its turn does not use up its patience
}
