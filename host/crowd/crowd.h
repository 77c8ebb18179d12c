// What a vn_crowd holds.
#ifndef VN_CROWD_CROWD_H
#define VN_CROWD_CROWD_H

#include "crowd/neighbours.h"
#include "crowd/searches.h"

// Totals since the crowd was made, which depend only on its inputs.
typedef struct vn_crowd_work {
    uint64_t searches, expansions, neighbour_tests, constraints;
} vn_crowd_work;

struct vn_crowd {
    const vn_planner *planner;
    vn_allocator allocator;
    vn_crowd_options options;
    vn_mover **movers;
    size_t count;
    vn_searches searches;
    vn_neighbourhood neighbourhood;
    uint64_t revision, voxel_changes; // of the level, when tracks were last checked
    vn_crowd_work work;
};

#endif
