// Finding a tile's openings, and reading them as the coarse graph.
#ifndef VN_ATLAS_TILES_OPENINGS_H
#define VN_ATLAS_TILES_OPENINGS_H

#include "atlas/atlas.h"

// Adds the openings of a tile with these levels to the sink, for one agent after another. A walker has none.
vn_status vn_find_tile_openings(const vn_atlas *atlas, int64_t tile, vn_level *const *levels, vn_sink *openings,
                                vn_error *error);

// Near another volume, a way may leave the tile anywhere. After a carve, there may be new ones.
static inline bool vn_has_unknown_openings(const vn_tile *tile) {
    return tile->is_near_others || (tile->is_carved && !tile->learnt);
}

typedef struct vn_opening_list {
    const vn_tile_opening *items; // may include other agents'
    size_t count;
    vn_tile_opening whole_faces[6];
    bool is_guess; // the tile's openings are not known, so the items are `whole_faces`
} vn_opening_list;

// What is known of the ways through a tile without reading its voxels. It may have more ways than the tile, but never
// fewer. The list must not be moved.
void vn_list_tile_openings(vn_opening_list *list, const vn_atlas *atlas, int64_t tile, size_t agent);

// The opening's bounding box in its volume's voxels. It is one layer of the core.
vn_ibox vn_opening_ibox(const vn_tile_opening *opening, vn_ibox core);

#endif
