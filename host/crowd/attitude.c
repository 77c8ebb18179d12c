#include "crowd/attitude.h"

#include "core/vector.h"

#define SECONDS_TO_BANK 0.2
#define SECONDS_TO_TRUST_WALL 0.2

// A Pade approximant of tan, which never overestimates. Unlike libm's functions it rounds the same way on every
// platform, which keeps trajectories deterministic.
static double tangent_of(double angle) { return angle * (15 - angle * angle) / (15 - 6 * angle * angle); }

vn_point vn_rotate_toward(vn_point from, vn_point to, double angle, vn_point axis) {
    if (angle >= 3.14) return to;
    double half = tangent_of(angle / 2), scale = 2 / (1 + half * half), cosine = scale - 1, sine = scale * half;
    if (vn_dot(from, to) >= cosine) return to;
    vn_point side = vn_unit_or(vn_across(to, from), vn_unit_or(vn_cross(axis, from), vn_any_across(from)));
    return vn_unit_or(vn_plus_times(vn_times(from, cosine), side, sine), to);
}

vn_point vn_level_direction(const vn_mover *mover, vn_point way) {
    vn_point up = mover->space.walker.up;
    return vn_unit_or(vn_across(way, up), vn_unit_or(vn_across(mover->heading, up), vn_any_across(up)));
}

// The up vector that the mover should roll toward. A crawler with no wall nearby, as on a link, keeps its current one.
// Finding the wall is slow, so a crawler looks again only when it has moved by half a voxel, or now and then.
static vn_point reference_up(vn_mover *mover, double seconds) {
    if (!vn_is_crawler(mover)) return mover->options.up;
    mover->wall_age += seconds;
    if (mover->wall_age >= SECONDS_TO_TRUST_WALL ||
        vn_distance(mover->position, mover->wall_seen_from) >= mover->space.voxel_size / 2) {
        mover->wall_normal = vn_space_wall_normal(&mover->space, mover->position);
        mover->wall_seen_from = mover->position;
        mover->wall_age = 0;
    }
    return vn_unit_or(mover->wall_normal, mover->unbanked_up);
}

static vn_point up_for(vn_point forward, vn_point wanted, vn_point otherwise) {
    return vn_unit_or(vn_across(wanted, forward), otherwise);
}

void vn_mover_face(vn_mover *mover, vn_point forward) {
    if (vn_is_walking(mover)) forward = vn_level_direction(mover, forward);
    mover->heading = mover->forward = forward;
    mover->unbanked_up = up_for(forward, reference_up(mover, INFINITY), vn_any_across(forward));
    mover->bank = 0;
}

// The direction that the mover should face. It turns partly into any sidestep, and an idle crawler lies flat on its
// wall.
static vn_point wanted_forward(vn_mover *mover, vn_point up) {
    if (mover->order == VN_ORDER_TURN) return mover->heading;
    if (vn_is_crawler(mover) && !mover->path.count && !mover->is_going_straight)
        mover->heading = vn_unit_or(vn_across(mover->heading, up), vn_any_across(up));
    if (vn_is_walking(mover) && vn_dot(mover->heading, up) != 0) // it was another kind of agent
        mover->heading = vn_level_direction(mover, mover->heading);
    if (!mover->path.count) return mover->heading;
    return vn_unit_or(vn_plus_times(vn_levelled(&mover->space, mover->velocity), mover->heading, mover->options.speed),
                      mover->heading);
}

// Banks into a turn. `yaw_rate` is in radians per second about the mover's own up vector.
static void bank(vn_mover *mover, double yaw_rate, double seconds) {
    const vn_mover_options *options = &mover->options;
    double pace = options->speed > 0 && vn_is_flying(mover) ? mover->speed / options->speed : 0;
    double wanted = fmax(fmin(options->bank_amount * yaw_rate * pace, options->max_bank), -options->max_bank);
    double change = (wanted - mover->bank) * seconds / (SECONDS_TO_BANK + seconds);
    double most = options->max_angular_speed * seconds;
    mover->bank += fmax(fmin(change, most), -most);
}

void vn_mover_orient(vn_mover *mover, double seconds) {
    double most = mover->options.max_angular_speed * seconds;
    vn_point up = reference_up(mover, seconds), before = mover->forward;
    vn_point forward = vn_rotate_toward(before, wanted_forward(mover, up), most, mover->unbanked_up);
    // Parallel transport by double reflection: the up vector follows the turn without adding any roll.
    vn_point halfway = vn_unit_or(vn_plus(before, forward), vn_cross(before, mover->unbanked_up));
    vn_point carried = vn_plus_times(mover->unbanked_up, halfway, -2 * vn_dot(mover->unbanked_up, halfway));
    carried = up_for(forward, carried, vn_any_across(forward));
    // Roll more slowly as the mover points more vertically, where no roll angle is more upright than another.
    double urgency = vn_magnitude(vn_across(up, forward));
    bank(mover, vn_dot(vn_cross(before, forward), mover->unbanked_up) / seconds, seconds);
    mover->forward = forward;
    mover->unbanked_up = vn_rotate_toward(carried, up_for(forward, up, carried), most * urgency, forward);
}
