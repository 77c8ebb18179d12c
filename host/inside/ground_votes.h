// Chooses a walker's inside: the connected ground that most of a mesh's faces look at. The top of a hollow roof is
// ground too, but the ceiling faces away from it.
#ifndef VN_INSIDE_GROUND_VOTES_H
#define VN_INSIDE_GROUND_VOTES_H

#include "inside/votes.h"

// The ground with the most votes, and that with the next most. A share is 0 if there is no such ground.
typedef struct vn_ground_winner {
    double share;
    vn_voxel at;
} vn_ground_winner;

vn_status vn_elect_ground(vn_ground_winner winners[2], const vn_level *level, vn_faces faces, vn_error *error);

#endif
