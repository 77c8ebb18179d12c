// The nodes and the open list of a search in an atlas. Nodes are made as the search comes to them, and never move.
#ifndef VN_ATLAS_SEARCH_NODE_POOL_H
#define VN_ATLAS_SEARCH_NODE_POOL_H

#include "core/maths.h"

typedef enum vn_pool_kind {
    VN_NODE_NEW,
    VN_NODE_POINT, // the start, the goal, or an end of a link
    VN_NODE_TILE,  // a way into a hidden tile; `value` is its connected component there
    // The rest are cells: aligned cubes of one volume's grid, whose side is a power of two.
    VN_NODE_OPEN,   // the agent fits in every voxel
    VN_NODE_PART,   // a connected part of a brick; `value` has its voxels
    VN_NODE_BRICK,  // its parts stand for it; `value` is 256 times the first one's index, plus their number
    VN_NODE_MIXED,  // its eight children stand for it
    VN_NODE_CLOSED, // the agent fits nowhere
    VN_NODE_HIDDEN, // it depends on the hidden tile `value`
} vn_pool_kind;

// How a node is reached from the one before.
typedef enum vn_pool_edge {
    VN_EDGE_STEP, // they touch, or one holds the other
    VN_EDGE_LINE, // a straight line that has been tested
    VN_EDGE_LINK,
    VN_EDGE_GUESS, // one of them is in a hidden tile
} vn_pool_edge;

// For a cell, its volume and its lowest voxel shifted right. Other nodes have one of the numbers below for a volume.
typedef struct vn_pool_key {
    int32_t x, y, z;
    uint16_t volume;
    uint8_t shift, part;
} vn_pool_key;

enum { VN_KEY_ENDS = 0xfff0, VN_KEY_LINK, VN_KEY_TILE };

typedef struct vn_pool_node {
    vn_pool_key key;
    vn_point at;
    double cost; // by the best way that is known to be clear
    struct vn_pool_node *from;
    // A shortcut that may be no dearer. It is tested only when the node is about to be expanded.
    double line_cost;
    struct vn_pool_node *line_from;
    uint64_t value;
    uint32_t slot; // in the table
    float multiplier;
    uint8_t kind, edge;
    bool is_expanded;
    bool is_near_others; // a cell that another volume may affect
    bool is_guessed;     // its way passes a hidden tile
} vn_pool_node;

typedef struct vn_pool_entry {
    double key;
    vn_pool_node *node;
} vn_pool_entry;

typedef struct vn_node_pool {
    const vn_allocator *allocator;
    vn_pool_node **chunks;
    size_t chunk_count;
    uint32_t count;
    // Open addressing. A slot is in use only if its node points back at it, so a new search need not clear the table.
    uint32_t *table, mask;
    vn_pool_entry *heap;
    size_t heap_count;
    bool is_fixed; // it never allocates again
    bool is_full;  // a node or an entry was lost for lack of memory
    vn_pool_node spare;
} vn_node_pool;

// `bytes` is a fixed capacity, or 0. Free the pool even if this returns false.
bool vn_node_pool_create(vn_node_pool *pool, uint64_t bytes, const vn_allocator *allocator);
void vn_node_pool_free(vn_node_pool *pool);
void vn_node_pool_clear(vn_node_pool *pool);

enum { VN_CHUNK_NODES = 512 };

static inline vn_pool_node *vn_pool_at(const vn_node_pool *pool, uint32_t index) {
    return &pool->chunks[index / VN_CHUNK_NODES][index % VN_CHUNK_NODES];
}

// Returns NULL if there is none.
vn_pool_node *vn_pool_find(const vn_node_pool *pool, vn_pool_key key);

// Adds the node if there is none. If the pool is full, it returns a spare one that is closed and expanded.
vn_pool_node *vn_pool_get(vn_node_pool *pool, vn_pool_key key);

void vn_pool_push(vn_node_pool *pool, vn_pool_entry entry);
vn_pool_entry vn_pool_pop(vn_node_pool *pool);

#endif
