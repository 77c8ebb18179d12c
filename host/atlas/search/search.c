#include "atlas/search/search.h"

#include "atlas/search/cells.h"
#include "atlas/search/expand.h"

enum { ROWS_PER_ENTRY = 12, LEAST_OUTGROWN_CELLS = 256 };

// Two costs that are equal on paper differ by less than this.
#define ROUNDING 1e-12

// A line is tested for each node that it is offered to, so within one volume it may only be this many top cells long.
#define LONGEST_LINE_CELLS 8.0

static double key_of(const vn_atlas_search *search, const vn_pool_node *node) {
    double cost = vn_lesser(node->cost, node->line_cost);
    return search->brief.is_flood ? cost : cost + search->brief.weight * vn_estimate_from(&search->estimate, node->at);
}

static void push(vn_atlas_search *search, vn_pool_node *node) {
    search->rows += ROWS_PER_ENTRY / 2;
    vn_pool_push(&search->pool, (vn_pool_entry){key_of(search, node), node});
}

static int64_t volume_of(const vn_pool_node *node) {
    return node->kind == VN_NODE_POINT ? vn_point_volume(node) : node->key.volume;
}

static void offer_line(const vn_atlas_search *search, const vn_pool_node *from, vn_pool_node *to) {
    vn_pool_node *anchor = from->from;
    if (!anchor || from->edge > VN_EDGE_LINE) return;
    double length = vn_distance(anchor->at, to->at);
    double cost = anchor->cost + length * vn_lesser(from->multiplier, vn_lesser(anchor->multiplier, to->multiplier));
    if (cost >= to->line_cost || cost > to->cost * (1 + ROUNDING) || (to->from == anchor && to->edge == VN_EDGE_LINE))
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
    if (vn_lesser(to->cost, to->line_cost) < before) push(search, to);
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

static int64_t nearest_volume(const vn_atlas *atlas, vn_point point) {
    size_t best = 0;
    for (size_t at = 1; at < atlas->volume_count; at++)
        if (vn_distance_to_box(atlas->volumes[at].box, point) < vn_distance_to_box(atlas->volumes[best].box, point))
            best = at;
    return (int64_t)best;
}

void vn_atlas_search_begin(vn_atlas_search *search, const vn_search_brief *brief) {
    const vn_atlas *atlas = brief->view.atlas;
    search->brief = *brief;
    search->brief.view.rows = &search->rows;
    vn_node_pool_clear(&search->pool);
    search->rows += 4 * vn_atlas_estimate_init(&search->estimate, &brief->view, brief->goal.at,
                                               brief->follows_voxels && atlas->volume_count == 1);
    vn_choose_cell_sizes(search);
    search->free_grid = VN_FREE_SPACE;
    if (brief->follows_voxels && vn_view_has_free_space(&brief->view))
        search->free_grid =
            brief->start.volume != VN_FREE_SPACE ? brief->start.volume : nearest_volume(atlas, brief->start.at);
    search->state = VN_SEARCH_RUNNING;
    search->bounds = (vn_box){brief->start.at, brief->start.at};
    search->next_link = 0;
    search->expanded = search->expanded_tops = 0;
    search->end = vn_point_node(search, (vn_pool_key){.volume = VN_KEY_ENDS}, brief->start.at, brief->start.volume);
    search->end->cost = 0;
    search->end_distance = vn_distance(brief->start.at, brief->goal.at);
    push(search, search->end);
}

// Returns false if the node turns out dearer than its entry said, and has been queued again.
static bool test_line(vn_atlas_search *search, vn_pool_node *node) {
    vn_pool_node *anchor = node->line_from;
    double hoped = vn_lesser(node->line_cost, node->cost), most = node->cost * (1 + ROUNDING);
    if (node->line_cost <= most && vn_is_line_clear(&search->brief.view, anchor->at, node->at)) {
        double cost = anchor->cost + vn_segment_cost(&search->brief.view, anchor->at, node->at);
        if (cost <= most) {
            node->cost = cost;
            node->from = anchor;
            node->edge = VN_EDGE_LINE;
        }
    }
    node->line_cost = INFINITY;
    node->line_from = NULL;
    if (node->cost <= hoped * (1 + ROUNDING)) return true;
    push(search, node);
    return false;
}

static bool is_wanted(const vn_atlas_search *search, const vn_pool_node *node) {
    const vn_search_brief *brief = &search->brief;
    if (node->kind != VN_NODE_TILE) return node->key.volume == VN_KEY_ENDS && node->key.x;
    return node->key.x == brief->view.also_hidden &&
           (node->value == brief->wanted_component || node->value == VN_ANY_COMPONENT ||
            brief->wanted_component == VN_ANY_COMPONENT);
}

static void note_cell(vn_atlas_search *search, vn_pool_node *cell, double key) {
    vn_search_brief *brief = &search->brief;
    vn_box hull = vn_grid_hull(vn_cell_frame(search, cell), vn_cell_ibox(cell));
    if (!cell->is_guessed && vn_distance_to_box(hull, brief->goal.at) < search->end_distance) {
        double distance = vn_distance(vn_nearest_in_cell(search, cell, brief->goal.at), brief->goal.at);
        if (distance < search->end_distance) search->end = cell;
        search->end_distance = vn_lesser(search->end_distance, distance);
    }
    search->expanded_tops += cell->kind == VN_NODE_OPEN && vn_could_be_larger(search, cell);
    if (key > 2 * brief->expected_length &&
        search->expanded_tops > vn_max(search->expanded / 2, LEAST_OUTGROWN_CELLS)) {
        brief->expected_length = key;
        search->state = VN_SEARCH_OUTGROWN;
    }
}

void vn_atlas_search_step(vn_atlas_search *search) {
    search->rows += ROWS_PER_ENTRY;
    if (search->pool.is_full || !search->pool.heap_count) {
        search->state = search->pool.is_full ? VN_SEARCH_FULL : VN_SEARCH_EXHAUSTED;
        return;
    }
    vn_pool_entry entry = vn_pool_pop(&search->pool);
    vn_pool_node *node = entry.node;
    if (node->is_expanded || entry.key < key_of(search, node) || (node->line_from && !test_line(search, node))) return;
    node->is_expanded = true;
    node->is_guessed = node->from && (node->from->is_guessed || node->edge == VN_EDGE_GUESS);
    search->expanded++;
    search->bounds = vn_box_union(search->bounds, (vn_box){node->at, node->at});
    if (is_wanted(search, node)) {
        search->end = node;
        search->state = VN_SEARCH_ARRIVED;
    } else if (node->kind == VN_NODE_POINT) {
        vn_expand_point(search, node);
    } else if (node->kind != VN_NODE_TILE) {
        note_cell(search, node, entry.key);
        vn_expand_cell(search, node);
    } else if (search->brief.enters_hidden && !search->brief.is_flood) {
        vn_expand_tile(search, node);
    }
}
