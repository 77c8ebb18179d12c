// Optimal reciprocal collision avoidance in 3D (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision
// avoidance", 2011): each neighbour rules out half of all velocities, and the best of the rest is chosen.
#ifndef VN_CROWD_ORCA_H
#define VN_CROWD_ORCA_H

#include "core/maths.h"

// The velocities v with v . normal >= least.
typedef struct vn_half_space {
    vn_point normal; // of length 1
    double least;
    bool is_firm; // it is never relaxed, and so must hold the zero velocity
} vn_half_space;

typedef struct vn_encounter {
    vn_point gap;             // from us to the other; not zero
    vn_point velocity, other; // ours and theirs
    double radii;             // the sum of the two
    double share;             // of the avoiding that falls to us
} vn_encounter;

// Our velocities that keep the two apart for `horizon`, or part them within `to_part` if they overlap.
vn_half_space vn_orca_half_space(const vn_encounter *encounter, double horizon, double to_part);

// The velocity nearest to `wish` that is in them all and no faster than `top_speed`. If there is none, those that are
// not firm are all moved back by about the least that leaves one.
vn_point vn_orca_solve(const vn_half_space *limits, size_t count, vn_point wish, double top_speed);

#endif
