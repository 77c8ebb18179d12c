// A search's *scope* is the regions, links and bridges that a path could meet without costing more than a limit, the
// *horizon*. The search leaves out all others, so they cost it nothing, and with none in scope it runs as in a plain
// level. Its result stands if it is within the horizon. All costs here are scaled by 32.
#ifndef VN_SEARCH_COSTS_SCOPE_H
#define VN_SEARCH_COSTS_SCOPE_H

#include "search/costs/shortcuts.h"

#define VN_NO_HORIZON (INT64_C(1) << 50)

typedef struct vn_scope_request {
    vn_voxel start, goal; // for a flood, both are its start
    vn_cost horizon;      // 0 to choose one a little above the estimate
    uint32_t forbidden;
    bool is_flood;         // there is no goal, and so no heuristic
    bool is_bidirectional; // the heuristic must be consistent
    bool needs_costs;      // the search heeds the level's regions and links even if none is in scope
} vn_scope_request;

typedef struct vn_scope {
    vn_scope_request request; // with the horizon that was chosen
    bool has_costs;           // the search runs in VN_MODE_COSTS
    bool has_links;
    vn_shortcuts shortcuts;
    // Links and cheap regions let a path cover more ground than it pays for: by at most `saving` in all, and by at most
    // the factor `stretch`. That holds for any path within the horizon that begins or ends at one of the search's ends.
    vn_cost saving;
    double stretch;
    vn_cost lead[2]; // from the start, and from the goal, to the nearest of them; a path pays for that way in full
    uint64_t work;   // the estimates made in finding it
} vn_scope;

// Makes room for any scope, so that finding one never allocates.
bool vn_scope_reserve(vn_scope *scope, const vn_allocator *allocator);
void vn_scope_free(vn_scope *scope);

// The scope must be zeroed, or hold an earlier one. Returns false if memory is short.
bool vn_scope_find(vn_scope *scope, const vn_planner *planner, const vn_scope_request *request,
                   const vn_allocator *allocator);

// Finds a scope without listing its shortcuts, for a search with a heuristic of its own. `shortcuts.count` is the
// number of ways through links. The request must have a horizon.
vn_scope vn_scope_outline(const vn_edits *edits, const vn_scope_request *request);

// Whether a path within the request's horizon could use space that a carve in the level's log has opened.
bool vn_may_meet_carve(const vn_edits *edits, const vn_scope_request *request);

// The voxels that a path within the horizon could pass: those whose distances from the two ends add up to at most
// `reach`.
typedef struct vn_ellipsoid {
    vn_voxel start, goal;
    vn_cost reach;
    vn_ibox box;
} vn_ellipsoid;

vn_ellipsoid vn_scope_ellipsoid(const vn_scope *scope);

// Moves a walk through the ellipsoid's box on to the next link entry that such a path may take. Adds the ends that it
// looks at to `*work`.
bool vn_next_link_within(vn_link_walk *walk, const vn_edits *edits, const vn_ellipsoid *within, uint32_t forbidden,
                         uint64_t *work);

// Whether the heuristic would be the same in both. They must be for the same request and level, apart from their
// horizons.
bool vn_scopes_have_same_shortcuts(const vn_scope *narrow, const vn_scope *wide);

// A horizon that a path with this estimate will usually be within.
vn_cost vn_horizon_above(vn_cost estimate);

// The greatest length in open space that a path between the two ends can cover at this cost, which must be within the
// horizon.
vn_cost vn_scope_reach(const vn_scope *scope, vn_cost cost);

// The same for a path that is only known to begin or end at one of them.
vn_cost vn_scope_reach_from_end(const vn_scope *scope, vn_cost cost);

// The length in open space from a voxel to the nearest one of a box.
vn_cost vn_open_distance(vn_voxel from, vn_ibox to);

// A cost in voxels, as a scope counts it, rounded up.
static inline vn_cost vn_scaled_voxels(double voxels) {
    return (vn_cost)(voxels * VN_COST_STRAIGHT * VN_THIRTY_SECONDS) + 1;
}

// What one voxel's length costs in a search with this scope.
static inline vn_cost vn_cost_of_voxel(const vn_scope *scope) {
    return (vn_cost)VN_COST_STRAIGHT * (scope->has_costs ? VN_THIRTY_SECONDS : 1);
}

// Scales one of that search's own costs by 32, unless it already is.
static inline vn_cost vn_scaled_cost(const vn_scope *scope, vn_cost cost) {
    return scope->has_costs ? cost : vn_min(cost, VN_NO_HORIZON / VN_THIRTY_SECONDS) * VN_THIRTY_SECONDS;
}

#endif
