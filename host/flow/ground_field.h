// A walker's flow field: Dijkstra's algorithm from the goals, backward over the ground's edges. Its nodes are named by
// voxel, since an edit may give the ground's numbers to other voxels.
#ifndef VN_FLOW_GROUND_FIELD_H
#define VN_FLOW_GROUND_FIELD_H

#include "level/level.h"

#define VN_NO_FIELD_NODE UINT32_MAX

typedef struct vn_field_node {
    vn_cost cost;
    vn_id link;          // what leads to `toward`: an off-mesh link, VN_DROP, or 0
    uint32_t toward;     // the next node on the way; at a goal, this one
    uint32_t chain;      // the next node in its bucket
    uint32_t heap_index; // VN_NO_FIELD_NODE once it has been expanded
    uint16_t x, y, z;
} vn_field_node;

typedef struct vn_field_entry {
    vn_cost cost;
    uint32_t node;
} vn_field_entry;

typedef struct vn_ground_field {
    const vn_level *level;
    const vn_allocator *allocator;
    size_t most_nodes;
    uint32_t forbidden;
    vn_cost limit;
    vn_voxel strides; // these hash a voxel by its column, so that neighbours are near each other in `buckets`
    vn_field_node *nodes;
    vn_field_entry *heap;
    uint32_t *buckets;
    size_t count, heap_count, room, bucket_count;
} vn_ground_field;

// The most that a node takes, with its share of the buckets and the heap.
#define VN_FIELD_NODE_BYTES (sizeof(vn_field_node) + sizeof(vn_field_entry) + 2 * sizeof(uint32_t))

// Makes room for this many nodes in all.
bool vn_ground_field_reserve(vn_ground_field *field, size_t nodes);
void vn_ground_field_free(vn_ground_field *field);

// Empties the field, and keeps its memory.
void vn_ground_field_clear(vn_ground_field *field);

// The field must be empty, and have room for the goals that are then added. Each must be passable.
void vn_ground_field_start(vn_ground_field *field, uint32_t forbidden, vn_cost limit);
void vn_ground_field_add_goal(vn_ground_field *field, vn_voxel goal);

// Expands at most this many nodes. After VN_NO_MEMORY, or VN_OVER_LIMIT for `most_nodes`, the field is still sound.
vn_status vn_ground_field_expand(vn_ground_field *field, int nodes);

static inline vn_cost vn_ground_field_final_cost(const vn_ground_field *field) {
    return field->heap_count ? field->heap[0].cost : field->limit;
}

static inline vn_voxel vn_field_node_voxel(const vn_field_node *node) { return (vn_voxel){node->x, node->y, node->z}; }

// Returns NULL if the field has not reached the voxel.
const vn_field_node *vn_ground_field_find(const vn_ground_field *field, vn_voxel at);

// Whether it has reached any voxel of the box.
bool vn_ground_field_reaches(const vn_ground_field *field, vn_ibox box);

#endif
