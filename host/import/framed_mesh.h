// Choosing the voxel grid for a mesh.
#ifndef VN_IMPORT_FRAMED_MESH_H
#define VN_IMPORT_FRAMED_MESH_H

#include "import/mesh/model.h"
#include "level/frame.h"

// A mesh that is ready to be voxelised. `build` points into the struct, so it must not be copied.
typedef struct vn_framed_mesh {
    vn_model model;
    vn_agent agent;
    vn_build_options build;
    vn_frame frame;
} vn_framed_mesh;

// A grid that is to be baked in tiles may be larger than a level. Free the mesh's model even if this fails.
vn_status vn_read_framed_mesh(vn_framed_mesh *mesh, const char *path, const vn_import_options *options, bool is_tiled,
                              vn_error *error);

// The grid for a scene that has triangles.
vn_status vn_frame_for_scene(vn_frame *frame, const vn_scene *scene, const vn_build_options *build, bool is_tiled,
                             vn_error *error);

#endif
