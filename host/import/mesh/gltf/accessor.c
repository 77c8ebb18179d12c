#include "import/mesh/gltf/accessor.h"

#include "core/memory.h"
#include "import/mesh/gltf/buffers.h"
#include "import/mesh/values.h"

#include <math.h>
#include <string.h>

// An accessor with no buffer view starts as zeros, so the file's length does not bound its count.
enum { MOST_IMPLICIT_ELEMENTS = 1 << 26 };

static vn_status read_component_type(const vn_gltf *gltf, const json_t *object, vn_scalar *type) {
    enum { FIRST_CODE = 5120 }; // OpenGL's GL_BYTE; the codes follow in the order of vn_scalar
    size_t code = 0;
    VN_TRY(vn_gltf_size(gltf, object, "componentType", &code));
    if (code < FIRST_CODE || code > FIRST_CODE + VN_FLOAT32)
        return VN_MODEL_FAIL(gltf->model, "an accessor has the unknown componentType %zu", code);
    *type = (vn_scalar)(code - FIRST_CODE);
    return VN_OK;
}

static vn_status allocate(const vn_gltf *gltf, size_t count, size_t width, vn_gltf_array *array) {
    vn_free(array->values);
    *array = (vn_gltf_array){vn_allocate_zeroed(NULL, count, width * sizeof(double)), count};
    return array->values ? VN_OK : VN_MODEL_NO_MEMORY(gltf->model);
}

// `source` has the keys "bufferView" and "byteOffset".
static vn_status read_dense(vn_gltf *gltf, const json_t *source, vn_scalar type, size_t count, size_t width,
                            vn_gltf_array *array) {
    vn_gltf_bytes view;
    size_t size = vn_scalar_bytes(type), stride = 0, offset = 0;
    VN_TRY(vn_gltf_view(gltf, source, &view, &stride));
    VN_TRY(vn_gltf_size(gltf, source, "byteOffset", &offset));
    if (gltf->ids) VN_TRY(vn_gltf_size(gltf, source, "byteStride", &stride)); // version 1.0 has it here
    if (!stride) stride = width * size;
    if (stride < width * size) return VN_MODEL_FAIL(gltf->model, "a buffer view's byteStride is less than an element");
    if (count && (offset + width * size > view.count || count - 1 > (view.count - offset - width * size) / stride))
        return VN_MODEL_FAIL(gltf->model, "an accessor of %zu elements runs past the end of its buffer view", count);
    VN_TRY(allocate(gltf, count, width, array));
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < width; j++)
            array->values[i * width + j] = vn_scalar_value(type, view.at + offset + i * stride + j * size, false);
    return VN_OK;
}

static vn_status apply_sparse(vn_gltf *gltf, const json_t *sparse, vn_scalar type, size_t width, vn_gltf_array *array) {
    size_t count = 0;
    vn_scalar index_type;
    VN_TRY(vn_gltf_size(gltf, sparse, "count", &count));
    VN_TRY(read_component_type(gltf, json_object_get(sparse, "indices"), &index_type));
    vn_gltf_array indices = {0}, changes = {0};
    vn_status status = read_dense(gltf, json_object_get(sparse, "indices"), index_type, count, 1, &indices);
    if (status == VN_OK) status = read_dense(gltf, json_object_get(sparse, "values"), type, count, width, &changes);
    for (size_t i = 0; i < count && status == VN_OK; i++) {
        double index = indices.values[i];
        if (index >= 0 && index < (double)array->count)
            memcpy(array->values + (size_t)index * width, changes.values + i * width, width * sizeof(double));
        else status = VN_MODEL_FAIL(gltf->model, "a sparse accessor has an index beyond its count");
    }
    vn_free(indices.values);
    vn_free(changes.values);
    return status;
}

static vn_status find_accessor(const vn_gltf *gltf, const json_t *reference, size_t width, const json_t **accessor,
                               vn_scalar *type) {
    const char *wanted = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    size_t index;
    VN_TRY(vn_gltf_find(gltf, "accessors", reference, accessor, &index));
    if (strcmp(vn_gltf_text(*accessor, "type"), wanted) != 0)
        return VN_MODEL_FAIL(gltf->model, "accessors[%zu] must have the type %s", index, wanted);
    return read_component_type(gltf, *accessor, type);
}

// Applies the accessor's sparse changes, and maps normalised integers to the range -1 to 1.
static vn_status finish(vn_gltf *gltf, const json_t *accessor, vn_scalar type, size_t width, vn_gltf_array *array) {
    static const double largest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, INT32_MAX, UINT32_MAX};
    const json_t *sparse = json_object_get(accessor, "sparse"), *normalised = json_object_get(accessor, "normalized");
    if (sparse) VN_TRY(apply_sparse(gltf, sparse, type, width, array));
    if (type > VN_UINT32 || !json_is_true(normalised)) return VN_OK;
    for (size_t i = 0; i < array->count * width; i++) array->values[i] = fmax(array->values[i] / largest[type], -1);
    return VN_OK;
}

vn_status vn_gltf_read(vn_gltf *gltf, const json_t *reference, size_t width, vn_gltf_array *array) {
    const json_t *accessor;
    vn_scalar type;
    size_t count = 0;
    VN_TRY(find_accessor(gltf, reference, width, &accessor, &type));
    if (!json_object_get(accessor, "count")) return VN_MODEL_FAIL(gltf->model, "an accessor has no count");
    VN_TRY(vn_gltf_size(gltf, accessor, "count", &count));
    if (json_object_get(accessor, "bufferView")) VN_TRY(read_dense(gltf, accessor, type, count, width, array));
    else if (count <= MOST_IMPLICIT_ELEMENTS) VN_TRY(allocate(gltf, count, width, array));
    else return VN_MODEL_FAIL(gltf->model, "an accessor of %zu elements has no buffer view", count);
    return finish(gltf, accessor, type, width, array);
}

vn_status vn_gltf_read_draco(vn_gltf *gltf, const json_t *reference, vn_draco_mesh *draco, size_t id, size_t width,
                             vn_gltf_array *array) {
    const json_t *accessor;
    vn_scalar type;
    VN_TRY(find_accessor(gltf, reference, width, &accessor, &type));
    VN_TRY(allocate(gltf, vn_draco_vertex_count(draco), width, array));
    if (!vn_draco_attribute(draco, id, width, array->values))
        return VN_MODEL_FAIL(gltf->model, "a Draco-compressed mesh has no attribute %zu of %zu values", id, width);
    return finish(gltf, accessor, type, width, array);
}
