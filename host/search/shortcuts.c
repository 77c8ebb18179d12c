#include "search/shortcuts.h"

bool vn_portal_is_usable(const vn_side *side, vn_portal portal, vn_cell *exit) {
    const vn_level *level = side->planner->level;
    const vn_placed_link *link = &level->edits.links[portal.link];
    *exit = vn_cell_of(link->ends[!portal.end]);
    // A reversed side leaves by the link's entry.
    return vn_link_allows(link, portal.end != side->is_reversed, side->aim.forbidden) &&
           vn_bits_get(&level->passable, link->ends[0]) && vn_bits_get(&level->passable, link->ends[1]) &&
           !vn_is_forbidden(&side->planner->prices, *exit, side->aim.forbidden);
}

// A link that costs no less than the estimate between its ends cannot lower any other, by the triangle inequality;
// the margin covers rounding. Nothing is known of a user's heuristic.
static size_t list_candidates(vn_side *side) {
    const vn_planner *planner = side->planner;
    size_t count = 0;
    for (size_t at = 0; at < planner->prices.portal_count; at++) {
        vn_portal portal = planner->prices.portals[at];
        vn_cell exit;
        if (!vn_portal_is_usable(side, portal, &exit)) continue;
        vn_cost cost = vn_link_cost(planner, portal.link);
        vn_target entry = vn_target_of(planner, portal.cell);
        if (!planner->options.estimate &&
            cost >= vn_estimate_without_links(planner, exit, &entry) + 2 * VN_THIRTY_SECONDS)
            continue;
        side->shortcuts[count++] =
            (vn_shortcut){entry, exit, cost, cost + vn_estimate_without_links(planner, exit, &side->goal)};
    }
    return count;
}

// Dijkstra's algorithm from the goal, over the links alone.
void vn_find_shortcuts(vn_side *side) {
    const vn_planner *planner = side->planner;
    vn_shortcut *all = side->shortcuts;
    side->shortcut_count = 0;
    for (size_t settled = 0, count = list_candidates(side); settled < count; settled++) {
        size_t least = settled;
        for (size_t at = settled; at < count; at++) least = all[at].remaining < all[least].remaining ? at : least;
        vn_shortcut next = all[least];
        all[least] = all[settled];
        // One that leads away from the goal is no shortcut to it.
        if (!planner->options.estimate &&
            next.remaining >= vn_estimate_without_links(planner, next.entry.cell, &side->goal) + 2 * VN_THIRTY_SECONDS)
            continue;
        all[side->shortcut_count++] = next;
        for (size_t at = settled + 1; at < count; at++)
            all[at].remaining =
                vn_min(all[at].remaining,
                       all[at].cost + next.remaining + vn_estimate_without_links(planner, all[at].exit, &next.entry));
    }
}
