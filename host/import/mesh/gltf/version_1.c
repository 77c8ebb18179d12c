#include "import/mesh/gltf/version_1.h"

#include "core/maths.h"

#include <string.h>

// Such a file may leave out its version.
bool vn_gltf_is_version_1(const json_t *root) { return json_is_object(json_object_get(root, "meshes")); }

// Version 1.0 does not say which of its extensions are required. These two change geometry.
static vn_status check_extensions(const vn_model *model, const json_t *root) {
    static const char *const refused[][2] = {{"accessors", "WEB3D_quantized_attributes"},
                                             {"meshes", "Open3DGC-compression"}};
    const char *id;
    json_t *item;
    for (size_t i = 0; i < VN_COUNT(refused); i++) {
        json_t *items = json_object_get(root, refused[i][0]);
        json_object_foreach (items, id, item) {
            if (json_object_get(json_object_get(item, "extensions"), refused[i][1]))
                return VN_MODEL_FAIL(model, "the glTF 1.0 extension %s is not supported", refused[i][1]);
        }
    }
    return VN_OK;
}

static bool append_item(json_t *array, json_t *indices, const char *id, json_t *item) {
    json_object_del(item, "skin");
    bool lacks_name = json_is_object(item) && !json_string_length(json_object_get(item, "name"));
    return !(lacks_name && json_object_set_new(item, "name", json_string(id))) &&
           !json_object_set_new(indices, id, json_integer((json_int_t)json_array_size(array))) &&
           !json_array_append(array, item);
}

static bool make_array(json_t *root, json_t *ids, const char *name) {
    json_t *items = json_object_get(root, name), *array = json_array(), *indices = json_object(), *item;
    const char *id;
    bool has_memory = !json_object_set_new(ids, name, indices);
    json_object_foreach (items, id, item) has_memory = has_memory && append_item(array, indices, id, item);
    return !json_object_set_new(root, name, array) && has_memory;
}

// A GLB file's own buffer has one of two fixed ids. Its entry has a false URI, or is left out.
static bool list_binary_buffer(json_t *root) {
    json_t *own = json_pack("{s:{s:{},s:{}}}", "buffers", "binary_glTF", "KHR_binary_glTF");
    json_t *listed = json_object_get(root, "buffers");
    bool has_memory = own && !(json_is_object(listed) ? json_object_update(listed, json_object_get(own, "buffers"))
                                                      : json_object_update(root, own));
    json_decref(own);
    return has_memory;
}

vn_status vn_gltf_upgrade(const vn_model *model, json_t *root, bool is_glb, json_t **ids) {
    static const char *const lists[] = {"scenes",    "nodes",       "meshes", "materials",
                                        "accessors", "bufferViews", "buffers"};
    VN_TRY(check_extensions(model, root));
    if (is_glb && !list_binary_buffer(root)) return VN_MODEL_NO_MEMORY(model);
    *ids = json_object();
    for (size_t i = 0; i < VN_COUNT(lists); i++)
        if (!make_array(root, *ids, lists[i])) return VN_MODEL_NO_MEMORY(model);
    return VN_OK;
}
