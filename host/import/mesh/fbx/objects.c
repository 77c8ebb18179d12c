#include "import/mesh/fbx/objects.h"

#include "core/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- Objects ----

// A name is `Model::wall` in text, and `wall`, the bytes 0 and 1, and `Model` in binary.
static vn_status add_name(const vn_fbx *fbx, vn_fbx_object *object, vn_name_id parent) {
    vn_fbx_value value = vn_fbx_at(fbx, object->record, 1);
    vn_text_field name = value.kind == VN_FBX_STRING ? value.text : (vn_text_field){"", 0};
    const char *end = memchr(name.start, 0, name.length), *colons = memmem(name.start, name.length, "::", 2);
    const char *start = colons && !end ? colons + 2 : name.start;
    if (!end) end = name.start + name.length;
    return vn_model_add_name(fbx->model, start, (size_t)(end - start), parent, &object->name);
}

static int compare_objects(const void *a, const void *b) {
    const vn_fbx_object *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

static vn_status collect(vn_fbx_objects *self, const char *name, vn_fbx_class kind) {
    const vn_fbx *fbx = self->fbx;
    const vn_fbx_record *list = vn_fbx_child(fbx->records, "Objects");
    for (const vn_fbx_record *record = NULL; (record = vn_fbx_next(list, name, record));) {
        vn_fbx_object object = {.id = vn_fbx_at(fbx, record, 0).integer, .kind = kind, .record = record};
        if (kind == VN_FBX_MATERIAL) VN_TRY(add_name(fbx, &object, VN_UNNAMED));
        if (!vn_reserve(NULL, &self->items, self->count + 1, sizeof object)) return VN_MODEL_NO_MEMORY(fbx->model);
        self->items[self->count++] = object;
    }
    return VN_OK;
}

static vn_status collect_all(vn_fbx_objects *self) {
    VN_TRY(collect(self, "Model", VN_FBX_NODE));
    VN_TRY(collect(self, "Geometry", VN_FBX_GEOMETRY));
    VN_TRY(collect(self, "Deformer", VN_FBX_DEFORMER));
    VN_TRY(collect(self, "Material", VN_FBX_MATERIAL));
    if (!self->items) return VN_OK;
    qsort(self->items, self->count, sizeof *self->items, compare_objects);
    for (size_t i = 1; i < self->count; i++) {
        const vn_fbx_object *a = &self->items[i - 1], *b = &self->items[i];
        if (a->id == b->id && (a->kind != VN_FBX_MATERIAL || b->kind != VN_FBX_MATERIAL))
            return VN_MODEL_FAIL(self->fbx->model, "two objects have the id %" PRId64, a->id);
    }
    self->chain = vn_allocate(NULL, self->count, sizeof *self->chain);
    return self->chain ? VN_OK : VN_MODEL_NO_MEMORY(self->fbx->model);
}

// ---- Connections ----

// Finds what one end of a connection names. Returns NULL for the classes of object that are not collected.
static vn_fbx_object *end_of(vn_fbx_objects *self, const vn_fbx_record *connection, size_t index) {
    vn_fbx_value id = vn_fbx_at(self->fbx, connection, index);
    if (id.kind != VN_FBX_NUMBER || !self->items) return NULL;
    if (id.integer == 0) return &self->root;
    return bsearch(&(vn_fbx_object){.id = id.integer}, self->items, self->count, sizeof *self->items, compare_objects);
}

static vn_status append(const vn_fbx_objects *self, size_t **list, size_t *count, size_t item) {
    if (!vn_reserve(NULL, list, *count + 1, sizeof item)) return VN_MODEL_NO_MEMORY(self->fbx->model);
    (*list)[(*count)++] = item;
    return VN_OK;
}

static vn_status connect(const vn_fbx_objects *self, vn_fbx_object *object, vn_fbx_object *owner) {
    if (object->kind == VN_FBX_MATERIAL) return append(self, &owner->materials, &owner->material_count, object->name);
    if (object->kind != VN_FBX_NODE || owner->kind != VN_FBX_NODE)
        return append(self, &owner->parts, &owner->part_count, (size_t)(object - self->items));
    // A node may be connected to the root as well as to its parent.
    if (!object->parent || object->parent == &self->root) object->parent = owner;
    if (object->parent == owner || owner == &self->root) return VN_OK;
    return VN_MODEL_FAIL(self->fbx->model, "the node with the id %" PRId64 " has more than one parent", object->id);
}

vn_status vn_fbx_read_objects(const vn_fbx *fbx, vn_fbx_objects *objects) {
    *objects = (vn_fbx_objects){.fbx = fbx,
                                .template = vn_fbx_node_template(fbx),
                                .root = {.kind = VN_FBX_NODE, .is_placed = true, .pose = vn_fbx_root_pose()}};
    VN_TRY(collect_all(objects));
    const vn_fbx_record *list = vn_fbx_child(fbx->records, "Connections");
    for (const vn_fbx_record *connection = NULL; (connection = vn_fbx_next(list, "C", connection));) {
        if (!vn_fbx_is(fbx, connection, 0, "OO")) continue;
        vn_fbx_object *object = end_of(objects, connection, 1), *owner = end_of(objects, connection, 2);
        if (object && object != &objects->root && owner) VN_TRY(connect(objects, object, owner));
    }
    return VN_OK;
}

static void free_lists(vn_fbx_object *object) {
    vn_free(object->parts);
    vn_free(object->materials);
}

void vn_fbx_free_objects(vn_fbx_objects *objects) {
    for (size_t i = 0; i < objects->count; i++) free_lists(&objects->items[i]);
    free_lists(&objects->root);
    vn_free(objects->items);
    vn_free(objects->chain);
}

vn_fbx_object *vn_fbx_next_part(const vn_fbx_objects *objects, const vn_fbx_object *owner, vn_fbx_class kind,
                                const char *type, size_t *next) {
    while (*next < owner->part_count) {
        vn_fbx_object *part = &objects->items[owner->parts[(*next)++]];
        if (part->kind == kind && (!type || vn_fbx_is(objects->fbx, part->record, 2, type))) return part;
    }
    return NULL;
}

vn_status vn_fbx_place_node(const vn_fbx_objects *objects, const vn_fbx_object *node) {
    size_t count = 0;
    for (; node && !node->is_placed; node = node->parent) {
        if (count == objects->count) return VN_MODEL_FAIL(objects->fbx->model, "a node is its own ancestor");
        objects->chain[count++] = (size_t)(node - objects->items);
    }
    while (node && count--) {
        vn_fbx_object *child = &objects->items[objects->chain[count]];
        VN_TRY(vn_fbx_place(objects->fbx, child->record, objects->template, &node->pose, &child->pose));
        VN_TRY(add_name(objects->fbx, child, node->name));
        child->is_placed = true;
        node = child;
    }
    return VN_OK;
}
