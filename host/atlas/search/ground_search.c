#include "atlas/search/ground_search.h"

#include "atlas/ground/moves.h"
#include "atlas/ground/overlaps.h"
#include "atlas/links.h"

#include <string.h>

enum { ROWS_PER_POP = 6, ROWS_PER_MOVE = 2 };

#define NEARLY_AS_GOOD 1.1

static vn_pool_key key_of(int64_t volume, vn_voxel at) {
    return (vn_pool_key){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z, .volume = (uint16_t)volume};
}

// ---- Relaxing ----

// The hidden tiles are chained by `line_from`, from `last_tile`.
static void reach_tile(vn_atlas_search *search, vn_pool_node *from, int64_t tile, vn_point at, double cost) {
    if (cost > search->brief.allowance) return;
    vn_pool_node *node = vn_pool_get(&search->pool, (vn_pool_key){.x = (int32_t)tile, .volume = VN_KEY_TILE});
    if (node->is_expanded) return;
    if (node->kind == VN_NODE_NEW) {
        node->kind = VN_NODE_TILE;
        node->line_from = search->last_tile;
        search->last_tile = node;
    } else if (vn_node_priority(search, &(vn_pool_node){.at = at, .cost = cost, .line_cost = INFINITY}) >=
               vn_node_priority(search, node)) {
        return;
    }
    node->at = at;
    node->cost = cost;
    node->from = from;
    vn_queue_node(search, node);
}

static vn_pool_node *reach_voxel(vn_atlas_search *search, vn_pool_node *from, vn_pool_key key, vn_point at, double cost,
                                 vn_id link) {
    if (cost > search->brief.allowance) return NULL;
    vn_pool_node *node = vn_pool_get(&search->pool, key);
    if (node->is_expanded || cost >= node->cost) return node;
    node->kind = VN_NODE_OPEN;
    node->at = at;
    node->cost = cost;
    node->from = from;
    node->value = link;
    vn_queue_node(search, node);
    return node;
}

typedef struct ground_expansion {
    vn_atlas_search *search;
    vn_pool_node *node;
} ground_expansion;

static void take_move(void *context, const vn_atlas_move *move) {
    const ground_expansion *self = context;
    vn_atlas_search *search = self->search;
    double cost = self->node->cost + move->cost;
    search->rows += ROWS_PER_MOVE;
    if (move->hidden_tile != VN_NO_TILE) reach_tile(search, self->node, move->hidden_tile, move->at, cost);
    else
        reach_voxel(search, self->node, key_of(move->volume - search->brief.view.atlas->volumes, move->voxel), move->at,
                    cost, move->is_drop ? VN_DROP : 0);
}

// ---- Links. A filter of their ends' voxels spares most nodes from reading them all. ----

static size_t filter_bit(vn_pool_key key) {
    uint32_t mixed = (uint32_t)key.x * 73856093U ^ (uint32_t)key.y * 19349663U ^ (uint32_t)key.z * 83492791U;
    return (mixed ^ mixed >> 15) % (64 * VN_LINK_FILTER_WORDS);
}

static vn_pool_key key_of_end(const vn_atlas *atlas, const vn_link_end *end) {
    return key_of(atlas->tiles[end->tile].volume, vn_grid_voxel(&vn_volume_of_tile(atlas, end->tile)->frame, end->at));
}

static void fill_link_filter(vn_atlas_search *search) {
    const vn_atlas_view *view = &search->brief.view;
    memset(search->link_filter, 0, sizeof search->link_filter);
    search->rows += 2 * (int64_t)view->atlas->link_count;
    for (size_t at = 0; at < 2 * view->atlas->link_count; at++) {
        const vn_link_end *end = &view->atlas->links[at / 2].ends[view->agent][at % 2];
        if (end->tile == VN_NO_TILE) continue;
        size_t bit = filter_bit(key_of_end(view->atlas, end));
        search->link_filter[bit / 64] |= UINT64_C(1) << bit % 64;
    }
}

static void take_link(vn_atlas_search *search, vn_pool_node *node, const vn_atlas_link *link, const vn_link_end *exit) {
    const vn_atlas_view *view = &search->brief.view;
    double cost = node->cost + vn_atlas_link_cost(view, link);
    vn_ground_ref to = exit->is_pending ? vn_no_ground(exit->tile) : vn_ground_holding(view, exit->at);
    if (to.id)
        reach_voxel(search, node, key_of(to.volume - view->atlas->volumes, vn_ref_voxel(&to)), vn_ref_centre(&to), cost,
                    link->id);
    else if (to.hidden_tile != VN_NO_TILE && vn_view_lacks(view, to.hidden_tile))
        reach_tile(search, node, to.hidden_tile, exit->at, cost);
}

static void take_links(vn_atlas_search *search, vn_pool_node *node) {
    const vn_atlas_view *view = &search->brief.view;
    size_t bit = filter_bit(node->key);
    if (!(search->link_filter[bit / 64] >> bit % 64 & 1)) return;
    search->rows += (int64_t)view->atlas->link_count;
    for (size_t at = 0; at < 2 * view->atlas->link_count; at++) {
        const vn_atlas_link *link = &view->atlas->links[at / 2];
        const vn_link_end *ends = link->ends[view->agent], *entry = &ends[at % 2];
        if (entry->tile == VN_NO_TILE || vn_distance(entry->at, node->at) >= view->atlas->finest_voxel / 32 ||
            !vn_may_enter_link(view, link, (int)(at % 2)))
            continue;
        if (entry->is_pending && vn_view_lacks(view, entry->tile))
            reach_tile(search, node, entry->tile, node->at, node->cost);
        else take_link(search, node, link, &ends[!(at % 2)]);
    }
}

// ---- The loop ----

void vn_ground_search_begin(vn_atlas_search *search, const vn_search_brief *brief) {
    search->brief = *brief;
    search->brief.view.rows = &search->rows;
    vn_node_pool_clear(&search->pool);
    // A move between volumes may go at any angle, but is too short for the octile estimate to overrate it by much.
    search->rows += 4 * vn_atlas_estimate_init(&search->estimate, &brief->view, brief->goal.at, true);
    fill_link_filter(search);
    search->state = VN_SEARCH_RUNNING;
    search->bounds = (vn_box){brief->start.at, brief->start.at};
    search->end = search->guessed_end = search->last_tile = NULL;
    search->end_distance = vn_distance(brief->start.at, brief->goal.at);
    if (brief->start.result == VN_HIT_NEEDS_TILE) reach_tile(search, NULL, brief->start.tile, brief->start.at, 0);
    else
        search->end = reach_voxel(search, NULL, key_of(brief->start.volume, brief->start.voxel), brief->start.at, 0, 0);
}

static bool is_goal(const vn_search_brief *brief, vn_pool_key key) {
    return brief->goal.result == VN_HIT_FOUND && key.volume == brief->goal.volume &&
           vn_same_voxel((vn_voxel){key.x, key.y, key.z}, brief->goal.voxel);
}

static void expand(vn_atlas_search *search, vn_pool_node *node) {
    const vn_search_brief *brief = &search->brief;
    vn_ground_ref ref = vn_ground_ref_at(&brief->view, vn_search_volume(search, node->key.volume),
                                         (vn_voxel){node->key.x, node->key.y, node->key.z});
    if (ref.hidden_tile != VN_NO_TILE)
        reach_tile(search, node, ref.hidden_tile, node->at, node->cost); // since it was reached
    if (!ref.id) return;
    double distance = vn_distance(node->at, brief->goal.at);
    if (distance < search->end_distance) {
        search->end = node;
        search->end_distance = distance;
    }
    // A goal that waits for a tile may snap to this node, though no move leads into that tile.
    if (brief->goal.result == VN_HIT_NEEDS_TILE && distance <= brief->snap_distance + ref.volume->frame.voxel_size)
        reach_tile(search, node, brief->goal.tile, brief->goal.at, node->cost + search->estimate.scale * distance);
    vn_visit_walker_moves(&(vn_move_visit){&brief->view, take_move, &(ground_expansion){search, node}}, &ref);
    take_links(search, node);
}

void vn_ground_search_step(vn_atlas_search *search) {
    search->rows += ROWS_PER_POP;
    if (search->pool.is_full || !search->pool.heap_count) {
        search->state = search->pool.is_full ? VN_SEARCH_FULL : VN_SEARCH_EXHAUSTED;
        return;
    }
    vn_pool_node *node = vn_pool_pop(&search->pool).node;
    if (node->is_expanded) return;
    node->is_expanded = true;
    search->bounds = vn_box_union(search->bounds, (vn_box){node->at, node->at});
    if (!search->brief.is_flood && (node->kind == VN_NODE_TILE || is_goal(&search->brief, node->key))) {
        search->end = node;
        search->state = VN_SEARCH_ARRIVED;
    } else if (node->kind != VN_NODE_TILE) {
        expand(search, node);
    }
}

// It marks each tile that it has listed as expanded.
size_t vn_list_promising_tiles(vn_atlas_search *search, int64_t *tiles, size_t capacity) {
    const vn_spot *goal = &search->brief.goal;
    double most = NEARLY_AS_GOOD * vn_node_priority(search, search->end);
    bool lacks_goal = goal->result == VN_HIT_NEEDS_TILE;
    size_t count = 0;
    for (vn_pool_node *best = search->end; best && count + 1 < capacity;) {
        tiles[count++] = best->key.x;
        lacks_goal &= best->key.x != goal->tile;
        best->is_expanded = true;
        best = NULL;
        double least = most;
        for (vn_pool_node *node = search->last_tile; node; node = node->line_from, search->rows++) {
            if (node->is_expanded || vn_node_priority(search, node) > least) continue;
            least = vn_node_priority(search, node);
            best = node;
        }
    }
    if (lacks_goal) tiles[count++] = goal->tile;
    return count;
}
