// Finds the way back to passable space for a mover that is outside it, as when an obstacle is placed on top of it. A
// time-sliced flood spreads through obstacles and through space too tight for the agent, but not through the level's
// own walls or a closed portal.
#ifndef VN_CROWD_RECOVERY_H
#define VN_CROWD_RECOVERY_H

#include "crowd/space.h"

enum { VN_MOST_RECOVERY_CORNERS = 4 };

typedef enum vn_recovery_stage {
    VN_RECOVERY_NONE,      // the mover is where it may be
    VN_RECOVERY_NEAR,      // it waits for a flood of the voxels close by
    VN_RECOVERY_FAR,       // that found no way out, so it waits for a wider flood
    VN_RECOVERY_UNDER_WAY, // it is following the way out
    VN_RECOVERY_TRAPPED,   // there is no way out
} vn_recovery_stage;

typedef struct vn_recovery_flood vn_recovery_flood;

typedef struct vn_recovery {
    vn_recovery_stage stage;
    vn_recovery_flood *flood; // the one that is running for it, or NULL
    vn_ibox explored;         // only an edit in this box can free a trapped mover
    bool is_outdated;         // whether there has been such an edit
    // The first corners of the way out. A mover that comes to their end and is not out yet looks again.
    vn_point corners[VN_MOST_RECOVERY_CORNERS];
    int corner_count, next_corner;
    vn_point exit;   // the recovery point: the centre of the passable voxel where the way out ends
    bool needs_tile; // in an atlas, it is trapped until this tile is loaded
    int64_t needed_tile;
} vn_recovery;

struct vn_recovery_flood {
    int64_t reach;       // in voxels
    vn_recovery *client; // NULL while the flood is free
    vn_space space;
    vn_point from; // where the mover is
    vn_voxel start;
    vn_ibox window;
    uint8_t *depths; // two bits for each voxel of the window: 0 if it has not been reached, or else 1 + its depth % 3
    size_t first_used, last_used; // the bytes of `depths` that may not be 0
    uint32_t *queue;              // a ring
    size_t queue_mask, taken, added;
};

// Forgets the way out, and abandons any flood for it.
void vn_recovery_reset(vn_recovery *recovery);

// `stage` is VN_RECOVERY_NEAR or VN_RECOVERY_FAR. The caller must free the flood even if this returns false.
bool vn_recovery_flood_create(vn_recovery_flood *flood, vn_recovery_stage stage, const vn_level *level,
                              const vn_allocator *allocator);
void vn_recovery_flood_free(vn_recovery_flood *flood);

// These two return the work done. When the flood ends, it moves its client to the next stage and becomes free.
int64_t vn_recovery_flood_start(vn_recovery_flood *flood, vn_recovery *client, const vn_space *space, vn_point from);
int64_t vn_recovery_flood_advance(vn_recovery_flood *flood, int64_t work);

// In an atlas there is no flood, and the way out is one straight line. Returns the work done.
int64_t vn_recover_in_atlas(vn_recovery *recovery, const vn_space *space, vn_point from);

// The space that it looks in.
vn_box vn_recovery_box(const vn_space *space, vn_point from);

#endif
