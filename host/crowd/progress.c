// Moving a mover, and noting what it has reached: a link, the end of what it keeps of its path, or its destination.
#include "core/vector.h"
#include "crowd/crowd.h"

// In voxels.
#define TOUCHING 1e-3
#define AT_LINK 0.25

double vn_mover_remaining(const vn_mover *mover) {
    const vn_track *track = &mover->track;
    if (mover->order == VN_ORDER_STRAIGHT) return vn_distance(mover->position, mover->destination);
    if (mover->order != VN_ORDER_PATH) return 0;
    if (mover->phase != VN_PHASE_MOVING) return INFINITY;
    double to_aim = vn_distance(mover->position, vn_track_point(track, track->aim));
    return to_aim + vn_track_end(track)->arc - track->aim + track->beyond;
}

void vn_mover_conclude(vn_mover *mover, vn_phase phase) {
    vn_search_withdraw(mover);
    mover->order = VN_ORDER_NONE;
    mover->phase = phase;
    mover->stop = mover->position;
    mover->track.count = 0;
    mover->is_about_to_brake = false;
}

void vn_mover_reroute(vn_mover *mover) {
    mover->track.count = 0;
    if (mover->order != VN_ORDER_PATH) return;
    if (mover->phase == VN_PHASE_MOVING) mover->phase = VN_PHASE_PENDING;
    vn_search_withdraw(mover);
    vn_search_ask(mover);
}

static bool is_within(const vn_mover *mover, vn_point point, double voxels) {
    return vn_distance(mover->position, point) <= voxels * mover->space.level->voxel_size;
}

// It must be near, and stay near once it has coasted to a stop.
static void check_arrival(vn_mover *mover, vn_point end, double seconds) {
    double remaining = vn_mover_remaining(mover), braking = mover->options.deceleration;
    double reach = fmax(mover->options.reached_distance, TOUCHING * mover->space.level->voxel_size);
    double coasting = fmax(mover->speed * (mover->speed / braking - seconds) / 2, 0);
    vn_point rest = vn_plus_times(mover->position, vn_unit_or(mover->velocity, mover->heading), coasting);
    mover->is_about_to_brake = remaining <= vn_mover_notice(mover) + mover->speed * seconds;
    if (remaining <= reach && vn_distance(rest, end) <= reach) vn_mover_conclude(mover, VN_PHASE_ARRIVED);
}

static void check_link(vn_mover *mover) {
    const vn_corner *entry = vn_track_stop(&mover->track);
    if (!entry->link || mover->track.aim < entry->arc || !is_within(mover, entry->position, AT_LINK)) return;
    mover->link = entry->link;
    mover->link_exit = entry[1].position;
    mover->has_entered_link = true;
    vn_track_cross(&mover->track, entry);
}

static void check_path(vn_mover *mover, double seconds) {
    const vn_track *track = &mover->track;
    bool is_settled = !mover->ticket.is_in_line;
    if (mover->phase == VN_PHASE_FAILED) {
        mover->ticket.rest -= seconds;
        if (is_settled && mover->ticket.rest <= 0 && mover->ticket.revision != mover->crowd->revision)
            vn_search_ask(mover);
    }
    if (!track->count || mover->link) return;
    check_link(mover);
    if (!is_settled || mover->link) return;
    if (track->reaches_goal) check_arrival(mover, vn_track_end(track)->position, seconds);
    else if (4 * (track->count - track->passed) <= track->capacity) vn_search_ask(mover);
}

void vn_mover_move(vn_mover *mover, double seconds) {
    if (!mover->options.is_moved_by_caller) mover->position = vn_plus_times(mover->position, mover->velocity, seconds);
    bool is_crossing = mover->link && !mover->options.waits_at_links;
    if (is_crossing && is_within(mover, mover->link_exit, mover->options.is_moved_by_caller ? AT_LINK : TOUCHING))
        mover->link = 0;
    mover->is_about_to_brake = false;
    switch (mover->order) {
    case VN_ORDER_PATH: check_path(mover, seconds); break;
    case VN_ORDER_STRAIGHT: check_arrival(mover, mover->destination, seconds); break;
    case VN_ORDER_TURN:
        if (vn_distance(mover->forward, mover->destination) < 1e-6) vn_mover_conclude(mover, VN_PHASE_ARRIVED);
        break;
    default: break;
    }
}
