// Reading the triangles of a mesh file. The reader of each format is in import/mesh.
#ifndef VN_IMPORT_MESH_FILE_H
#define VN_IMPORT_MESH_FILE_H

#include "import/mesh/model.h"

#define VN_MESH_EXTENSIONS ".obj, .stl, .ply, .gltf, .glb, .fbx"

// Reads every face that the options do not exclude, in world space. A file with no triangles is an error. Call
// vn_model_free even if this fails.
vn_status vn_read_mesh_file(const char *path, const vn_import_options *options, vn_model *model, vn_error *error);

// Mixes the triangles that vn_read_mesh_file gives into `*hash`. It gives no warnings.
vn_status vn_hash_mesh_triangles(const char *path, const vn_import_options *options, uint64_t *hash, vn_error *error);

#endif
