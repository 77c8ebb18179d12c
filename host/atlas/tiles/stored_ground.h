// What a tile stores for a walker beyond its passable voxels, as specified in docs/vnav.md.
#ifndef VN_ATLAS_TILES_STORED_GROUND_H
#define VN_ATLAS_TILES_STORED_GROUND_H

#include "formats/bytes.h"
#include "level/level.h"

void vn_write_tile_ground(vn_sink *bytes, const vn_level *level);

// Reads the level's footing, and builds its ground from its voxels. VN_BAD_FILE comes with no message.
vn_status vn_read_tile_ground(vn_cursor *bytes, vn_level *level, vn_error *error);

#endif
