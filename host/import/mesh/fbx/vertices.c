#include "import/mesh/fbx/vertices.h"

#include "core/memory.h"

typedef struct vertex_reader {
    const vn_fbx_objects *objects;
    const vn_fbx *fbx;
    const vn_fbx_object *node;
    vn_fbx_vertices *vertices;
    vn_fbx_array indices, values; // the vertices that a shape or a bone moves, and their offsets or weights
    vn_fbx_array numbers;         // a channel's full weights, or a bone's matrix
} vertex_reader;

static vn_point position_of(const vn_fbx_vertices *vertices, size_t index) {
    const double *at = vertices->coordinates.values + 3 * index;
    return (vn_point){at[0], at[1], at[2]};
}

static vn_status read_influence(vertex_reader *self, const vn_fbx_object *owner, const char *name, size_t width) {
    VN_TRY(vn_fbx_read_array(self->fbx, vn_fbx_child(owner->record, "Indexes"), &self->indices));
    VN_TRY(vn_fbx_read_array(self->fbx, vn_fbx_child(owner->record, name), &self->values));
    if (self->values.count != width * self->indices.count)
        return VN_MODEL_FAIL(self->fbx->model, "a blend shape or a skin has %zu Indexes but %zu numbers in %s",
                             self->indices.count, self->values.count, name);
    for (size_t i = 0; i < self->indices.count; i++)
        if (!(self->indices.values[i] >= 0 && self->indices.values[i] < (double)self->vertices->count))
            return VN_MODEL_FAIL(self->fbx->model, "a blend shape or a skin moves a vertex that its mesh lacks");
    return VN_OK;
}

// ---- Blend shapes ----

static vn_status add_shape(vertex_reader *self, const vn_fbx_object *shape, double weight) {
    if (!shape) return VN_OK;
    VN_TRY(read_influence(self, shape, "Vertices", 3));
    double *coordinates = self->vertices->coordinates.values;
    for (size_t i = 0; i < self->values.count; i++)
        coordinates[3 * (size_t)self->indices.values[i / 3] + i % 3] += weight * self->values.values[i];
    return VN_OK;
}

// The property, if there is one, is newer than the record of the same name.
static double percent_of(const vn_fbx *fbx, const vn_fbx_record *channel) {
    const vn_fbx_record *list = vn_fbx_child(channel, "Properties70");
    for (const vn_fbx_record *property = NULL; (property = vn_fbx_next(list, "P", property));)
        if (vn_fbx_is(fbx, property, 0, "DeformPercent")) return vn_fbx_at(fbx, property, 4).number;
    return vn_fbx_at(fbx, vn_fbx_child(channel, "DeformPercent"), 0).number;
}

// A channel passes through its shapes in turn, and reaches each at its full weight. Blender lists a number for each
// vertex there instead.
static vn_status apply_channel(vertex_reader *self, const vn_fbx_object *channel) {
    double percent = percent_of(self->fbx, channel->record), low = 0;
    if (percent == 0) return VN_OK;
    VN_TRY(vn_fbx_read_array(self->fbx, vn_fbx_child(channel->record, "FullWeights"), &self->numbers));
    const vn_fbx_object *below = NULL, *above;
    for (size_t next = 0; (above = vn_fbx_next_part(self->objects, channel, VN_FBX_GEOMETRY, "Shape", &next));) {
        double high = self->numbers.count == channel->part_count ? self->numbers.values[next - 1] : 100;
        if (high == low) continue;
        if (percent <= high || next == channel->part_count) {
            double share = (percent - low) / (high - low);
            VN_TRY(add_shape(self, below, 1 - share));
            return add_shape(self, above, share);
        }
        below = above;
        low = high;
    }
    return add_shape(self, below, 1);
}

// ---- Skins ----

// A cluster is the pull of one bone. Its matrix goes from the space of the mesh's node to that of the bone.
static vn_status apply_cluster(vertex_reader *self, const vn_fbx_object *cluster) {
    const vn_fbx_object *bone = vn_fbx_next_part(self->objects, cluster, VN_FBX_NODE, NULL, &(size_t){0});
    VN_TRY(read_influence(self, cluster, "Weights", 1));
    VN_TRY(vn_fbx_place_node(self->objects, bone));
    if (!self->indices.count || !bone || !bone->is_placed) return VN_OK;
    VN_TRY(vn_fbx_read_array(self->fbx, vn_fbx_child(cluster->record, "Transform"), &self->numbers));
    if (self->numbers.count != 16) return VN_MODEL_FAIL(self->fbx->model, "a skin's bone lacks its Transform matrix");
    vn_affine joint = vn_affine_from_columns(self->numbers.values);
    joint = vn_affine_combine(&bone->pose.world, &joint);
    joint = vn_affine_combine(&joint, &self->node->pose.geometric);
    for (size_t i = 0; i < self->indices.count; i++) {
        size_t index = (size_t)self->indices.values[i];
        vn_skin_add(&self->vertices->skinned[index], &joint, position_of(self->vertices, index),
                    self->values.values[i]);
    }
    return VN_OK;
}

// ---- The mesh ----

// Calls `apply` for each part of each of the mesh's deformers of one type.
static vn_status apply_all(vertex_reader *self, const vn_fbx_object *mesh, const char *type, const char *part_type,
                           vn_status (*apply)(vertex_reader *self, const vn_fbx_object *part)) {
    const vn_fbx_object *deformer, *part;
    for (size_t i = 0; (deformer = vn_fbx_next_part(self->objects, mesh, VN_FBX_DEFORMER, type, &i));)
        for (size_t j = 0; (part = vn_fbx_next_part(self->objects, deformer, VN_FBX_DEFORMER, part_type, &j));)
            VN_TRY(apply(self, part));
    return VN_OK;
}

static vn_status read_all(vertex_reader *self, const vn_fbx_object *mesh) {
    vn_fbx_vertices *vertices = self->vertices;
    VN_TRY(vn_fbx_read_array(self->fbx, vn_fbx_child(mesh->record, "Vertices"), &vertices->coordinates));
    if (vertices->coordinates.count % 3)
        return VN_MODEL_FAIL(self->fbx->model, "a mesh has %zu coordinates, which is no multiple of 3",
                             vertices->coordinates.count);
    vertices->count = vertices->coordinates.count / 3;
    vertices->skinned = vn_allocate_zeroed(NULL, vertices->count, sizeof *vertices->skinned);
    if (!vertices->skinned) return VN_MODEL_NO_MEMORY(self->fbx->model);
    VN_TRY(apply_all(self, mesh, "BlendShape", "BlendShapeChannel", apply_channel));
    VN_TRY(apply_all(self, mesh, "Skin", "Cluster", apply_cluster));
    const vn_affine world = vn_affine_combine(&self->node->pose.world, &self->node->pose.geometric);
    for (size_t i = 0; i < vertices->count; i++) {
        if (vertices->skinned[i].weight == 0) vn_skin_add(&vertices->skinned[i], &world, position_of(vertices, i), 1);
        vn_skin_store(&vertices->skinned[i], vertices->coordinates.values + 3 * i);
    }
    return VN_OK;
}

vn_status vn_fbx_read_vertices(const vn_fbx_objects *objects, const vn_fbx_object *node, const vn_fbx_object *mesh,
                               vn_fbx_vertices *vertices) {
    vertex_reader self = {.objects = objects, .fbx = objects->fbx, .node = node, .vertices = vertices};
    vn_status status = read_all(&self, mesh);
    vn_free(self.indices.values);
    vn_free(self.values.values);
    vn_free(self.numbers.values);
    return status;
}
