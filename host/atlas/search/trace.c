#include "atlas/search/trace.h"

#include "atlas/search/expand.h"

enum { ROWS_PER_EDGE = 8, ROWS_PER_PART = 128 };

vn_pool_node *vn_thread_way(vn_pool_node *end) {
    end->line_from = NULL;
    for (; end->from; end = end->from) end->from->line_from = end;
    return end;
}

// Adds the voxels from one point of a cell to another. In a part they are found breadth first, from the far end.
static void cross_cell(const vn_atlas_search *search, const vn_pool_node *cell, vn_point from, vn_point to,
                       vn_polyline *path) {
    if (cell->kind == VN_NODE_PART) {
        const vn_frame *frame = vn_cell_frame(search, cell);
        uint64_t within[64], at = UINT64_C(1) << vn_word_bit(vn_grid_voxel(frame, from));
        int steps = 0;
        within[0] = UINT64_C(1) << vn_word_bit(vn_grid_voxel(frame, to));
        for (; steps < 63 && !(within[steps] & at); steps++)
            within[steps + 1] = vn_word_grown(within[steps]) & cell->value;
        while (steps-- > 0 && (at = vn_word_grown(at) & within[steps])) {
            at &= -at;
            vn_polyline_add(
                path, vn_grid_centre(frame, vn_voxel_plus(vn_cell_ibox(cell).low, vn_word_voxel(__builtin_ctzll(at)))),
                0);
        }
    }
    vn_polyline_add(path, to, 0);
}

// Of the part's voxels that touch the other cell, finds the one that is least out of the way.
static void find_crossing(const vn_atlas_search *search, const vn_pool_node *part, const vn_pool_node *other,
                          vn_point *own, vn_point *across) {
    const vn_frame *frame = vn_cell_frame(search, part);
    double least = INFINITY;
    for (int face = 0; face < 6; face++)
        for (uint64_t voxels = part->value & vn_word_face(face); voxels; voxels &= voxels - 1) {
            vn_voxel at = vn_voxel_plus(vn_cell_ibox(part).low, vn_word_voxel(__builtin_ctzll(voxels))), next = at;
            *vn_voxel_axis(&next, face / 2) += face % 2 ? 1 : -1;
            if (!vn_cell_holds(other, next)) continue;
            vn_point here = vn_grid_centre(frame, at), there = vn_grid_centre(frame, next);
            double length = vn_distance(part->at, here) + vn_distance(there, other->at);
            if (length >= least) continue;
            least = length;
            *own = here;
            *across = there;
        }
}

static void trace_step(vn_atlas_search *search, const vn_pool_node *from, const vn_pool_node *to, vn_polyline *path) {
    vn_point points[2];
    vn_step_points(search, from, to, points);
    if (from->kind == VN_NODE_POINT || to->kind == VN_NODE_POINT)
        points[0] = points[1] = (from->kind == VN_NODE_POINT ? from : to)->at;
    else if (from->key.volume == to->key.volume && from->kind == VN_NODE_PART)
        find_crossing(search, from, to, &points[0], &points[1]);
    else if (from->key.volume == to->key.volume && to->kind == VN_NODE_PART)
        find_crossing(search, to, from, &points[1], &points[0]);
    if (from->kind == VN_NODE_PART || to->kind == VN_NODE_PART) search->rows += ROWS_PER_PART;
    cross_cell(search, from, from->at, points[0], path);
    vn_polyline_add(path, points[1], 0);
    cross_cell(search, to, points[1], to->at, path);
}

// The path goes as near to its last aim as the last cell allows. A ray may have come from afar, and goes on as it can.
static void trace_toward(vn_atlas_search *search, const vn_pool_node *node, vn_point aim, bool flies_on,
                         vn_polyline *path) {
    vn_point end = vn_nearest_in_cell(search, node, aim);
    cross_cell(search, node, node->at, end, path);
    if (!flies_on || search->brief.follows_voxels) return;
    double time = vn_lesser(vn_body_contact(&search->brief.view, end, aim).time, 1);
    double length = vn_distance(end, aim), gap = search->brief.view.atlas->finest_voxel / 2;
    if (time * length > 2 * gap) vn_polyline_add(path, vn_between(end, aim, time - gap / length), 0);
}

vn_pool_node *vn_trace_edge(vn_atlas_search *search, vn_pool_node *node, vn_polyline *path) {
    vn_pool_node *next = vn_next_on_way(node);
    search->rows += ROWS_PER_EDGE;
    // A link's far end must be known to be passable before the path takes it.
    bool is_link = next && next->edge == VN_EDGE_LINK;
    bool leads_into_hiding = is_link && vn_next_on_way(next) && vn_next_on_way(next)->edge == VN_EDGE_GUESS;
    vn_polyline_add(path, node->at, is_link && !leads_into_hiding ? vn_link_of_node(node) : 0);
    if (leads_into_hiding) return NULL;
    if (!next || next->edge == VN_EDGE_GUESS) {
        trace_toward(search, node, next ? next->at : search->brief.goal.at, next != NULL, path);
        return NULL;
    }
    if (next->edge == VN_EDGE_STEP) trace_step(search, node, next, path);
    return next;
}
