// Copies baked volumes into an atlas, and out of one.
//
// An agent whose boundary was closed in the original, and is open in the atlas, gains the margin along that boundary.
#ifndef VN_ATLAS_TILES_CONVERT_H
#define VN_ATLAS_TILES_CONVERT_H

#include "atlas/atlas.h"

// `levels` has a bare level for each agent. `tile_size` is 0 for one tile.
vn_status vn_add_levels_as_volume(vn_atlas *atlas, const vn_level *const *levels, int64_t tile_size, vn_error *error);

vn_status vn_copy_volume(vn_atlas *atlas, const vn_atlas *from, size_t volume, vn_error *error);

// Makes one level of a volume, as it would be alone, with the edits and links that are in it. The volume must be within
// a level's limits. Destroy the level even if this fails.
vn_status vn_assemble_level(const vn_atlas *atlas, size_t volume, size_t agent, vn_level **level, vn_error *error);

#endif
