// Telling whether a path exists from the connected component labels, without a search.
#include "core/error.h"
#include "core/options.h"
#include "nav/nearest.h"
#include "search/hierarchy/hierarchy.h"
#include "search/query/reach.h"
#include "search/walk/guide.h"

static bool forbids_a_region(const vn_edits *edits, uint32_t forbidden) {
    for (size_t at = 0; forbidden && at < edits->region_count; at++)
        if (edits->regions[at].leaf && edits->regions[at].area.tags & forbidden) return true;
    return false;
}

// The labels know nothing of regions, so a forbidden one may cut what they join.
static vn_reachability read_labels(const vn_planner *planner, vn_voxel start, vn_voxel goal, uint32_t forbidden) {
    const vn_edits *edits = &planner->level->edits;
    if (vn_same_voxel(start, goal)) return VN_REACH_YES;
    if (planner->walk) {
        const vn_ground *ground = &planner->level->ground;
        vn_reachability answer =
            vn_ground_reachability(&planner->walk->components, planner->level, vn_ground_at(ground, start),
                                   vn_ground_at(ground, goal), forbidden);
        return answer == VN_REACH_YES && forbids_a_region(edits, forbidden) ? VN_REACH_UNKNOWN : answer;
    }
    if (planner->hierarchy ? !vn_hierarchy_may_reach(planner->hierarchy, edits, start, goal, forbidden)
                           : vn_is_out_of_reach(planner, start, goal, forbidden))
        return VN_REACH_NO;
    bool is_exact = planner->hierarchy || (vn_has_labels(planner) && vn_can_trust_components(planner));
    return is_exact && !forbids_a_region(edits, forbidden) ? VN_REACH_YES : VN_REACH_UNKNOWN;
}

vn_status vn_planner_can_reach(const vn_planner *planner, const vn_request *request, vn_reachability *answer,
                               vn_error *error) {
    if (answer) *answer = VN_REACH_UNKNOWN;
    if (!planner || !request || !answer)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_planner_can_reach was given a null pointer");
    vn_request chosen;
    vn_request_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, request, "vn_request", error));
    if (!(chosen.snap_distance >= 0))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the snap distance must be 0 or more, not %g", chosen.snap_distance);
    if (vn_planner_is_stale(planner))
        return VN_FAIL(
            error, VN_STALE,
            "the level has been edited: call vn_planner_update, or vn_world_update, before testing reachability");
    vn_voxel start, goal;
    bool has_ends = vn_snap(planner->level, chosen.from, chosen.snap_distance, chosen.forbidden, &start) &&
                    vn_snap(planner->level, chosen.to, chosen.snap_distance, chosen.forbidden, &goal);
    *answer = has_ends ? read_labels(planner, start, goal, chosen.forbidden) : VN_REACH_NO;
    return VN_OK;
}
