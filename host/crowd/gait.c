#include "crowd/gait.h"

// The smoothed ground can jump a little where a wall hides part of it, and an edit can move it.
#define SECONDS_TO_SETTLE 0.03

// A drop crosses the margin of the ledge before it falls.
#define SHARE_BEFORE_FALLING 0.4

// The mover itself goes straight, and is drawn on a parabola above that line.
static double feet_in_drop(const vn_mover *mover) {
    const vn_footprint *walker = &mover->space.walker;
    double depth = vn_dot(vn_minus(mover->link_entry, mover->link_exit), walker->up);
    double share = vn_dot(vn_minus(mover->link_entry, mover->position), walker->up) / depth;
    double falling = fmax(share - SHARE_BEFORE_FALLING, 0) / (1 - SHARE_BEFORE_FALLING);
    return depth * (share - falling * falling) - walker->height / 2;
}

// Moves the position, and leaves the feet as high as they were.
static void move_under_feet(vn_mover *mover, vn_point to) {
    mover->feet -= vn_dot(vn_minus(to, mover->position), mover->space.walker.up);
    mover->position = to;
}

static double wanted_feet(const vn_mover *mover) {
    const vn_footprint *walker = &mover->space.walker;
    if (mover->link == VN_DROP) return feet_in_drop(mover);
    return mover->is_going_straight ? -walker->height / 2 : vn_smooth_ground_offset(walker, mover->position);
}

void vn_mover_walk(vn_mover *mover, double seconds) {
    vn_point to = vn_plus_times(mover->position, mover->velocity, seconds);
    if (mover->is_going_straight) {
        mover->position = to;
    } else {
        vn_space_can_step(&mover->space, mover->position, &to);
        move_under_feet(mover, to);
    }
    mover->feet += (wanted_feet(mover) - mover->feet) * seconds / (SECONDS_TO_SETTLE + seconds);
}

bool vn_mover_stand(vn_mover *mover) {
    vn_point settled = mover->position;
    if (!vn_settle(&mover->space.walker, VN_LEEWAY_STEP, &settled) || !vn_space_fits(&mover->space, settled))
        return false;
    move_under_feet(mover, settled);
    return true;
}

// Off the ground the position stays half a voxel above the feet, as it is on it.
vn_point vn_mover_put_feet(vn_mover *mover, vn_point feet) {
    const vn_footprint *walker = &mover->space.walker;
    vn_point position = vn_plus_times(feet, walker->up, walker->height / 2);
    bool is_in_air =
        mover->order == VN_ORDER_STRAIGHT ||
        (mover->link && vn_magnitude(vn_levelled(&mover->space, vn_minus(mover->link_exit, feet))) > walker->width / 2);
    if (!is_in_air) position = vn_settled(&mover->space, position);
    mover->feet = vn_dot(vn_minus(feet, position), walker->up);
    return position;
}

void vn_mover_land(vn_mover *mover) {
    if (vn_is_walking(mover)) mover->feet = vn_smooth_ground_offset(&mover->space.walker, mover->position);
}

vn_point vn_feet_at(const vn_space *space, vn_point point) {
    if (!vn_is_on_ground(space)) return point;
    return vn_plus_times(vn_settled(space, point), space->walker.up, -space->walker.height / 2);
}
