// Loading a glTF file's buffers and buffer views.
#ifndef VN_IMPORT_MESH_GLTF_BUFFERS_H
#define VN_IMPORT_MESH_GLTF_BUFFERS_H

#include "import/mesh/gltf/document.h"

// The bytes of the view that `user` names by its key "bufferView", with any meshopt compression undone. They last as
// long as the document. `*stride` is set if the view gives one.
vn_status vn_gltf_view(vn_gltf *gltf, const json_t *user, vn_gltf_bytes *bytes, size_t *stride);

#endif
