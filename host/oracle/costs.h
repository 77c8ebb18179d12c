// The oracle's own implementation of area costs and off-mesh links. In a level that has either, lengths are measured in
// 1/32 of a voxel, which makes every quantised cost an integer.
#ifndef VN_ORACLE_COSTS_H
#define VN_ORACLE_COSTS_H

#include "oracle/length.h"
#include "oracle/rule.h"

// Converts a length that the oracle or the path checker found in this level to a cost in world units.
double vn_length_cost(const vn_level *level, vn_length length);

// A walker's length has no exact form. Its three integers are the digits, in base 2^30, of a cost in voxel widths. Only
// vn_length_cost can read it.
vn_length vn_walked_length(double voxels);

// Hashes everything about the level's regions and links that affects a path's cost. With none, it returns `seed`.
uint64_t vn_regions_and_links_hash(const vn_level *level, uint64_t seed);

// One direction of an off-mesh link, oriented the way the search travels.
typedef struct vn_oracle_link {
    vn_voxel from, to;
    vn_length cost;
    vn_length cost_to_target; // a lower bound on the cost from `from` to the target through this link
    bool is_shortcut;         // whether that bound is less than the estimate without links
} vn_oracle_link;

// The area costs and links as seen by the search from one end.
typedef struct vn_oracle_costs {
    const vn_level *level; // NULL if the level has no regions and no links
    vn_rule rule;
    int32_t lowest_cost_rate; // the cost of one voxel's length in the cheapest area
    vn_oracle_link *links;    // release with vn_free
    size_t link_count;
    vn_voxel target;
} vn_oracle_costs;

// Set `is_backward` for the search from the goal, which follows links in reverse. Returns false if memory runs out.
bool vn_oracle_costs_create(vn_oracle_costs *costs, const vn_level *level, vn_rule rule, bool is_backward,
                            const vn_allocator *allocator);
void vn_oracle_costs_set_target(vn_oracle_costs *costs, vn_voxel target);

// Estimates the cost from `at` to the target. This heuristic is consistent over both moves and links.
vn_length vn_oracle_costs_estimate(const vn_oracle_costs *costs, vn_voxel at);

#endif
