#include "flow/ground_field.h"

#include "core/memory.h"
#include "level/ground/edges.h"

#include <string.h>

enum { FIRST_ROOM = 256 };

// ---- The nodes ----

static inline uint32_t *bucket_of(const vn_ground_field *field, vn_voxel at) {
    size_t column = (size_t)(at.x * field->strides.x + at.y * field->strides.y + at.z * field->strides.z);
    return &field->buckets[column & (field->bucket_count - 1)];
}

static void enter_in_bucket(vn_ground_field *field, uint32_t number) {
    uint32_t *bucket = bucket_of(field, vn_field_node_voxel(&field->nodes[number]));
    field->nodes[number].chain = *bucket;
    *bucket = number;
}

static inline uint32_t number_at(const vn_ground_field *field, vn_voxel at) {
    uint32_t number = field->count ? *bucket_of(field, at) : VN_NO_FIELD_NODE;
    while (number != VN_NO_FIELD_NODE && !vn_same_voxel(vn_field_node_voxel(&field->nodes[number]), at))
        number = field->nodes[number].chain;
    return number;
}

const vn_field_node *vn_ground_field_find(const vn_ground_field *field, vn_voxel at) {
    uint32_t number = number_at(field, at);
    return number == VN_NO_FIELD_NODE ? NULL : &field->nodes[number];
}

// Looks through the box's columns or through the field's nodes, whichever are fewer.
bool vn_ground_field_reaches(const vn_ground_field *field, vn_ibox box) {
    if (vn_ibox_is_empty(box)) return false;
    vn_ibox columns = box;
    for (int axis = 0; axis < 3; axis++)
        if (!vn_voxel_along(field->strides, axis)) *vn_voxel_axis(&columns.high, axis) = vn_voxel_along(box.low, axis);
    if (vn_ibox_volume(columns) < (int64_t)field->count) {
        VN_FOR_EACH_VOXEL (column, columns)
            for (uint32_t at = *bucket_of(field, column); at != VN_NO_FIELD_NODE; at = field->nodes[at].chain)
                if (vn_ibox_holds(box, vn_field_node_voxel(&field->nodes[at]))) return true;
        return false;
    }
    for (size_t at = 0; at < field->count; at++)
        if (vn_ibox_holds(box, vn_field_node_voxel(&field->nodes[at]))) return true;
    return false;
}

bool vn_ground_field_reserve(vn_ground_field *field, size_t nodes) {
    if (nodes <= field->room) return true;
    size_t buckets = 1;
    while (buckets < nodes) buckets *= 2;
    if (!vn_reserve_exactly(field->allocator, &field->nodes, nodes, sizeof *field->nodes) ||
        !vn_reserve_exactly(field->allocator, &field->heap, nodes, sizeof *field->heap) ||
        !vn_reserve_exactly(field->allocator, &field->buckets, buckets, sizeof *field->buckets))
        return false;
    field->room = nodes;
    field->bucket_count = buckets;
    memset(field->buckets, 0xff, buckets * sizeof *field->buckets);
    for (uint32_t number = 0; number < field->count; number++) enter_in_bucket(field, number);
    return true;
}

void vn_ground_field_free(vn_ground_field *field) {
    vn_free(field->nodes);
    vn_free(field->heap);
    vn_free(field->buckets);
}

void vn_ground_field_clear(vn_ground_field *field) {
    if (field->count > field->bucket_count / 16) memset(field->buckets, 0xff, field->bucket_count * sizeof(uint32_t));
    else
        for (size_t at = 0; at < field->count; at++)
            *bucket_of(field, vn_field_node_voxel(&field->nodes[at])) = VN_NO_FIELD_NODE;
    field->count = field->heap_count = 0;
}

// ---- The heap ----

static void place(vn_ground_field *field, size_t index, vn_field_entry entry) {
    field->heap[index] = entry;
    field->nodes[entry.node].heap_index = (uint32_t)index;
}

static void sift_up(vn_ground_field *field, size_t vacant, vn_field_entry entry) {
    for (; vacant && entry.cost < field->heap[(vacant - 1) / 2].cost; vacant = (vacant - 1) / 2)
        place(field, vacant, field->heap[(vacant - 1) / 2]);
    place(field, vacant, entry);
}

static void remove_first(vn_ground_field *field) {
    vn_field_entry *heap = field->heap, last = heap[--field->heap_count];
    uint32_t first = heap[0].node;
    size_t vacant = 0;
    for (size_t child = 1; child < field->heap_count; vacant = child, child = 2 * child + 1) {
        child += heap[child + 1].cost < heap[child].cost; // the entry past the end is still `last`
        if (heap[child].cost >= last.cost) break;
        place(field, vacant, heap[child]);
    }
    place(field, vacant, last);
    field->nodes[first].heap_index = VN_NO_FIELD_NODE;
}

// ---- The flood ----

void vn_ground_field_start(vn_ground_field *field, uint32_t forbidden, vn_cost limit) {
    const vn_ground *ground = &field->level->ground;
    field->forbidden = forbidden;
    field->limit = limit;
    field->strides = (vn_voxel){0};
    *vn_voxel_axis(&field->strides, ground->job.axes[0]) = 1;
    // A stride near a power of two would put every row of a small field in the same few buckets.
    *vn_voxel_axis(&field->strides, ground->job.axes[1]) = 0x9e3779b1;
}

static uint32_t add_node(vn_ground_field *field, vn_voxel at) {
    uint32_t number = (uint32_t)field->count++;
    field->nodes[number] = (vn_field_node){.toward = number,
                                           .heap_index = (uint32_t)field->heap_count++,
                                           .x = (uint16_t)at.x,
                                           .y = (uint16_t)at.y,
                                           .z = (uint16_t)at.z};
    enter_in_bucket(field, number);
    return number;
}

void vn_ground_field_add_goal(vn_ground_field *field, vn_voxel goal) {
    if (number_at(field, goal) != VN_NO_FIELD_NODE) return;
    uint32_t number = add_node(field, goal);
    sift_up(field, field->nodes[number].heap_index, (vn_field_entry){0, number});
}

static vn_status make_room_for_one(vn_ground_field *field) {
    if (field->count >= field->most_nodes) return VN_OVER_LIMIT;
    if (field->count < field->room) return VN_OK;
    size_t wanted = 2 * field->count + FIRST_ROOM;
    return vn_ground_field_reserve(field, wanted < field->most_nodes ? wanted : field->most_nodes) ? VN_OK
                                                                                                   : VN_NO_MEMORY;
}

typedef struct field_expansion {
    vn_ground_field *field;
    vn_field_entry from;
    vn_status status;
} field_expansion;

static void relax(void *context, vn_ground_edge edge) {
    field_expansion *self = context;
    vn_ground_field *field = self->field;
    vn_cost cost = self->from.cost + edge.cost;
    vn_voxel at = vn_ground_voxel(&field->level->ground, edge.other);
    uint32_t number = number_at(field, at);
    if (cost > field->limit || self->status != VN_OK) return;
    if (number != VN_NO_FIELD_NODE && cost >= field->nodes[number].cost) return;
    if (number == VN_NO_FIELD_NODE) {
        self->status = make_room_for_one(field);
        if (self->status != VN_OK) return;
        number = add_node(field, at);
    }
    vn_field_node *node = &field->nodes[number];
    node->cost = cost;
    node->link = edge.link;
    node->toward = self->from.node;
    sift_up(field, node->heap_index, (vn_field_entry){cost, number});
}

// A node leaves the heap only when all its edges have been taken, so that a failure can be tried again.
vn_status vn_ground_field_expand(vn_ground_field *field, int nodes) {
    field_expansion self = {.field = field, .status = VN_OK};
    const vn_edge_visit visit = {field->level, true, false, field->forbidden, relax, &self};
    for (; nodes && field->heap_count; nodes--) {
        self.from = field->heap[0];
        vn_ground_id id = vn_ground_at(&field->level->ground, vn_field_node_voxel(&field->nodes[self.from.node]));
        if (id) vn_visit_ground_edges(&visit, id);
        if (self.status != VN_OK) return self.status;
        remove_first(field);
    }
    return VN_OK;
}
