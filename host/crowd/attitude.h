// The orientation that a mover is drawn with: which way it faces, its up vector, and how it banks in turns.
#ifndef VN_CROWD_ATTITUDE_H
#define VN_CROWD_ATTITUDE_H

#include "crowd/mover.h"

// Turns, rolls and banks the mover toward its heading, within its angular speed limit.
void vn_mover_orient(vn_mover *mover, double seconds);

// Makes the mover face the unit vector `forward` immediately, upright and with no bank.
void vn_mover_face(vn_mover *mover, vn_point forward);

// The unit vector that a walker faces to go this way, which may be straight up.
vn_point vn_level_direction(const vn_mover *mover, vn_point way);

// Rotates `from` toward `to` by at most `angle`. If they are opposite, it rotates about `axis`. All are unit vectors.
vn_point vn_rotate_toward(vn_point from, vn_point to, double angle, vn_point axis);

#endif
