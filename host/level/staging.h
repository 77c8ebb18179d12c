// Edits of a level's solids, in two phases, so that one edit can be made on several levels or on none.
//
// *Staging* does all that can fail, and changes nothing that a reader of the level can see. Every staged edit must then
// be either committed or discarded, before any other edit of that level. Discarding is also safe after staging has
// failed, after committing, and for a zeroed struct.
//
// A *shape* is a patch that lies inside the level, or a zeroed one for something that is outside it. nav/shapes.h makes
// one from a scene. Staging does not keep it, so one shape serves every level with the same grid.
#ifndef VN_LEVEL_STAGING_H
#define VN_LEVEL_STAGING_H

#include "level/rebake.h"

typedef struct vn_staged_edit {
    vn_level *level;
    void (*commit)(struct vn_staged_edit *edit); // NULL if there is nothing to do
    vn_rebake rebakes[2];
    int rebake_count;
    // For an obstacle:
    vn_obstacle obstacle; // as it will be
    size_t index;         // in the level's array
    // For a carve:
    vn_patch hole;   // the solids that go
    vn_patch pruned; // the pruned voxels around them, as they will be
    vn_carve carve;
} vn_staged_edit;

// The id must not be 0 or in use. The level's later ids will be greater than it.
//
// Adding a level's obstacles to its bare level (level/bare.h), in any order, gives the same voxels again, and the same
// results for later edits. The exception is space that a crawler has only on an obstacle: if that was pruned, it
// returns.
vn_status vn_stage_add_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, const vn_patch *shape,
                                vn_error *error);
vn_status vn_stage_move_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, const vn_patch *shape,
                                 vn_error *error);
vn_status vn_stage_remove_obstacle(vn_staged_edit *edit, vn_level *level, vn_id id, vn_error *error);

// Removes the level's own solids in the shape; see vn_level_carve.
vn_status vn_stage_carve(vn_staged_edit *edit, vn_level *level, const vn_patch *shape, const vn_carve_options *options,
                         vn_error *error);

// Neither allocates, and both free what the staged edit holds.
void vn_commit_edit(vn_staged_edit *edit);
void vn_discard_edit(vn_staged_edit *edit);

// Commits the edit if `staging` is VN_OK, and otherwise discards it. Returns `staging`.
vn_status vn_conclude_edit(vn_staged_edit *edit, vn_status staging);

// Fails unless the shape is zeroed or lies inside the level.
vn_status vn_check_shape(const vn_level *level, const vn_patch *shape, vn_error *error);

#endif
