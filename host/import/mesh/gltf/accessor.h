// Reading a glTF accessor as doubles, whatever its type, stride, quantisation, sparseness or compression.
#ifndef VN_IMPORT_MESH_GLTF_ACCESSOR_H
#define VN_IMPORT_MESH_GLTF_ACCESSOR_H

#include "import/mesh/gltf/document.h"
#include "import/mesh/gltf/draco.h"

// `count` elements, each of as many values as were asked for. Release `values` with vn_free, even after a failure.
typedef struct vn_gltf_array {
    double *values;
    size_t count;
} vn_gltf_array;

// Reads the accessor that `reference` gives, whose elements must have `width` values: 1, 3, 4 or 16. It
// replaces what the array held, so start from a zeroed one.
vn_status vn_gltf_read(vn_gltf *gltf, const json_t *reference, size_t width, vn_gltf_array *array);

// The same for an accessor whose values are in a Draco mesh's attribute `id`.
vn_status vn_gltf_read_draco(vn_gltf *gltf, const json_t *reference, vn_draco_mesh *draco, size_t id, size_t width,
                             vn_gltf_array *array);

#endif
