#include "atlas/ground/moves.h"

#include "atlas/ground/line.h"
#include "atlas/ground/overlaps.h"
#include "atlas/sweep.h"
#include "level/ground/edges.h"

#define TOLERANCE 1e-3 // in voxels, for volumes that are meant to touch

static double cost_between(const vn_ground_ref *from, vn_point to, vn_area area) {
    int sixteenths = vn_ref_node(from)->area.sixteenths + area.sixteenths;
    return vn_distance(vn_ref_centre(from), to) * sixteenths / VN_THIRTY_SECONDS;
}

// A hidden tile may have a cheap region, so the estimate takes the lowest cost that the move could have.
static void offer_hidden(const vn_move_visit *visit, const vn_ground_ref *from, vn_point to, int64_t tile) {
    vn_area cheapest = {visit->view->atlas->region_count ? 1 : VN_SIXTEENTHS, 0};
    if (tile != VN_NO_TILE)
        visit->visit(visit->context,
                     &(vn_atlas_move){.at = to, .cost = cost_between(from, to, cheapest), .hidden_tile = tile});
}

static void offer(const vn_move_visit *visit, const vn_ground_ref *to, double cost, bool is_drop) {
    visit->visit(visit->context,
                 &(vn_atlas_move){to->volume, vn_ref_voxel(to), vn_ref_centre(to), cost, is_drop, VN_NO_TILE});
}

// ---- Steps and diagonals ----

// Whether a move may lead to a node of the tile, or pass over it. If a hidden tile leaves that in doubt, it sets that.
static bool is_open(const vn_atlas_view *view, const vn_ground_ref *from, vn_ground_id id, bool is_end,
                    bool is_near_others, int64_t *hidden_tile) {
    vn_voxel voxel = vn_voxel_near(from, id);
    if (!is_near_others && vn_ibox_holds(from->cursor.core, voxel)) return true;
    vn_ground_ref to =
        (is_end ? vn_settled_ground : vn_ground_with_room)(view, vn_ground_ref_at(view, from->volume, voxel));
    *hidden_tile = to.hidden_tile;
    return to.id && to.volume == from->volume;
}

static void visit_steps(const vn_move_visit *visit, const vn_ground_ref *from, bool is_near_others) {
    const vn_atlas_view *view = visit->view;
    const vn_ground_node *nodes = vn_ref_ground(from)->nodes, *node = vn_ref_node(from);
    vn_point centre = vn_ref_centre(from);
    for (int way = 0; way < VN_GROUND_WAYS; way++) {
        vn_ground_id id = vn_step_from(node, way);
        if (!id || nodes[id].area.tags & view->forbidden ||
            (view->forbidden && vn_cuts_forbidden_corner(nodes, node, way, view->forbidden)))
            continue;
        vn_atlas_move move = {from->volume, vn_voxel_near(from, id), .hidden_tile = VN_NO_TILE};
        bool is_move =
            is_open(view, from, id, true, is_near_others, &move.hidden_tile) &&
            (way < VN_GROUND_SIDES ||
             (is_open(view, from, node->next[way & 1], false, is_near_others, &move.hidden_tile) &&
              is_open(view, from, node->next[2 + (way >> 1 & 1)], false, is_near_others, &move.hidden_tile)));
        if (!is_move && move.hidden_tile == VN_NO_TILE) continue;
        move.at = vn_grid_centre(&from->volume->frame, move.voxel);
        move.cost =
            vn_distance(centre, move.at) * (node->area.sixteenths + nodes[id].area.sixteenths) / VN_THIRTY_SECONDS;
        visit->visit(visit->context, &move);
    }
}

// ---- Drops ----

// The drop's own volume has tested its whole body. In the others, its middle must get out and down.
static vn_contact drop_contact(const vn_atlas_view *view, const vn_ground_ref *ledge, vn_point landing) {
    const vn_agent *walker = vn_view_agent(view);
    vn_point to_middle =
        vn_times(vn_up_vector(walker->up), (walker->height + walker->max_step - vn_voxel_rise(ledge->volume)) / 2);
    const vn_point way[] = {vn_ref_centre(ledge), vn_at_height_of(ledge, landing), landing};
    vn_contact contact = VN_NO_CONTACT;
    for (size_t volume = 0; volume < view->atlas->volume_count; volume++)
        for (int leg = 0; leg < 2 && &view->atlas->volumes[volume] != ledge->volume; leg++) {
            vn_sweep sweep = {
                vn_plus(way[leg], to_middle), vn_plus(way[leg + 1], to_middle), {0, 1}, .hits_solids = true};
            vn_sweep_volume(view, volume, &sweep, &contact);
        }
    return contact;
}

// `ledge` is `from`, or a node of another volume whose floor `from` owns. That volume adds only the drops that leave
// the owner.
static void visit_drops(const vn_move_visit *visit, const vn_ground_ref *from, const vn_ground_ref *ledge) {
    const vn_atlas_view *view = visit->view;
    const vn_ground_node *node = vn_ref_node(ledge);
    for (int side = 0; side < VN_GROUND_SIDES; side++) {
        if (!vn_is_drop(node, side) || !node->next[side]) continue;
        vn_point landing = vn_centre_near(ledge, node->next[side]);
        if (ledge != from && vn_box_holds(from->volume->box, landing)) continue;
        vn_contact contact = drop_contact(view, ledge, landing);
        vn_ground_ref to = contact.time < INFINITY
                               ? vn_no_ground(contact.hidden_tile)
                               : vn_settled_ground(view, vn_ground_ref_at(view, ledge->volume,
                                                                          vn_voxel_near(ledge, node->next[side])));
        if (vn_may_stand(view, &to))
            offer(visit, &to, cost_between(from, vn_ref_centre(&to), vn_ref_node(&to)->area), true);
        else offer_hidden(visit, from, landing, to.hidden_tile);
    }
}

static void visit_shared_drops(const vn_move_visit *visit, const vn_ground_ref *from, const vn_atlas_volume *other) {
    vn_ground_ref ledge = vn_ground_across(visit->view, from, other, vn_ref_centre(from));
    if (!ledge.id || !(vn_ref_node(&ledge)->flags & VN_DROPS_OUT)) return;
    vn_ground_ref owner = vn_settled_ground(visit->view, ledge);
    if (owner.id == from->id && owner.cursor.tile == from->cursor.tile) visit_drops(visit, from, &ledge);
}

// ---- Into another volume ----

static void visit_crossing(const vn_move_visit *visit, const vn_ground_ref *from, const vn_atlas_volume *other,
                           vn_point column, double climb) {
    const vn_atlas_view *view = visit->view;
    vn_ground_ref to = vn_settled_ground(view, vn_ground_in_column(view, other, column, climb, climb));
    offer_hidden(visit, from, column, to.hidden_tile);
    if (!vn_may_stand(view, &to) || to.volume != other) return;
    vn_ground_line line = vn_follow_ground(view, vn_ref_centre(from), vn_ref_centre(&to), VN_LEEWAY_STEP);
    // A line that ends on another floor of that column does not lead to the node.
    if (line.is_clear && vn_distance(line.end, vn_ref_centre(&to)) == 0) offer(visit, &to, line.cost, false);
    else offer_hidden(visit, from, column, line.hidden_tile);
}

// Where the finer volume ends, the coarser one's next node may be a whole voxel away.
static void visit_crossings(const vn_move_visit *visit, const vn_ground_ref *from, const vn_atlas_volume *other) {
    const vn_agent *walker = vn_view_agent(visit->view);
    double own = from->volume->frame.voxel_size, coarser = vn_greater(own, other->frame.voxel_size);
    double reach = coarser + vn_lesser(own, other->frame.voxel_size) * (0.5 + TOLERANCE),
           climb = 2 * walker->max_step + coarser;
    vn_point centre = vn_ref_centre(from);
    if (!vn_box_holds(vn_box_grown(other->box, vn_greater(reach, climb)), centre)) return;
    vn_box near = vn_box_around(centre, vn_all_axes(reach - other->frame.voxel_size / 2));
    vn_ibox columns = vn_grid_ibox(&other->frame, near);
    int axis = vn_up_axis(walker->up);
    *vn_voxel_axis(&columns.low, axis) = *vn_voxel_axis(&columns.high, axis) = 0;
    columns = vn_ibox_overlap(columns, vn_voxels_of(other));
    if (vn_ibox_is_empty(columns)) return;
    VN_FOR_EACH_VOXEL (at, columns)
        visit_crossing(visit, from, other, vn_at_height_of(from, vn_grid_centre(&other->frame, at)), climb);
}

static void visit_moves(const vn_move_visit *visit, const vn_ground_ref *from, bool only_drops) {
    const vn_atlas *atlas = visit->view->atlas;
    bool is_near_others = vn_is_near_other_ground(visit->view, from);
    if (!only_drops) visit_steps(visit, from, is_near_others);
    if (vn_ref_node(from)->flags & VN_DROPS_OUT) visit_drops(visit, from, from);
    for (const vn_atlas_volume *other = atlas->volumes; is_near_others && other < atlas->volumes + atlas->volume_count;
         other++) {
        if (other == from->volume) continue;
        if (!only_drops) visit_crossings(visit, from, other);
        if (vn_view_agent(visit->view)->max_drop > 0) visit_shared_drops(visit, from, other);
    }
}

void vn_visit_walker_moves(const vn_move_visit *visit, const vn_ground_ref *from) { visit_moves(visit, from, false); }

// ---- Checking a path ----

bool vn_can_walk(const vn_atlas_view *view, vn_point from, vn_point to) {
    vn_ground_ref start = vn_ground_holding(view, from), end = vn_ground_holding(view, to);
    return start.id && end.id &&
           vn_follow_ground(view, vn_ref_centre(&start), vn_ref_centre(&end), VN_LEEWAY_STEP).is_clear;
}

typedef struct wanted_drop {
    vn_point landing;
    bool is_found;
} wanted_drop;

static void note_drop(void *context, const vn_atlas_move *move) {
    wanted_drop *wanted = context;
    wanted->is_found |= move->is_drop && vn_distance(move->at, wanted->landing) == 0;
}

bool vn_can_drop(const vn_atlas_view *view, vn_point from, vn_point to) {
    if (!vn_view_walks(view)) return false;
    vn_ground_ref start = vn_ground_holding(view, from), end = vn_ground_holding(view, to);
    if (!start.id || !end.id) return false;
    wanted_drop wanted = {vn_ref_centre(&end), false};
    visit_moves(&(vn_move_visit){view, note_drop, &wanted}, &start, true);
    return wanted.is_found;
}
