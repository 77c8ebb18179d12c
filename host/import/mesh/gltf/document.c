#include "import/mesh/gltf/document.h"

#include "core/maths.h"
#include "core/memory.h"
#include "import/mesh/gltf/version_1.h"
#include "import/mesh/values.h"

#include <math.h>
#include <string.h>

// ---- Looking things up ----

static bool is_size(const json_t *number) {
    double value = json_number_value(number);
    return json_is_number(number) && value >= 0 && value < 0x1p48 && value == floor(value);
}

size_t vn_gltf_count(const vn_gltf *gltf, const char *array) {
    return json_array_size(json_object_get(gltf->root, array));
}

vn_status vn_gltf_find(const vn_gltf *gltf, const char *array, const json_t *reference, const json_t **item,
                       size_t *index) {
    if (gltf->ids && json_is_string(reference)) {
        const char *id = json_string_value(reference);
        reference = json_object_get(json_object_get(gltf->ids, array), id);
        if (!reference)
            return VN_MODEL_FAIL(gltf->model, "the file refers to %s.%.70s, which it does not have", array, id);
    }
    if (!is_size(reference))
        return VN_MODEL_FAIL(gltf->model, "an index into \"%s\" is missing or is not a whole number", array);
    size_t at = (size_t)json_number_value(reference);
    *item = json_array_get(json_object_get(gltf->root, array), at);
    if (index) *index = at;
    if (json_is_object(*item)) return VN_OK;
    return VN_MODEL_FAIL(gltf->model, "the file refers to %s[%zu], which it does not have", array, at);
}

vn_status vn_gltf_size(const vn_gltf *gltf, const json_t *object, const char *key, size_t *value) {
    const json_t *number = json_object_get(object, key);
    if (!number) return VN_OK;
    if (!is_size(number)) return VN_MODEL_FAIL(gltf->model, "\"%s\" must be a whole number, 0 or more", key);
    *value = (size_t)json_number_value(number);
    return VN_OK;
}

vn_status vn_gltf_numbers(const vn_gltf *gltf, const json_t *object, const char *key, double *values, size_t count) {
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; array && i < count; i++) {
        if (json_array_size(array) != count || !json_is_number(json_array_get(array, i)))
            return VN_MODEL_FAIL(gltf->model, "\"%s\" must be an array of %zu numbers", key, count);
        values[i] = json_number_value(json_array_get(array, i));
    }
    return VN_OK;
}

const char *vn_gltf_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const json_t *vn_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// ---- Opening ----

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static size_t word_at(const uint8_t *bytes) { return (size_t)vn_scalar_value(VN_UINT32, bytes, false); }

// Version 1 has no chunks: the JSON follows its length and its format, and the buffer starts at the next
// multiple of 4.
static vn_status split_glb_1(vn_gltf *gltf, const uint8_t *bytes, size_t count, vn_gltf_bytes *json) {
    const size_t start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
    if (count < start || word_at(bytes + GLB_HEADER_BYTES) > count - start)
        return VN_MODEL_FAIL(gltf->model, "the file is cut short: its JSON runs past its end");
    *json = (vn_gltf_bytes){.at = bytes + start, .count = word_at(bytes + GLB_HEADER_BYTES)};
    size_t body = (start + json->count + 3) / 4 * 4;
    if (body <= count) gltf->binary_chunk = (vn_gltf_bytes){.at = bytes + body, .count = count - body};
    return VN_OK;
}

static vn_status split_glb(vn_gltf *gltf, const uint8_t *bytes, size_t count, vn_gltf_bytes *json) {
    if (count < GLB_HEADER_BYTES) return VN_MODEL_FAIL(gltf->model, "the file is cut short in its header");
    size_t version = word_at(bytes + 4), length = word_at(bytes + 8);
    if (version != 1 && version != 2)
        return VN_MODEL_FAIL(gltf->model, "GLB version %zu is not supported; export glTF 2.0", version);
    if (length > count)
        return VN_MODEL_FAIL(gltf->model, "the file is cut short: it has %zu of its %zu bytes", count, length);
    if (version == 1) return split_glb_1(gltf, bytes, count, json);
    *json = (vn_gltf_bytes){0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
        vn_gltf_bytes chunk = {.at = bytes + at + CHUNK_HEADER_BYTES, .count = word_at(bytes + at)};
        if (chunk.count > count - at - CHUNK_HEADER_BYTES)
            return VN_MODEL_FAIL(gltf->model, "the file is cut short: a chunk runs past its end");
        if (!json->at && !memcmp(bytes + at + 4, "JSON", 4)) *json = chunk;
        if (!gltf->binary_chunk.at && !memcmp(bytes + at + 4, "BIN", 4)) gltf->binary_chunk = chunk;
        at += CHUNK_HEADER_BYTES + chunk.count;
    }
    return json->at ? VN_OK : VN_MODEL_FAIL(gltf->model, "the GLB file has no JSON chunk");
}

static vn_status parse_json(vn_gltf *gltf, vn_gltf_bytes json) {
    size_t mark = vn_utf8_mark_bytes(json.at, json.count);
    json_error_t fault;
    gltf->root = json_loadb((const char *)json.at + mark, vn_without_padding(json.at + mark, json.count - mark),
                            JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (gltf->root) return VN_OK;
    if (json_error_code(&fault) == json_error_out_of_memory) return VN_MODEL_NO_MEMORY(gltf->model);
    bool is_cut = json_error_code(&fault) == json_error_premature_end_of_input;
    return VN_MODEL_FAIL(gltf->model, "%s: line %d: %s", is_cut ? "the file is cut short" : "the JSON is not valid",
                         fault.line, fault.text);
}

// An extension is named VENDOR_topic_detail. Those on these topics cannot move or add a surface.
static bool can_be_required(const char *extension) {
    static const char *const supported[] = {"KHR_mesh_quantization", "KHR_draco_mesh_compression",
                                            "EXT_meshopt_compression", "KHR_meshopt_compression",
                                            "EXT_mesh_gpu_instancing"};
    static const char *const topics[] = {"_material", "_texture", "_light", "_camera",  "_technique", "_image",
                                         "_blend_",   "_audio",   "_xmp",   "_packing", "_animation"};
    for (size_t i = 0; i < VN_COUNT(supported); i++)
        if (!strcmp(extension, supported[i])) return true;
    const char *topic = strchr(extension, '_');
    for (size_t i = 0; topic && i < VN_COUNT(topics); i++)
        if (!strncmp(topic, topics[i], strlen(topics[i]))) return true;
    return false;
}

static vn_status check_support(const vn_gltf *gltf) {
    const char *version = vn_gltf_text(json_object_get(gltf->root, "asset"), "version");
    if (!*version) return VN_MODEL_FAIL(gltf->model, "this is not a glTF 2.0 file: it has no asset.version");
    if (strcmp(version, "2") != 0 && strncmp(version, "2.", 2) != 0)
        return VN_MODEL_FAIL(gltf->model, "glTF %.20s is not supported; export glTF 2.0", version);
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !can_be_required(name))
            return VN_MODEL_FAIL(gltf->model, "the file requires the glTF extension %s, which is not supported", name);
    }
    return VN_OK;
}

vn_status vn_gltf_open(vn_gltf *gltf, vn_model *model, const uint8_t *bytes, size_t count) {
    *gltf = (vn_gltf){.model = model};
    vn_gltf_bytes json = {.at = bytes, .count = count};
    if (count >= 4 && !memcmp(bytes, "glTF", 4)) VN_TRY(split_glb(gltf, bytes, count, &json));
    VN_TRY(parse_json(gltf, json));
    if (!vn_gltf_is_version_1(gltf->root)) VN_TRY(check_support(gltf));
    else VN_TRY(vn_gltf_upgrade(model, gltf->root, gltf->binary_chunk.at != NULL, &gltf->ids));
    gltf->buffers = vn_allocate_zeroed(NULL, vn_gltf_count(gltf, "buffers"), sizeof *gltf->buffers);
    gltf->views = vn_allocate_zeroed(NULL, vn_gltf_count(gltf, "bufferViews"), sizeof *gltf->views);
    return gltf->buffers && gltf->views ? VN_OK : VN_MODEL_NO_MEMORY(model);
}

static void free_all(vn_gltf_bytes *list, size_t count) {
    for (size_t i = 0; list && i < count; i++) vn_free(list[i].owned);
    vn_free(list);
}

void vn_gltf_close(vn_gltf *gltf) {
    free_all(gltf->buffers, vn_gltf_count(gltf, "buffers"));
    free_all(gltf->views, vn_gltf_count(gltf, "bufferViews"));
    json_decref(gltf->root);
    json_decref(gltf->ids);
}
