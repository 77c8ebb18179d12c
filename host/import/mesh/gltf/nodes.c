// Reads glTF: places the nodes, and adds the meshes of those in the default scene.
#include "import/mesh/readers.h"

#include "core/memory.h"
#include "import/mesh/gltf/primitive.h"

#include <string.h>

typedef struct gltf_node {
    const json_t *json;
    struct gltf_node *parent;
    bool is_in_scene;
    vn_affine world;
    vn_name_id name;
} gltf_node;

typedef struct node_reader {
    vn_gltf gltf;
    gltf_node *nodes;
    size_t node_count;
    size_t *order;         // node indices, each after its parent
    vn_name_id *materials; // the name of each
    vn_gltf_pose pose;     // of the current node
    vn_gltf_positions positions;
    bool has_shown_mesh;
    vn_affine *joints;
    vn_gltf_array bind_matrices, instance_parts[3];
} node_reader;

// ---- Transforms ----

typedef struct trs_parts {
    double translation[3], rotation[4], scale[3];
} trs_parts;

static const trs_parts no_transform = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

// The quaternion need not have unit length, as a quantised one does not.
static vn_affine compose(const trs_parts *parts) {
    double x = parts->rotation[0], y = parts->rotation[1], z = parts->rotation[2], w = parts->rotation[3];
    double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
    vn_affine result = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                         {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                         {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) result.rows[row][column] *= parts->scale[column];
        result.rows[row][3] = parts->translation[row];
    }
    return result;
}

static vn_status read_transform(const vn_gltf *gltf, const json_t *node, vn_affine *local) {
    double cells[16] = {0};
    trs_parts parts = no_transform;
    VN_TRY(vn_gltf_numbers(gltf, node, "matrix", cells, 16));
    VN_TRY(vn_gltf_numbers(gltf, node, "translation", parts.translation, 3));
    VN_TRY(vn_gltf_numbers(gltf, node, "rotation", parts.rotation, 4));
    VN_TRY(vn_gltf_numbers(gltf, node, "scale", parts.scale, 3));
    *local = json_object_get(node, "matrix") ? vn_affine_from_columns(cells) : compose(&parts);
    return VN_OK;
}

// ---- The hierarchy ----

static vn_status find_node(const node_reader *self, const json_t *list, size_t at, gltf_node **node) {
    const json_t *json;
    size_t index;
    VN_TRY(vn_gltf_find(&self->gltf, "nodes", json_array_get(list, at), &json, &index));
    *node = &self->nodes[index];
    return VN_OK;
}

static vn_status add_name(const node_reader *self, const json_t *object, vn_name_id parent, vn_name_id *name) {
    const char *text = vn_gltf_text(object, "name");
    return vn_model_add_name(self->gltf.model, text, strlen(text), parent, name);
}

static vn_status link_parents(const node_reader *self) {
    for (size_t i = 0; i < self->node_count; i++) {
        self->nodes[i].json = json_array_get(json_object_get(self->gltf.root, "nodes"), i);
        const json_t *children = json_object_get(self->nodes[i].json, "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            gltf_node *child;
            VN_TRY(find_node(self, children, j, &child));
            if (child->parent)
                return VN_MODEL_FAIL(self->gltf.model, "nodes[%td] has more than one parent", child - self->nodes);
            child->parent = &self->nodes[i];
        }
    }
    return VN_OK;
}

// With no default scene the first is used, and with no scenes every node.
static vn_status mark_scene(const node_reader *self) {
    const vn_gltf *gltf = &self->gltf;
    const json_t *chosen = json_object_get(gltf->root, "scene");
    const json_t *scene = json_array_get(json_object_get(gltf->root, "scenes"), 0);
    if (chosen) VN_TRY(vn_gltf_find(gltf, "scenes", chosen, &scene, NULL));
    for (size_t i = 0; !scene && i < self->node_count; i++) self->nodes[i].is_in_scene = true;
    const json_t *roots = json_object_get(scene, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        gltf_node *root;
        VN_TRY(find_node(self, roots, i, &root));
        root->is_in_scene = true;
    }
    return VN_OK;
}

// Breadth first, so that a deep hierarchy cannot overflow the stack.
static vn_status place_nodes(const node_reader *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->node_count; i++)
        if (!self->nodes[i].parent) self->order[count++] = i;
    for (size_t i = 0; i < count; i++) {
        gltf_node *node = &self->nodes[self->order[i]], *parent = node->parent;
        VN_TRY(read_transform(&self->gltf, node->json, &node->world));
        if (parent) {
            node->world = vn_affine_combine(&parent->world, &node->world);
            node->is_in_scene |= parent->is_in_scene;
        }
        VN_TRY(add_name(self, node->json, parent ? parent->name : VN_UNNAMED, &node->name));
        const json_t *children = json_object_get(node->json, "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            gltf_node *child;
            VN_TRY(find_node(self, children, j, &child));
            self->order[count++] = (size_t)(child - self->nodes);
        }
    }
    return count == self->node_count ? VN_OK : VN_MODEL_FAIL(self->gltf.model, "a node is its own ancestor");
}

// ---- Meshes ----

static vn_status read_skin(node_reader *self, const json_t *reference) {
    const json_t *skin;
    VN_TRY(vn_gltf_find(&self->gltf, "skins", reference, &skin, NULL));
    const json_t *joints = json_object_get(skin, "joints"), *matrices = json_object_get(skin, "inverseBindMatrices");
    size_t count = json_array_size(joints);
    if (matrices) VN_TRY(vn_gltf_read(&self->gltf, matrices, 16, &self->bind_matrices));
    if (matrices && self->bind_matrices.count < count)
        return VN_MODEL_FAIL(self->gltf.model, "a skin has fewer inverse bind matrices than joints");
    if (!vn_reserve(NULL, &self->joints, count + 1, sizeof *self->joints)) return VN_MODEL_NO_MEMORY(self->gltf.model);
    for (size_t i = 0; i < count; i++) {
        gltf_node *joint;
        VN_TRY(find_node(self, joints, i, &joint));
        vn_affine unbind =
            matrices ? vn_affine_from_columns(self->bind_matrices.values + 16 * i) : vn_affine_identity();
        self->joints[i] = vn_affine_combine(&joint->world, &unbind);
    }
    self->pose.joints = self->joints;
    self->pose.joint_count = count;
    return VN_OK;
}

// A node without EXT_mesh_gpu_instancing has one instance.
static vn_status read_instances(node_reader *self, const json_t *node, const vn_affine *world) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const size_t widths[] = {3, 4, 3};
    json_t *attributes = json_object_get(vn_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    vn_gltf_array *arrays = self->instance_parts;
    size_t count = 1;
    for (int part = 0, given = 0; part < 3; part++) {
        const json_t *reference = json_object_get(attributes, names[part]);
        arrays[part].count = 0;
        if (!reference) continue;
        VN_TRY(vn_gltf_read(&self->gltf, reference, widths[part], &arrays[part]));
        if (given++ && arrays[part].count != count)
            return VN_MODEL_FAIL(self->gltf.model, "a node's instance attributes differ in their counts");
        count = arrays[part].count;
    }
    if (!vn_reserve(NULL, &self->pose.instances, count, sizeof *world)) return VN_MODEL_NO_MEMORY(self->gltf.model);
    for (size_t i = 0; i < count; i++) {
        trs_parts parts = no_transform;
        double *targets[] = {parts.translation, parts.rotation, parts.scale};
        for (int part = 0; part < 3; part++)
            if (arrays[part].count)
                memcpy(targets[part], arrays[part].values + i * widths[part], widths[part] * sizeof(double));
        vn_affine local = compose(&parts);
        self->pose.instances[i] = vn_affine_combine(world, &local);
    }
    self->pose.instance_count = count;
    return VN_OK;
}

// A material that does not exist is no fault, since only its name is wanted.
static vn_name_id material_of(const node_reader *self, const json_t *primitive) {
    const json_t *reference = json_object_get(primitive, "material"), *material;
    size_t index;
    bool exists = reference && vn_gltf_find(&self->gltf, "materials", reference, &material, &index) == VN_OK;
    return exists ? self->materials[index] : VN_UNNAMED;
}

static vn_status add_mesh(node_reader *self, const gltf_node *node, const json_t *reference) {
    const json_t *mesh, *skin = json_object_get(node->json, "skin");
    vn_name_id name;
    VN_TRY(vn_gltf_find(&self->gltf, "meshes", reference, &mesh, NULL));
    VN_TRY(add_name(self, mesh, node->name, &name));
    self->pose.morph_owner = json_object_get(node->json, "weights") ? node->json : mesh;
    self->has_shown_mesh = true;
    self->pose.joints = NULL;
    if (skin) VN_TRY(read_skin(self, skin));
    // The specification places a skinned mesh by its joints alone.
    const vn_affine world = skin ? vn_affine_identity() : node->world;
    VN_TRY(read_instances(self, node->json, &world));
    const json_t *primitives = json_object_get(mesh, "primitives");
    if (!json_is_array(primitives)) return VN_MODEL_FAIL(self->gltf.model, "a mesh has no array of primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i);
        VN_TRY(vn_model_begin_part(self->gltf.model, name, material_of(self, primitive)));
        VN_TRY(vn_gltf_add_primitive(&self->gltf, primitive, &self->pose, &self->positions));
    }
    return VN_OK;
}

// A node has one mesh at most, or in version 1.0 a list of them.
static vn_status add_meshes(node_reader *self, const gltf_node *node) {
    const json_t *mesh = json_object_get(node->json, "mesh"), *list = json_object_get(node->json, "meshes");
    if (!self->gltf.ids) return mesh ? add_mesh(self, node, mesh) : VN_OK;
    for (size_t i = 0; i < json_array_size(list); i++) VN_TRY(add_mesh(self, node, json_array_get(list, i)));
    return VN_OK;
}

static vn_status add_scene(node_reader *self) {
    const json_t *materials = json_object_get(self->gltf.root, "materials");
    self->node_count = vn_gltf_count(&self->gltf, "nodes");
    self->nodes = vn_allocate_zeroed(NULL, self->node_count, sizeof *self->nodes);
    self->order = vn_allocate(NULL, self->node_count, sizeof *self->order);
    self->materials = vn_allocate(NULL, json_array_size(materials), sizeof *self->materials);
    if (!self->nodes || !self->order || !self->materials) return VN_MODEL_NO_MEMORY(self->gltf.model);
    VN_TRY(link_parents(self));
    VN_TRY(mark_scene(self));
    VN_TRY(place_nodes(self));
    for (size_t i = 0; i < json_array_size(materials); i++)
        VN_TRY(add_name(self, json_array_get(materials, i), VN_UNNAMED, &self->materials[i]));
    for (const gltf_node *node = self->nodes; node < self->nodes + self->node_count; node++)
        if (node->is_in_scene) VN_TRY(add_meshes(self, node));
    if (self->has_shown_mesh || !vn_gltf_count(&self->gltf, "meshes")) return VN_OK;
    return VN_MODEL_FAIL(self->gltf.model, "the file has meshes, but no node of its default scene shows one");
}

vn_status vn_read_gltf(vn_model *model, const uint8_t *bytes, size_t count) {
    node_reader self = {0};
    vn_status status = vn_gltf_open(&self.gltf, model, bytes, count);
    if (status == VN_OK) status = add_scene(&self);
    vn_gltf_close(&self.gltf);
    vn_free(self.nodes);
    vn_free(self.order);
    vn_free(self.materials);
    vn_free(self.pose.instances);
    vn_free(self.positions.array.values);
    vn_free(self.joints);
    vn_free(self.bind_matrices.values);
    for (int part = 0; part < 3; part++) vn_free(self.instance_parts[part].values);
    return status;
}
