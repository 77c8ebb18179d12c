// An atlas as one query meets it.
#ifndef VN_ATLAS_VIEW_H
#define VN_ATLAS_VIEW_H

#include "atlas/grids.h"

// Work is counted in rows of voxels. This many take about as long as a node expansion in a level.
enum { VN_ROWS_PER_EXPANSION = 10 };

// A *hidden* tile is one whose voxels the query does not read. A tile that is not loaded is always hidden, and a search
// may hide loaded ones too, so that it crosses them on the coarse graph.
typedef struct vn_atlas_view {
    const vn_atlas *atlas;
    size_t agent;
    uint32_t forbidden;
    bool is_loose; // allows a mover's slack; see crowd/space.h
    // Hides every tile that the coarse graph describes fully, unless it touches one of the boxes.
    bool hides_plain_tiles;
    vn_box shown[2];
    int64_t also_hidden; // a tile, or VN_NO_TILE
    uint64_t last_load;  // tiles with a higher load number are hidden, so loading cannot upset a search
    int64_t *rows;       // unless NULL, it counts the rows of voxels that are read
} vn_atlas_view;

static inline vn_atlas_view vn_view_of(const vn_atlas *atlas, size_t agent, uint32_t forbidden) {
    return (vn_atlas_view){atlas, agent, forbidden, .also_hidden = VN_NO_TILE, .last_load = UINT64_MAX};
}

static inline const vn_agent *vn_view_agent(const vn_atlas_view *view) { return &view->atlas->agents[view->agent]; }

static inline bool vn_view_walks(const vn_atlas_view *view) { return vn_agent_walks(view->atlas, view->agent); }

static inline bool vn_view_has_free_space(const vn_atlas_view *view) {
    return vn_has_free_space(view->atlas, view->agent);
}

static inline bool vn_view_lacks(const vn_atlas_view *view, int64_t tile) {
    return !view->atlas->tiles[tile].levels || view->atlas->tiles[tile].load_number > view->last_load;
}

static inline bool vn_view_hides(const vn_atlas_view *view, int64_t tile) {
    const vn_tile *self = &view->atlas->tiles[tile];
    if (vn_view_lacks(view, tile) || tile == view->also_hidden) return true;
    if (!view->hides_plain_tiles || self->link_ends || self->is_near_others || vn_tile_is_edited(self)) return false;
    vn_box box = vn_tile_box(view->atlas, tile);
    return vn_volume_of_tile(view->atlas, tile)->tile_size && !vn_boxes_touch(box, view->shown[0]) &&
           !vn_boxes_touch(box, view->shown[1]);
}

static inline void vn_count_rows(const vn_atlas_view *view, int64_t rows) {
    if (view->rows) *view->rows += rows;
}

// One tile, ready to be read in its volume's coordinates.
typedef struct vn_tile_cursor {
    int64_t tile;
    const vn_level *level; // NULL if the tile is hidden
    vn_ibox core;
    vn_voxel corner; // of the level
} vn_tile_cursor;

static inline vn_tile_cursor vn_cursor_at_place(const vn_atlas_view *view, const vn_atlas_volume *volume,
                                                vn_voxel place) {
    int64_t tile = vn_tile_at(volume, place);
    vn_ibox core = vn_core_at(volume, place);
    return (vn_tile_cursor){tile, vn_view_hides(view, tile) ? NULL : view->atlas->tiles[tile].levels[view->agent], core,
                            vn_with_halo(volume, core).low};
}

// The voxel must be in the volume.
static inline vn_tile_cursor vn_cursor_at_voxel(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_voxel at) {
    return vn_cursor_at_place(view, volume, vn_place_of_voxel(volume, at));
}

// Whether a voxel of the level is passable, and in no forbidden region.
static inline bool vn_view_allows(const vn_atlas_view *view, const vn_level *level, vn_voxel at) {
    return vn_bits_get(&level->passable, at) &&
           !(view->forbidden && level->edits.region_count && vn_area_at(level, at).tags & view->forbidden);
}

#endif
