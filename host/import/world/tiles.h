// The steps that every bake in tiles shares, whether of a level or of a world's description.
#ifndef VN_IMPORT_WORLD_TILES_H
#define VN_IMPORT_WORLD_TILES_H

#include "import/options.h"
#include "level/frame.h"
#include "voxnav_tiles.h"

// A bake that may reuse the tiles of an earlier one, and what it has done so far.
typedef struct vn_tile_progress {
    const vn_world *previous; // may be NULL
    int64_t baked;            // tiles that were neither reused nor copied from an identical tile
    size_t cut_volumes;       // volumes that had to be baked whole, and were then cut
} vn_tile_progress;

vn_status vn_check_tile_size(int64_t tile_size, vn_error *error);

// Whether the options need the whole volume at once, to plug, fill or prune it.
bool vn_needs_whole_volume(const vn_import_options *options);

// The volume that a grid would become. `tile_size` is 0 for one tile.
vn_volume_info vn_planned_volume(const vn_frame *frame, int64_t tile_size);

// Calls vn_world_bake_tiles with the earlier bake, and counts the tiles.
vn_status vn_bake_in_tiles(vn_tile_bake *bake, vn_tile_progress *progress, vn_world **world, vn_error *error);

// Replaces a world of one whole volume with its tiles. After a failure `*world` is NULL.
vn_status vn_cut_into_tiles(vn_world **world, int64_t tile_size, vn_error *error);

// Makes a tiled copy of a level, with the default tile size. The level is left as it was.
vn_status vn_cut_level(vn_level *level, vn_world **tiled, vn_error *error);

// Like vn_world_add_link, but it loads the tiles at the ends first, so that an end that is not passable fails now.
vn_status vn_add_checked_link(vn_world *world, const vn_link *link, vn_error *error);

// Adds the options' regions and links to a world.
vn_status vn_add_regions_and_links(vn_world *world, const vn_import_options *options, vn_error *error);

#endif
