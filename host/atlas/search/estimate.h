// The heuristic of a search in an atlas. It never overestimates, even with cheap regions and links,
// unless it is octile and some moves are not.
#ifndef VN_ATLAS_SEARCH_ESTIMATE_H
#define VN_ATLAS_SEARCH_ESTIMATE_H

#include "atlas/view.h"

enum { VN_MOST_BEACONS = 16 };

// The entry of a link that may be quicker than going straight.
typedef struct vn_beacon {
    vn_point at;
    double onward; // the least that it can cost to get to the aim from here
} vn_beacon;

typedef struct vn_atlas_estimate {
    vn_point aim;
    bool is_octile; // or else Euclidean
    int up_axis;    // a walker's, which has no octile moves along it; or -1
    double scale;   // the lowest multiplier
    double ceiling; // stands for the beacons that there was no room for
    size_t beacon_count;
    vn_beacon beacons[VN_MOST_BEACONS];
    vn_beacon pending[2 * VN_MOST_LINKS]; // working memory
} vn_atlas_estimate;

// Returns about how many links it looked at.
int64_t vn_atlas_estimate_init(vn_atlas_estimate *estimate, const vn_atlas_view *view, vn_point aim, bool is_octile);

// The least cost between two points with no link.
static inline double vn_least_cost(const vn_atlas_estimate *estimate, vn_point from, vn_point to) {
    if (!estimate->is_octile) return estimate->scale * vn_distance(from, to);
    vn_point gap = vn_absolute(vn_minus(to, from));
    if (estimate->up_axis >= 0) {
        double rise = vn_coordinate(gap, estimate->up_axis), u = estimate->up_axis ? gap.x : gap.y;
        double v = estimate->up_axis == 2 ? gap.y : gap.z, run = vn_greater(u, v) + (sqrt(2) - 1) * vn_lesser(u, v);
        return estimate->scale * sqrt(run * run + rise * rise);
    }
    double most = vn_greater(gap.x, vn_greater(gap.y, gap.z)), least = vn_lesser(gap.x, vn_lesser(gap.y, gap.z));
    double middle = gap.x + gap.y + gap.z - most - least;
    return estimate->scale * (most + (sqrt(2) - 1) * middle + (sqrt(3) - sqrt(2)) * least);
}

static inline double vn_estimate_from(const vn_atlas_estimate *estimate, vn_point from) {
    double least = vn_lesser(vn_least_cost(estimate, from, estimate->aim), estimate->ceiling);
    for (const vn_beacon *beacon = estimate->beacons; beacon < estimate->beacons + estimate->beacon_count; beacon++)
        least = vn_lesser(least, vn_least_cost(estimate, from, beacon->at) + beacon->onward);
    return least;
}

#endif
