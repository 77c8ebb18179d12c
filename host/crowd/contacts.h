// Keeps movers of different kinds from overlapping, whatever else has decided their velocities. Avoidance alone cannot:
// it heeds only the nearest few, though dozens of small movers may touch a large one, and it lets pressure, obstacles
// and recovery override its constraints.
#ifndef VN_CROWD_CONTACTS_H
#define VN_CROWD_CONTACTS_H

#include "crowd/mover.h"
#include "crowd/neighbours.h"

// Changes the mover's velocity as little as it can, so that the mover stays in its own half of the gap to every mover
// of another kind. Returns how many candidates it tested.
uint64_t vn_keep_off_other_kinds(vn_mover *mover, const vn_neighbourhood *neighbourhood, double seconds);

#endif
