// Random starts and goals for a simulation, in a level or across a world's volumes.
#ifndef VN_CLI_COMMANDS_SIMULATE_TRIPS_H
#define VN_CLI_COMMANDS_SIMULATE_TRIPS_H

#include "import/open_space.h"

typedef struct vn_trip {
    vn_point start, goal;
} vn_trip;

typedef struct vn_trip_order {
    const char *path; // the level's, for the messages
    size_t count;
    uint64_t seed;
    size_t travelled; // how many of the trips, from the first, are for agents
    double longest;   // the highest cost of a trip from one volume to another
} vn_trip_order;

// In a tiled world, whose tiles must be loaded, the starts take the volumes in turn. A goal is in the next volume if
// there is a short enough path to it, and otherwise in the start's own.
vn_status vn_choose_trips(vn_trip *trips, const vn_agent_space *space, const vn_trip_order *order, vn_error *error);

#endif
