#include "crowd/progress.h"

#include "core/vector.h"
#include "crowd/gait.h"

// Distances in voxels: how close counts as being at a point, and as being at the endpoint of an off-mesh link.
#define TOUCHING 1e-3
#define AT_LINK 0.25

#define SECONDS_BETWEEN_RETRIES 0.5
#define SECONDS_BETWEEN_TILE_RETRIES 2.0

// A mover stops short of a tile's edge once others have held it up for this share of its patience, within this
// distance.
#define WAITING_PATIENCE 0.25
#define QUEUE_RADII 24.0

static bool is_within(const vn_mover *mover, vn_point point, double voxels) {
    return vn_distance(mover->position, point) <= voxels * mover->space.voxel_size;
}

// A mover has arrived if it is close to the end, and will still be close after braking to a stop.
static void check_arrival(vn_mover *mover, vn_point end, double seconds) {
    double remaining = vn_mover_remaining(mover), braking = mover->options.deceleration;
    double reach = fmax(mover->options.reached_distance, TOUCHING * mover->space.voxel_size);
    double coasting = fmax(mover->speed * (mover->speed / braking - seconds) / 2, 0);
    vn_point rest = vn_plus_times(mover->position, vn_unit_or(mover->velocity, mover->heading), coasting);
    mover->is_about_to_brake = remaining <= vn_mover_stopping_distance(mover) + mover->speed * seconds;
    if (remaining <= reach && vn_distance(rest, end) <= reach) vn_mover_arrive(mover);
}

static void check_link(vn_mover *mover) {
    const vn_path_corner *entry = vn_mover_path_next_stop(&mover->path);
    if (!entry->link || (mover->path.is_blocked && mover->path.blocked_arc <= entry->arc)) return;
    if (mover->path.target_arc < entry->arc || !is_within(mover, entry->position, AT_LINK)) return;
    if (!vn_is_link_open(&mover->space, entry)) { // the budget has not yet allowed for checking the path
        vn_mover_repath(mover);
        return;
    }
    mover->link = entry->link;
    mover->link_entry = entry->position;
    mover->link_exit = entry[1].position;
    mover->has_entered_link = true;
    vn_mover_path_cross_link(&mover->path, entry);
}

// Waiting at the very edge would mean pushing through all who wait there too.
static void wait_for_tile(vn_mover *mover) {
    vn_mover_path *path = &mover->path;
    bool is_loaded = mover->space.atlas->tiles[mover->needed_tile].levels;
    if (!path->count || mover->link || is_loaded) return;
    double left = vn_mover_path_end(path)->arc - path->arc;
    if (mover->blocked_seconds > WAITING_PATIENCE * mover->options.patience &&
        left < QUEUE_RADII * mover->options.radius)
        path->count = 0;
}

static bool is_time_to_look_past_tile(const vn_mover *mover) {
    const vn_path_request *request = &mover->request;
    if (vn_mover_is_held_up(mover) || vn_mover_lags_target(mover) || request->age >= request->stale_age) return true;
    if (vn_mover_has_far_to_go(mover)) return false;
    if (mover->space.atlas->tiles[mover->needed_tile].levels) return true;
    bool has_no_room = mover->path.count + 1 >= mover->path.capacity &&
                       4 * (mover->path.count - mover->path.passed) <= mover->path.capacity;
    bool is_doubtful = request->revision != *mover->space.revision || !mover->path.count;
    return has_no_room || (is_doubtful && request->age >= SECONDS_BETWEEN_TILE_RETRIES);
}

static bool is_time_to_search(const vn_mover *mover) {
    if (mover->outcome == VN_NEEDS_TILE) return is_time_to_look_past_tile(mover);
    const vn_path_request *request = &mover->request;
    const vn_mover_path *path = &mover->path;
    if (mover->phase == VN_PHASE_FAILED || mover->outcome == VN_PARTIAL)
        if (request->age >= SECONDS_BETWEEN_RETRIES && request->revision != *mover->space.revision) return true;
    if (mover->phase == VN_PHASE_FAILED) return false;
    if (vn_mover_lags_target(mover)) return true;
    if (!path->count || mover->phase == VN_PHASE_PENDING || request->age >= request->stale_age) return true;
    if (path->is_blocked) return vn_mover_is_held_up(mover);
    return !path->reaches_goal && 4 * (path->count - path->passed) <= path->capacity && !vn_mover_has_far_to_go(mover);
}

static void check_path(vn_mover *mover, double seconds) {
    mover->request.age += seconds;
    mover->request.seconds_waited += mover->request.is_wanted ? seconds : 0;
    mover->path.blocked_age += seconds;
    if (mover->path.count && !mover->link) check_link(mover);
    if (mover->outcome == VN_NEEDS_TILE) wait_for_tile(mover);
    if (vn_request_is_idle(&mover->request) && is_time_to_search(mover)) vn_request_submit(&mover->request);
    if (!mover->link && vn_mover_has_whole_path(mover))
        check_arrival(mover, vn_mover_path_end(&mover->path)->position, seconds);
}

void vn_mover_move(vn_mover *mover, double seconds) {
    if (!mover->options.is_moved_by_caller) {
        if (vn_is_walking(mover)) vn_mover_walk(mover, seconds);
        else mover->position = vn_plus_times(mover->position, mover->velocity, seconds);
    }
    bool is_crossing = mover->link && !mover->options.waits_at_links;
    if (is_crossing && is_within(mover, mover->link_exit, mover->options.is_moved_by_caller ? AT_LINK : TOUCHING))
        mover->link = 0;
    mover->is_about_to_brake = false;
    switch (mover->order) {
    case VN_ORDER_PATH: check_path(mover, seconds); break;
    case VN_ORDER_STRAIGHT: check_arrival(mover, mover->destination, seconds); break;
    case VN_ORDER_TURN:
        if (vn_distance(mover->forward, mover->destination) < 1e-6) vn_mover_end_order(mover, VN_PHASE_ARRIVED);
        break;
    default: break;
    }
}
