#include "search/query/walking.h"

#include "core/memory.h"
#include "search/query/invalidation.h"
#include "search/query/walk_path.h"

// After this many restarts a search goes on past edits, or an obstacle that never stops would never let it finish. Its
// path is then checked, but may not be the shortest.
enum { MOST_RESTARTS = 3 };

static const vn_ground *ground_of(const vn_query *query) { return &query->planner->level->ground; }

// Returns VN_SEARCHING if only a search can tell.
static vn_outcome outcome_without_search(const vn_query *query) {
    const vn_level *level = query->planner->level;
    const vn_task *task = &query->task;
    vn_voxel goal = task->is_range ? task->start : task->goal;
    if (!vn_inside(level->passable.size, task->start) || !vn_inside(level->passable.size, goal))
        return VN_OUT_OF_BOUNDS;
    if (!vn_query_may_enter(query, task->start)) return VN_START_BLOCKED;
    if (!vn_query_may_enter(query, goal)) return VN_GOAL_BLOCKED;
    vn_reachability answer =
        vn_ground_reachability(&query->planner->walk->components, level, vn_ground_at(&level->ground, task->start),
                               vn_ground_at(&level->ground, goal), task->forbidden);
    return answer == VN_REACH_NO ? VN_UNREACHABLE : VN_SEARCHING;
}

// A route ends only at the goal, and cannot go on past an edit.
static bool can_route(const vn_query *query, vn_ground_id goal) {
    const vn_task *task = &query->task;
    return query->planner->walk->rectangles.sectors && goal && !task->skips_hierarchy &&
           query->walking->restarts < MOST_RESTARTS && !(task->allows_partial && task->max_expansions);
}

vn_status vn_walking_start(vn_query *query) {
    vn_walking *self = query->walking;
    const vn_task *task = &query->task;
    const vn_edits *edits = &query->planner->level->edits;
    self->restarts = query->expansions ? self->restarts + 1 : 0;
    self->has_searched = self->is_routing = false;
    self->first_revision = query->revision = vn_revision(edits);
    self->overhauls = edits->overhauls;
    self->table_changes = query->planner->walk->table_changes;
    self->bounds = (vn_ibox){task->start, task->start};
    self->bounded = 0;
    query->path.count = 0;
    query->outcome = query->shortfall = outcome_without_search(query);
    if (task->allows_partial && (query->outcome == VN_GOAL_BLOCKED || query->outcome == VN_UNREACHABLE))
        query->outcome = VN_SEARCHING;
    if (query->outcome != VN_SEARCHING) return VN_OK;
    vn_walk_goal goal = {task->goal, .is_flood = task->is_range, .forbidden = task->forbidden, .cost_limit = INT64_MAX};
    if (!task->is_range && query->shortfall == VN_SEARCHING) goal.node = vn_ground_at(ground_of(query), task->goal);
    // Integer costs are rounded, so a margin is needed to include a voxel whose true cost equals the allowance.
    double limit = task->allowance * VN_COST_STRAIGHT * VN_THIRTY_SECONDS * (1 + 1e-7);
    if (task->is_range && limit < 0x1p62) goal.cost_limit = (vn_cost)limit;
    vn_ground_id start = vn_ground_at(ground_of(query), task->start);
    self->is_routing = can_route(query, goal.node);
    if (self->is_routing && !vn_walk_route_cover(&self->route, &self->search)) {
        self->is_routing = false; // a fixed capacity may still have room for the voxels
        if (!query->has_capacity) return VN_NO_MEMORY;
    }
    if (self->is_routing) vn_walk_route_start(&self->route, &self->search, start, goal);
    else if (vn_walk_search_cover(&self->search)) vn_walk_search_start(&self->search, start, goal);
    else return VN_NO_MEMORY;
    self->has_searched = true;
    return VN_OK;
}

// ---- The path ----

bool vn_walking_write_path(vn_query *query, vn_ground_id end) {
    return vn_write_searched_path(query, end, &(bool){false});
}

// The first node on the way that costs at least the task's stretch.
static vn_ground_id end_of_stretch(const vn_query *query, vn_ground_id end) {
    const vn_walk_state *states = query->walking->search.states;
    double least = query->task.stretch * VN_COST_STRAIGHT * VN_THIRTY_SECONDS;
    while (least > 0 && states[end].parent && (double)states[states[end].parent].cost >= least)
        end = states[end].parent;
    return end;
}

// ---- Ending ----

static vn_status end_at(vn_query *query, vn_ground_id end, vn_outcome outcome) {
    vn_ground_id last = end_of_stretch(query, end);
    bool is_broken = false;
    if (!vn_write_searched_path(query, last, &is_broken)) return VN_NO_MEMORY;
    if (is_broken) return vn_walking_start(query);
    if (last != end && outcome == VN_FOUND) query->shortfall = VN_FOUND;
    query->outcome = last == end ? outcome : VN_PARTIAL;
    return VN_OK;
}

static vn_ground_id closest_expanded(const vn_query *query) {
    const vn_walk_search *search = &query->walking->search;
    const vn_ground *ground = ground_of(query);
    vn_foothold aim = vn_foothold_of(&ground->job, query->task.goal);
    const vn_ground_node goal = {.u = (int16_t)aim.u, .v = (int16_t)aim.v, .w = (int16_t)aim.w};
    vn_ground_id best = vn_ground_at(ground, query->task.start);
    double least = INFINITY;
    for (const vn_ground_id *id = search->expanded; id < search->expanded + search->expanded_count; id++) {
        double distance = vn_ground_distance(ground, &ground->nodes[*id], &goal);
        if (distance > least || ground->nodes[*id].flags & VN_IS_UNUSED ||
            (distance == least && search->states[*id].cost >= search->states[best].cost))
            continue;
        least = distance;
        best = *id;
    }
    return best;
}

vn_status vn_walking_stop_short(vn_query *query, vn_outcome why) {
    if (why != VN_UNREACHABLE || query->shortfall == VN_SEARCHING) query->shortfall = why;
    query->outcome = query->shortfall;
    if (!query->task.allows_partial || !query->walking->has_searched || !query->walking->search.expanded_count)
        return VN_OK;
    return end_at(query, closest_expanded(query), VN_PARTIAL);
}

// ---- Edits ----

static bool was_touched(const vn_query *query, vn_ibox bounds, uint64_t since) {
    const vn_level *level = query->planner->level;
    const vn_edit_journal *journal = &level->edits.journal;
    if (query->walking->overhauls != level->edits.overhauls || !vn_journal_reaches(journal, since)) return true;
    for (; since < journal->revision; since++) {
        vn_change change = vn_journal_at(journal, since);
        // An edit elsewhere may change the heuristic, or the far end of a link that the search has taken.
        bool is_link = change.kind == VN_CHANGED_LINK || change.kind == VN_CHANGED_DOOR;
        if ((change.adds_shortcut && !query->task.is_range) ||
            (!is_link && vn_box_tree_find(&level->edits.link_tree, change.box)))
            return true;
        if (!vn_ibox_is_empty(change.box) &&
            !vn_ibox_is_empty(vn_ibox_overlap(bounds, change.kind == VN_CHANGED_REGION
                                                          ? vn_with_ground_edges(&level->ground, change.box)
                                                          : change.box)))
            return true;
    }
    return false;
}

bool vn_walking_is_outdated(const vn_query *query) {
    return query->revision != vn_revision(&query->planner->level->edits) &&
           was_touched(query, query->walking->bounds, query->revision);
}

static void bound_expanded(vn_query *query) {
    vn_walking *self = query->walking;
    for (; self->bounded < self->search.expanded_count; self->bounded++) {
        vn_voxel voxel = vn_ground_voxel(ground_of(query), self->search.expanded[self->bounded]);
        self->bounds = vn_ibox_union(self->bounds, (vn_ibox){voxel, voxel});
    }
}

static bool must_restart(vn_query *query) {
    vn_walking *self = query->walking;
    const vn_planner *planner = query->planner;
    const vn_task *task = &query->task;
    bool goes_on = !task->is_range && (task->ignores_edits || self->restarts >= MOST_RESTARTS);
    bool has_new_bounds = self->search.heuristic.has_landmarks && self->table_changes != planner->walk->table_changes;
    if (self->is_routing && query->revision != vn_revision(&planner->level->edits)) {
        if (!task->ignores_edits) vn_snap_ends(query);
        return true;
    }
    if (query->revision == vn_revision(&planner->level->edits))
        return has_new_bounds && !self->is_routing && (!goes_on || !planner->walk->table.rows);
    uint64_t since = query->revision;
    query->revision = vn_revision(&planner->level->edits);
    if (self->overhauls != planner->level->edits.overhauls || (has_new_bounds && !planner->walk->table.rows) ||
        (!task->ignores_edits && vn_snap_ends(query)))
        return true;
    // The goal's node may have gone, or have come back with another number.
    if (self->search.goal.node && self->search.goal.node != vn_ground_at(ground_of(query), task->goal)) return true;
    if (goes_on) return false;
    bound_expanded(query);
    return has_new_bounds || was_touched(query, self->bounds, since) ||
           outcome_without_search(query) != query->shortfall;
}

static vn_status finish_route(vn_query *query, vn_walk_progress progress) {
    vn_walking *self = query->walking;
    if (progress == VN_WALK_ARRIVED ? vn_walk_route_is_doubtful(&self->route, &self->search)
                                    : query->task.allows_partial) {
        query->task.skips_hierarchy = true;
        return vn_walking_start(query);
    }
    if (progress == VN_WALK_EXHAUSTED) return vn_walking_stop_short(query, VN_UNREACHABLE);
    bool is_cut = false;
    if (progress == VN_WALK_NO_MEMORY || !vn_find_turns(&self->turns, &self->route, &self->search) ||
        !vn_write_routed_path(query, &is_cut)) {
        query->path.count = 0;
        return VN_NO_MEMORY;
    }
    if (is_cut) query->shortfall = VN_FOUND;
    query->outcome = is_cut ? VN_PARTIAL : VN_FOUND;
    return VN_OK;
}

static vn_status finish(vn_query *query, vn_walk_progress progress) {
    vn_walking *self = query->walking;
    if (self->is_routing) return finish_route(query, progress);
    if (progress == VN_WALK_NO_MEMORY) return VN_NO_MEMORY;
    if (progress == VN_WALK_ARRIVED) return end_at(query, self->search.goal.node, VN_FOUND);
    if (query->task.is_range) {
        bound_expanded(query);
        query->outcome = VN_FOUND;
        return VN_OK;
    }
    // Having gone on past edits, it may have missed a way that they opened.
    if (self->restarts == MOST_RESTARTS && self->first_revision != query->revision) return vn_walking_start(query);
    return vn_walking_stop_short(query, VN_UNREACHABLE);
}

vn_status vn_walking_advance(vn_query *query, uint64_t expansions) {
    vn_walking *self = query->walking;
    vn_walk_search *search = &self->search;
    vn_status status = VN_OK;
    if (must_restart(query)) status = vn_walking_start(query);
    else if (!self->is_routing && !vn_walk_search_cover(search)) status = VN_NO_MEMORY;
    while (status == VN_OK && query->outcome == VN_SEARCHING && expansions) {
        uint64_t budget = query->task.max_expansions, before = search->expansions;
        if (budget && query->expansions >= budget) return vn_walking_stop_short(query, VN_OVER_BUDGET);
        uint64_t most = budget && budget - query->expansions < expansions ? budget - query->expansions : expansions;
        vn_walk_progress progress =
            self->is_routing ? vn_walk_route_advance(&self->route, search, most) : vn_walk_search_advance(search, most);
        query->expansions += search->expansions - before;
        expansions -= search->expansions - before;
        if (progress != VN_WALK_PAUSED) status = finish(query, progress);
    }
    return status;
}
