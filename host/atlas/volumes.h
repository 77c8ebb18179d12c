// Adding volumes to an atlas, and dividing them into tiles.
#ifndef VN_ATLAS_VOLUMES_H
#define VN_ATLAS_VOLUMES_H

#include "atlas/atlas.h"

// Adds a volume whose tiles have no data yet. The agents must be there already. `tile_size` is 0 for one tile.
vn_status vn_atlas_add_volume(vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error);

// Call this after adding the last volume.
void vn_atlas_find_neighbours(vn_atlas *atlas);

#endif
