// Reading a mover.
#include "core/options.h"
#include "core/vector.h"
#include "crowd/mover.h"

// Each row of this symmetric matrix is a multiple of the quaternion; the one with the largest diagonal is well scaled.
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

void vn_mover_read(const vn_mover *mover, vn_mover_state *state, size_t size) {
    vn_point side = vn_cross(mover->level, mover->forward);
    bool is_on_track = mover->track.count && !mover->link;
    vn_mover_state now = {
        .position = mover->position,
        .forward = mover->forward,
        .up = vn_plus_times(vn_times(mover->level, cos(mover->bank)), side, sin(mover->bank)),
        .bank = mover->bank,
        .speed = mover->speed,
        .desired_velocity = mover->velocity,
        .path_position = is_on_track ? vn_track_point(&mover->track, mover->track.arc) : mover->position,
        .remaining_distance = vn_mover_remaining(mover),
        .link = mover->link,
        .link_exit = mover->link ? mover->link_exit : mover->position,
        .phase = mover->phase,
        .outcome = mover->outcome,
        .has_entered_link = mover->has_entered_link,
        .is_about_to_brake = mover->is_about_to_brake,
    };
    write_rotation(now.rotation, vn_cross(now.up, now.forward), now.up, now.forward);
    vn_options_init(state, size, &now, sizeof now);
}
