// Copies a walker's steep voxels and marks between a whole level and the levels of its tiles.
#ifndef VN_ATLAS_TILES_FOOTING_H
#define VN_ATLAS_TILES_FOOTING_H

#include "atlas/atlas.h"

// Gives the tile's level, which has no footing yet, its part of the whole's. The second mixes that part into a hash.
vn_status vn_cut_out_footing(vn_level *level, const vn_level *whole, const vn_atlas *atlas, int64_t tile,
                             vn_error *error);
vn_status vn_hash_footing_of(const vn_level *whole, const vn_atlas *atlas, int64_t tile, uint64_t *hash,
                             vn_error *error);

// Adds the footing of a tile's core, as it was read from the store, to the whole's.
vn_status vn_paste_footing(vn_level *whole, const vn_level *level, const vn_atlas *atlas, int64_t tile,
                           vn_error *error);

#endif
