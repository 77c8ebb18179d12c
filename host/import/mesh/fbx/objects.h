// The objects of an FBX file that shape its surfaces, and the connections between them.
#ifndef VN_IMPORT_MESH_FBX_OBJECTS_H
#define VN_IMPORT_MESH_FBX_OBJECTS_H

#include "import/mesh/fbx/transform.h"

typedef enum vn_fbx_class { VN_FBX_NODE, VN_FBX_GEOMETRY, VN_FBX_DEFORMER, VN_FBX_MATERIAL } vn_fbx_class;

typedef struct vn_fbx_object {
    int64_t id;
    vn_fbx_class kind;
    const vn_fbx_record *record;
    vn_name_id name;
    size_t *parts; // the indices of what is connected to it, in order, except a node's children and materials
    size_t part_count;

    // The rest is for nodes.
    struct vn_fbx_object *parent;
    bool is_placed;
    vn_fbx_pose pose;
    vn_name_id *materials;
    size_t material_count;
} vn_fbx_object;

typedef struct vn_fbx_objects {
    const vn_fbx *fbx;
    const vn_fbx_record *template;
    vn_fbx_object root, *items; // sorted by id
    size_t count;
    size_t *chain; // room for a node and its ancestors
} vn_fbx_objects;

// Call vn_fbx_free_objects even if this fails.
vn_status vn_fbx_read_objects(const vn_fbx *fbx, vn_fbx_objects *objects);
void vn_fbx_free_objects(vn_fbx_objects *objects);

// Returns the first part from index `*next` on that is of this class, and advances past it, or returns NULL. `type` is
// the record's own word for its subclass, such as "Skin", or NULL for any.
vn_fbx_object *vn_fbx_next_part(const vn_fbx_objects *objects, const vn_fbx_object *owner, vn_fbx_class kind,
                                const char *type, size_t *next);

// Gives the node its pose and its name, unless it is outside the scene. Only the nodes that a mesh needs are placed, so
// those of lights and cameras cannot make a file fail.
vn_status vn_fbx_place_node(const vn_fbx_objects *objects, const vn_fbx_object *node);

#endif
