#include "import/mesh/gltf/buffers.h"

#include "core/memory.h"
#include "formats/whole_file.h"
#include "tools/files.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// ---- Buffers ----

// Undoes percent escapes, such as %20 for a space, in place.
static size_t unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool is_escape = *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to++ = (char)(is_escape ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from);
        from += is_escape ? 2 : 0;
    }
    *to = '\0';
    return (size_t)(to - text);
}

static int base64_digit(uint8_t c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

static vn_status load_data_uri(const vn_gltf *gltf, const char *uri, vn_gltf_bytes *buffer) {
    const char *comma = strchr(uri, ',');
    if (!comma) return VN_MODEL_FAIL(gltf->model, "a buffer's data URI has no comma");
    const char *data = comma + 1;
    uint8_t *bytes = buffer->owned = vn_allocate(NULL, strlen(data) + 1, 1);
    if (!bytes) return VN_MODEL_NO_MEMORY(gltf->model);
    size_t length = buffer->count = unescape(memcpy(bytes, data, strlen(data) + 1));
    if (comma - uri < 7 || strncasecmp(comma - 7, ";base64", 7) != 0) return VN_OK;
    buffer->count = 0;
    uint32_t bits = 0, held = 0;
    for (size_t i = 0; i < length && bytes[i] != '='; i++) {
        if (isspace(bytes[i])) continue;
        int digit = base64_digit(bytes[i]);
        if (digit < 0) return VN_MODEL_FAIL(gltf->model, "a buffer's data URI is not valid base64");
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes[buffer->count++] = (uint8_t)(bits >> held);
    }
    return VN_OK;
}

// Some exporters do not escape the name, so it is tried as it stands too.
static vn_status load_file(const vn_gltf *gltf, const char *uri, vn_gltf_bytes *buffer) {
    if (strstr(uri, "://"))
        return VN_MODEL_FAIL(gltf->model, "the buffer %s is a URL; only files beside the mesh are read", uri);
    const char *own = gltf->model->path, *slash = strrchr(own, '/');
    int folder = slash && *uri != '/' ? (int)(slash + 1 - own) : 0;
    char literal[VN_PATH_BYTES], unescaped[VN_PATH_BYTES];
    if (snprintf(literal, sizeof literal, "%.*s%s", folder, own, uri) >= (int)sizeof literal)
        return VN_MODEL_FAIL(gltf->model, "a buffer's file name is too long");
    memcpy(unescaped, literal, sizeof literal);
    unescape(unescaped + folder);
    struct stat facts;
    const char *path = stat(unescaped, &facts) != 0 && stat(literal, &facts) == 0 ? literal : unescaped;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return VN_MODEL_FAIL(gltf->model, "the buffer %s is not a regular file", path);
    vn_error cause;
    vn_status status = vn_read_whole_file(path, NULL, &buffer->owned, &buffer->count, &cause);
    return status == VN_OK ? VN_OK : VN_FAIL(gltf->model->error, status, "%s: its buffer %s", own, cause.message);
}

static vn_status load_buffer(const vn_gltf *gltf, const json_t *json, size_t index, vn_gltf_bytes *buffer) {
    const char *uri = vn_gltf_text(json, "uri");
    if (*uri) {
        VN_TRY(strncasecmp(uri, "data:", 5) ? load_file(gltf, uri, buffer) : load_data_uri(gltf, uri, buffer));
        buffer->at = buffer->owned;
    } else if ((index == 0 || gltf->ids) && gltf->binary_chunk.at) {
        *buffer = gltf->binary_chunk;
    } else {
        return VN_MODEL_FAIL(gltf->model, "buffers[%zu] has no data", index);
    }
    size_t length = 0;
    VN_TRY(vn_gltf_size(gltf, json, "byteLength", &length));
    if (length <= buffer->count) return VN_OK;
    return VN_MODEL_FAIL(gltf->model, "buffers[%zu] is cut short: it has %zu of its %zu bytes", index, buffer->count,
                         length);
}

// The part of a buffer that `range` gives by its keys "buffer", "byteOffset" and "byteLength".
static vn_status load_range(vn_gltf *gltf, const json_t *range, vn_gltf_bytes *bytes) {
    const json_t *json;
    size_t index, offset = 0, length = 0;
    VN_TRY(vn_gltf_find(gltf, "buffers", json_object_get(range, "buffer"), &json, &index));
    vn_gltf_bytes *buffer = &gltf->buffers[index];
    if (!buffer->at) VN_TRY(load_buffer(gltf, json, index, buffer));
    VN_TRY(vn_gltf_size(gltf, range, "byteOffset", &offset));
    VN_TRY(vn_gltf_size(gltf, range, "byteLength", &length));
    if (offset + length > buffer->count)
        return VN_MODEL_FAIL(gltf->model, "a buffer view runs past the end of buffers[%zu]", index);
    *bytes = (vn_gltf_bytes){.at = buffer->at + offset, .count = length};
    return VN_OK;
}

// ---- Meshopt compression ----
// The decoders assert on sizes that the specification forbids, so those are checked first.

// A vertex stream shrinks by at most this factor.
enum { MOST_MESHOPT_RATIO = 1024 };

static bool decode(const char *mode, vn_gltf_bytes packed, uint8_t *to, size_t count, size_t stride) {
    if (!strcmp(mode, "ATTRIBUTES"))
        return stride % 4 == 0 && !meshopt_decodeVertexBuffer(to, count, stride, packed.at, packed.count);
    if (stride != 2 && stride != 4) return false;
    if (!strcmp(mode, "TRIANGLES"))
        return count % 3 == 0 && !meshopt_decodeIndexBuffer(to, count, stride, packed.at, packed.count);
    return !strcmp(mode, "INDICES") && !meshopt_decodeIndexSequence(to, count, stride, packed.at, packed.count);
}

static bool unfilter(const char *filter, uint8_t *bytes, size_t count, size_t stride) {
    if (!strcmp(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8)) meshopt_decodeFilterOct(bytes, count, stride);
    else if (!strcmp(filter, "QUATERNION") && stride == 8) meshopt_decodeFilterQuat(bytes, count, stride);
    else if (!strcmp(filter, "EXPONENTIAL") && stride % 4 == 0) meshopt_decodeFilterExp(bytes, count, stride);
    else return !*filter || !strcmp(filter, "NONE");
    return true;
}

static vn_status decompress(vn_gltf *gltf, const json_t *meshopt, vn_gltf_bytes *view) {
    vn_gltf_bytes packed;
    size_t count = 0, stride = 0;
    VN_TRY(load_range(gltf, meshopt, &packed));
    VN_TRY(vn_gltf_size(gltf, meshopt, "count", &count));
    VN_TRY(vn_gltf_size(gltf, meshopt, "byteStride", &stride));
    if (!count || !stride || stride > 256 || count * stride / MOST_MESHOPT_RATIO >= packed.count)
        return VN_MODEL_FAIL(gltf->model, "a meshopt-compressed buffer view has an impossible count or stride");
    view->count = count * stride;
    view->at = view->owned = vn_allocate(NULL, count, stride);
    if (!view->owned) return VN_MODEL_NO_MEMORY(gltf->model);
    if (decode(vn_gltf_text(meshopt, "mode"), packed, view->owned, count, stride) &&
        unfilter(vn_gltf_text(meshopt, "filter"), view->owned, count, stride))
        return VN_OK;
    if (packed.at[0] == 0xa1 && MESHOPTIMIZER_VERSION < 230) // the header of version 1 of the vertex stream
        return VN_MODEL_FAIL(gltf->model, "KHR_meshopt_compression needs voxnav built with meshoptimizer 0.23 or "
                                          "later; export with EXT_meshopt_compression");
    return VN_MODEL_FAIL(gltf->model, "a meshopt-compressed buffer view is damaged");
}

vn_status vn_gltf_view(vn_gltf *gltf, const json_t *user, vn_gltf_bytes *bytes, size_t *stride) {
    const json_t *json;
    size_t index;
    VN_TRY(vn_gltf_find(gltf, "bufferViews", json_object_get(user, "bufferView"), &json, &index));
    const json_t *meshopt = vn_gltf_extension(json, "EXT_meshopt_compression");
    if (!meshopt) meshopt = vn_gltf_extension(json, "KHR_meshopt_compression");
    vn_gltf_bytes *view = &gltf->views[index];
    if (!view->at) VN_TRY(meshopt ? decompress(gltf, meshopt, view) : load_range(gltf, json, view));
    *bytes = *view;
    return vn_gltf_size(gltf, json, "byteStride", stride);
}
