// A C interface to the Draco decoder, which keeps its C++ headers in one small file.
#ifndef VN_IMPORT_MESH_GLTF_DRACO_H
#define VN_IMPORT_MESH_GLTF_DRACO_H

#include "voxnav.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vn_draco_mesh vn_draco_mesh;

vn_status vn_draco_decode(const uint8_t *bytes, size_t count, vn_draco_mesh **mesh, vn_error *error);
void vn_draco_destroy(vn_draco_mesh *mesh);

size_t vn_draco_vertex_count(const vn_draco_mesh *mesh);
size_t vn_draco_index_count(const vn_draco_mesh *mesh); // three for each triangle
void vn_draco_indices(const vn_draco_mesh *mesh, double *indices);

// Writes `width` values for each vertex, with integers not normalised. Returns false if there is no attribute of that
// id and width.
bool vn_draco_attribute(vn_draco_mesh *mesh, size_t id, size_t width, double *values);

#ifdef __cplusplus
}
#endif

#endif
