// What a world, the benchmark and the tests may ask of a crowd, beyond the public interface.
#ifndef VN_CROWD_CROWD_H
#define VN_CROWD_CROWD_H

#include "voxnav_crowd.h"

struct vn_atlas; // defined in atlas/atlas.h

// Creates a crowd for `count` kinds of agent. The planners' levels must be the same space, each baked for one agent. A
// mover's `agent` option is an index into `planners`, which need not outlive the call. The default allocator is that of
// the first level.
vn_status vn_crowd_create_for(const vn_planner *const *planners, size_t count, const vn_crowd_options *options,
                              vn_crowd **crowd, vn_error *error);

// Creates a crowd for the agents of a tiled world.
vn_status vn_crowd_create_in(const struct vn_atlas *atlas, const vn_crowd_options *options, vn_crowd **crowd,
                             vn_error *error);

// Totals since the crowd was created. They depend only on its inputs, and not on the machine.
typedef struct vn_crowd_work {
    uint64_t searches, expansions;
    uint64_t planning; // all that counted against the budget, including the expansions
    uint64_t neighbour_tests, constraints;
    uint64_t fields, field_answers; // how often the flow field was started, and how many requests it answered
} vn_crowd_work;

vn_crowd_work vn_crowd_work_done(const vn_crowd *crowd);

// The part of `planning` that went to one kind of agent.
uint64_t vn_crowd_planning_for(const vn_crowd *crowd, size_t kind);

#endif
