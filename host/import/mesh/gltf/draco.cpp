#include "import/mesh/gltf/draco.h"

#include <cstdio>
#include <draco/compression/decode.h>

struct vn_draco_mesh {
    draco::Mesh decoded;
};

namespace {

vn_status fail(vn_error *error, vn_status status, const char *cause) {
    std::snprintf(error->message, sizeof error->message, "%s", cause);
    return status;
}

} // namespace

vn_status vn_draco_decode(const uint8_t *bytes, size_t count, vn_draco_mesh **mesh, vn_error *error) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), count);
    auto result = std::make_unique<vn_draco_mesh>();
    draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &result->decoded);
    if (!status.ok()) return fail(error, VN_BAD_FILE, status.error_msg());
    *mesh = result.release();
    return VN_OK;
} catch (const std::bad_alloc &) {
    return fail(error, VN_NO_MEMORY, "not enough memory");
} catch (const std::exception &cause) {
    return fail(error, VN_BAD_FILE, cause.what());
}

void vn_draco_destroy(vn_draco_mesh *mesh) { delete mesh; }

size_t vn_draco_vertex_count(const vn_draco_mesh *mesh) { return mesh->decoded.num_points(); }

size_t vn_draco_index_count(const vn_draco_mesh *mesh) { return size_t{3} * mesh->decoded.num_faces(); }

void vn_draco_indices(const vn_draco_mesh *mesh, double *indices) {
    for (draco::FaceIndex face(0); face < mesh->decoded.num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->decoded.face(face)) *indices++ = corner.value();
}

bool vn_draco_attribute(vn_draco_mesh *mesh, size_t id, size_t width, double *values) {
    int index = mesh->decoded.GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    if (index < 0) return false;
    draco::PointAttribute *attribute = mesh->decoded.attribute(index);
    if (static_cast<size_t>(attribute->num_components()) != width) return false;
    // The same values without the normalized flag, which older versions of Draco cannot clear.
    draco::GeometryAttribute raw;
    raw.Init(attribute->attribute_type(), attribute->buffer(), attribute->num_components(), attribute->data_type(),
             false, attribute->byte_stride(), attribute->byte_offset());
    for (draco::PointIndex point(0); point < mesh->decoded.num_points(); ++point, values += width) {
        draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() || !raw.ConvertValue(value, values)) return false;
    }
    return true;
}
