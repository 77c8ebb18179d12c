#include "import/mesh/gltf/primitive.h"

#include "core/memory.h"
#include "core/vector.h"
#include "import/mesh/gltf/buffers.h"
#include "import/mesh/skin.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct primitive_reader {
    vn_gltf *gltf;
    const json_t *json, *draco_json;
    const vn_gltf_pose *pose;
    size_t mode;
    vn_draco_mesh *draco;
    vn_gltf_array *positions;
    vn_gltf_array indices; // `indices.values` is NULL if the vertices are used in order
    vn_gltf_array offsets, joints, weights;
    double *morph_weights;
    vn_skinned_vertex *skinned; // NULL if there is no skin
} primitive_reader;

static vn_point position_of(const primitive_reader *self, size_t vertex) {
    const double *at = self->positions->values + 3 * vertex;
    return (vn_point){at[0], at[1], at[2]};
}

// ---- Vertices and indices ----

static const json_t *attribute_of(const json_t *owner, const char *name) {
    return json_object_get(json_object_get(owner, "attributes"), name);
}

static vn_status check_count(const primitive_reader *self, const char *name, const vn_gltf_array *array) {
    if (array->count == self->positions->count) return VN_OK;
    return VN_MODEL_FAIL(self->gltf->model, "a mesh has %zu vertices, but %zu elements of %s", self->positions->count,
                         array->count, name);
}

static vn_status read_attribute(primitive_reader *self, const char *name, size_t width, vn_gltf_array *array) {
    const json_t *reference = attribute_of(self->json, name);
    size_t id = SIZE_MAX;
    VN_TRY(vn_gltf_size(self->gltf, json_object_get(self->draco_json, "attributes"), name, &id));
    VN_TRY(id == SIZE_MAX ? vn_gltf_read(self->gltf, reference, width, array)
                          : vn_gltf_read_draco(self->gltf, reference, self->draco, id, width, array));
    return check_count(self, name, array);
}

static vn_status decode_draco(primitive_reader *self) {
    const vn_model *model = self->gltf->model;
    vn_gltf_bytes bytes;
    vn_error cause;
    VN_TRY(vn_gltf_view(self->gltf, self->draco_json, &bytes, &(size_t){0}));
    vn_status status = vn_draco_decode(bytes.at, bytes.count, &self->draco, &cause);
    if (status != VN_OK)
        return VN_FAIL(model->error, status, "%s: cannot decode a Draco-compressed mesh: %s", model->path,
                       cause.message);
    self->mode = MODE_TRIANGLES;
    self->indices.count = vn_draco_index_count(self->draco);
    self->indices.values = vn_allocate(NULL, self->indices.count, sizeof(double));
    if (!self->indices.values) return VN_MODEL_NO_MEMORY(model);
    vn_draco_indices(self->draco, self->indices.values);
    return VN_OK;
}

static vn_status read_positions(primitive_reader *self, vn_gltf_positions *last) {
    const json_t *reference = attribute_of(self->json, "POSITION");
    bool is_plain = !self->draco_json && !self->pose->joints && !json_object_get(self->json, "targets");
    if (is_plain && json_equal(reference, last->reference)) return VN_OK;
    last->reference = is_plain ? reference : NULL;
    return read_attribute(self, "POSITION", 3, self->positions);
}

static vn_status read_geometry(primitive_reader *self, vn_gltf_positions *last) {
    const vn_model *model = self->gltf->model;
    const json_t *indices = json_object_get(self->json, "indices");
    if (self->draco_json) VN_TRY(decode_draco(self));
    else if (indices) VN_TRY(vn_gltf_read(self->gltf, indices, 1, &self->indices));
    VN_TRY(read_positions(self, last));
    if (!self->indices.values) self->indices.count = self->positions->count;
    for (size_t i = 0; self->indices.values && i < self->indices.count; i++)
        if (!(self->indices.values[i] >= 0 && self->indices.values[i] < (double)self->positions->count))
            return VN_MODEL_FAIL(model, "a triangle uses vertex %.0f, but its mesh has only %zu",
                                 self->indices.values[i], self->positions->count);
    if (self->mode != MODE_TRIANGLES || self->indices.count % 3 == 0) return VN_OK;
    return VN_MODEL_FAIL(model, "a list of triangles has %zu corners, which is no multiple of 3", self->indices.count);
}

// ---- Morph targets and skins ----

static vn_status apply_morphs(primitive_reader *self) {
    const json_t *targets = json_object_get(self->json, "targets");
    size_t count = json_array_size(targets);
    double *weights = self->morph_weights = vn_allocate_zeroed(NULL, count, sizeof *weights);
    if (!weights) return VN_MODEL_NO_MEMORY(self->gltf->model);
    VN_TRY(vn_gltf_numbers(self->gltf, self->pose->morph_owner, "weights", weights, count));
    for (size_t target = 0; target < count; target++) {
        const json_t *reference = json_object_get(json_array_get(targets, target), "POSITION");
        if (!reference || weights[target] == 0) continue;
        VN_TRY(vn_gltf_read(self->gltf, reference, 3, &self->offsets));
        VN_TRY(check_count(self, "a morph target", &self->offsets));
        for (size_t i = 0; i < 3 * self->positions->count; i++)
            self->positions->values[i] += weights[target] * self->offsets.values[i];
    }
    return VN_OK;
}

// Adds the four influences on each vertex that one pair of JOINTS_n and WEIGHTS_n holds.
static vn_status add_influences(primitive_reader *self) {
    for (size_t i = 0; i < 4 * self->positions->count; i++) {
        double joint = self->joints.values[i], weight = self->weights.values[i];
        if (weight == 0) continue;
        if (!(joint >= 0 && joint < (double)self->pose->joint_count))
            return VN_MODEL_FAIL(self->gltf->model, "a vertex uses joint %.0f, but its skin has only %zu", joint,
                                 self->pose->joint_count);
        vn_skin_add(&self->skinned[i / 4], &self->pose->joints[(size_t)joint], position_of(self, i / 4), weight);
    }
    return VN_OK;
}

static vn_status apply_skin(primitive_reader *self) {
    self->skinned = vn_allocate_zeroed(NULL, self->positions->count, sizeof *self->skinned);
    if (!self->skinned) return VN_MODEL_NO_MEMORY(self->gltf->model);
    for (int set = 0;; set++) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%d", set);
        snprintf(weights, sizeof weights, "WEIGHTS_%d", set);
        if (!attribute_of(self->json, joints) || !attribute_of(self->json, weights)) {
            if (set) break;
            return VN_MODEL_FAIL(self->gltf->model, "a node has a skin, but its mesh lacks JOINTS_0 or WEIGHTS_0");
        }
        VN_TRY(read_attribute(self, joints, 4, &self->joints));
        VN_TRY(read_attribute(self, weights, 4, &self->weights));
        VN_TRY(add_influences(self));
    }
    for (size_t i = 0; i < self->positions->count; i++)
        vn_skin_store(&self->skinned[i], self->positions->values + 3 * i);
    return VN_OK;
}

// ---- Triangles ----

static bool repeats_a_corner(const vn_point at[3]) {
    return vn_distance(at[0], at[1]) == 0 || vn_distance(at[1], at[2]) == 0 || vn_distance(at[2], at[0]) == 0;
}

static vn_status add_instance(const primitive_reader *self, const vn_affine *world) {
    bool is_mirrored = vn_affine_is_mirror(world);
    for (size_t i = 0; i + 2 < self->indices.count; i += self->mode == MODE_TRIANGLES ? 3 : 1) {
        size_t at[] = {self->mode == MODE_FAN ? 0 : i, i + 1, i + 2};
        double handedness = 0;
        for (int j = 0; j < 3; j++) {
            if (self->indices.values) at[j] = (size_t)self->indices.values[at[j]];
            if (self->skinned) handedness += self->skinned[at[j]].handedness;
        }
        // Each of these turns the triangle over.
        int is_reversed = is_mirrored ^ (handedness < 0) ^ (self->mode == MODE_STRIP && i % 2);
        const vn_point corners[] = {vn_affine_apply(world, position_of(self, at[0])),
                                    vn_affine_apply(world, position_of(self, at[1 + is_reversed])),
                                    vn_affine_apply(world, position_of(self, at[2 - is_reversed]))};
        // A repeated vertex joins two strips. It would be voxelised as a wire between them.
        bool is_join = self->mode == MODE_STRIP && repeats_a_corner(corners);
        if (!is_join) VN_TRY(vn_model_add_triangle(self->gltf->model, corners));
    }
    return VN_OK;
}

static vn_status add_instances(primitive_reader *self, vn_gltf_positions *last) {
    VN_TRY(vn_gltf_size(self->gltf, self->json, "mode", &self->mode));
    if (self->mode > MODE_FAN) return VN_MODEL_FAIL(self->gltf->model, "a mesh has the unknown mode %zu", self->mode);
    if (self->mode < MODE_TRIANGLES || !attribute_of(self->json, "POSITION")) return VN_OK;
    VN_TRY(read_geometry(self, last));
    VN_TRY(apply_morphs(self));
    if (self->pose->joints) VN_TRY(apply_skin(self));
    for (size_t i = 0; i < self->pose->instance_count; i++) VN_TRY(add_instance(self, &self->pose->instances[i]));
    return VN_OK;
}

vn_status vn_gltf_add_primitive(vn_gltf *gltf, const json_t *primitive, const vn_gltf_pose *pose,
                                vn_gltf_positions *last) {
    primitive_reader self = {.gltf = gltf,
                             .json = primitive,
                             .draco_json = vn_gltf_extension(primitive, "KHR_draco_mesh_compression"),
                             .pose = pose,
                             .mode = MODE_TRIANGLES,
                             .positions = &last->array};
    vn_status status = add_instances(&self, last);
    vn_draco_destroy(self.draco);
    vn_free(self.indices.values);
    vn_free(self.offsets.values);
    vn_free(self.joints.values);
    vn_free(self.weights.values);
    vn_free(self.morph_weights);
    vn_free(self.skinned);
    return status;
}
