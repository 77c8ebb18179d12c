// Opening a LEVEL for a command that can also work across a world's volumes and tiles.
#ifndef VN_IMPORT_OPEN_SPACE_H
#define VN_IMPORT_OPEN_SPACE_H

#include "import/options.h"
#include "voxnav_tiles.h"

// Where one agent moves: in a level wherever one can hold it all, and otherwise in a tiled world.
typedef struct vn_agent_space {
    vn_level *level; // NULL for several volumes, or for one that is too large for a level
    vn_world *world; // NULL unless the file is a world. If there is a level, only its rooms and portals may be read
    int32_t agent;   // in the world, if there is no level
} vn_agent_space;

// Like vn_open_level. A world's tiles may not be loaded yet. Free the space even if this fails.
vn_status vn_open_space(const char *path, const vn_import_options *options, vn_agent_space *space, vn_error *error);
void vn_agent_space_free(vn_agent_space *space);

// Its kind is never VN_AGENT_AUTO.
const vn_agent *vn_space_agent(const vn_agent_space *space);

#endif
