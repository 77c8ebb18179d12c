// Rebakes the passable voxels around a change to the solids. It runs on the CPU, with the same result as a full bake,
// except that pruned space stays impassable.
#ifndef VN_LEVEL_REBAKE_H
#define VN_LEVEL_REBAKE_H

#include "level/ground/standing.h"
#include "level/level.h"

// The working memory for one rebake, which is allocated before the level is changed so that running it cannot fail.
typedef struct vn_rebake {
    vn_ibox affected;
    vn_patch solid, dilated, baked;
    struct vn_ball_row *rows;
    // For a walker, `dilated` covers the same voxels as `solid`, and holds those where it fits.
    vn_walker_job job;
    vn_patch steep;
    vn_erosion erosion;
} vn_rebake;

// How far from a solid voxel it can change whether a voxel is passable, along an axis. They are not for walkers.
int64_t vn_agent_reach(const vn_agent *agent, double voxel_size);
int64_t vn_rebake_reach(const vn_level *level);

// In voxels. The work grows with the fifth power of the reach, and takes about a second at this limit.
enum { VN_LONGEST_REACH = 64 };

// The voxels of the level that a change to the solids in `changed` can affect.
vn_ibox vn_affected_by(const vn_level *level, vn_ibox changed);

// Call this before changing the solids inside the box `changed`, which must be within the level and not empty. The
// caller must free the rebake even if this fails.
vn_status vn_rebake_prepare(vn_rebake *rebake, vn_level *level, vn_ibox changed, vn_error *error);

// The same for a caller that knows the affected voxels, and will itself record which of them are pruned.
vn_status vn_rebake_reserve(vn_rebake *rebake, vn_level *level, vn_ibox affected, vn_error *error);

void vn_rebake_run(vn_rebake *rebake, vn_level *level);
void vn_rebake_free(vn_rebake *rebake);

// Creates a patch of the *bare* level: the voxels in `box` that would be passable with no obstacles and every
// barrier open. The box must be within the level and not empty. The caller must free the patch even if this fails.
vn_status vn_bare_voxels(vn_patch *bare, const vn_level *level, vn_ibox box, vn_error *error);

// The same for the bare level as it was before the carves from number `first_carve` on in its log.
vn_status vn_uncarved_voxels(vn_patch *bare, const vn_level *level, vn_ibox box, size_t first_carve, vn_error *error);

// The same for a full bake, with nothing pruned, of the level's own solids less those in `hole`, which may be zeroed.
vn_status vn_fitting_voxels(vn_patch *fitting, const vn_level *level, vn_ibox box, vn_patch hole, vn_error *error);

// Makes the obstacles' voxels within `box` solid again.
void vn_add_obstacles_to_solids(vn_level *level, vn_ibox box);

// Blits the level's own solids, without its obstacles, over the whole of `patch`.
void vn_copy_own_solids(vn_patch patch, const vn_level *level);

#endif
