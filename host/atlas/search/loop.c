#include "atlas/search/loop.h"

#include "atlas/search/expand.h"

enum { ROWS_PER_POP = 12, LEAST_OUTGROWN_CELLS = 256 };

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
    search->guessed_end = NULL;
    search->end_distance = vn_distance(brief->start.at, brief->goal.at);
    vn_queue_node(search, search->end);
}

// Returns false if the node turns out dearer than its entry said, and has been queued again.
static bool test_line(vn_atlas_search *search, vn_pool_node *node) {
    vn_pool_node *anchor = node->line_from;
    double hoped = vn_lesser(node->line_cost, node->cost), most = node->cost * (1 + VN_COST_ROUNDING);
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
    if (node->cost <= hoped * (1 + VN_COST_ROUNDING)) return true;
    vn_queue_node(search, node);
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

static void note_guess(vn_atlas_search *search, vn_pool_node *node) {
    vn_point aim = search->brief.goal.at;
    if (!search->guessed_end || vn_distance(node->at, aim) < vn_distance(search->guessed_end->at, aim))
        search->guessed_end = node;
}

void vn_atlas_search_step(vn_atlas_search *search) {
    search->rows += ROWS_PER_POP;
    if (search->pool.is_full || !search->pool.heap_count) {
        search->state = search->pool.is_full ? VN_SEARCH_FULL : VN_SEARCH_EXHAUSTED;
        return;
    }
    vn_pool_entry entry = vn_pool_pop(&search->pool);
    vn_pool_node *node = entry.node;
    if (node->is_expanded || entry.key < vn_node_priority(search, node) ||
        (node->line_from && !test_line(search, node)))
        return;
    node->is_expanded = true;
    node->is_guessed = node->from && (node->from->is_guessed || node->edge == VN_EDGE_GUESS);
    if (node->is_guessed) note_guess(search, node);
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
