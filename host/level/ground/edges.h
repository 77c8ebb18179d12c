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
    uint32_t forbidden; // leaves out links, and nodes at the other end
    void (*visit)(void *context, vn_ground_edge edge);
    void *context;
} vn_edge_visit;

void vn_visit_ground_links(const vn_edge_visit *visit, vn_ground_id id);

// The moves, the drops and the links.
void vn_visit_ground_edges(const vn_edge_visit *visit, vn_ground_id id);

#endif
