// Mesh files, read by Assimp.
#ifndef VN_CLI_MESH_FILE_H
#define VN_CLI_MESH_FILE_H

#include "voxnav_build.h"

#include <stdbool.h>

#define VN_MESH_EXTENSIONS ".obj, .stl, .ply, .gltf, .glb, .fbx"

bool vn_has_extension(const char *path, const char *extensions); // listed as above, in lower case

// The file's triangles, placed by its nodes' transforms. A file with none is refused. On failure `*scene` is NULL.
vn_status vn_read_mesh_file(const char *path, vn_scene **scene, vn_error *error);

#endif
