#include "crowd/mover.h"

#include "core/options.h"
#include "core/vector.h"

#define LONG_WHILE 2.0 // seconds
#define GRACE 0.5      // the seconds that a distant obstruction gets to move out of the way
#define UPDATES_TO_HALVE_KEY 30.0
#define UNHURRIED 4.0 // a mover that has a path to go on with queues as if it were this many times farther away

double vn_mover_remaining(const vn_mover *mover) {
    const vn_mover_path *path = &mover->path;
    if (mover->order == VN_ORDER_STRAIGHT) return vn_distance(mover->position, mover->destination);
    if (mover->order != VN_ORDER_PATH) return 0;
    if (mover->phase != VN_PHASE_MOVING || !path->count) return INFINITY;
    double to_target = vn_distance(mover->position, vn_mover_path_point(path, path->target_arc));
    return to_target + vn_mover_path_end(path)->arc - path->target_arc + path->unstored_length;
}

bool vn_mover_has_whole_path(const vn_mover *mover) {
    return mover->path.count && mover->path.reaches_goal && !mover->path.is_blocked &&
           mover->phase == VN_PHASE_MOVING && vn_distance(mover->path_destination, mover->destination) == 0;
}

bool vn_mover_has_far_to_go(const vn_mover *mover) {
    const vn_mover_path *path = &mover->path;
    return mover->phase == VN_PHASE_MOVING && path->count &&
           vn_mover_path_clear_arc(path) - path->arc >
               LONG_WHILE * mover->options.speed + vn_mover_stopping_distance(mover);
}

bool vn_mover_is_unhurried(const vn_mover *mover) {
    bool is_gathering = mover->phase == VN_PHASE_MOVING && mover->outcome == VN_PARTIAL && mover->path.reaches_goal;
    return mover->phase == VN_PHASE_FAILED || is_gathering || vn_mover_has_far_to_go(mover);
}

// Near movers go first. Waiting lowers the key without limit, so no request waits for ever.
double vn_mover_queue_key(const vn_mover *mover) {
    double distance = vn_distance(mover->position, mover->destination) + mover->space.voxel_size;
    double waited = 1 + (double)mover->request.updates_waited / UPDATES_TO_HALVE_KEY;
    return distance * (vn_mover_is_unhurried(mover) ? UNHURRIED : 1) / (waited * waited);
}

bool vn_mover_lags_target(const vn_mover *mover) {
    double moved = vn_distance(mover->target, mover->destination);
    if (!mover->is_following || moved <= mover->options.retarget_distance) return false;
    return !vn_mover_has_far_to_go(mover) || moved > VN_TARGET_SLACK * vn_distance(mover->position, mover->target);
}

bool vn_mover_is_held_up(const vn_mover *mover) {
    return mover->path.is_blocked && (mover->path.blocked_age >= GRACE || !vn_mover_has_far_to_go(mover));
}

bool vn_mover_is_near(const vn_mover *mover, vn_point a, vn_point b) {
    return vn_distance(a, b) <= mover->options.retarget_distance + 2 * mover->options.reached_distance;
}

bool vn_mover_is_similar(const vn_mover *mover, vn_point a, vn_point b) {
    return vn_distance(a, b) <= 0.25 * vn_distance(mover->position, b) + mover->space.voxel_size;
}

void vn_mover_end_order(vn_mover *mover, vn_phase phase) {
    vn_request_detach(&mover->request);
    mover->request = (vn_path_request){.stale_age = INFINITY};
    mover->order = VN_ORDER_NONE;
    mover->is_following = false;
    mover->phase = phase;
    mover->order_end = mover->position;
    mover->path.count = 0;
    mover->is_about_to_brake = false;
}

void vn_mover_arrive(vn_mover *mover) {
    if (mover->order != VN_ORDER_PATH || mover->outcome != VN_PARTIAL) {
        vn_mover_end_order(mover, VN_PHASE_ARRIVED);
        return;
    }
    mover->phase = VN_PHASE_FAILED;
    mover->order_end = mover->position;
    mover->path.count = 0;
    mover->is_about_to_brake = false;
}

void vn_mover_repath(vn_mover *mover) {
    mover->path.count = 0;
    if (mover->order != VN_ORDER_PATH) return;
    if (mover->phase == VN_PHASE_MOVING) mover->phase = VN_PHASE_PENDING;
    if (!mover->request.server) vn_request_submit(&mover->request);
}

void vn_mover_start_over(vn_mover *mover) {
    mover->wall_age = INFINITY;
    mover->blocked_seconds = mover->stuck_seconds = mover->ghost_distance = 0;
    if (mover->order != VN_ORDER_PATH) return;
    mover->phase = VN_PHASE_PENDING;
    mover->outcome = VN_CANCELLED;
    mover->request.wants_head_start = true;
    vn_request_submit(&mover->request);
}

// If an edit has raised or lowered the ground a little, a walker moves with it.
static bool can_stand(vn_mover *mover) {
    vn_point settled = mover->position;
    if (!vn_settle(&mover->space.walker, VN_LEEWAY_STEP, &settled) || !vn_space_fits(&mover->space, settled))
        return false;
    vn_move_under_feet(mover, settled);
    return true;
}

void vn_mover_update_recovery(vn_mover *mover) {
    vn_recovery *recovery = &mover->recovery;
    if (mover->link || mover->order == VN_ORDER_STRAIGHT ||
        (vn_is_walking(mover) ? can_stand(mover) : vn_space_fits(&mover->space, mover->position))) {
        vn_recovery_reset(recovery);
        return;
    }
    recovery->is_outdated |= recovery->needs_tile && mover->space.atlas->tiles[recovery->needed_tile].levels;
    if (recovery->stage == VN_RECOVERY_UNDER_WAY) {
        double slack = mover->space.voxel_size / 4;
        bool is_at_corner = vn_distance(mover->position, recovery->corners[recovery->next_corner]) < slack;
        bool is_last = vn_distance(recovery->corners[recovery->next_corner], recovery->exit) == 0;
        recovery->next_corner += is_at_corner && !is_last;
        if (recovery->next_corner < recovery->corner_count && vn_space_fits(&mover->space, recovery->exit) &&
            !vn_space_crosses_barrier(&mover->space, mover->position, recovery->corners[recovery->next_corner]))
            return;
    } else if (recovery->stage != VN_RECOVERY_NONE &&
               !(recovery->stage == VN_RECOVERY_TRAPPED && recovery->is_outdated)) {
        return;
    }
    recovery->stage = VN_RECOVERY_NEAR;
    vn_mover_repath(mover);
}

void vn_mover_set_user_data(vn_mover *mover, void *user_data) {
    if (mover) mover->user_data = user_data;
}

void *vn_mover_user_data(const vn_mover *mover) { return mover ? mover->user_data : NULL; }

// Converts the basis x, y, z to a quaternion. Each row of this symmetric matrix is a multiple of the quaternion, and
// the row with the largest diagonal element is the most accurate.
static void write_rotation(double rotation[4], vn_point x, vn_point y, vn_point z) {
    const double rows[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 0;
    for (int row = 1; row < 4; row++)
        if (rows[row][row] > rows[best][best]) best = row;
    for (int at = 0; at < 4; at++) rotation[at] = rows[best][at] / (2 * sqrt(rows[best][best]));
}

// Where a mover at this point of a path would be drawn.
static vn_point feet_at(const vn_space *space, vn_point point) {
    if (!vn_is_on_ground(space)) return point;
    point = vn_settled(space, point);
    return vn_plus_times(point, space->walker.up, -vn_voxel_height_at(&space->walker, point) / 2);
}

void vn_mover_read(const vn_mover *mover, vn_mover_state *state, size_t size) {
    vn_point side = vn_cross(mover->unbanked_up, mover->forward);
    bool is_on_path = mover->path.count && !mover->link;
    vn_point position = vn_drawn_position(mover);
    vn_mover_state now = {
        .position = position,
        .forward = mover->forward,
        .up = vn_plus_times(vn_times(mover->unbanked_up, cos(mover->bank)), side, sin(mover->bank)),
        .bank = mover->bank,
        .speed = mover->speed,
        .desired_velocity = mover->velocity,
        .path_position =
            is_on_path ? feet_at(&mover->space, vn_mover_path_point(&mover->path, mover->path.arc)) : position,
        .remaining_distance = vn_mover_needs_tile(mover) ? INFINITY : vn_mover_remaining(mover),
        .link = mover->link,
        .link_exit = mover->link ? feet_at(&mover->space, mover->link_exit) : position,
        .phase = vn_mover_needs_tile(mover) ? VN_PHASE_PENDING : mover->phase,
        .outcome = mover->outcome,
        .has_entered_link = mover->has_entered_link,
        .is_about_to_brake = mover->is_about_to_brake,
        .agent = mover->options.agent,
        .needed_tile = vn_mover_needs_tile(mover) ? mover->needed_tile : VN_NO_TILE,
    };
    write_rotation(now.rotation, vn_cross(now.up, now.forward), now.up, now.forward);
    vn_options_init(state, size, &now, sizeof now);
}
