// A mover's options: their defaults, their valid ranges, and applying them.
#ifndef VN_CROWD_OPTIONS_H
#define VN_CROWD_OPTIONS_H

#include "crowd/mover.h"

// Copies the caller's options over the defaults, and validates them for a crowd with `kinds` kinds of agent.
vn_status vn_mover_options_read(vn_mover_options *chosen, const vn_mover_options *given, size_t kinds, vn_error *error);

// The mover must already be in the level of the agent that the options choose.
void vn_mover_apply_options(vn_mover *mover, vn_mover_options chosen);

#endif
