// A dynamic bounding volume hierarchy of boxes in world units, at any scale and any distance apart, which the 16-bit
// boxes of grid/box_tree.h cannot hold. It is an AVL tree of the boxes in the Morton order of their centres, in which
// each node also keeps the bounds of its subtree. The caller numbers the boxes, from 1. A zeroed tree is empty.
#ifndef VN_WORLD_ROOMS_BVH_H
#define VN_WORLD_ROOMS_BVH_H

#include "world/rooms/geometry.h"

typedef struct vn_bvh_node {
    vn_box bounds, box;
    uint32_t children[2], height;
} vn_bvh_node;

typedef struct vn_bvh {
    vn_bvh_node *nodes; // by slot
    uint32_t root;
} vn_bvh;

void vn_bvh_free(vn_bvh *tree);

// Makes room for every slot up to `last_slot`.
bool vn_bvh_reserve(vn_bvh *tree, uint32_t last_slot, const vn_allocator *allocator);
void vn_bvh_add(vn_bvh *tree, uint32_t slot, vn_box box);
void vn_bvh_remove(vn_bvh *tree, uint32_t slot);

// A visit to the boxes that touch a box. The tree must not change meanwhile.
typedef struct vn_bvh_walk {
    const vn_bvh_node *nodes;
    vn_box box;
    size_t steps; // the nodes examined so far
    int waiting;
    uint32_t stack[48]; // an AVL tree of 2^32 nodes is lower than this
} vn_bvh_walk;

void vn_bvh_walk_start(vn_bvh_walk *walk, const vn_bvh *tree, vn_box box);

// Returns the next slot, or 0 after the last.
uint32_t vn_bvh_walk_next(vn_bvh_walk *walk);

#endif
