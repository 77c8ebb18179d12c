// Putting tiles into an atlas, and taking them out.
#ifndef VN_ATLAS_TILES_STREAMING_H
#define VN_ATLAS_TILES_STREAMING_H

#include "atlas/atlas.h"

// Takes over the levels that were read for the tile, even if it fails or the tile is loaded already.
vn_status vn_atlas_install(vn_atlas *atlas, int64_t tile, vn_level **levels, vn_error *error);

vn_status vn_atlas_load(vn_atlas *atlas, int64_t tile, vn_error *error);
void vn_atlas_unload(vn_atlas *atlas, int64_t tile);

#endif
