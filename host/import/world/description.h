// A world's JSON description, as specified in docs/worlds.md, read and checked but not yet baked.
#ifndef VN_IMPORT_WORLD_DESCRIPTION_H
#define VN_IMPORT_WORLD_DESCRIPTION_H

#include "formats/output.h"
#include "import/options.h"
#include "import/world/fields.h"
#include "voxnav_rooms.h"

// Each item keeps its place in the file, for the errors that only baking finds.

typedef struct vn_described_mesh {
    vn_json_place place;
    const char *file; // relative to the description's folder
    double scale;
    vn_point offset;
    const char **excluded;
    size_t excluded_count;
} vn_described_mesh;

typedef struct vn_described_volume {
    vn_json_place place;
    double voxel_size, voxel_height; // 0 if it was not given
    bool has_bounds;
    vn_box bounds, *plugs;
    vn_point *reachable_from;
    size_t plug_count, reachable_count;
    int32_t fill, keep_inside;
    int32_t tile_size; // 0 if it is not cut into tiles
} vn_described_volume;

typedef struct vn_described_agent {
    vn_json_place place;
    const char *name;
    vn_import_options options; // only the agent's fields and the preset
} vn_described_agent;

typedef struct vn_described_region {
    vn_json_place place;
    vn_region region;
} vn_described_region;

typedef struct vn_described_link {
    vn_json_place place;
    vn_link link;
} vn_described_link;

typedef struct vn_described_room {
    vn_json_place place;
    vn_room room;
} vn_described_room;

typedef struct vn_described_portal {
    vn_json_place place;
    vn_portal portal; // without its rooms
    const char *from, *to;
} vn_described_portal;

typedef struct vn_description {
    json_t *root;  // owns all the texts
    uint64_t hash; // of the file's text
    vn_described_mesh *meshes;
    vn_described_volume *volumes; // at least one
    vn_described_agent *agents;
    vn_import_mark *marks;
    vn_described_region *regions;
    vn_described_link *links;
    vn_described_room *rooms;
    vn_described_portal *portals;
    size_t mesh_count, volume_count, agent_count, mark_count, region_count, link_count, room_count, portal_count;
} vn_description;

// The path by which to open a mesh. Returns false if it is too long.
bool vn_mesh_path(const vn_described_mesh *mesh, char path[VN_PATH_BYTES]);

size_t vn_described_walkers(const vn_description *description);

// Judges by the file's extension.
bool vn_is_description(const char *path);

// `path` must outlive the description. Free it even if this fails.
vn_status vn_read_description(vn_description *description, const char *path, vn_error *error);
void vn_description_free(vn_description *description);

#endif
