// Crossing hidden tiles on the coarse graph. The way through one is taken to be straight, and it passes each opening
// where that is the least out of its way.
#include "atlas/links.h"
#include "atlas/search/expand.h"
#include "atlas/tiles/openings.h"

// A way through tiles that must be loaded first has to be this much shorter to be chosen.
#define UNLOADED_PENALTY 1.05

enum { ROWS_PER_OPENING = 2, ROWS_PER_CROSSING = 24, EVERY_COMPONENT = -1 };

static vn_point crossing_point(const vn_atlas_search *search, vn_point from, vn_box box, int axis) {
    return vn_crossing_point(box, axis, from, search->brief.is_flood ? from : search->estimate.aim);
}

static double guessed_cost(const vn_atlas_search *search, const vn_pool_node *from, vn_point to) {
    bool is_unloaded = from->kind == VN_NODE_TILE && vn_view_lacks(&search->brief.view, from->key.x);
    return from->cost + vn_distance(from->at, to) * from->multiplier * (is_unloaded ? UNLOADED_PENALTY : 1);
}

static void guess_way(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *to) {
    vn_relax_node(search, from, to, VN_EDGE_GUESS, guessed_cost(search, from, to->at));
}

// Ways that enter by one opening do so at different points, so they are compared by their estimates too.
static void enter(vn_atlas_search *search, vn_pool_node *from, int64_t tile, int32_t opening, uint64_t component,
                  vn_point at) {
    if (!search->brief.enters_hidden && tile != search->brief.view.also_hidden) return;
    vn_area area = search->brief.view.atlas->tiles[tile].area;
    if (area.tags & search->brief.view.forbidden) return;
    vn_pool_node *node = vn_pool_get(&search->pool, (vn_pool_key){(int32_t)tile, opening, .volume = VN_KEY_TILE});
    double cost = guessed_cost(search, from, at);
    search->rows += ROWS_PER_CROSSING;
    if (node->is_expanded || cost > search->brief.allowance) return;
    if (node->from && (search->brief.is_flood || cost + vn_estimate_from(&search->estimate, at) >=
                                                     node->cost + vn_estimate_from(&search->estimate, node->at)))
        return;
    node->kind = VN_NODE_TILE;
    node->value = component;
    node->at = at;
    node->multiplier = area.sixteenths ? (float)area.sixteenths / VN_SIXTEENTHS : 1;
    node->cost = INFINITY;
    vn_relax_node(search, from, node, VN_EDGE_GUESS, cost);
}

void vn_enter_tile_within(vn_atlas_search *search, vn_pool_node *point, int64_t tile) {
    enter(search, point, tile, EVERY_COMPONENT, VN_ANY_COMPONENT, point->at);
}

// Whether an opening of the first tile leads only into the one with the same box in the next, and not also into those
// that it surrounds. That takes the first tile's openings to be known at least as well.
static bool openings_pair_up(const vn_atlas *atlas, int64_t tile, int64_t next) {
    const vn_tile *own = &atlas->tiles[tile];
    return !vn_has_unknown_openings(own) && (own->learnt || !atlas->tiles[next].learnt);
}

// `voxels` is in the tile's volume. With a `face`, it is the box of an opening of the tile that `from` is in.
static void enter_by_openings(vn_atlas_search *search, vn_pool_node *from, int64_t tile, vn_ibox voxels, int face) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_frame *frame = &vn_volume_of_tile(view->atlas, tile)->frame;
    vn_ibox core = vn_tile_core(view->atlas, tile);
    vn_opening_list list;
    vn_list_tile_openings(&list, view->atlas, tile, view->agent);
    search->rows += ROWS_PER_OPENING * (int64_t)list.count;
    if (list.is_guess) {
        vn_box box = vn_grid_hull(frame, (vn_ibox){vn_ibox_clamp(core, voxels.low), vn_ibox_clamp(core, voxels.high)});
        vn_point at = face < 0 ? vn_box_clamp(box, from->at) : crossing_point(search, from->at, box, face / 2);
        enter(search, from, tile, EVERY_COMPONENT, VN_ANY_COMPONENT, at);
        return;
    }
    size_t first = 0, end = list.count;
    bool is_paired = face >= 0 && openings_pair_up(view->atlas, from->key.x, tile);
    for (size_t at = 0; is_paired && at < list.count; at++) {
        if (list.items[at].agent != view->agent || list.items[at].face != face) continue;
        vn_ibox box = vn_opening_ibox(&list.items[at], core);
        if (!vn_same_voxel(box.low, voxels.low) || !vn_same_voxel(box.high, voxels.high)) continue;
        first = at;
        end = at + 1;
    }
    for (size_t at = first; at < end; at++) {
        const vn_tile_opening *opening = &list.items[at];
        if (opening->agent != view->agent || (face >= 0 && opening->face != face)) continue;
        vn_ibox both = vn_ibox_overlap(vn_opening_ibox(opening, core), voxels);
        if (vn_ibox_is_empty(both)) continue;
        enter(search, from, tile, (int32_t)at, opening->component,
              crossing_point(search, from->at, vn_grid_hull(frame, both), opening->face / 2));
    }
}

// A cell outside the tile is hidden because the agent's body would reach into it.
void vn_enter_hidden_cell(const vn_cell_visit *visit, const vn_pool_node *cell) {
    vn_atlas_search *search = visit->search;
    const vn_atlas *atlas = search->brief.view.atlas;
    int64_t tile = (int64_t)cell->value;
    if (visit->from->kind == VN_NODE_TILE && visit->from->key.x == tile) return;
    vn_ibox voxels = vn_ibox_overlap(vn_cell_ibox(cell), visit->box);
    if (atlas->tiles[tile].volume != cell->key.volume || !vn_ibox_contains(vn_tile_core(atlas, tile), voxels)) {
        if (search->brief.is_flood) { // the cell itself may be in range, though no opening is
            enter(search, visit->from, tile, EVERY_COMPONENT, VN_ANY_COMPONENT,
                  vn_grid_centre(vn_cell_frame(search, cell), voxels.low));
            return;
        }
        const vn_frame *frame = &vn_volume_of_tile(atlas, tile)->frame;
        double reach = vn_view_agent(&search->brief.view)->radius + 2 * frame->voxel_size;
        voxels = vn_grid_ibox(frame, vn_box_grown(vn_grid_box(vn_cell_frame(search, cell), vn_cell_ibox(cell)), reach));
    }
    enter_by_openings(search, visit->from, tile, voxels, -1);
}

static void come_out_into(const vn_cell_visit *visit, vn_pool_node *cell) {
    if (cell->kind == VN_NODE_HIDDEN) vn_enter_hidden_cell(visit, cell);
    else guess_way(visit->search, visit->from, cell);
}

static void come_out(vn_atlas_search *search, vn_pool_node *from, size_t volume, vn_ibox voxels) {
    vn_visit_cells((vn_cell_visit){search, from, come_out_into, .volume = volume, .box = voxels},
                   VN_LARGEST_CELL_SHIFT);
}

// Moves a box's two sides out through a face, each by its own number of voxels.
static vn_ibox beyond(vn_ibox box, int face, int64_t nearest, int64_t farthest) {
    *vn_voxel_axis(&box.low, face / 2) += face % 2 ? nearest : -farthest;
    *vn_voxel_axis(&box.high, face / 2) += face % 2 ? farthest : -nearest;
    return box;
}

// Other grids are hidden as far out as the tile can affect them, so the way comes out just past that.
static void come_out_into_others(vn_atlas_search *search, vn_pool_node *node, size_t own, vn_ibox opening, int face) {
    const vn_frame *frame = &vn_search_volume(search, own)->frame;
    double reach = vn_greater(vn_view_agent(&search->brief.view)->radius, frame->voxel_size / 2);
    for (size_t volume = 0; volume < search->brief.view.atlas->volume_count; volume++) {
        const vn_frame *other = &vn_search_volume(search, volume)->frame;
        if (volume == own) continue;
        vn_box slab = vn_box_grown(vn_grid_box(frame, opening), reach);
        if (face % 2) *vn_point_axis(&slab.low, face / 2) = vn_coordinate(slab.high, face / 2);
        else *vn_point_axis(&slab.high, face / 2) = vn_coordinate(slab.low, face / 2);
        come_out(search, node, volume, beyond(vn_grid_ibox(other, slab), face, 0, 1));
    }
}

static void leave_by(vn_atlas_search *search, vn_pool_node *node, const vn_tile_opening *opening, vn_ibox core) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_tile *tile = &view->atlas->tiles[node->key.x];
    const vn_atlas_volume *volume = vn_search_volume(search, tile->volume);
    vn_ibox box = vn_opening_ibox(opening, core), across = beyond(box, opening->face, 1, 1);
    if (tile->is_near_others) come_out_into_others(search, node, tile->volume, box, opening->face);
    if (vn_ibox_holds(vn_voxels_of(volume), across.low)) {
        int64_t next = vn_tile_at(volume, vn_place_of_voxel(volume, across.low));
        if (vn_view_hides(view, next)) enter_by_openings(search, node, next, across, opening->face ^ 1);
        else come_out(search, node, tile->volume, across);
    } else if (vn_view_has_free_space(view)) {
        // The skirt is all connected, so one cell of it is enough.
        vn_voxel at = vn_grid_voxel(
            &volume->frame, crossing_point(search, node->at, vn_grid_hull(&volume->frame, box), opening->face / 2));
        int64_t out = vn_skirt_width(search, tile->volume) - VN_WORD_BRICK_SIDE;
        come_out(search, node, tile->volume,
                 beyond(tile->is_near_others ? box : (vn_ibox){at, at}, opening->face, out, out));
    }
}

static bool may_hold(const vn_atlas_search *search, int64_t tile, int64_t own_tile, vn_point point) {
    const vn_atlas *atlas = search->brief.view.atlas;
    double reach = vn_view_agent(&search->brief.view)->radius + vn_volume_of_tile(atlas, tile)->frame.voxel_size;
    return own_tile == tile ||
           (atlas->tiles[tile].is_near_others && vn_box_holds(vn_box_grown(vn_tile_box(atlas, tile), reach), point));
}

// Which component a point of a hidden tile is in is not known, so any may be its own.
static void reach_points(vn_atlas_search *search, vn_pool_node *node) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_spot *goal = &search->brief.goal;
    const vn_tile *tile = &view->atlas->tiles[node->key.x];
    if (goal->result && may_hold(search, node->key.x, goal->tile, goal->at))
        guess_way(search, node, vn_goal_node(search));
    for (size_t at = 0; (tile->link_ends || tile->is_near_others) && at < 2 * view->atlas->link_count;
         at++, search->rows++) {
        const vn_atlas_link *link = &view->atlas->links[at / 2];
        const vn_link_end *end = &link->ends[view->agent][at % 2];
        if (vn_may_enter_link(view, link, (int)(at % 2)) && may_hold(search, node->key.x, end->tile, end->at))
            guess_way(search, node, vn_link_node(search, link, (int)(at % 2), false));
    }
}

void vn_expand_tile(vn_atlas_search *search, vn_pool_node *node) {
    const vn_atlas_view *view = &search->brief.view;
    vn_ibox core = vn_tile_core(view->atlas, node->key.x);
    vn_opening_list list;
    vn_list_tile_openings(&list, view->atlas, node->key.x, view->agent);
    reach_points(search, node);
    // An edit may have split what lies behind the opening that the way came in by.
    bool may_turn_back = view->atlas->tiles[node->key.x].is_touched;
    for (size_t at = 0; at < list.count; at++) {
        const vn_tile_opening *opening = &list.items[at];
        bool is_joined = list.is_guess || node->value == VN_ANY_COMPONENT || node->value == opening->component;
        if (opening->agent == view->agent && is_joined && (may_turn_back || (int64_t)at != node->key.y))
            leave_by(search, node, opening, core);
    }
}
