#include "search/costs/scope.h"

#include "core/memory.h"

enum { VOXEL = VN_COST_STRAIGHT * VN_THIRTY_SECONDS };

// With more bridges than this in reach, the search does without landmarks.
enum { MOST_BRIDGES = 512 };

// The first horizon is the estimate, plus this share of it, plus this many voxels.
enum { HORIZON_SHARE = 4, HORIZON_VOXELS = 8 };

bool vn_scope_reserve(vn_scope *scope, const vn_allocator *allocator) {
    return vn_reserve(allocator, &scope->shortcuts.items, 2 * VN_MOST_LINKS, sizeof(vn_shortcut));
}

void vn_scope_free(vn_scope *scope) { vn_free(scope->shortcuts.items); }

vn_cost vn_open_distance(vn_voxel from, vn_ibox to) {
    const vn_norm octile = {VN_COST_STRAIGHT, VN_COST_EDGE - VN_COST_STRAIGHT, VN_COST_CORNER - VN_COST_EDGE};
    return VN_THIRTY_SECONDS *
           vn_norm_of(octile, vn_deltas_between(vn_cell_of(from), vn_cell_of(vn_ibox_clamp(to, from))));
}

static vn_cost reach_after(const vn_scope *scope, vn_cost lead, vn_cost cost) {
    if (cost <= lead) return cost;
    double gain = (double)(cost - lead) * (scope->stretch - 1);
    return cost + (gain < (double)scope->saving ? (vn_cost)gain + 1 : scope->saving);
}

vn_cost vn_scope_reach(const vn_scope *scope, vn_cost cost) {
    return reach_after(scope, scope->lead[0] + scope->lead[1], cost);
}

vn_cost vn_scope_reach_from_end(const vn_scope *scope, vn_cost cost) {
    return reach_after(scope, vn_min(scope->lead[0], scope->lead[1]), cost);
}

vn_cost vn_horizon_above(vn_cost estimate) {
    return estimate + estimate / HORIZON_SHARE + (vn_cost)HORIZON_VOXELS * VOXEL;
}

// Bounds all the voxels within this length of either end.
static vn_ibox box_within(const vn_scope *scope, vn_cost length) {
    return vn_ibox_grown(vn_ibox_between(scope->request.start, scope->request.goal), length / VOXEL + 1);
}

static vn_ibox point(vn_voxel at) { return (vn_ibox){at, at}; }

static void shorten_leads(vn_scope *scope, vn_ibox box) {
    scope->lead[0] = vn_min(scope->lead[0], vn_open_distance(scope->request.start, box));
    scope->lead[1] = vn_min(scope->lead[1], vn_open_distance(scope->request.goal, box));
}

// Sums what the links and cheap regions in a box could save. A path gains from a region only between first entering it
// and last leaving it.
static void sum_savings(vn_scope *scope, const vn_edits *edits, vn_ibox box) {
    scope->saving = 0;
    scope->stretch = 1;
    scope->lead[0] = scope->lead[1] = VN_NO_HORIZON;
    vn_link_walk links;
    for (vn_link_walk_start(&links, edits, box); vn_link_walk_next(&links, edits); scope->work++) {
        const vn_placed_link *link = links.link;
        if (!vn_link_allows(link, 0, scope->request.forbidden) || (links.end && vn_ibox_holds(box, link->ends[0])))
            continue;
        vn_cost length = vn_open_distance(link->ends[0], point(link->ends[1]));
        if (length <= vn_link_cost(link)) continue;
        for (int end = 0; end < 2; end++) shorten_leads(scope, point(link->ends[end]));
        scope->saving += length - vn_link_cost(link);
        scope->stretch = fmax(scope->stretch, (double)length / (double)vn_link_cost(link));
    }
    vn_box_walk regions;
    vn_box_walk_start(&regions, &edits->region_trees[true], box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&regions)); scope->work++) {
        const vn_placed_region *region = vn_region_with_id(edits, leaf->item);
        vn_ibox moves = vn_ibox_grown(region->box, 1);
        shorten_leads(scope, moves);
        scope->saving = vn_min(scope->saving + vn_open_distance(moves.low, point(moves.high)), VN_NO_HORIZON);
        scope->stretch = fmax(scope->stretch, (double)VN_SIXTEENTHS / region->area.sixteenths);
    }
}

// Each saving lets a path reach farther, where there may be more.
static void find_savings(vn_scope *scope, const vn_edits *edits) {
    for (vn_cost covered = scope->request.horizon;; covered += covered / HORIZON_SHARE) {
        sum_savings(scope, edits, box_within(scope, covered));
        vn_cost reach = vn_scope_reach_from_end(scope, scope->request.horizon);
        if (reach <= covered) return;
        covered = reach;
    }
}

vn_ellipsoid vn_scope_ellipsoid(const vn_scope *scope) {
    vn_voxel a = scope->request.start, b = scope->request.goal;
    vn_cost reach = vn_scope_reach(scope, scope->request.horizon), half = reach / VOXEL / 2 + 2;
    vn_voxel centre = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
    return (vn_ellipsoid){a, b, reach, vn_ibox_grown(point(centre), half + 1)};
}

static bool meets(const vn_ellipsoid *within, vn_ibox box) {
    return vn_open_distance(within->start, box) + vn_open_distance(within->goal, box) <= within->reach;
}

static void gather_regions(vn_scope *scope, const vn_edits *edits, const vn_ellipsoid *within) {
    vn_shortcuts *shortcuts = &scope->shortcuts;
    for (int is_cheap = 1; is_cheap >= 0; is_cheap--) {
        vn_box_walk walk;
        vn_box_walk_start(&walk, &edits->region_trees[is_cheap], within->box);
        for (const vn_box_node *leaf; (is_cheap || !scope->has_costs) && (leaf = vn_box_walk_next(&walk));) {
            vn_ibox moves = vn_ibox_grown(vn_ibox_unpacked(leaf->box), 1);
            scope->work++;
            if (!meets(within, moves)) continue;
            scope->has_costs = true;
            if (!is_cheap) break;
            bool is_first = shortcuts->cheapest == VN_SIXTEENTHS;
            shortcuts->cheap_box = is_first ? moves : vn_ibox_union(shortcuts->cheap_box, moves);
            shortcuts->cheapest = vn_min(shortcuts->cheapest, vn_region_with_id(edits, leaf->item)->area.sixteenths);
        }
    }
}

// A link that costs at least the estimate between its ends cannot lower any other estimate. Euclidean estimates are
// rounded down, by less than 1.
static bool may_beat_estimate(const vn_scope *scope, const vn_planner *planner, const vn_shortcut *link) {
    vn_cost estimate = vn_estimate_from_deltas(planner, vn_deltas_between(link->ends[0], link->ends[1]));
    if (planner->estimator == VN_ESTIMATE_EUCLIDEAN) estimate += 2;
    return planner->options.estimate || link->cost < estimate * VN_THIRTY_SECONDS ||
           (!scope->shortcuts.ignores_landmarks &&
            vn_mask_has(&vn_link_brick_at(&planner->costs, link->ends[0])->shortcuts, link->ends[0]));
}

// A link counts even while an obstacle covers it, as the obstacle may leave during the search.
bool vn_next_link_within(vn_link_walk *walk, const vn_edits *edits, const vn_ellipsoid *within, uint32_t forbidden,
                         uint64_t *work) {
    while (vn_link_walk_next(walk, edits)) {
        ++*work;
        if (vn_link_allows(walk->link, walk->end, forbidden) && meets(within, point(walk->link->ends[0])) &&
            meets(within, point(walk->link->ends[1])))
            return true;
    }
    return false;
}

static void gather_links(vn_scope *scope, const vn_planner *planner, const vn_ellipsoid *within) {
    const vn_edits *edits = &planner->level->edits;
    vn_link_walk walk;
    vn_link_walk_start(&walk, edits, within->box);
    while (vn_next_link_within(&walk, edits, within, scope->request.forbidden, &scope->work)) {
        vn_voxel entry = walk.link->ends[walk.end], exit = walk.link->ends[!walk.end];
        vn_shortcut link = {{vn_cell_of(entry), vn_cell_of(exit)}, .cost = vn_link_cost(walk.link)};
        if (may_beat_estimate(scope, planner, &link)) scope->shortcuts.items[scope->shortcuts.count++] = link;
        else scope->has_links = true;
    }
}

// Returns false if there are too many.
static bool gather_bridges(vn_scope *scope, const vn_planner *planner, const vn_ellipsoid *within) {
    vn_shortcuts *shortcuts = &scope->shortcuts;
    vn_box_walk walk;
    vn_box_walk_start(&walk, &planner->bridges, within->box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk)); scope->work++) {
        if (!meets(within, vn_ibox_unpacked(leaf->box))) continue;
        if (shortcuts->count >= MOST_BRIDGES) return false;
        shortcuts->items[shortcuts->count++] = (vn_shortcut){
            {vn_bridge_anchor(leaf), vn_bridge_anchor(leaf)}, .box = leaf->box, .radius = vn_bridge_radius(leaf)};
    }
    return true;
}

static bool find_shortcuts(vn_scope *scope, const vn_planner *planner, const vn_ellipsoid *within) {
    const vn_cell ends[2] = {vn_cell_of(scope->request.start), vn_cell_of(scope->request.goal)};
    scope->shortcuts.count = 0;
    scope->has_links = false;
    gather_links(scope, planner, within);
    return (scope->shortcuts.ignores_landmarks || gather_bridges(scope, planner, within)) &&
           vn_bound_shortcuts(&scope->shortcuts, planner, ends, scope->request.horizon, &scope->has_links,
                              &scope->work);
}

static void choose_heuristic(vn_scope *scope, const vn_planner *planner) {
    vn_scope_request *request = &scope->request;
    vn_target start = vn_target_of(planner, vn_cell_of(request->start));
    vn_target goal = vn_target_of(planner, vn_cell_of(request->goal));
    scope->shortcuts.ignores_landmarks =
        !vn_has_landmarks(&start) || !vn_has_landmarks(&goal) || (request->is_bidirectional && planner->bridges.root);
    if (request->horizon) return;
    vn_cost estimate = vn_max(vn_open_distance(request->start, point(request->goal)),
                              vn_estimate(planner, VN_MODE_GENERAL, start.cell, &goal) * VN_THIRTY_SECONDS);
    request->horizon = vn_horizon_above(estimate);
}

bool vn_scope_find(vn_scope *scope, const vn_planner *planner, const vn_scope_request *request,
                   const vn_allocator *allocator) {
    const vn_edits *edits = &planner->level->edits;
    *scope = (vn_scope){.request = *request,
                        .has_costs = request->needs_costs && vn_has_costs(&planner->costs),
                        .shortcuts = {.items = scope->shortcuts.items, .cheapest = VN_SIXTEENTHS},
                        .stretch = 1};
    if (!vn_has_costs(&planner->costs) && !planner->bridges.root) {
        scope->request.horizon = VN_NO_HORIZON;
        return true;
    }
    choose_heuristic(scope, planner);
    find_savings(scope, edits);
    if (request->is_flood) return true;
    size_t most = (size_t)vn_max(2 * (int64_t)edits->link_count, planner->bridges.root ? MOST_BRIDGES : 0);
    if (most && !vn_reserve(allocator, &scope->shortcuts.items, most, sizeof(vn_shortcut))) return false;
    vn_ellipsoid within = vn_scope_ellipsoid(scope);
    gather_regions(scope, edits, &within);
    while (!find_shortcuts(scope, planner, &within)) scope->shortcuts.ignores_landmarks = true;
    scope->has_costs |= scope->has_links;
    return true;
}

vn_scope vn_scope_outline(const vn_edits *edits, const vn_scope_request *request) {
    vn_scope scope = {.request = *request, .shortcuts = {.cheapest = VN_SIXTEENTHS}, .stretch = 1};
    if (!edits->region_count && !edits->link_count) return scope;
    find_savings(&scope, edits);
    vn_ellipsoid within = vn_scope_ellipsoid(&scope);
    gather_regions(&scope, edits, &within);
    vn_link_walk walk;
    vn_link_walk_start(&walk, edits, within.box);
    while (vn_next_link_within(&walk, edits, &within, request->forbidden, &scope.work)) scope.shortcuts.count++;
    scope.has_links = scope.shortcuts.count != 0;
    scope.has_costs |= scope.has_links;
    return scope;
}

bool vn_may_meet_carve(const vn_edits *edits, const vn_scope_request *request) {
    if (!edits->carves.count) return false;
    vn_scope scope = vn_scope_outline(edits, request);
    vn_ellipsoid within = vn_scope_ellipsoid(&scope);
    vn_box_walk walk;
    vn_box_walk_start(&walk, &edits->carves.tree, within.box);
    for (const vn_box_node *leaf; (leaf = vn_box_walk_next(&walk));)
        if (meets(&within, vn_ibox_grown(vn_ibox_unpacked(leaf->box), 1))) return true;
    return false;
}

// Widening a horizon only ever adds to a scope.
bool vn_scopes_have_same_shortcuts(const vn_scope *narrow, const vn_scope *wide) {
    const vn_shortcuts *a = &narrow->shortcuts, *b = &wide->shortcuts;
    return a->count == b->count && a->cheapest == b->cheapest && a->ignores_landmarks == b->ignores_landmarks &&
           vn_same_voxel(a->cheap_box.low, b->cheap_box.low) && vn_same_voxel(a->cheap_box.high, b->cheap_box.high);
}
