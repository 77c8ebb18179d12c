// Adding the triangles of one glTF primitive to the model.
#ifndef VN_IMPORT_MESH_GLTF_PRIMITIVE_H
#define VN_IMPORT_MESH_GLTF_PRIMITIVE_H

#include "import/mesh/affine.h"
#include "import/mesh/gltf/accessor.h"

// How a node shapes and places its mesh. The steps apply in this order.
typedef struct vn_gltf_pose {
    const json_t *morph_owner; // the node or the mesh, whichever has the "weights" that hold
    vn_affine *joints;         // from bind space to world space; NULL if the node has no skin
    size_t joint_count;
    vn_affine *instances; // a copy of the mesh is added for each
    size_t instance_count;
} vn_gltf_pose;

// The positions that were read last, since hundreds of primitives may each use a small part of the same ones. Start
// from zeros, and release `array.values` with vn_free.
typedef struct vn_gltf_positions {
    const json_t *reference; // their accessor, or NULL if they were decompressed or deformed
    vn_gltf_array array;
} vn_gltf_positions;

// Points and lines add nothing.
vn_status vn_gltf_add_primitive(vn_gltf *gltf, const json_t *primitive, const vn_gltf_pose *pose,
                                vn_gltf_positions *last);

#endif
