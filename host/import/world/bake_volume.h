// Bakes one volume of a world's description, for all its agents and with none of its edits.
#ifndef VN_IMPORT_WORLD_BAKE_VOLUME_H
#define VN_IMPORT_WORLD_BAKE_VOLUME_H

#include "import/world/description.h"
#include "import/world/tiles.h"

typedef struct vn_volume_source {
    const vn_description *description;
    const vn_described_volume *volume;
    const vn_scene *scene; // the whole world's
} vn_volume_source;

// The result is a world of that one volume, which is tiled if the volume has a tile size. `baker` is as for
// vn_bake_world. On failure `*world` is NULL.
vn_status vn_bake_described_volume(vn_volume_source source, const vn_import_options *options,
                                   vn_tile_progress *progress, vn_baker **baker, vn_world **world, vn_error *error);

// The volume that this would give.
vn_status vn_measure_described_volume(vn_volume_source source, vn_volume_info *volume, vn_error *error);

#endif
