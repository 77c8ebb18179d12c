#include "atlas/search/search.h"

enum { ROWS_PER_PUSH = 6 };

// A line is tested for each node that it is offered to, so within one volume it may only be this many top cells long.
#define LONGEST_LINE_CELLS 8.0

double vn_node_priority(const vn_atlas_search *search, const vn_pool_node *node) {
    double cost = vn_lesser(node->cost, node->line_cost);
    return search->brief.is_flood ? cost : cost + search->brief.weight * vn_estimate_from(&search->estimate, node->at);
}

void vn_queue_node(vn_atlas_search *search, vn_pool_node *node) {
    search->rows += ROWS_PER_PUSH;
    vn_pool_push(&search->pool, (vn_pool_entry){vn_node_priority(search, node), node});
}

static int64_t volume_of(const vn_pool_node *node) {
    return node->kind == VN_NODE_POINT ? vn_point_volume(node) : node->key.volume;
}

static void offer_line(const vn_atlas_search *search, const vn_pool_node *from, vn_pool_node *to) {
    vn_pool_node *anchor = from->from;
    if (!anchor || from->edge > VN_EDGE_LINE) return;
    double length = vn_distance(anchor->at, to->at);
    double cost = anchor->cost + length * vn_lesser(from->multiplier, vn_lesser(anchor->multiplier, to->multiplier));
    if (cost >= to->line_cost || cost > to->cost * (1 + VN_COST_ROUNDING) ||
        (to->from == anchor && to->edge == VN_EDGE_LINE))
        return;
    int64_t volume = volume_of(to);
    if (volume != VN_FREE_SPACE && volume == volume_of(anchor) &&
        length > LONGEST_LINE_CELLS * vn_top_cell_length(search, (size_t)volume))
        return;
    to->line_cost = cost;
    to->line_from = anchor;
}

void vn_relax_node(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *to, vn_pool_edge edge, double cost) {
    if (to->is_expanded || cost > search->brief.allowance) return;
    double before = vn_lesser(to->cost, to->line_cost);
    if (cost < to->cost) {
        to->cost = cost;
        to->from = from;
        to->edge = (uint8_t)edge;
    }
    if (edge <= VN_EDGE_LINE && !search->brief.follows_voxels) offer_line(search, from, to);
    if (vn_lesser(to->cost, to->line_cost) < before) vn_queue_node(search, to);
}

void vn_enter_cell(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *cell, vn_point entry, double length) {
    const vn_atlas_estimate *estimate = &search->estimate;
    float multiplier = (float)vn_multiplier_at(&search->brief.view, entry);
    double cost = from->cost + length * (from->multiplier + multiplier) / 2;
    if (cell->from && cost + vn_estimate_from(estimate, entry) >= cell->cost + vn_estimate_from(estimate, cell->at))
        return;
    cell->at = entry;
    cell->multiplier = multiplier;
    cell->cost = cell->line_cost = INFINITY;
    cell->line_from = NULL;
    vn_relax_node(search, from, cell, VN_EDGE_STEP, cost);
}

vn_pool_node *vn_point_node(vn_atlas_search *search, vn_pool_key key, vn_point at, int64_t volume) {
    vn_pool_node *node = vn_pool_get(&search->pool, key);
    if (node->kind != VN_NODE_NEW) return node;
    node->kind = VN_NODE_POINT;
    node->at = at;
    node->value = (uint64_t)volume;
    node->multiplier = (float)vn_multiplier_at(&search->brief.view, at);
    return node;
}

vn_pool_node *vn_goal_node(vn_atlas_search *search) {
    return vn_point_node(search, (vn_pool_key){.x = 1, .volume = VN_KEY_ENDS}, search->brief.goal.at,
                         search->brief.goal.volume);
}

vn_pool_node *vn_link_node(vn_atlas_search *search, const vn_atlas_link *link, int end, bool is_exit) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_link_end *own = &link->ends[view->agent][end];
    vn_pool_key key = {(int32_t)(uint32_t)link->id, (int32_t)(link->id >> 32), end, VN_KEY_LINK, .part = is_exit};
    return vn_point_node(search, key, own->at, view->atlas->tiles[own->tile].volume);
}
