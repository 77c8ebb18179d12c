// Worlds of several volumes, and volumes cut into tiles that load apart. Part of libvoxnav; see voxnav.h for the
// conventions, and docs/tiles.md for the details.
//
// Such a world is a *tiled world*, in which a volume that has not been cut is one tile. It has no levels or planners:
// search it with voxnav_world_nav.h. Edits, rooms, crowds and saving work as in any world, whichever tiles are loaded.
// It has at most 256 volumes and 4,194,304 tiles, and a volume has at most 131,072 voxels along each axis.
#ifndef VOXNAV_TILES_H
#define VOXNAV_TILES_H

#include "voxnav_world.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Making a tiled world ----
//
// Each of these creates a new world with no tile loaded, which keeps its tiles in memory, compressed. What you pass
// stays yours. The agents' radii and maximum wall distances must be at most 64 voxels.

// Joins the volumes of `count` worlds, with their regions, links, rooms and portals, whose ids may change. The worlds
// must have the same agents in the same order, and no obstacles; a tiled one must not have been carved. The volumes may
// lie apart, touch or overlap. Their boundaries no longer confine an agent, and space that none covers is free for
// fliers. A walker steps from one volume's ground to another's where they are within a step.
VN_API vn_status vn_world_join(const vn_world *const *parts, size_t count, const vn_world_options *options,
                               vn_world **joined, vn_error *error);

// Cuts a world of one whole volume into tiles of `tile_size` voxels along each axis, from 8 to 1,024. Multiples of 16
// are the quickest to search. It keeps what vn_world_join keeps.
VN_API vn_status vn_world_cut(const vn_world *whole, int64_t tile_size, const vn_world_options *options,
                              vn_world **tiled, vn_error *error);

typedef struct vn_tile_bake {
    size_t size;
    // The geometry: either a scene, or the solid voxels of a level. `build` gives the scene's voxel size and bounds, or
    // is NULL. Default bounds leave room for every agent. Walkers' slopes come from the scene, or from the level with
    // its marks.
    const vn_scene *scene;
    const vn_build_options *build;
    const vn_level *solids;
    const char *const *agent_names; // these two hold `agent_count` elements
    const vn_agent *const *agents;
    size_t agent_count;
    int64_t tile_size; // as for vn_world_cut; 112 by default
    // An earlier bake, or NULL. Tiles whose geometry, grid and agents have not changed are copied from it.
    const vn_world *previous;
    int32_t threads;   // at most 256; 0 (the default) uses every core. The world's allocator is called on all of them.
    uint32_t reserved; // must be 0
} vn_tile_bake;

VN_API void vn_tile_bake_init(vn_tile_bake *bake, size_t size);

// Voxelises and bakes one tile at a time on the CPU, so the volume may be far larger than a level or than memory. The
// voxels are those of a bake of the whole. Unless `baked` is NULL, it receives the number of tiles that were baked, and
// not copied from `previous` or from an identical tile.
VN_API vn_status vn_world_bake_tiles(const vn_tile_bake *bake, const vn_world_options *options, vn_world **world,
                                     int64_t *baked, vn_error *error);

// ---- Volumes and tiles ----

typedef struct vn_volume_info {
    size_t size;
    vn_point origin;
    double voxel_size;
    vn_voxel voxels;
    int64_t tile_size;              // 0 if the volume has not been cut
    int64_t first_tile, tile_count; // its tiles are numbered with x changing fastest
    double voxel_height;            // along the walkers' up axis, or 0 if the voxels are cubes
} vn_volume_info;

// Any world has volumes. The second function returns 0 if there is no such volume. Pass `sizeof *info` as `size`.
VN_API size_t vn_world_volume_count(const vn_world *world);
VN_API int vn_world_volume_at(const vn_world *world, size_t index, vn_volume_info *info, size_t size);

// Tiles are numbered from 0. The count is 0 for a world of one whole volume, which is always loaded.
VN_API int64_t vn_world_tile_count(const vn_world *world);

// These give 0, or an empty box at the origin, if there is no such tile.
VN_API int vn_world_is_tile_loaded(const vn_world *world, int64_t tile);
VN_API vn_box vn_world_tile_box(const vn_world *world, int64_t tile);

// Returns how many tiles overlap the box, loaded or not, and writes the first `capacity` of them.
VN_API size_t vn_world_tiles_in(const vn_world *world, vn_box box, int64_t *tiles, size_t capacity);

// ---- Streaming ----

// Like vn_world_load, but they load no tile. The first keeps the file open. The second borrows the bytes, which must
// outlive the world. Damage to a tile is found when it is loaded.
VN_API vn_status vn_world_open(const char *path, const vn_world_options *options, vn_world **world, vn_error *error);
VN_API vn_status vn_world_open_memory(const void *bytes, size_t count, const vn_world_options *options,
                                      vn_world **world, vn_error *error);

// These are writes. Each does nothing to a tile that is already as asked. A tile is loaded with every edit that was
// made to its space, before or since it was last unloaded. Unloading fails only if there is no such tile.
VN_API vn_status vn_world_load_tile(vn_world *world, int64_t tile, vn_error *error);
VN_API vn_status vn_world_load_all_tiles(vn_world *world, vn_error *error);
VN_API vn_status vn_world_unload_tile(vn_world *world, int64_t tile, vn_error *error);

// A loader reads one tile at a time, in slices. Starting and advancing it touch nothing that the world changes, so they
// may run on any thread, even while the world is edited. They call the world's allocator. The world must outlive it.
typedef struct vn_tile_loader vn_tile_loader;

VN_API vn_status vn_tile_loader_create(vn_world *world, vn_tile_loader **loader, vn_error *error);
VN_API void vn_tile_loader_destroy(vn_tile_loader *loader);

// Starts on a tile, and abandons any earlier one.
VN_API vn_status vn_tile_loader_start(vn_tile_loader *loader, int64_t tile, vn_error *error);

// Reads and unpacks about `bytes` bytes; pass UINT64_MAX to finish. Sets `*is_ready` once the tile can be installed. A
// failure abandons the tile. A walker's ground is built in one step, however few the bytes.
VN_API vn_status vn_tile_loader_advance(vn_tile_loader *loader, uint64_t bytes, int *is_ready, vn_error *error);

// Puts the ready tile into the world. This is a write, and takes time only for the edits that touch the tile.
VN_API vn_status vn_tile_loader_install(vn_tile_loader *loader, vn_error *error);

#ifdef __cplusplus
}
#endif

#endif
