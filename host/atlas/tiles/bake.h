// Bakes a new volume of an atlas, one tile at a time.
#ifndef VN_ATLAS_TILES_BAKE_H
#define VN_ATLAS_TILES_BAKE_H

#include "atlas/atlas.h"

typedef struct vn_volume_bake {
    const vn_scene *scene;  // either this
    const vn_level *solids; // or this
    vn_frame frame;
    int64_t tile_size;
    const vn_atlas *previous; // may be NULL
    int threads;
} vn_volume_bake;

// `baked` is as for vn_world_bake_tiles.
vn_status vn_bake_volume(vn_atlas *atlas, const vn_volume_bake *bake, int64_t *baked, vn_error *error);

#endif
