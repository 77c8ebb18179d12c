// The sections that make a .vnav file a world, as specified in docs/vnav.md.
#ifndef VN_WORLD_FILE_H
#define VN_WORLD_FILE_H

#include "formats/vnav.h"
#include "world/world.h"

#define VN_VNAV_OBSTACLES_TAG "OBST"
#define VN_VNAV_ROOMS_TAG "ROOM"
#define VN_VNAV_TILES_TAG "TILS"
#define VN_VNAV_EDITS_TAG "EDIT"
#define VN_VNAV_TILE_DATA_TAG "DATA"

typedef struct vn_stored_world {
    uint64_t last_id;
    uint32_t agent_count, volume_count;
} vn_stored_world;

// The packed voxels follow. The size is 0 for an obstacle that is outside the level.
typedef struct vn_stored_obstacle {
    uint64_t id;
    uint32_t corner[3], size[3];
    uint64_t packed_bytes;
} vn_stored_obstacle;

_Static_assert(sizeof(vn_stored_world) == 16 && sizeof(vn_stored_obstacle) == 40, "the file's structs have no padding");

// Fills an empty world from a file that has been checked. A tiled one must have its atlas and its store already.
vn_status vn_world_read_sections(vn_world *world, vn_vnav_file file, vn_error *error);

// Like vn_world_load_memory, but it loads no tile, and can leave out the planners. `name` is for the messages.
vn_status vn_world_decode(const char *name, vn_vnav_file file, const vn_world_options *options, bool has_planners,
                          vn_world **world, vn_error *error);

// Like vn_world_open, but it can leave out the planners.
vn_status vn_world_open_file(const char *path, const vn_world_options *options, bool has_planners, vn_world **world,
                             vn_error *error);

#endif
