// Keeps a walking mover on the ground, and chooses the height at which its feet are drawn.
#ifndef VN_CROWD_GAIT_H
#define VN_CROWD_GAIT_H

#include "crowd/mover.h"

// Moves the mover at its velocity, along the ground unless it is going straight.
void vn_mover_walk(vn_mover *mover, double seconds);

// Notes that the caller sees the mover's feet here, and returns the position that goes with that.
vn_point vn_mover_put_feet(vn_mover *mover, vn_point feet);

// Puts a walker's feet on the ground at once. It does nothing to any other mover.
void vn_mover_land(vn_mover *mover);

#endif
