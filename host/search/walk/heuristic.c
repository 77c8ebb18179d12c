#include "search/walk/heuristic.h"

#define NO_CEILING (INT64_C(1) << 50)

// Rounding may make a move's cost this much less than its length.
#define EUCLIDEAN_SHARE (1 - 0.5 / VN_COST_STRAIGHT)

void vn_walk_heuristic_clear(vn_walk_heuristic *heuristic, const vn_walk_guide *guide) {
    *heuristic = (vn_walk_heuristic){.guide = guide, .is_norm = true};
}

vn_cost vn_unusual_walk_estimate(const vn_walk_heuristic *heuristic, vn_foothold at) {
    const vn_planner_options *options = heuristic->guide->options;
    const vn_ground *ground = &heuristic->guide->level->ground;
    double u = at.u - heuristic->goal.u, v = at.v - heuristic->goal.v, w = (at.w - heuristic->goal.w) * ground->rise;
    double voxels = options->estimate
                        ? options->estimate(options->estimate_context, vn_voxel_of_foothold(&ground->job, at),
                                            vn_voxel_of_foothold(&ground->job, heuristic->goal))
                        : sqrt(u * u + v * v + w * w);
    return (vn_cost)fmin(fmax(voxels * EUCLIDEAN_SHARE * (double)heuristic->longer, 0), (double)NO_CEILING);
}

static vn_cost lowest_sixteenths(const vn_edits *edits) {
    vn_cost sixteenths = 1;
    while (sixteenths < VN_SIXTEENTHS && !edits->cheap_counts[sixteenths]) sixteenths++;
    return sixteenths;
}

// A path that takes such links ends with the last of them, and a plain way from its exit.
static void allow_for_links(vn_walk_heuristic *heuristic, uint32_t forbidden) {
    const vn_level *level = heuristic->guide->level;
    for (const vn_placed_link *link = level->edits.links; link && link < level->edits.links + level->edits.link_count;
         link++)
        for (int entry = 0; entry < 2; entry++) {
            if (!vn_link_allows(link, entry, forbidden)) continue;
            vn_cost onward = link->thirty_seconds * VN_COST_STRAIGHT +
                             vn_plain_walk_estimate(heuristic, vn_foothold_of(&level->ground.job, link->ends[!entry]));
            if (onward < vn_plain_walk_estimate(heuristic, vn_foothold_of(&level->ground.job, link->ends[entry])))
                heuristic->ceiling = vn_min(heuristic->ceiling, onward);
        }
}

void vn_walk_heuristic_init(vn_walk_heuristic *heuristic, const vn_walk_guide *guide, vn_voxel goal, vn_ground_id node,
                            uint32_t forbidden) {
    const vn_planner_options *options = guide->options;
    vn_walk_heuristic_clear(heuristic, guide);
    if (options->heuristic == VN_HEURISTIC_ZERO && !options->estimate) return;
    vn_cost scale = 2 * lowest_sixteenths(&guide->level->edits);
    bool is_manhattan = options->heuristic == VN_HEURISTIC_MANHATTAN || guide->ways == VN_GROUND_SIDES;
    heuristic->goal = vn_foothold_of(&guide->level->ground.job, goal);
    heuristic->longer = scale * VN_COST_STRAIGHT;
    if (options->heuristic != VN_HEURISTIC_CHEBYSHEV)
        heuristic->shorter = scale * (is_manhattan ? VN_COST_STRAIGHT : VN_COST_EDGE - VN_COST_STRAIGHT);
    heuristic->is_norm = options->heuristic != VN_HEURISTIC_EUCLIDEAN && !options->estimate;
    heuristic->ceiling = NO_CEILING;
    allow_for_links(heuristic, forbidden);
    heuristic->has_landmarks = node && vn_has_sound_landmarks(guide);
    if (heuristic->has_landmarks) heuristic->goal_potentials = guide->table.rows[node];
}
