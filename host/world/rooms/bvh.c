#include "world/rooms/bvh.h"

#include "core/maths.h"
#include "core/memory.h"

#include <limits.h>
#include <string.h>

void vn_bvh_free(vn_bvh *tree) {
    vn_free(tree->nodes);
    *tree = (vn_bvh){0};
}

bool vn_bvh_reserve(vn_bvh *tree, uint32_t last_slot, const vn_allocator *allocator) {
    return vn_reserve(allocator, &tree->nodes, (size_t)last_slot + 1, sizeof *tree->nodes);
}

// The position of the highest bit in which two different numbers would differ if they were written in fixed point. It
// gives a Morton order with no grid (Connor and Kumar, "Fast construction of k-nearest neighbor graphs for point
// clouds", 2010).
static int highest_different_bit(double a, double b) {
    if ((a < 0) != (b < 0)) return INT_MAX;
    double magnitudes[2] = {fabs(a), fabs(b)};
    uint64_t bits[2];
    memcpy(bits, magnitudes, sizeof bits);
    int exponents[2] = {(int)(bits[0] >> 52), (int)(bits[1] >> 52)};
    if (exponents[0] != exponents[1]) return (int)vn_max(exponents[0], exponents[1]);
    return (int)vn_max(exponents[0], 1) - (__builtin_clzll(bits[0] ^ bits[1]) - 11);
}

// Returns 1 if `slot` comes after `other`, and otherwise 0.
static int side_of(const vn_bvh_node *nodes, uint32_t slot, uint32_t other) {
    vn_point one = vn_plus(nodes[slot].box.low, nodes[slot].box.high);
    vn_point two = vn_plus(nodes[other].box.low, nodes[other].box.high);
    int side = slot > other, highest = INT_MIN;
    for (int axis = 0; axis < 3; axis++) {
        double a = vn_coordinate(one, axis), b = vn_coordinate(two, axis);
        int bit = a == b ? INT_MIN : highest_different_bit(a, b);
        if (bit <= highest) continue;
        highest = bit;
        side = a > b;
    }
    return side;
}

static uint32_t child_height(const vn_bvh_node *nodes, uint32_t node, int side) {
    return nodes[node].children[side] ? nodes[nodes[node].children[side]].height : 0;
}

static uint32_t refitted(vn_bvh_node *nodes, uint32_t node) {
    vn_bvh_node *own = &nodes[node];
    own->height = 1 + (uint32_t)vn_max(child_height(nodes, node, 0), child_height(nodes, node, 1));
    own->bounds = own->box;
    for (int side = 0; side < 2; side++)
        if (own->children[side]) own->bounds = vn_box_union(own->bounds, nodes[own->children[side]].bounds);
    return node;
}

// This function and those below it return the new root of the subtree at `node`.
static uint32_t with_child_raised(vn_bvh_node *nodes, uint32_t node, int side) {
    uint32_t child = nodes[node].children[side];
    nodes[node].children[side] = nodes[child].children[!side];
    nodes[child].children[!side] = refitted(nodes, node);
    return refitted(nodes, child);
}

static uint32_t balanced(vn_bvh_node *nodes, uint32_t node) {
    int tall = child_height(nodes, node, 1) > child_height(nodes, node, 0);
    if (child_height(nodes, node, tall) <= child_height(nodes, node, !tall) + 1) return refitted(nodes, node);
    uint32_t child = nodes[node].children[tall];
    if (child_height(nodes, child, !tall) > child_height(nodes, child, tall))
        nodes[node].children[tall] = with_child_raised(nodes, child, !tall);
    return with_child_raised(nodes, node, tall);
}

static uint32_t with_slot(vn_bvh_node *nodes, uint32_t node, uint32_t slot) {
    if (!node) return refitted(nodes, slot);
    uint32_t *child = &nodes[node].children[side_of(nodes, slot, node)];
    *child = with_slot(nodes, *child, slot);
    return balanced(nodes, node);
}

static uint32_t without_slot(vn_bvh_node *nodes, uint32_t node, uint32_t slot) {
    uint32_t *children = nodes[node].children;
    if (node != slot) {
        int side = side_of(nodes, slot, node);
        children[side] = without_slot(nodes, children[side], slot);
        return balanced(nodes, node);
    }
    if (!children[1]) return children[0];
    uint32_t successor = children[1];
    while (nodes[successor].children[0]) successor = nodes[successor].children[0];
    nodes[successor].children[1] = without_slot(nodes, children[1], successor);
    nodes[successor].children[0] = children[0];
    return balanced(nodes, successor);
}

void vn_bvh_add(vn_bvh *tree, uint32_t slot, vn_box box) {
    tree->nodes[slot] = (vn_bvh_node){.box = box};
    tree->root = with_slot(tree->nodes, tree->root, slot);
}

void vn_bvh_remove(vn_bvh *tree, uint32_t slot) { tree->root = without_slot(tree->nodes, tree->root, slot); }

void vn_bvh_walk_start(vn_bvh_walk *walk, const vn_bvh *tree, vn_box box) {
    walk->nodes = tree->nodes;
    walk->box = box;
    walk->steps = 0;
    walk->stack[0] = tree->root;
    walk->waiting = tree->root != 0;
}

uint32_t vn_bvh_walk_next(vn_bvh_walk *walk) {
    while (walk->waiting) {
        uint32_t slot = walk->stack[--walk->waiting];
        const vn_bvh_node *node = &walk->nodes[slot];
        walk->steps++;
        if (!vn_boxes_touch(node->bounds, walk->box)) continue;
        for (int side = 0; side < 2; side++)
            if (node->children[side]) walk->stack[walk->waiting++] = node->children[side];
        if (vn_boxes_touch(node->box, walk->box)) return slot;
    }
    return 0;
}
