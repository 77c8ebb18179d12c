// Which of two movers of different kinds gives way. The nimbler does most of the avoiding. Kinds do not pass through
// each other where only one fits, so once the less nimble is blocked it insists, and the other clears the way. If that
// gets it nowhere, as when the other is cornered, it relents for a moment.
#ifndef VN_CROWD_RIGHT_OF_WAY_H
#define VN_CROWD_RIGHT_OF_WAY_H

#include "crowd/mover.h"
#include "crowd/neighbours.h"

double vn_agility_of(const vn_mover *mover);

// How much of the avoiding `self` does, from 0 to 1. It is a half within one kind.
double vn_share_of_avoiding(const vn_body *self, const vn_body *other);

// Whether `second` must clear the way for `first`. That is never so within one kind.
bool vn_has_right_of_way(const vn_body *first, const vn_body *second);

// Returns the velocity with which to get out from in front of a mover that has right of way, or else `wanted`.
vn_point vn_clear_the_way(const vn_mover *mover, const vn_body *self, const vn_neighbours *near, vn_point wanted);

// Counts the time for which the mover has been hindered and has stayed in one place. Unlike `blocked_seconds`, that
// leaves out backing away.
void vn_update_stuck_time(vn_mover *mover, bool is_hindered, double seconds);

// Decides whether the mover insists or relents in the next update.
void vn_update_right_of_way(vn_mover *mover, const vn_body *self, const vn_neighbours *near, double seconds);

#endif
