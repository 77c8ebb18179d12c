// Reads FBX 7: adds the faces of each mesh wherever a node shows it.
#include "import/mesh/readers.h"

#include "core/maths.h"
#include "core/memory.h"
#include "import/mesh/fbx/vertices.h"

typedef struct face_reader {
    const vn_fbx *fbx;
    const vn_fbx_object *node;
    vn_fbx_vertices vertices;
    vn_fbx_array corners;
    vn_fbx_array materials; // an index into the node's materials, for each face or for all
} face_reader;

// Only the names of materials are wanted, so a fault in their list does not fail the file.
static vn_status read_materials(face_reader *self, const vn_fbx_record *mesh) {
    const vn_fbx_record *layer = vn_fbx_child(mesh, "LayerElementMaterial");
    vn_status status = vn_fbx_read_array(self->fbx, vn_fbx_child(layer, "Materials"), &self->materials);
    if (status != VN_OK) self->materials.count = 0;
    return status == VN_BAD_FILE ? VN_OK : status;
}

static vn_name_id material_of(const face_reader *self, size_t face) {
    const vn_fbx_array *list = &self->materials;
    double index = list->count ? list->values[face < list->count ? face : 0] : 0;
    bool exists = index >= 0 && index < (double)self->node->material_count;
    return exists ? self->node->materials[(size_t)index] : VN_UNNAMED;
}

static vn_status add_face(const face_reader *self, const double *corners, size_t count) {
    vn_model *model = self->fbx->model;
    double handedness = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(corners[i] >= 0 && corners[i] < (double)self->vertices.count))
            return VN_MODEL_FAIL(model, "a face uses vertex %.15g, but its mesh has only %zu", corners[i],
                                 self->vertices.count);
        handedness += self->vertices.skinned[(size_t)corners[i]].handedness;
    }
    for (size_t i = 0; i < count; i++) {
        const double *at = self->vertices.coordinates.values + 3 * (size_t)corners[handedness < 0 && i ? count - i : i];
        VN_TRY(vn_model_add_corner(model, (vn_point){at[0], at[1], at[2]}));
    }
    return vn_model_end_face(model);
}

// The last corner of each face is stored as -1 - index.
static vn_status add_faces(face_reader *self, const vn_fbx_record *mesh) {
    VN_TRY(vn_fbx_read_array(self->fbx, vn_fbx_child(mesh, "PolygonVertexIndex"), &self->corners));
    VN_TRY(read_materials(self, mesh));
    double *corners = self->corners.values;
    size_t first = 0;
    for (size_t last = 0, face = 0; last < self->corners.count; last++) {
        if (!(corners[last] < 0)) continue;
        corners[last] = -1 - corners[last];
        if (!face || material_of(self, face) != material_of(self, face - 1))
            VN_TRY(vn_model_begin_part(self->fbx->model, self->node->name, material_of(self, face)));
        VN_TRY(add_face(self, corners + first, last + 1 - first));
        first = last + 1;
        face++;
    }
    return first == self->corners.count ? VN_OK : VN_MODEL_FAIL(self->fbx->model, "a mesh's last face has no end");
}

static vn_status check_type(const vn_fbx *fbx, const vn_fbx_object *node, const vn_fbx_object *geometry) {
    static const char *const curved[] = {"Nurb", "Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch"};
    const vn_model_name *name = &fbx->model->names[node->name];
    for (size_t i = 0; i < VN_COUNT(curved) && !name->is_excluded; i++)
        if (vn_fbx_is(fbx, geometry->record, 2, curved[i]))
            return VN_MODEL_FAIL(fbx->model,
                                 "the node '%.70s' is a NURBS surface or a patch, which is not supported; export it "
                                 "as polygons, or --exclude it",
                                 name->text);
    return VN_OK;
}

// A line or a curve has no faces, and adds nothing.
static vn_status add_geometry(const vn_fbx_objects *objects, const vn_fbx_object *node, const vn_fbx_object *geometry) {
    VN_TRY(vn_fbx_place_node(objects, node));
    if (!node->is_placed) return VN_OK;
    VN_TRY(check_type(objects->fbx, node, geometry));
    face_reader self = {.fbx = objects->fbx, .node = node};
    vn_status status = vn_fbx_read_vertices(objects, node, geometry, &self.vertices);
    if (status == VN_OK) status = add_faces(&self, geometry->record);
    vn_free(self.vertices.coordinates.values);
    vn_free(self.vertices.skinned);
    vn_free(self.corners.values);
    vn_free(self.materials.values);
    return status;
}

static vn_status add_scene(const vn_fbx_objects *objects) {
    for (size_t i = 0; i < objects->count; i++) {
        const vn_fbx_object *node = &objects->items[i], *geometry;
        if (node->kind != VN_FBX_NODE) continue;
        for (size_t next = 0; (geometry = vn_fbx_next_part(objects, node, VN_FBX_GEOMETRY, NULL, &next));)
            VN_TRY(add_geometry(objects, node, geometry));
    }
    return VN_OK;
}

vn_status vn_read_fbx(vn_model *model, const uint8_t *bytes, size_t count) {
    vn_fbx fbx;
    vn_fbx_objects objects = {0};
    vn_status status = vn_fbx_open(&fbx, model, bytes, count);
    if (status == VN_OK) status = vn_fbx_read_objects(&fbx, &objects);
    if (status == VN_OK) status = add_scene(&objects);
    vn_fbx_free_objects(&objects);
    vn_fbx_close(&fbx);
    return status;
}
