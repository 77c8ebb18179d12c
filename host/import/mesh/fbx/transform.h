// Placing an FBX node, from its properties and its parent.
#ifndef VN_IMPORT_MESH_FBX_TRANSFORM_H
#define VN_IMPORT_MESH_FBX_TRANSFORM_H

#include "import/mesh/affine.h"
#include "import/mesh/fbx/document.h"

// `world` is `unscaled` after scaling by `inherited_scale` and `own_scale`. A child may inherit these apart.
typedef struct vn_fbx_pose {
    vn_affine world, unscaled;
    vn_point inherited_scale, own_scale;
    vn_affine geometric; // applies first to the node's own meshes, but not to its children
} vn_fbx_pose;

// The file's up axis and unit are not applied.
vn_fbx_pose vn_fbx_root_pose(void);

// The record whose properties hold for every node that does not give its own, or NULL.
const vn_fbx_record *vn_fbx_node_template(const vn_fbx *fbx);

vn_status vn_fbx_place(const vn_fbx *fbx, const vn_fbx_record *record, const vn_fbx_record *template,
                       const vn_fbx_pose *parent, vn_fbx_pose *pose);

#endif
