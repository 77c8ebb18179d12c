// The *bare* level is a level without its obstacles and barriers. Landmarks and prepared data describe it, so they
// outlast both.
#ifndef VN_LEVEL_BARE_H
#define VN_LEVEL_BARE_H

#include "level/level.h"

// A read-only copy that borrows all it can from the original, which must not be edited meanwhile.
typedef struct vn_bare_level {
    vn_level level;
    bool owns_voxels;
} vn_bare_level;

// Takes no time if the level is bare already. The caller must free the copy even if this fails.
vn_status vn_bare_level_create(vn_bare_level *bare, const vn_level *level, vn_error *error);

// The same, but with the passable voxels from before the carves in the level's log, which are the ones that any
// prepared data describes. The solids stay carved.
vn_status vn_uncarved_level_create(vn_bare_level *bare, const vn_level *level, vn_error *error);

void vn_bare_level_free(vn_bare_level *bare);

#endif
