// The heuristic of a priced search. A cheap region or a link can beat the straight line, so the estimate is the least
// of going directly, and of going first to each link that is a shortcut toward this goal.
#ifndef VN_SEARCH_SHORTCUTS_H
#define VN_SEARCH_SHORTCUTS_H

#include "search/estimate.h"

// Whether this side may take the portal's link away from it. If so, `exit` is the other end.
bool vn_portal_is_usable(const vn_side *side, vn_portal portal, vn_cell *exit);

// Fills in the side's shortcuts, in time that is quadratic in their number.
void vn_find_shortcuts(vn_side *side);

VN_INLINE vn_cost vn_link_cost(const vn_planner *planner, uint32_t link) {
    return planner->level->edits.links[link].thirty_seconds * VN_COST_STRAIGHT;
}

// Bounds any path that takes no link. One that uses cheap regions still pays in full to reach them and to leave.
VN_INLINE vn_cost vn_estimate_without_links(const vn_planner *planner, vn_cell from, const vn_target *to) {
    const vn_prices *prices = &planner->prices;
    vn_cost whole = vn_estimate(planner, VN_MODE_GENERAL, from, to);
    if (prices->cheapest == VN_SIXTEENTHS) return whole * VN_THIRTY_SECONDS;
    vn_cost outside = vn_estimate_to_block(planner, from, prices->cheap_block) +
                      vn_estimate_to_block(planner, to->cell, prices->cheap_block);
    return 2 * (prices->cheapest * whole + (VN_SIXTEENTHS - prices->cheapest) * vn_min(outside, whole));
}

VN_INLINE vn_cost vn_priced_estimate(const vn_side *side, vn_cell from) {
    vn_cost least = vn_estimate_without_links(side->planner, from, &side->goal);
    // They are in order of their remaining costs.
    for (size_t at = 0; at < side->shortcut_count && side->shortcuts[at].remaining < least; at++)
        least = vn_min(least, vn_estimate_without_links(side->planner, from, &side->shortcuts[at].entry) +
                                  side->shortcuts[at].remaining);
    return least;
}

#endif
