// Putting the vertices of an FBX mesh in world space, with its blend shapes and skin as the file leaves them.
#ifndef VN_IMPORT_MESH_FBX_VERTICES_H
#define VN_IMPORT_MESH_FBX_VERTICES_H

#include "import/mesh/fbx/objects.h"
#include "import/mesh/skin.h"

// Release both arrays with vn_free, even after a failure.
typedef struct vn_fbx_vertices {
    vn_fbx_array coordinates;
    vn_skinned_vertex *skinned; // a vertex that no bone moves has its node as its one joint
    size_t count;
} vn_fbx_vertices;

// The node must have been placed. Start from zeroed `vertices`.
vn_status vn_fbx_read_vertices(const vn_fbx_objects *objects, const vn_fbx_object *node, const vn_fbx_object *mesh,
                               vn_fbx_vertices *vertices);

#endif
