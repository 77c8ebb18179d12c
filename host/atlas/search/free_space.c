// Crossing free space. A ray toward a target lands on the skirt of the first volume in its way, and the search goes
// round or through that volume. So the distance between volumes costs nothing.
#include "atlas/links.h"
#include "atlas/search/expand.h"

void vn_join_by_line(vn_atlas_search *search, vn_pool_node *from, vn_pool_node *to) {
    const vn_atlas_view *view = &search->brief.view;
    if (to->is_expanded || from->cost + vn_least_cost(&search->estimate, from->at, to->at) >= to->cost) return;
    if (vn_is_line_clear(view, from->at, to->at))
        vn_relax_node(search, from, to, VN_EDGE_LINE, from->cost + vn_segment_cost(view, from->at, to->at));
}

static void land_on(const vn_cell_visit *visit, vn_pool_node *cell) {
    if (cell->kind == VN_NODE_HIDDEN) vn_enter_hidden_cell(visit, cell);
    else vn_join_by_line(visit->search, visit->from, cell);
}

void vn_land(vn_atlas_search *search, vn_pool_node *from, size_t volume, vn_point at, int64_t voxels) {
    vn_voxel middle = vn_grid_voxel(&vn_search_volume(search, volume)->frame, at);
    vn_visit_cells((vn_cell_visit){search, from, land_on, .volume = volume,
                                   .box = vn_ibox_grown((vn_ibox){middle, middle}, voxels)},
                   VN_LARGEST_CELL_SHIFT);
}

// A ray back through the node's own volume is left to the cells on its far side, since it is likely to be blocked.
static bool turns_inward(const vn_atlas_search *search, const vn_pool_node *from, vn_point target) {
    double inside[2] = {0, 1};
    return from->kind != VN_NODE_POINT &&
           vn_clip_line_to_box(vn_search_volume(search, from->key.volume)->box, from->at, vn_minus(target, from->at),
                               inside) &&
           (inside[1] - inside[0]) * vn_distance(from->at, target) > 2 * vn_top_cell_length(search, from->key.volume);
}

// Returns whether no other volume is ahead. It lands on those whose skirts the node is in already, too.
static bool cast(vn_atlas_search *search, vn_pool_node *from, vn_point target) {
    if (turns_inward(search, from, target)) return false;
    vn_point step = vn_minus(target, from->at);
    size_t count = search->brief.view.atlas->volume_count, first = count;
    double first_time = INFINITY;
    search->rows += 4 * (int64_t)count;
    for (size_t volume = 0; volume < count; volume++) {
        vn_box skirt = vn_grid_hull(&vn_search_volume(search, volume)->frame, vn_grid_extent(search, volume));
        double span[2] = {0, 1};
        if (volume == from->key.volume || !vn_clip_line_to_box(skirt, from->at, step, span) || span[0] >= first_time)
            continue;
        if (span[0] == 0) {
            vn_land(search, from, volume, from->at, 0);
            continue;
        }
        first = volume;
        first_time = span[0];
    }
    if (first < count) vn_land(search, from, first, vn_plus_times(from->at, step, first_time), 1);
    return first == count;
}

static bool is_corner(const vn_atlas_search *search, const vn_pool_node *cell) {
    vn_ibox extent = vn_grid_extent(search, cell->key.volume), box = vn_cell_ibox(cell);
    for (int axis = 0; axis < 3; axis++)
        if (vn_voxel_along(box.low, axis) > vn_voxel_along(extent.low, axis) &&
            vn_voxel_along(box.high, axis) < vn_voxel_along(extent.high, axis))
            return false;
    return true;
}

// A link may be the only way on, wherever it is. Each node aims at one in turn. The corners of a skirt aim at all, and
// between them they can see in every direction.
void vn_launch(vn_atlas_search *search, vn_pool_node *from) {
    const vn_atlas_view *view = &search->brief.view;
    const vn_spot *goal = &search->brief.goal;
    if (!vn_view_has_free_space(view)) return;
    if (cast(search, from, goal->at) && goal->result == VN_HIT_FOUND && goal->volume != from->key.volume)
        vn_join_by_line(search, from, vn_goal_node(search));
    size_t ends = 2 * view->atlas->link_count;
    size_t count = !ends || from->kind == VN_NODE_POINT || is_corner(search, from) ? ends : 1;
    for (; count; count--) {
        size_t at = search->next_link++ % ends;
        const vn_atlas_link *link = &view->atlas->links[at / 2];
        if (vn_may_enter_link(view, link, (int)(at % 2))) cast(search, from, link->ends[view->agent][at % 2].at);
    }
}
