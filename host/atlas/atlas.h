// An *atlas* is the space of a tiled world: its volumes, their tiles, and the edits that tiles get as they are loaded.
//
// A loaded tile is one level for each agent. Those levels hold the tile's own voxels, its *core*, and a *halo* of its
// neighbours' voxels, so that a rebake around an edit gives the core what it would give the whole volume. Only the core
// is read, and for a walker the nodes that the core's edges lead to.
#ifndef VN_ATLAS_ATLAS_H
#define VN_ATLAS_ATLAS_H

#include "atlas/tiles/store.h"
#include "core/box.h"
#include "level/frame.h"
#include "level/level.h"

enum { VN_MOST_AGENTS = 64, VN_MOST_VOLUMES = 256, VN_MOST_TILES = 1 << 22 };
enum { VN_SMALLEST_TILE = 8, VN_LARGEST_TILE = 1024, VN_NO_TILE = -1, VN_FREE_SPACE = -1 };

typedef struct vn_atlas_volume {
    vn_frame frame;
    vn_box box;
    int64_t tile_size;  // 0 if the volume is one tile, and then so is the halo
    vn_voxel halo;      // its width along each axis; only a walker makes those differ
    vn_voxel tile_span; // the voxels of a whole tile
    vn_voxel tiles;     // how many there are along each axis
    int64_t first_tile;
} vn_atlas_volume;

// A connected set of voxels on a tile's face that are passable on both sides of it. The openings are the coarse graph:
// within a tile, those of one connected component are joined, and across a face, those that overlap.
typedef struct vn_tile_opening {
    uint32_t component;
    uint16_t low[2], high[2]; // its bounds within the core, along the two axes after the face's own
    uint8_t face;             // twice the axis, plus 1 for the upper face
    uint8_t agent;
    uint16_t reserved;
} vn_tile_opening;

typedef struct vn_stored_tile {
    uint64_t offset, bytes, checksum; // of its voxels in the store
    uint64_t source_hash;             // of all that it was baked from; tiles with the same one share their data
    uint32_t first_opening, opening_count;
} vn_stored_tile;

typedef struct vn_tile {
    vn_stored_tile stored;
    vn_level **levels;       // by agent; NULL while the tile is not loaded
    vn_tile_opening *learnt; // NULL, or the openings that its edits left when it was last unloaded
    uint64_t load_number;    // the atlas's `load_count` once it had been loaded
    uint32_t link_ends;      // how many are in it, over all agents
    uint16_t volume;
    vn_area area;        // from the regions that hold all of it; zeroed if there are none
    bool is_touched;     // by an edit, loaded or not, so its stored openings may be too many
    bool is_carved;      // so its stored openings may be too few
    bool is_near_others; // another volume is near enough to change where an agent fits
} vn_tile;

typedef struct vn_atlas_region {
    vn_id id;
    vn_region given;
} vn_atlas_region;

typedef struct vn_link_end {
    vn_point at;
    int32_t tile;       // VN_NO_TILE if the agent cannot use the link
    int32_t is_pending; // it is snapped when that tile is loaded
} vn_link_end;

typedef struct vn_atlas_link {
    vn_id id;
    vn_link given;
    vn_link_end (*ends)[2]; // by agent
} vn_atlas_link;

// An obstacle or a carve.
typedef struct vn_atlas_shape {
    vn_id id; // 0 for a carve
    vn_scene *scene;
    vn_point offset;
} vn_atlas_shape;

typedef struct vn_atlas_barrier {
    vn_id id;
    vn_barrier_rectangle rectangle;
    bool is_closed;
} vn_atlas_barrier;

typedef struct vn_atlas_change {
    vn_box box;
    bool is_edit; // or else a tile was unloaded
} vn_atlas_change;

enum { VN_REMEMBERED_CHANGES = 256 };

typedef struct vn_atlas {
    vn_allocator allocator;
    vn_agent agents[VN_MOST_AGENTS];
    size_t agent_count;
    vn_atlas_volume *volumes;
    size_t volume_count;
    vn_tile *tiles;
    int64_t tile_count;
    vn_tile_opening *openings; // as baked
    size_t opening_count;
    vn_tile_store store;
    double finest_voxel, coarsest_voxel;
    double ground_reach; // how far from an edit a walker's edges can change, along any axis

    vn_atlas_region *regions; // all but the carves are sorted by id
    vn_atlas_link *links;
    vn_atlas_shape *obstacles, *carves;
    vn_atlas_barrier *barriers;
    size_t region_count, link_count, obstacle_count, carve_count, barrier_count;

    uint64_t load_count;
    uint64_t revision; // edits and unloading count as changes, but loading can spoil no path
    vn_atlas_change changes[VN_REMEMBERED_CHANGES]; // a ring, by revision
} vn_atlas;

// It has no agents and no volumes. Destroy it even if filling it fails.
vn_status vn_atlas_create(const vn_allocator *allocator, vn_atlas **atlas, vn_error *error);
void vn_atlas_destroy(vn_atlas *atlas);

void vn_atlas_note_change(vn_atlas *atlas, vn_box box, bool is_edit);

// Whether a change after revision `since` may have touched the box.
bool vn_atlas_has_changed(const vn_atlas *atlas, uint64_t since, vn_box box);

// Whether the agent may be where no volume is.
static inline bool vn_has_free_space(const vn_atlas *atlas, size_t agent) {
    return atlas->volume_count > 1 && atlas->agents[agent].kind == VN_AGENT_FLIER;
}

static inline bool vn_agent_walks(const vn_atlas *atlas, size_t agent) {
    return atlas->agents[agent].kind == VN_AGENT_WALKER;
}

// Whether an edit has touched a loaded tile, so that its stored openings may not describe it.
static inline bool vn_tile_is_edited(const vn_tile *tile) { return vn_revision(&tile->levels[0]->edits) != 0; }

// Destroys one level for each agent, and the array. Any of them may be NULL.
void vn_destroy_tile_levels(const vn_atlas *atlas, vn_level **levels);

#endif
