#include "level/ground/edges.h"

static void offer(const vn_edge_visit *visit, vn_ground_edge edge) {
    if (edge.other && !(visit->level->ground.nodes[edge.other].area.tags & visit->forbidden))
        visit->visit(visit->context, edge);
}

void vn_visit_ground_links(const vn_edge_visit *visit, vn_ground_id id) {
    const vn_level *level = visit->level;
    if (!(level->ground.nodes[id].flags & VN_HAS_LINK)) return;
    vn_voxel at = vn_ground_voxel(&level->ground, id);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &level->edits.link_tree, (vn_ibox){at, at});
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));) {
        const vn_placed_link *link = vn_link_with_id(&level->edits, leaf->item);
        vn_link given = link->given;
        int end = vn_same_voxel(link->ends[1], at);
        given.is_closed = given.is_closed && !visit->takes_closed_links;
        if (vn_given_link_allows(&given, end != visit->is_backward, visit->forbidden))
            offer(visit, (vn_ground_edge){vn_ground_at(&level->ground, link->ends[!end]),
                                          link->thirty_seconds * VN_COST_STRAIGHT, link->id});
    }
}

static void offer_drop(void *context, vn_ground_id from, int side) {
    const vn_edge_visit *visit = context;
    const vn_ground *ground = &visit->level->ground;
    offer(visit, (vn_ground_edge){from, vn_ground_move_cost(ground, &ground->nodes[from], side), VN_DROP});
}

void vn_visit_ground_edges(const vn_edge_visit *visit, vn_ground_id id) {
    const vn_ground *ground = &visit->level->ground;
    const vn_ground_node *node = &ground->nodes[id];
    for (int way = 0; way < VN_GROUND_WAYS; way++)
        if ((visit->is_backward ? vn_step_from(node, way) : node->next[way]) &&
            !(visit->forbidden && vn_cuts_forbidden_corner(ground->nodes, node, way, visit->forbidden)))
            offer(visit, (vn_ground_edge){node->next[way], vn_ground_move_cost(ground, node, way),
                                          vn_is_drop(node, way) ? VN_DROP : 0});
    vn_edge_visit copy = *visit;
    if (visit->is_backward) vn_visit_drops_into(ground, id, offer_drop, &copy);
    vn_visit_ground_links(visit, id);
}
