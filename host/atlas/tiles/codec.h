// A tile's voxels as bytes, as specified in docs/vnav.md, and reading them back in slices.
#ifndef VN_ATLAS_TILES_CODEC_H
#define VN_ATLAS_TILES_CODEC_H

#include "atlas/atlas.h"
#include "formats/packed_bits.h"

// The levels must have no edits.
void vn_encode_tile(vn_sink *bytes, vn_level *const *levels, size_t agent_count);

// It reads only what never changes in an atlas. Zeroed, it has no tile.
typedef struct vn_tile_reader {
    const vn_atlas *atlas;
    int64_t tile;
    vn_sink packed;
    vn_cursor unread;  // of that, once it is whole
    vn_level **levels; // by agent
    size_t plane;      // the solid voxels come first, and then each agent's passable ones
    size_t grounded;   // the agents after that which have their ground, or need none
    bool is_unpacking; // that plane
    vn_unpacking unpacking;
} vn_tile_reader;

void vn_tile_reader_start(vn_tile_reader *reader, const vn_atlas *atlas, int64_t tile);
vn_status vn_tile_reader_advance(vn_tile_reader *reader, uint64_t bytes, vn_error *error);
bool vn_tile_reader_is_done(const vn_tile_reader *reader);

// Frees all that it holds, and zeroes it. To keep the levels, take them and set `levels` to NULL first.
void vn_tile_reader_free(vn_tile_reader *reader);

// Reads a tile in one call. Free the levels with vn_destroy_tile_levels; they are NULL after a failure.
vn_status vn_read_tile(const vn_atlas *atlas, int64_t tile, vn_level ***levels, vn_error *error);

#endif
