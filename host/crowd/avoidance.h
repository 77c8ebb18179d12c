// Amending a mover's velocity for its neighbours, within the walls.
#ifndef VN_CROWD_AVOIDANCE_H
#define VN_CROWD_AVOIDANCE_H

#include "crowd/mover.h"
#include "crowd/neighbours.h"

// Of a mover that has steered. `velocity` is what it had before.
vn_body vn_body_of(const vn_mover *mover, vn_point velocity, double seconds);

// Once every body is in the crowd's neighbourhood.
void vn_mover_avoid(vn_mover *mover, double seconds);

#endif
