// Shares an update's budget among the chores of planning, and each chore's part among the kinds of agent.
#ifndef VN_CROWD_PLANNING_H
#define VN_CROWD_PLANNING_H

#include "crowd/budget.h"
#include "crowd/scheduler.h"

// Which kind a chore is serving. A turn that the end of an update cuts short goes on in the next.
typedef struct vn_kind_turn {
    size_t kind;
    int64_t left;
} vn_kind_turn;

typedef struct vn_planning {
    vn_budget budget;
    vn_scheduler *kinds; // one for each kind of agent
    size_t kind_count;
    vn_chore next_chore;
    vn_kind_turn turns[VN_CHORES];
    int64_t credits[VN_PACED_CHORES], field_credit; // what the first chores, and the fields, may still spend
} vn_planning;

// `options` must be valid, name an allocator, and outlive `planning`, which must not move. The caller must free it even
// if this fails.
vn_status vn_planning_create(vn_planning *planning, vn_crowd_ground ground, const vn_crowd_options *options,
                             vn_error *error);
void vn_planning_free(vn_planning *planning);

// Spends what is left of the update's budget.
void vn_planning_run(vn_planning *planning, double seconds);

#endif
