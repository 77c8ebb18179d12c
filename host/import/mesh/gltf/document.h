// A glTF file's JSON and buffers. Only what geometry needs is ever looked at, so nothing else can make a file fail.
#ifndef VN_IMPORT_MESH_GLTF_DOCUMENT_H
#define VN_IMPORT_MESH_GLTF_DOCUMENT_H

#include "import/mesh/model.h"

#include <jansson.h>

typedef struct vn_gltf_bytes {
    const uint8_t *at;
    size_t count;
    uint8_t *owned; // the allocation, if these bytes have their own
} vn_gltf_bytes;

typedef struct vn_gltf {
    vn_model *model;
    json_t *root;
    json_t *ids; // only for version 1.0: for each top-level array, the index of each id
    vn_gltf_bytes binary_chunk;
    vn_gltf_bytes *buffers, *views; // each is loaded when it is first used
} vn_gltf;

// Takes a .gltf or a .glb file, whose bytes must outlive the document. Call vn_gltf_close even if this fails.
vn_status vn_gltf_open(vn_gltf *gltf, vn_model *model, const uint8_t *bytes, size_t count);
void vn_gltf_close(vn_gltf *gltf);

// The length of a top-level array, such as "nodes".
size_t vn_gltf_count(const vn_gltf *gltf, const char *array);

// Finds the object of a top-level array that `reference` gives, by its number or id. `index` may be NULL.
vn_status vn_gltf_find(const vn_gltf *gltf, const char *array, const json_t *reference, const json_t **item,
                       size_t *index);

// Reads a whole number that is not negative. If the key is absent, `*value` is left as it is.
vn_status vn_gltf_size(const vn_gltf *gltf, const json_t *object, const char *key, size_t *value);

// Reads an array of exactly `count` numbers. If the key is absent, `values` are left as they are.
vn_status vn_gltf_numbers(const vn_gltf *gltf, const json_t *object, const char *key, double *values, size_t count);

// Returns "" if the key is absent or is not a string.
const char *vn_gltf_text(const json_t *object, const char *key);

// Returns NULL if the object lacks the extension.
const json_t *vn_gltf_extension(const json_t *object, const char *name);

#endif
