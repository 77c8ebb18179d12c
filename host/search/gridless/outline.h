// The outline of a finished any-angle range, at a cost in voxel widths that is at most its allowance.
#ifndef VN_SEARCH_GRIDLESS_OUTLINE_H
#define VN_SEARCH_GRIDLESS_OUTLINE_H

#include "search/gridless/range.h"

// Both write at most `capacity` elements, and return the number in the whole outline.
size_t vn_write_range_mesh(const vn_gridless *range, double cost, vn_outline_triangle *triangles, size_t capacity);
size_t vn_write_range_loops(vn_gridless *range, double cost, vn_outline_point *points, size_t capacity);

static inline bool vn_costs_at_most(const vn_range_node *node, double cost) {
    return node->flags & VN_RANGE_SETTLED && node->cost <= cost * (1 + VN_RANGE_ROUNDING);
}

// How far the outline lies from a node inside it toward a neighbour outside, as a share of the move between them.
static inline double vn_outline_share(const vn_gridless *range, double cost, vn_range_place inside,
                                      vn_range_place outside, bool is_walker) {
    const vn_range_node *near = &range->store.nodes[vn_range_id_at(range, inside, is_walker)];
    const vn_range_node *far = &range->store.nodes[vn_range_id_at(range, outside, is_walker)];
    double multiplier = (double)(vn_range_area_at(range, inside, is_walker).sixteenths +
                                 vn_range_area_at(range, outside, is_walker).sixteenths) /
                        VN_THIRTY_SECONDS;
    double rise = multiplier * vn_range_distance(range, inside, outside, is_walker);
    if (far->flags & VN_RANGE_HAS_PATH) rise = far->cost - near->cost;
    if (!(far->flags & VN_RANGE_SETTLED) && near->flags & VN_RANGE_BY_LINE) {
        // Beyond the allowance the flood takes no care over costs, so this swings the node's own line round instead.
        vn_range_place corner = vn_range_place_of(range, near->parent, is_walker);
        double swing = multiplier * (vn_range_distance(range, corner, outside, is_walker) -
                                     vn_range_distance(range, corner, inside, is_walker));
        if (near->cost + swing > cost && swing < rise) rise = swing;
    }
    return near->cost + rise > cost && cost > near->cost ? (cost - near->cost) / rise : 0;
}

#endif
