// ORCA: optimal reciprocal collision avoidance in 3D (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision
// avoidance", 2011). Each neighbour restricts the velocity to a half-space, and the solver picks the best one left.
#ifndef VN_CROWD_ORCA_H
#define VN_CROWD_ORCA_H

#include "core/maths.h"

// A constraint that allows the velocities v for which dot(v, normal) >= least.
typedef struct vn_half_space {
    vn_point normal; // a unit vector
    double least;
    bool is_hard; // a hard constraint is never relaxed, so it must allow the zero velocity
} vn_half_space;

typedef struct vn_orca_pair {
    vn_point gap;             // from our position to the neighbour's; must not be zero
    vn_point velocity, other; // our velocity and the neighbour's
    double radii;             // the sum of the two radii
    double share;             // our share of the avoidance: 0.5 if it is reciprocal, or 1
    double slack_share;       // our share of any room to spare
} vn_orca_pair;

// The velocities that keep the pair apart for `horizon` seconds, or that separate them within `separation_time` seconds
// if they already overlap.
vn_half_space vn_orca_half_space(const vn_orca_pair *pair, double horizon, double separation_time);

// Turns each constraint into its section by the plane across `up`, so that a level preferred velocity gives a level
// solution. None then asks for more than `top_speed`, which one that lay nearly flat would.
void vn_level_constraints(vn_half_space *constraints, size_t count, vn_point up, double top_speed);

// Finds the velocity closest to `preferred` that satisfies all `count` constraints and is no faster than `top_speed`.
// If there is none, all the soft constraints are relaxed by about the smallest equal amount that allows a solution.
vn_point vn_orca_solve(const vn_half_space *constraints, size_t count, vn_point preferred, double top_speed);

#endif
