// glTF 1.0, whose geometry differs little from that of 2.0. It lists things by id, not in arrays.
#ifndef VN_IMPORT_MESH_GLTF_VERSION_1_H
#define VN_IMPORT_MESH_GLTF_VERSION_1_H

#include "import/mesh/model.h"

#include <jansson.h>

bool vn_gltf_is_version_1(const json_t *root);

// Turns the file's lists into arrays, and drops its skins. `*ids` gets the index of each id in each array; release it
// even if this fails.
vn_status vn_gltf_upgrade(const vn_model *model, json_t *root, bool is_glb, json_t **ids);

#endif
