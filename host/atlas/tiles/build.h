// Gives the tiles of a new volume their data. A tile is made only if no other with the same hash has been.
#ifndef VN_ATLAS_TILES_BUILD_H
#define VN_ATLAS_TILES_BUILD_H

#include "atlas/atlas.h"

// Both functions may be called on several threads at once.
typedef struct vn_tile_source {
    // Hashes all that the tile's voxels depend on.
    vn_status (*hash)(const void *context, const vn_atlas *atlas, int64_t tile, uint64_t *hash, vn_error *error);
    // Fills an array of NULLs with a level for each agent. The caller destroys them, even after a failure.
    vn_status (*make)(const void *context, const vn_atlas *atlas, int64_t tile, vn_level **levels, vn_error *error);
    const void *context;
    const vn_atlas *previous; // tiles are copied from it if they can be; may be NULL
    int threads;
} vn_tile_source;

// Fills the atlas's last volume. Unless `made` is NULL, it receives the number of calls of `make`.
vn_status vn_fill_last_volume(vn_atlas *atlas, const vn_tile_source *source, int64_t *made, vn_error *error);

// A hash of the agents and of the tile's shape, but not of its position.
uint64_t vn_tile_seed(const vn_atlas *atlas, int64_t tile);

// The voxels of its volume that the tile's levels hold.
vn_ibox vn_tile_voxels(const vn_atlas *atlas, int64_t tile);

// Copies those voxels from a whole volume's, or mixes them into a hash.
vn_status vn_cut_out_tile(vn_bits *part, const vn_bits *whole, const vn_atlas *atlas, int64_t tile, vn_error *error);
vn_status vn_hash_tile_of(const vn_bits *whole, const vn_atlas *atlas, int64_t tile, uint64_t *hash, vn_error *error);

#endif
