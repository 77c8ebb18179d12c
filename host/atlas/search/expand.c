#include "atlas/search/expand.h"

#include "atlas/links.h"
#include "atlas/search/steps.h"
#include "grid/moves.h"

void vn_step_points(const vn_atlas_search *search, const vn_pool_node *from, const vn_pool_node *to,
                    vn_point points[2]) {
    points[1] = vn_cell_point_toward(search, to, vn_cell_point_toward(search, from, to->at));
    points[0] = vn_cell_point_toward(search, from, points[1]);
}

// A cell that no other volume is near can be left in any direction, since the test for nearness allows a voxel more.
static bool is_step_clear(vn_atlas_search *search, const vn_pool_node *from, const vn_pool_node *to) {
    if (from->key.volume == to->key.volume && !(from->is_near_others && to->is_near_others)) return true;
    vn_point points[2];
    vn_step_points(search, from, to, points);
    return vn_is_line_clear(&search->brief.view, points[0], points[1]);
}

static void step_into(const vn_cell_visit *visit, vn_pool_node *cell) {
    vn_atlas_search *search = visit->search;
    if (cell->kind == VN_NODE_HIDDEN) vn_enter_hidden_cell(visit, cell);
    else if (!cell->is_expanded && is_step_clear(search, visit->from, cell))
        vn_relax_node(search, visit->from, cell, VN_EDGE_STEP, vn_cost_by(visit->from, cell));
}

static void step_from_point(const vn_cell_visit *visit, vn_pool_node *cell) {
    vn_atlas_search *search = visit->search;
    vn_point entry = vn_grid_centre(vn_cell_frame(search, cell), visit->box.low);
    if (cell->kind == VN_NODE_HIDDEN) vn_enter_hidden_cell(visit, cell);
    else if (!cell->is_expanded) vn_enter_cell(search, visit->from, cell, entry, vn_distance(visit->from->at, entry));
}

typedef struct face_crossing {
    const vn_cell_ways *ways;
    vn_point aim; // in the grid's units
    int face;
} face_crossing;

static void step_across_face(const vn_cell_visit *visit, vn_pool_node *cell) {
    vn_atlas_search *search = visit->search;
    const face_crossing *crossing = visit->context;
    if (cell->is_expanded) return;
    if (cell->kind == VN_NODE_HIDDEN || (visit->from->is_near_others && cell->is_near_others)) {
        step_into(visit, cell);
        return;
    }
    const vn_frame *frame = vn_cell_frame(search, cell);
    vn_cell_step step = vn_step_across(crossing->ways, crossing->face, cell, crossing->aim);
    vn_enter_cell(search, visit->from, cell, vn_grid_centre(frame, step.entry), step.length * frame->voxel_size);
}

// Below the smallest cell that holds both sides of a face, all that is on the far side has yet to be looked up.
static void step_through_faces(vn_atlas_search *search, vn_pool_node *cell, const vn_cell_ways *ways) {
    face_crossing crossing = {ways, vn_in_grid(vn_cell_frame(search, cell), search->estimate.aim), 0};
    for (int face = 0; face < 6; crossing.face = ++face) {
        vn_cell_visit visit = {search,   cell, step_across_face, 0, cell->key.volume, vn_layer_beyond(ways->box, face),
                               &crossing};
        if (cell->kind == VN_NODE_PART && !(visit.brick_voxels = vn_word_across(cell->value, face))) continue;
        int64_t next = vn_voxel_along(visit.box.low, face / 2), own = next + (face % 2 ? -1 : 1);
        vn_visit_cells(visit, 63 - __builtin_clzll((uint64_t)(own ^ next)));
    }
}

// `point` must be at the centre of one of the cell's voxels.
static void step_to_point(vn_atlas_search *search, vn_pool_node *cell, const vn_cell_ways *ways, vn_pool_node *point) {
    const vn_frame *frame = vn_cell_frame(search, cell);
    double length = vn_length_within(ways, vn_grid_voxel(frame, point->at)) * frame->voxel_size;
    vn_relax_node(search, cell, point, VN_EDGE_STEP, cell->cost + length * (cell->multiplier + point->multiplier) / 2);
}

static void take_moves(vn_atlas_search *search, vn_pool_node *cell) {
    vn_ibox extent = vn_grid_extent(search, cell->key.volume);
    vn_pool_node *around[VN_MOVES];
    uint32_t open = 0, hidden = 0;
    for (int move = 0; move < VN_MOVES; move++) {
        vn_voxel at = vn_voxel_plus(vn_cell_ibox(cell).low, vn_move_offset(move));
        if (!vn_ibox_holds(extent, at)) continue;
        around[move] = vn_cell_at(search, cell->key.volume, at, 0);
        open |= (uint32_t)(around[move]->kind == VN_NODE_OPEN) << move;
        hidden |= (uint32_t)(around[move]->kind == VN_NODE_HIDDEN) << move;
    }
    // The rim of a range may touch a hidden tile by a diagonal move alone.
    hidden &= search->brief.is_flood ? vn_moves_with_clear_box(open | hidden) : VN_STRAIGHT_MOVES;
    for (uint32_t moves = vn_moves_with_clear_box(open) | hidden; moves; moves &= moves - 1) {
        vn_pool_node *next = around[__builtin_ctz(moves)];
        step_into(&(vn_cell_visit){search, cell, .volume = cell->key.volume, .box = vn_cell_ibox(next)}, next);
    }
}

static void change_grids(vn_atlas_search *search, vn_pool_node *cell, bool is_at_edge) {
    vn_box cube = vn_grid_box(vn_cell_frame(search, cell), vn_cell_ibox(cell));
    for (size_t volume = 0; volume < search->brief.view.atlas->volume_count; volume++) {
        const vn_atlas_volume *other = vn_search_volume(search, volume);
        vn_box near = vn_box_grown(cube, 0.51 * other->frame.voxel_size);
        if (volume == cell->key.volume ||
            !(vn_boxes_touch(near, other->box) || (is_at_edge && (int64_t)volume == search->free_grid)))
            continue;
        vn_visit_cells(
            (vn_cell_visit){search, cell, step_into, .volume = volume, .box = vn_grid_ibox(&other->frame, near)},
            VN_LARGEST_CELL_SHIFT);
    }
}

static bool has_links_in(const vn_atlas *atlas, const vn_atlas_volume *volume, vn_ibox box) {
    vn_ibox places = vn_places_in(volume, box);
    VN_FOR_EACH_VOXEL (place, places)
        if (atlas->tiles[vn_tile_at(volume, place)].link_ends) return true;
    return false;
}

static void enter_links(vn_atlas_search *search, vn_pool_node *cell, const vn_cell_ways *ways) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_atlas *atlas = view->atlas;
    const vn_atlas_volume *volume = vn_search_volume(search, cell->key.volume);
    if (!atlas->link_count || !has_links_in(atlas, volume, vn_cell_ibox(cell))) return;
    vn_box cube = vn_grid_box(&volume->frame, vn_cell_ibox(cell));
    search->rows += (int64_t)atlas->link_count;
    for (const vn_atlas_link *link = atlas->links; link && link < atlas->links + atlas->link_count; link++)
        for (int at = 0; at < 2; at++) {
            const vn_link_end *end = &link->ends[view->agent][at];
            if (!vn_box_holds(cube, end->at) || !vn_may_enter_link(view, link, at) || end->is_pending ||
                atlas->tiles[end->tile].volume != cell->key.volume ||
                !vn_cell_holds(cell, vn_grid_voxel(&volume->frame, end->at)))
                continue;
            step_to_point(search, cell, ways, vn_link_node(search, link, at, false));
        }
}

static void reach_goal(vn_atlas_search *search, vn_pool_node *cell, const vn_cell_ways *ways) {
    const vn_spot *goal = &search->brief.goal;
    if (goal->result != VN_HIT_FOUND) return;
    if (goal->volume == cell->key.volume && vn_cell_holds(cell, goal->voxel))
        step_to_point(search, cell, ways, vn_goal_node(search));
    else if (goal->volume == VN_FREE_SPACE &&
             vn_distance(cell->at, goal->at) < 2 * vn_top_cell_length(search, cell->key.volume))
        vn_join_by_line(search, cell, vn_goal_node(search));
}

void vn_expand_cell(vn_atlas_search *search, vn_pool_node *cell) {
    vn_ibox own = vn_voxels_of(vn_search_volume(search, cell->key.volume)), box = vn_cell_ibox(cell);
    vn_cell_ways ways;
    vn_find_cell_ways(search, cell, &ways);
    if (search->brief.follows_voxels) take_moves(search, cell);
    else step_through_faces(search, cell, &ways);
    bool is_at_edge = search->free_grid != VN_FREE_SPACE && !vn_ibox_contains(own, vn_ibox_grown(box, 1));
    if (cell->is_near_others || is_at_edge) change_grids(search, cell, is_at_edge);
    enter_links(search, cell, &ways);
    reach_goal(search, cell, &ways);
    if (!search->brief.follows_voxels && !vn_ibox_contains(own, box)) vn_launch(search, cell);
}

static void take_link(vn_atlas_search *search, vn_pool_node *entry, const vn_atlas_link *link) {
    vn_pool_node *exit = vn_link_node(search, link, !entry->key.z, true);
    vn_relax_node(search, entry, exit, VN_EDGE_LINK, entry->cost + vn_atlas_link_cost(&search->brief.view, link));
}

static void leave_free_space(vn_atlas_search *search, vn_pool_node *start) {
    enum { LANDING_VOXELS = 6 }; // beyond any brick that is hidden
    for (size_t volume = 0; volume < search->brief.view.atlas->volume_count; volume++)
        vn_land(search, start, volume, start->at, search->brief.follows_voxels ? 1 : LANDING_VOXELS);
    if (!search->brief.follows_voxels) vn_launch(search, start);
}

void vn_expand_point(vn_atlas_search *search, vn_pool_node *point) {
    const vn_search_brief *brief = &search->brief;
    int64_t waiting_for = brief->start.result == VN_HIT_NEEDS_TILE ? brief->start.tile : VN_NO_TILE;
    if (point->key.volume == VN_KEY_LINK) {
        const vn_atlas_link *link = vn_atlas_link_with_id(brief->view.atlas, vn_link_of_node(point));
        if (!link || !vn_may_enter_link(&brief->view, link, point->key.z ^ point->key.part)) return; // edited meanwhile
        if (!point->key.part) {
            take_link(search, point, link);
            return;
        }
        const vn_link_end *end = &link->ends[brief->view.agent][point->key.z];
        waiting_for = end->is_pending || vn_view_hides(&brief->view, end->tile) ? end->tile : VN_NO_TILE;
    }
    if (waiting_for != VN_NO_TILE) {
        vn_enter_tile_within(search, point, waiting_for);
    } else if (vn_point_volume(point) == VN_FREE_SPACE) {
        leave_free_space(search, point);
    } else {
        size_t volume = (size_t)vn_point_volume(point);
        vn_voxel at = vn_grid_voxel(&vn_search_volume(search, volume)->frame, point->at);
        vn_visit_cells((vn_cell_visit){search, point, step_from_point, .volume = volume, .box = {at, at}},
                       VN_LARGEST_CELL_SHIFT);
    }
}
