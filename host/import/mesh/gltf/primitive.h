// Adding the triangles of one glTF primitive to the model.
#ifndef VN_IMPORT_MESH_GLTF_PRIMITIVE_H
#define VN_IMPORT_MESH_GLTF_PRIMITIVE_H

#include "import/mesh/affine.h"
#include "import/mesh/gltf/document.h"

// How a node shapes and places its mesh. The steps apply in this order.
typedef struct vn_gltf_pose {
    const json_t *morph_owner; // the node or the mesh, whichever has the "weights" that hold
    vn_affine *joints;         // from bind space to world space; NULL if the node has no skin
    size_t joint_count;
    vn_affine *instances; // a copy of the mesh is added for each
    size_t instance_count;
} vn_gltf_pose;

// Points and lines add nothing.
vn_status vn_gltf_add_primitive(vn_gltf *gltf, const json_t *primitive, const vn_gltf_pose *pose);

#endif
