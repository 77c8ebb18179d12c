// Movers for a level of any scale.
#ifndef VN_BENCH_NAV_PACE_H
#define VN_BENCH_NAV_PACE_H

#include "voxnav_crowd.h"

// The default speed, in voxels of 0.2 m.
#define VN_USUAL_VOXELS_A_SECOND 15.0

// The defaults, with every length scaled to give this speed.
static inline vn_mover_options vn_mover_options_at(double speed) {
    vn_mover_options options;
    vn_mover_options_init(&options, sizeof options);
    double scale = speed / options.speed;
    options.speed = speed;
    options.acceleration *= scale;
    options.deceleration *= scale;
    options.reached_distance *= scale;
    options.look_ahead *= scale;
    options.max_offset *= scale;
    options.snap_distance *= scale;
    options.retarget_distance *= scale;
    return options;
}

#endif
