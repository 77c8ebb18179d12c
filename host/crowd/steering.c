// Choosing a lone mover's velocity: pursuit of a point ahead on its track, at a speed that lets it turn and stop.
#include "core/vector.h"
#include "crowd/mover.h"

#define DETOUR_LENGTH 4.0 // in its widths

// The highest speed for this step from which it can slow to `final` within `distance`.
static double speed_to_reach(const vn_mover *mover, double final, double distance, double seconds) {
    double braking = mover->options.deceleration, in_step = braking * seconds;
    return fmax(sqrt(in_step * in_step + final * final + 2 * braking * fmax(distance, 0)) - in_step, final);
}

// Turning by an angle A on a circle of radius R swings it R (1 - cos A) wide. It pursues on a wider circle than it
// could.
static double speed_for_bend(const vn_mover *mover, double bend) {
    return 0.5 * mover->options.max_angular_speed * mover->options.max_offset / fmax(bend, 1e-9);
}

// `lead` is how far it has to go to the track's aim.
static double speed_for_track(const vn_mover *mover, double lead, double seconds) {
    const vn_track *track = &mover->track;
    double speed = mover->options.speed, reach = speed * (speed / (2 * mover->options.deceleration) + seconds);
    for (const vn_corner *corner = &track->corners[track->passed]; corner <= vn_track_end(track); corner++) {
        bool is_stop = corner == vn_track_end(track) || (corner->link && mover->options.waits_at_links);
        double distance = lead + corner->arc - track->aim;
        if (distance > reach) break;
        if (!is_stop && corner->arc <= track->arc && !mover->link) continue;
        speed =
            fmin(speed, speed_to_reach(mover, is_stop ? 0 : speed_for_bend(mover, corner->bend), distance, seconds));
    }
    return speed;
}

// The circle through the target must be one that it can turn on, or it would orbit.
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
    mover->heading = vn_turned(mover->heading, way, mover->options.max_angular_speed * seconds, mover->level);
}

static void go_straight(vn_mover *mover, vn_point target, double wanted, double seconds) {
    vn_point gap = vn_minus(target, mover->position);
    mover->is_on_rails = true;
    turn(mover, vn_unit_or(gap, mover->heading), seconds);
    throttle(mover, wanted, seconds);
    mover->velocity = vn_no_longer_than(vn_times(gap, 1 / seconds), mover->speed);
}

static void cross_link(vn_mover *mover, double seconds) {
    double distance = vn_distance(mover->position, mover->link_exit);
    if (mover->options.waits_at_links && mover->order == VN_ORDER_TURN) turn(mover, mover->destination, seconds);
    if (mover->options.waits_at_links) go_straight(mover, mover->position, 0, seconds);
    else if (mover->track.count)
        go_straight(mover, mover->link_exit, speed_for_track(mover, distance, seconds), seconds);
    else go_straight(mover, mover->link_exit, speed_to_reach(mover, 0, distance, seconds), seconds);
}

// Along its heading, bent toward the path position once it has strayed too far, unless others are in the way.
static vn_point corrected_velocity(const vn_mover *mover, double seconds) {
    vn_point back = vn_minus(vn_track_point(&mover->track, mover->track.arc), mover->position);
    double excess = fmax(vn_magnitude(back) - mover->options.max_offset, 0),
           rate = mover->options.correction_rate * (1 - mover->crowding);
    vn_point pull = vn_times(vn_unit_or(back, back), excess * rate / (1 + rate * seconds));
    return vn_times(vn_unit_or(vn_plus_times(pull, mover->heading, mover->speed), mover->heading), mover->speed);
}

static void pursue(vn_mover *mover, double seconds) {
    vn_point target = vn_track_point(&mover->track, mover->track.aim), gap = vn_minus(target, mover->position);
    vn_point way = vn_unit_or(gap, mover->heading);
    double distance = vn_magnitude(gap);
    turn(mover, way, seconds);
    throttle(mover, fmin(speed_for_track(mover, distance, seconds), speed_for_bearing(mover, way, distance)), seconds);
    mover->velocity = corrected_velocity(mover, seconds);
    // Where going nose first would meet a wall or lose sight of the target, it takes the line that is known to be
    // clear.
    vn_point next = vn_plus_times(mover->position, mover->velocity, seconds);
    if (distance <= mover->speed * seconds || !vn_space_is_clear(&mover->space, mover->position, next) ||
        !vn_space_is_clear(&mover->space, next, target))
        mover->velocity = vn_no_longer_than(vn_times(gap, 1 / seconds), mover->speed);
}

static void coast(vn_mover *mover, double seconds) {
    vn_point way = vn_unit_or(mover->velocity, mover->heading);
    if (mover->order == VN_ORDER_TURN) turn(mover, mover->destination, seconds);
    throttle(mover, 0, seconds);
    vn_point step = vn_space_slide(&mover->space, mover->position, vn_times(way, mover->speed * seconds));
    mover->velocity = vn_times(step, 1 / seconds);
}

// False if it has no track, or has lost sight of it.
static bool take_aim(vn_mover *mover, double seconds) {
    if (!mover->track.count) return false;
    vn_track_advance(&mover->track, mover->position);
    // Pushed aside by a crowd, it looks past it, and so goes round and not back in.
    double offset = vn_distance(mover->position, vn_track_point(&mover->track, mover->track.arc));
    double look_ahead =
        fmax(mover->options.look_ahead + DETOUR_LENGTH * mover->crowding * offset, 2 * mover->speed * seconds);
    if (vn_track_take_aim(&mover->track, &mover->space, mover->position, look_ahead)) return true;
    vn_mover_reroute(mover);
    return false;
}

void vn_mover_steer(vn_mover *mover, double seconds) {
    mover->is_on_rails = false;
    if (mover->link) {
        cross_link(mover, seconds);
    } else if (mover->order == VN_ORDER_STRAIGHT) {
        go_straight(mover, mover->destination, speed_to_reach(mover, 0, vn_mover_remaining(mover), seconds), seconds);
    } else if (mover->refuge.is_found) {
        go_straight(mover, mover->refuge.position, mover->options.speed, seconds);
    } else if (take_aim(mover, seconds)) {
        pursue(mover, seconds);
    } else {
        coast(mover, seconds);
    }
}
