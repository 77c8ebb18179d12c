#include "search/query/invalidation.h"

#include "search/query/edit_reach.h"
#include "search/query/hierarchical_edits.h"
#include "search/query/racing.h"

// A grid path in open space is at most this many times longer than the straight line.
#define GRID_DETOUR 1.13

bool vn_snap_ends(vn_query *query) {
    vn_task *task = &query->task;
    vn_voxel start = task->start, goal = task->goal;
    if (task->snap) task->snap(task, query->planner->level);
    return !vn_same_voxel(start, task->start) || !vn_same_voxel(goal, task->goal);
}

static uint64_t scope_changes(const vn_planner *planner) {
    const vn_edits *edits = &planner->level->edits;
    return edits->cost_changes + edits->door_changes +
           (vn_obstacles_are_bridges(planner) ? edits->voxel_changes : planner->next_carve);
}

static bool may_change_bridges(const vn_planner *planner, vn_change change) {
    return change.kind == VN_CHANGED_VOXELS &&
           (vn_obstacles_are_bridges(planner) || vn_box_tree_find(&planner->bridges, change.box));
}

void vn_forget_edits(vn_query *query) {
    const vn_planner *planner = query->planner;
    query->revision = vn_revision(&planner->level->edits);
    query->edits = (vn_seen_edits){.first_revision = query->revision,
                                   .overhauls = planner->level->edits.overhauls,
                                   .scope_changes = scope_changes(planner),
                                   .joins = planner->connectivity.map.joins,
                                   .nearest = VN_NO_COST,
                                   .nearest_in_scope = VN_NO_COST,
                                   .nearest_bridge = VN_NO_COST,
                                   .shortcut_from = {VN_NO_COST, VN_NO_COST}};
}

// A search that ignores edits has not noted where they are.
bool vn_edits_change_scope(const vn_query *query, vn_cost horizon) {
    if (query->task.ignores_edits) return query->edits.scope_changes != scope_changes(query->planner);
    return query->edits.nearest_in_scope <= vn_scope_reach_from_end(&query->scope, horizon);
}

// Turns a cost in the search's own units into a bound on the cost of the same way by grid moves, scaled by 32.
static vn_cost grid_cost(const vn_query *query, vn_cost cost) {
    cost = vn_scaled_cost(&query->scope, cost);
    return vn_engine_has(query->planner->engine, VN_ANY_ANGLE) ? (vn_cost)((double)cost * GRID_DETOUR) : cost;
}

static bool range_is_affected(const vn_query *query, vn_footprint footprints[2]) {
    const vn_edit_journal *journal = &query->planner->level->edits.journal;
    if (!vn_journal_reaches(journal, query->revision)) return true;
    int64_t allowance = vn_edit_allowance(query);
    vn_cost reach = vn_scope_reach_from_end(&query->scope, grid_cost(query, query->frontiers[0]->limits.cost_limit));
    for (uint64_t number = query->revision; number < journal->revision; number++) {
        vn_change change = vn_journal_at(journal, number);
        if (!vn_ibox_is_empty(change.box) &&
            vn_open_distance(query->task.start, vn_ibox_grown(change.box, VN_EDIT_REACH)) <= reach &&
            (change.adds_shortcut || vn_may_have_read(query, footprints, change, &allowance)))
            return true;
    }
    return false;
}

bool vn_edits_invalidate_range(const vn_query *query) { return range_is_affected(query, (vn_footprint[2]){0}); }

static void note(vn_query *query, vn_change change, int64_t *allowance) {
    vn_seen_edits *seen = &query->edits;
    const vn_scope_request *request = &query->scope.request;
    bool may_be_bridge = may_change_bridges(query->planner, change);
    if (change.adds_shortcut) vn_note_shortcut(query, change.box, request->goal);
    vn_ibox near = vn_ibox_grown(change.box, VN_EDIT_REACH);
    vn_cost from[2] = {vn_open_distance(request->start, near), vn_open_distance(request->goal, near)};
    vn_cost through = from[0] + from[1];
    if (change.kind != VN_CHANGED_VOXELS || may_be_bridge)
        seen->nearest_in_scope = vn_min(seen->nearest_in_scope, vn_min(from[0], from[1]));
    if (may_be_bridge && !query->scope.shortcuts.ignores_landmarks)
        seen->nearest_bridge = vn_min(seen->nearest_bridge, through);
    if (through < seen->nearest && vn_may_have_read(query, seen->footprints, change, allowance))
        seen->nearest = through;
}

// Whether the search is heading for the voxel that the component labels say is closest to an unreachable goal.
static bool seeks_closest(const vn_query *query) {
    return query->shortfall != VN_SEARCHING && !query->frontiers[0]->limits.visits_all;
}

static bool search_is_affected(vn_query *query) {
    const vn_planner *planner = query->planner;
    const vn_edit_journal *journal = &planner->level->edits.journal;
    if (seeks_closest(query) && query->edits.joins != planner->connectivity.map.joins) return true;
    int64_t allowance = vn_edit_allowance(query);
    for (uint64_t number = query->revision; number < journal->revision; number++) {
        vn_change change = vn_journal_at(journal, number);
        if (vn_ibox_is_empty(change.box)) continue;
        if (seeks_closest(query) && vn_may_move_closest(query, change, query->scope.request.goal)) return true;
        note(query, change, &allowance);
    }
    // A partial path may end at any voxel reached, so no edit to one of them is too far away.
    if (query->task.allows_partial && query->edits.nearest != VN_NO_COST) return true;
    return !query->frontiers[0]->limits.visits_all && vn_edits_invalidate_result(query, vn_least_result(query));
}

bool vn_edits_invalidate_search(vn_query *query) {
    const vn_edits *edits = &query->planner->level->edits;
    if (vn_revision(edits) == query->revision) return false;
    if (!query->task.ignores_edits && vn_snap_ends(query)) return true;
    // An overhaul frees the landmark data that the search has borrowed.
    if (query->edits.overhauls != edits->overhauls) return true;
    if (query->task.ignores_edits && !vn_is_hierarchical(query)) return false;
    if (!vn_journal_reaches(&edits->journal, query->revision) ||
        (vn_is_hierarchical(query) ? vn_edits_invalidate_route(query)
         : query->task.is_range    ? range_is_affected(query, query->edits.footprints)
                                   : search_is_affected(query)))
        return true;
    query->revision = vn_revision(edits);
    return false;
}

bool vn_edits_invalidate_result(const vn_query *query, vn_cost cost) {
    const vn_seen_edits *seen = &query->edits;
    if (cost == VN_NO_COST) return seen->nearest != VN_NO_COST;
    cost = grid_cost(query, cost);
    // A path may enter by one new shortcut and leave by another.
    return vn_min(seen->nearest, seen->nearest_bridge) <= vn_scope_reach(&query->scope, cost) ||
           seen->shortcut_from[0] + seen->shortcut_from[1] <= vn_scope_reach_from_end(&query->scope, cost);
}
