// The nodes and the open list of a search in an atlas. Nodes are made as the search comes to them, and never move.
#ifndef VN_ATLAS_SEARCH_GRAPH_H
#define VN_ATLAS_SEARCH_GRAPH_H

#include "core/maths.h"

typedef enum vn_graph_kind {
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
} vn_graph_kind;

// How a node is reached from the one before.
typedef enum vn_graph_edge {
    VN_EDGE_STEP, // they touch, or one holds the other
    VN_EDGE_LINE, // a straight line that has been tested
    VN_EDGE_LINK,
    VN_EDGE_GUESS, // one of them is in a hidden tile
} vn_graph_edge;

// For a cell, its volume and its lowest voxel shifted right. Other nodes have one of the numbers below for a volume.
typedef struct vn_graph_key {
    int32_t x, y, z;
    uint16_t volume;
    uint8_t shift, part;
} vn_graph_key;

enum { VN_KEY_ENDS = 0xfff0, VN_KEY_LINK, VN_KEY_TILE };

typedef struct vn_graph_node {
    vn_graph_key key;
    vn_point at;
    double cost; // by the best way that is known to be clear
    struct vn_graph_node *from;
    // A shortcut that may be no dearer. It is tested only when the node is about to be expanded.
    double line_cost;
    struct vn_graph_node *line_from;
    uint64_t value;
    uint32_t slot; // in the table
    float multiplier;
    uint8_t kind, edge;
    bool is_expanded;
    bool is_near_others; // a cell that another volume may affect
    bool is_guessed;     // its way passes a hidden tile
} vn_graph_node;

typedef struct vn_graph_entry {
    double key;
    vn_graph_node *node;
} vn_graph_entry;

typedef struct vn_graph {
    const vn_allocator *allocator;
    vn_graph_node **chunks;
    size_t chunk_count;
    uint32_t count;
    // Open addressing. A slot is in use only if its node points back at it, so a new search need not clear the table.
    uint32_t *table, mask;
    vn_graph_entry *heap;
    size_t heap_count;
    bool is_fixed; // it never allocates again
    bool is_full;  // a node or an entry was lost for lack of memory
    vn_graph_node spare;
} vn_graph;

// `bytes` is a fixed capacity, or 0. Free the graph even if this returns false.
bool vn_graph_create(vn_graph *graph, uint64_t bytes, const vn_allocator *allocator);
void vn_graph_free(vn_graph *graph);
void vn_graph_clear(vn_graph *graph);

enum { VN_CHUNK_NODES = 512 };

static inline vn_graph_node *vn_graph_at(const vn_graph *graph, uint32_t index) {
    return &graph->chunks[index / VN_CHUNK_NODES][index % VN_CHUNK_NODES];
}

// Returns NULL if there is none.
vn_graph_node *vn_graph_find(const vn_graph *graph, vn_graph_key key);

// Adds the node if there is none. If the graph is full, it returns a spare one that is closed and expanded.
vn_graph_node *vn_graph_get(vn_graph *graph, vn_graph_key key);

void vn_graph_push(vn_graph *graph, vn_graph_entry entry);
vn_graph_entry vn_graph_pop(vn_graph *graph);

#endif
