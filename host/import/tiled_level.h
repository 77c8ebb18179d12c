// Baking any kind of level file into a tiled world of one volume and one agent.
#ifndef VN_IMPORT_TILED_LEVEL_H
#define VN_IMPORT_TILED_LEVEL_H

#include "import/world/tiles.h"

// `*baker` is opened if the level has to be baked whole; destroy it even if this fails. On failure `*world` is NULL.
vn_status vn_bake_tiled_level(const char *path, const vn_import_options *options, int64_t tile_size,
                              vn_tile_progress *progress, vn_baker **baker, vn_world **world, vn_error *error);

// The volume that this would give. A mesh is not voxelised, but a voxel file is loaded.
vn_status vn_measure_tiled_level(const char *path, const vn_import_options *options, int64_t tile_size,
                                 vn_volume_info *volume, vn_error *error);

#endif
