// The planning for the movers of one kind of agent, which share a level and a planner, or an atlas. It is divided into
// chores, each of which can be done a little at a time.
#ifndef VN_CROWD_SCHEDULER_H
#define VN_CROWD_SCHEDULER_H

#include "crowd/sharing.h"
#include "crowd/slots.h"

enum { VN_MOST_SEARCHES = 64 };

typedef enum vn_chore {
    VN_CHORE_WATCH,        // checking paths against edits
    VN_CHORE_RECOVER_NEAR, // finding ways out of obstacles
    VN_CHORE_RECOVER_FAR,
    VN_CHORE_ANSWER, // answering requests that need no search
    VN_CHORE_FIELD,  // growing and reading the flow field
    VN_CHORE_SEARCH,
    VN_CHORES,
    VN_PACED_CHORES = VN_CHORE_FIELD // those before this one may use only part of a small crowd's budget
} vn_chore;

// A place in a round-robin scan of the movers.
typedef struct vn_mover_scan {
    size_t next, left; // `left` is how many have not been looked at in this update
} vn_mover_scan;

typedef struct vn_scheduler {
    const vn_crowd_options *options;
    vn_space space;
    const vn_planner *planner; // NULL in an atlas, which has no use for the changes, floods and field either
    vn_mover **movers;         // the crowd's movers of this kind
    size_t mover_count;

    vn_change_grid changes;
    vn_mover_scan watching;
    vn_recovery_flood floods[2]; // near and far
    vn_mover_scan recovering[2];
    // A request gets a quick answer if there is one, or else one from the flow field if it is among many alike. Other
    // requests wait for any slot, then for the large one if they outgrow that, and last for the flow field.
    vn_sharing sharing;
    int64_t *field_credit;   // what the fields of all kinds may still spend on groups
    bool has_counted_groups; // in this update
    vn_request_queue unanswered, waiting, outgrown;
    vn_search_slot *slots; // the first is the large one
    size_t slot_count, next_slot;
    uint64_t searches; // in total, including those answered by a straight line
    uint64_t work;     // in total
} vn_scheduler;

// What a crowd moves on: a planner for each kind of agent, or an atlas.
typedef struct vn_crowd_ground {
    const vn_planner *const *planners;
    const vn_atlas *atlas;
    size_t kind_count;
} vn_crowd_ground;

// `options` must be valid, name an allocator, and outlive the scheduler. The caller must free it even if this fails.
vn_status vn_scheduler_create(vn_scheduler *scheduler, vn_crowd_ground ground, size_t kind,
                              const vn_crowd_options *options, int64_t *field_credit, vn_error *error);
void vn_scheduler_free(vn_scheduler *scheduler);

// Makes room for one more mover. Returns false if memory is short.
bool vn_scheduler_reserve(vn_scheduler *scheduler);

// Puts the mover in the scheduler's level, with no path. There must be room for it.
void vn_scheduler_add(vn_scheduler *scheduler, vn_mover *mover);

// Abandons any search or flood for the mover, and forgets it.
void vn_scheduler_remove(vn_scheduler *scheduler, vn_mover *mover);

// Collects this update's requests, and catches up with the level's edits. Returns the work done.
int64_t vn_scheduler_begin(vn_scheduler *scheduler);

// Spends about `allowance` on a chore, and returns what it spent: 0 if there is nothing to do.
int64_t vn_scheduler_work(vn_scheduler *scheduler, vn_chore chore, int64_t allowance);

uint64_t vn_scheduler_expansions(const vn_scheduler *scheduler);

#endif
