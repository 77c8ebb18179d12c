// Adding volumes to an atlas, and dividing them into tiles.
#ifndef VN_ATLAS_VOLUMES_H
#define VN_ATLAS_VOLUMES_H

#include "atlas/atlas.h"

// Adds a volume whose tiles have no data yet. The agents must be there already. `tile_size` is 0 for one tile.
vn_status vn_atlas_add_volume(vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error);

// The space in which the other volume can change the edges of a walker's nodes in this one, apart from their drops.
static inline vn_box vn_seam_box(const vn_agent *walker, const vn_atlas_volume *own, const vn_atlas_volume *other) {
    vn_point reach = vn_all_axes(walker->radius + 3 * (own->frame.voxel_size + other->frame.voxel_size));
    *vn_point_axis(&reach, vn_up_axis(walker->up)) += walker->height + 2 * walker->max_step;
    return (vn_box){vn_minus(other->box.low, reach), vn_plus(other->box.high, reach)};
}

// Call this after adding the last volume.
void vn_atlas_find_neighbours(vn_atlas *atlas);

#endif
