// The public functions that give a mover its orders.
#include "core/error.h"
#include "core/vector.h"
#include "crowd/attitude.h"
#include "crowd/gait.h"
#include "crowd/mover.h"

// Points must be nearer to the origin than this, so that squared distances cannot overflow.
#define FARTHEST 1e100
#define THRONG_RADII 8.0

static vn_status check(const vn_mover *mover, vn_point point, const char *what, vn_error *error) {
    if (!mover) return VN_FAIL(error, VN_BAD_ARGUMENT, "the mover is a null pointer");
    if (vn_magnitude(point) < FARTHEST) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "a mover's %s must be finite, not %g,%g,%g", what, point.x, point.y,
                   point.z);
}

// A running search goes on if it heads the right way. It is abandoned at most once, so that a mover that is ordered
// about on every frame still gets paths.
static void send(vn_mover *mover, vn_point destination, vn_phase phase) {
    vn_path_request *request = &mover->request;
    bool is_new = mover->order != VN_ORDER_PATH;
    if (is_new) mover->blocked_seconds = 0;
    if (is_new || !vn_mover_is_similar(mover, mover->destination, destination)) {
        request->wants_head_start = phase == VN_PHASE_PENDING;
        vn_request_forget_attempts(request);
        if (request->server && !request->was_redirected) {
            vn_request_detach(request);
            request->was_redirected = true;
        }
    }
    mover->order = VN_ORDER_PATH;
    mover->destination = destination;
    mover->phase = phase;
    mover->is_about_to_brake = false;
    vn_request_submit(request);
}

// Whether the mover has not been pushed or carried away from where it arrived. One in a throng puts up with more, or
// those who push their way back would keep all the others astir.
static bool has_stayed(const vn_mover *mover) {
    if (mover->phase != VN_PHASE_ARRIVED || mover->outcome != VN_FOUND) return false;
    double lost = vn_distance(mover->position, mover->destination) - vn_distance(mover->order_end, mover->destination);
    return vn_mover_is_near(mover, mover->position, mover->order_end) ||
           (mover->is_among_others && lost <= mover->options.retarget_distance + THRONG_RADII * mover->options.radius);
}

// Whether ordering the mover to its present destination again could change nothing.
static bool is_carrying_on(const vn_mover *mover) {
    double voxel = mover->space.voxel_size, reach = mover->options.reached_distance;
    if (mover->phase == VN_PHASE_FAILED)
        return vn_mover_is_gathered(mover) ? vn_mover_is_near(mover, mover->position, mover->order_end)
                                           : vn_distance(mover->position, mover->request.searched_from) < voxel;
    if (mover->order == VN_ORDER_PATH) return true;
    // A mover that has been nudged off its destination goes back, unless others are taking up the room there.
    return has_stayed(mover) && (mover->is_among_others || vn_distance(mover->position, mover->destination) <= reach);
}

vn_status vn_mover_go_to(vn_mover *mover, vn_point destination, vn_error *error) {
    VN_TRY(check(mover, destination, "destination", error));
    mover->is_following = false;
    destination = vn_settled(&mover->space, destination);
    if (vn_distance(destination, mover->destination) > 0 || !is_carrying_on(mover))
        send(mover, destination, VN_PHASE_PENDING);
    return VN_OK;
}

vn_status vn_mover_follow(vn_mover *mover, vn_point target, vn_error *error) {
    VN_TRY(check(mover, target, "target", error));
    bool is_under_way = mover->order == VN_ORDER_PATH;
    mover->is_following = true;
    mover->target = target = vn_settled(&mover->space, target);
    if ((is_under_way || has_stayed(mover)) && !vn_mover_lags_target(mover)) return VN_OK;
    send(mover, target, is_under_way ? mover->phase : VN_PHASE_PENDING);
    return VN_OK;
}

static void replace_order(vn_mover *mover, vn_order order, vn_point destination) {
    vn_mover_cancel(mover);
    mover->order = order;
    mover->destination = destination;
    mover->phase = VN_PHASE_MOVING;
}

vn_status vn_mover_go_straight(vn_mover *mover, vn_point destination, vn_error *error) {
    VN_TRY(check(mover, destination, "destination", error));
    replace_order(mover, VN_ORDER_STRAIGHT, vn_settled(&mover->space, destination));
    mover->link = 0;
    return VN_OK;
}

vn_status vn_mover_turn_toward(vn_mover *mover, vn_point direction, vn_error *error) {
    VN_TRY(check(mover, direction, "direction", error));
    direction = vn_unit_or(direction, (vn_point){0});
    if (vn_magnitude(direction) == 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the direction to turn toward must not be zero");
    replace_order(mover, VN_ORDER_TURN, vn_is_walking(mover) ? vn_level_direction(mover, direction) : direction);
    return VN_OK;
}

void vn_mover_cancel(vn_mover *mover) {
    if (!mover) return;
    vn_mover_end_order(mover, VN_PHASE_IDLE);
    mover->outcome = VN_CANCELLED;
}

vn_status vn_mover_place(vn_mover *mover, vn_point position, vn_error *error) {
    VN_TRY(check(mover, position, "position", error));
    if (vn_is_walking(mover)) position = vn_mover_put_feet(mover, position);
    bool has_left = mover->recovery.stage == VN_RECOVERY_UNDER_WAY
                        ? vn_distance(position, mover->position) > 2 * mover->space.voxel_size
                        : !vn_space_is_same_voxel(&mover->space, position, mover->position);
    if (has_left) vn_recovery_reset(&mover->recovery);
    mover->position = position;
    return VN_OK;
}

vn_status vn_mover_warp(vn_mover *mover, vn_point position, vn_point forward, vn_error *error) {
    VN_TRY(check(mover, forward, "direction", error));
    VN_TRY(check(mover, position, "position", error));
    vn_mover_cancel(mover);
    vn_recovery_reset(&mover->recovery);
    mover->link = 0;
    mover->position = vn_is_walking(mover) ? vn_mover_put_feet(mover, position) : position;
    vn_mover_land(mover);
    mover->velocity = (vn_point){0};
    mover->speed = 0;
    vn_mover_face(mover, vn_unit_or(forward, mover->forward));
    return VN_OK;
}

void vn_mover_leave_link(vn_mover *mover) {
    if (!mover || !mover->link) return;
    mover->position = mover->link_exit;
    mover->link = 0;
    vn_mover_land(mover);
}
