#include "crowd/gait.h"

// The smoothed ground can jump a little where a wall hides part of it, and an edit can move it.
#define SECONDS_TO_SETTLE 0.03

// A drop crosses the margin of the ledge before it falls.
#define SHARE_BEFORE_FALLING 0.4

// The mover itself goes straight, and is drawn on a parabola above that line.
static double feet_in_drop(const vn_mover *mover) {
    const vn_stance *walker = &mover->space.walker;
    vn_point way = vn_minus(mover->link_exit, mover->link_entry);
    double depth = fmax(-vn_dot(way, walker->up), 0); // it may climb again where it lands
    double share = vn_distance(mover->position, mover->link_entry) / vn_magnitude(way);
    double falling = fmax(share - SHARE_BEFORE_FALLING, 0) / (1 - SHARE_BEFORE_FALLING);
    return depth * (share - falling * falling) - vn_voxel_height_at(walker, mover->link_exit) / 2;
}

static double wanted_feet(const vn_mover *mover) {
    const vn_stance *walker = &mover->space.walker;
    if (mover->link == VN_DROP) return feet_in_drop(mover);
    return mover->is_going_straight ? -walker->height / 2 : vn_smooth_ground_offset(walker, mover->position);
}

void vn_mover_walk(vn_mover *mover, double seconds) {
    vn_point to = vn_plus_times(mover->position, mover->velocity, seconds);
    if (mover->is_going_straight) {
        mover->position = to;
    } else {
        vn_space_can_step(&mover->space, mover->position, &to);
        vn_move_under_feet(mover, to);
    }
    mover->feet += (wanted_feet(mover) - mover->feet) * seconds / (SECONDS_TO_SETTLE + seconds);
}

// Off the ground the position stays half a voxel above the feet, as it is on it.
vn_point vn_mover_put_feet(vn_mover *mover, vn_point feet) {
    const vn_stance *walker = &mover->space.walker;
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
