// The reader of each mesh format.
#ifndef VN_IMPORT_MESH_READERS_H
#define VN_IMPORT_MESH_READERS_H

#include "import/mesh/model.h"

// Takes a whole file, which is not empty, and adds its faces to the model.
typedef vn_status vn_mesh_reader(vn_model *model, const uint8_t *bytes, size_t count);

// vn_read_gltf takes both .gltf and .glb files.
vn_mesh_reader vn_read_obj, vn_read_stl, vn_read_ply, vn_read_gltf, vn_read_fbx;

#endif
