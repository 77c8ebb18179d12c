#include "atlas/search/estimate.h"

#include "atlas/links.h"

// A link that costs no less than going straight cannot lower any estimate.
static size_t list_cheap_links(const vn_atlas_estimate *estimate, const vn_atlas_view *view, uint16_t *entries) {
    size_t count = 0;
    for (size_t at = 0; at < 2 * view->atlas->link_count; at++) {
        const vn_atlas_link *link = &view->atlas->links[at / 2];
        const vn_link_end *ends = link->ends[view->agent];
        if (vn_may_enter_link(view, link, (int)(at % 2)) &&
            vn_atlas_link_cost(view, link) < vn_least_cost(estimate, ends[0].at, ends[1].at))
            entries[count++] = (uint16_t)at;
    }
    return count;
}

// Lowers each entry's bound by way of a point from which the aim costs at least `onward`.
static void offer(vn_atlas_estimate *estimate, const vn_atlas_view *view, const uint16_t *entries, size_t count,
                  vn_beacon via) {
    for (size_t at = 0; at < count; at++) {
        const vn_atlas_link *link = &view->atlas->links[entries[at] / 2];
        vn_point exit = link->ends[view->agent][!(entries[at] % 2)].at;
        double onward = vn_atlas_link_cost(view, link) + vn_least_cost(estimate, exit, via.at) + via.onward;
        estimate->pending[at].onward = vn_lesser(estimate->pending[at].onward, onward);
    }
}

// Dijkstra's algorithm over the cheap links, backward from the aim.
int64_t vn_atlas_estimate_init(vn_atlas_estimate *estimate, const vn_atlas_view *view, vn_point aim, bool is_octile) {
    const vn_atlas *atlas = view->atlas;
    estimate->aim = aim;
    estimate->is_octile = is_octile;
    estimate->up_axis = vn_view_walks(view) ? vn_up_axis(vn_view_agent(view)->up) : -1;
    estimate->scale = 1;
    estimate->ceiling = INFINITY;
    estimate->beacon_count = 0;
    for (size_t at = 0; at < atlas->region_count; at++)
        estimate->scale = vn_lesser(estimate->scale, atlas->regions[at].given.multiplier);
    uint16_t entries[2 * VN_MOST_LINKS];
    vn_beacon *pending = estimate->pending;
    size_t count = list_cheap_links(estimate, view, entries);
    int64_t work = (int64_t)(atlas->link_count + atlas->region_count / 8);
    for (size_t at = 0; at < count; at++)
        pending[at] = (vn_beacon){atlas->links[entries[at] / 2].ends[view->agent][entries[at] % 2].at, INFINITY};
    offer(estimate, view, entries, count, (vn_beacon){aim, 0});
    while (count && estimate->ceiling == INFINITY) {
        size_t best = 0;
        for (size_t at = 1; at < count; at++) best = pending[at].onward < pending[best].onward ? at : best;
        vn_beacon settled = pending[best];
        pending[best] = pending[--count];
        entries[best] = entries[count];
        work += (int64_t)count / 8;
        if (settled.onward >= vn_estimate_from(estimate, settled.at)) continue;
        if (estimate->beacon_count == VN_MOST_BEACONS) estimate->ceiling = settled.onward;
        else estimate->beacons[estimate->beacon_count++] = settled;
        offer(estimate, view, entries, count, settled);
        work += (int64_t)count;
    }
    return work;
}
