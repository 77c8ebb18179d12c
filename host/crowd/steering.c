#include "crowd/steering.h"

#include "core/vector.h"
#include "crowd/attitude.h"

#define DETOUR_LOOK_AHEAD 4.0 // extra look-ahead for each unit that a crowd has pushed a mover off its path

// The highest speed for this step from which the mover can slow to `final` within `distance`.
static double speed_to_reach(const vn_mover *mover, double final, double distance, double seconds) {
    double braking = mover->options.deceleration, in_step = braking * seconds;
    return fmax(sqrt(in_step * in_step + final * final + 2 * braking * fmax(distance, 0)) - in_step, final);
}

// Turning through an angle A at radius R takes the mover R (1 - cos A) off the path. The speed is halved because
// pursuit follows a wider circle than the tightest possible.
static double speed_for_bend(const vn_mover *mover, double bend) {
    return 0.5 * mover->options.max_angular_speed * mover->options.max_offset / fmax(bend, 1e-9);
}

// The highest speed that allows for the turns and stops ahead. `lead` is the distance to the steering target.
static double speed_for_path(const vn_mover *mover, double lead, double seconds) {
    const vn_mover_path *path = &mover->path;
    double speed = mover->options.speed, reach = speed * (speed / (2 * mover->options.deceleration) + seconds);
    for (const vn_path_corner *corner = &path->corners[path->passed]; corner <= vn_mover_path_end(path); corner++) {
        bool is_stop = corner == vn_mover_path_end(path) || (corner->link && mover->options.waits_at_links);
        double distance = lead + corner->arc - path->target_arc;
        if (distance > reach) break;
        if (!is_stop && corner->arc <= path->arc && !mover->link) continue;
        speed =
            fmin(speed, speed_to_reach(mover, is_stop ? 0 : speed_for_bend(mover, corner->bend), distance, seconds));
    }
    if (!path->is_blocked) return speed;
    return fmin(speed, speed_to_reach(mover, 0, lead + path->blocked_arc - path->target_arc, seconds));
}

// Limits the speed so that the turning circle can pass through the target. Otherwise the mover would orbit it.
static double speed_for_bearing(const vn_mover *mover, vn_point way, double distance) {
    double ahead = vn_dot(mover->heading, way), aside = vn_magnitude(vn_cross(mover->heading, way));
    return ahead <= 0 ? 0 : mover->options.max_angular_speed * distance / fmax(2 * aside, 1e-9);
}

static void throttle(vn_mover *mover, double wanted, double seconds) {
    const vn_mover_options *options = &mover->options;
    mover->wanted_speed = fmin(wanted, options->speed);
    double slowest = fmax(mover->speed - options->deceleration * seconds, 0);
    mover->top_speed = fmax(fmin(mover->speed + options->acceleration * seconds, options->speed), slowest);
    mover->speed = fmax(fmin(mover->wanted_speed, mover->top_speed), slowest);
}

static void turn(vn_mover *mover, vn_point way, double seconds) {
    if (vn_is_walking(mover)) way = vn_level_direction(mover, way);
    mover->heading =
        vn_rotate_toward(mover->heading, way, mover->options.max_angular_speed * seconds, mover->unbanked_up);
}

static void go_straight(vn_mover *mover, vn_point target, double wanted, double seconds) {
    vn_point gap = vn_minus(target, mover->position);
    mover->is_going_straight = true;
    turn(mover, vn_unit_or(gap, mover->heading), seconds);
    throttle(mover, wanted, seconds);
    mover->velocity = vn_no_longer_than(vn_times(gap, 1 / seconds), mover->speed);
}

static void cross_link(vn_mover *mover, double seconds) {
    double distance = vn_distance(mover->position, mover->link_exit);
    if (mover->options.waits_at_links && mover->order == VN_ORDER_TURN) turn(mover, mover->destination, seconds);
    if (mover->options.waits_at_links) go_straight(mover, mover->position, 0, seconds);
    else if (mover->path.count) go_straight(mover, mover->link_exit, speed_for_path(mover, distance, seconds), seconds);
    else go_straight(mover, mover->link_exit, speed_to_reach(mover, 0, distance, seconds), seconds);
}

static vn_point gap_to(const vn_mover *mover, vn_point point) {
    return vn_levelled(&mover->space, vn_minus(point, mover->position));
}

// The velocity along the heading, bent back toward the path when the mover is beyond `max_offset`. The correction fades
// while other movers are in the way.
static vn_point corrected_velocity(const vn_mover *mover, double seconds) {
    vn_point back = gap_to(mover, vn_mover_path_point(&mover->path, mover->path.arc));
    double excess = fmax(vn_magnitude(back) - mover->options.max_offset, 0),
           rate = mover->options.correction_rate * (1 - mover->crowding);
    vn_point pull = vn_times(vn_unit_or(back, back), excess * rate / (1 + rate * seconds));
    return vn_times(vn_unit_or(vn_plus_times(pull, mover->heading, mover->speed), mover->heading), mover->speed);
}

static void pursue(vn_mover *mover, double seconds) {
    vn_point target = vn_mover_path_point(&mover->path, mover->path.target_arc), gap = gap_to(mover, target);
    vn_point way = vn_unit_or(gap, mover->heading);
    double distance = vn_magnitude(gap);
    turn(mover, way, seconds);
    throttle(mover, fmin(speed_for_path(mover, distance, seconds), speed_for_bearing(mover, way, distance)), seconds);
    mover->velocity = vn_levelled(&mover->space, corrected_velocity(mover, seconds));
    // If following the heading would hit a wall or lose sight of the target, go straight toward the target instead,
    // since that line is known to be clear.
    vn_point next = vn_plus_times(mover->position, mover->velocity, seconds);
    if (distance <= mover->speed * seconds || !vn_space_can_step(&mover->space, mover->position, &next) ||
        !vn_space_is_clear(&mover->space, next, target))
        mover->velocity = vn_no_longer_than(vn_times(gap, 1 / seconds), mover->speed);
}

static void coast(vn_mover *mover, double seconds) {
    vn_point way = vn_unit_or(vn_levelled(&mover->space, mover->velocity), mover->heading);
    if (mover->order == VN_ORDER_TURN) turn(mover, mover->destination, seconds);
    throttle(mover, 0, seconds);
    vn_point step = vn_space_slide(&mover->space, mover->position, vn_times(way, mover->speed * seconds));
    mover->velocity = vn_times(step, 1 / seconds);
}

// Updates the path position and the steering target. Returns false if there is no path, or it is out of sight.
static bool update_target(vn_mover *mover, double seconds) {
    if (!mover->path.count) return false;
    vn_mover_path_advance(&mover->path, mover->position);
    // A mover that a crowd has pushed aside looks farther ahead, so that it goes around the crowd and not back into it.
    double offset = vn_magnitude(gap_to(mover, vn_mover_path_point(&mover->path, mover->path.arc)));
    double look_ahead =
        fmax(mover->options.look_ahead + DETOUR_LOOK_AHEAD * mover->crowding * offset, 2 * mover->speed * seconds);
    if (vn_mover_path_update_target(&mover->path, &mover->space, mover->position, look_ahead)) return true;
    vn_mover_repath(mover);
    return false;
}

void vn_mover_steer(vn_mover *mover, double seconds) {
    mover->is_going_straight = mover->has_entered_link = false;
    if (mover->link) {
        cross_link(mover, seconds);
    } else if (mover->order == VN_ORDER_STRAIGHT) {
        go_straight(mover, mover->destination, speed_to_reach(mover, 0, vn_mover_remaining(mover), seconds), seconds);
    } else if (mover->recovery.stage == VN_RECOVERY_UNDER_WAY) {
        vn_point corner = mover->recovery.corners[mover->recovery.next_corner];
        go_straight(mover, corner, speed_to_reach(mover, 0, vn_distance(mover->position, corner), seconds), seconds);
    } else if (mover->recovery.stage != VN_RECOVERY_NONE) {
        go_straight(mover, mover->position, 0, seconds);
    } else if (update_target(mover, seconds)) {
        pursue(mover, seconds);
    } else {
        coast(mover, seconds);
    }
}
