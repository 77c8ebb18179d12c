// Adding volumes to an atlas, and dividing them into tiles.
#ifndef VN_ATLAS_VOLUMES_H
#define VN_ATLAS_VOLUMES_H

#include "atlas/atlas.h"

// Adds a volume whose tiles have no data yet. The agents must be there already. `tile_size` is 0 for one tile.
vn_status vn_atlas_add_volume(vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error);

// How far from a walker's node in one volume the other volume can change its edges, apart from its drops.
static inline double vn_seam_reach(const vn_agent *walker, const vn_atlas_volume *one, const vn_atlas_volume *other) {
    return walker->radius + walker->height + 2 * walker->max_step + 3 * (one->frame.voxel_size + other->frame.voxel_size);
}

// Call this after adding the last volume.
void vn_atlas_find_neighbours(vn_atlas *atlas);

#endif
