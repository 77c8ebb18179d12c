// The heuristic of a walker's search. Distances are in the plan, since a walker cannot go straight up or down.
#ifndef VN_SEARCH_WALK_HEURISTIC_H
#define VN_SEARCH_WALK_HEURISTIC_H

#include "search/walk/guide.h"

typedef struct vn_walk_heuristic {
    vn_potentials goal_potentials;
    const vn_walk_guide *guide;
    vn_foothold goal;
    // The norm's costs for each column along the longer and the shorter axis, at the lowest multiplier.
    vn_cost longer, shorter;
    vn_cost ceiling; // the least that a path can cost if it takes a link that beats the norm
    bool has_landmarks;
    bool is_norm; // or else it is Euclidean, or the caller's own
} vn_walk_heuristic;

// `goal` may be any voxel, even outside the level. `node` is its node, or 0.
void vn_walk_heuristic_init(vn_walk_heuristic *heuristic, const vn_walk_guide *guide, vn_voxel goal, vn_ground_id node,
                            uint32_t forbidden);

// It is 0 everywhere.
void vn_walk_heuristic_clear(vn_walk_heuristic *heuristic, const vn_walk_guide *guide);

vn_cost vn_unusual_walk_estimate(const vn_walk_heuristic *heuristic, vn_foothold at);

VN_INLINE vn_cost vn_plain_walk_estimate(const vn_walk_heuristic *heuristic, vn_foothold at) {
    if (!heuristic->is_norm) return vn_unusual_walk_estimate(heuristic, at);
    vn_cost u = abs(at.u - heuristic->goal.u), v = abs(at.v - heuristic->goal.v);
    return vn_max(u, v) * heuristic->longer + vn_min(u, v) * heuristic->shorter;
}

VN_INLINE vn_cost vn_walk_estimate(const vn_walk_heuristic *heuristic, const vn_ground_node *nodes, vn_ground_id id) {
    vn_cost plain = vn_min(vn_plain_walk_estimate(heuristic, vn_foothold_at(&nodes[id])), heuristic->ceiling);
    if (!heuristic->has_landmarks) return plain;
    const vn_potential_table *table = &heuristic->guide->table;
    return vn_max(plain, vn_potential_bound(&table->rows[id], &heuristic->goal_potentials, table->is_two_way));
}

#endif
