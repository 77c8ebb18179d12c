// Every edge at a node of a walker's ground, with the off-mesh links, for floods that go either way.
#ifndef VN_LEVEL_GROUND_EDGES_H
#define VN_LEVEL_GROUND_EDGES_H

#include "level/level.h"

typedef struct vn_ground_edge {
    vn_ground_id other;
    vn_cost cost; // as for vn_ground_move_cost
    vn_id link;   // VN_DROP, an off-mesh link, or 0
} vn_ground_edge;

typedef struct vn_edge_visit {
    const vn_level *level;
    bool is_backward; // it visits the edges that lead into the node
    bool takes_closed_links;
    uint32_t forbidden; // leaves out links, nodes at the other end, and diagonals that cut their corners
    void (*visit)(void *context, vn_ground_edge edge);
    void *context;
} vn_edge_visit;

// A diagonal must not cut the corner of a forbidden region.
static inline bool vn_cuts_forbidden_corner(const vn_ground_node *nodes, const vn_ground_node *node, int way,
                                            uint32_t forbidden) {
    return way >= VN_GROUND_SIDES &&
           (nodes[node->next[way & 1]].area.tags | nodes[node->next[2 + (way >> 1 & 1)]].area.tags) & forbidden;
}

void vn_visit_ground_links(const vn_edge_visit *visit, vn_ground_id id);

// The moves, the drops and the links.
void vn_visit_ground_edges(const vn_edge_visit *visit, vn_ground_id id);

#endif
