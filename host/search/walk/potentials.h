// Landmarks on a walker's ground (ALT: Goldberg and Harrelson, 2005). Each node has 16 *potentials*, none of which
// rises along an edge by more than the edge's cost. So the most that any rises between two nodes is a lower bound on
// the cost between them. A potential is the distance from a landmark or, where drops lead one way, minus the distance
// to one.
//
// An edit may add an edge that breaks that rule. Potentials are then lowered from there on until it holds again.
#ifndef VN_SEARCH_WALK_POTENTIALS_H
#define VN_SEARCH_WALK_POTENTIALS_H

#include "level/level.h"
#include "search/cell.h"

enum { VN_POTENTIALS = 16, VN_FAR_POTENTIAL = 1 << 30 };

// In the search's costs, divided by 32.
typedef struct vn_potentials {
    int32_t lanes[VN_POTENTIALS];
} vn_potentials;

typedef struct vn_potential_table {
    vn_potentials *rows; // by node; NULL if there is no table
    bool is_two_way;     // the rule also holds against every edge, so a fall is a bound too
    uint64_t *places;    // of the node that each row was for, to tell when its number is used again
    size_t count;
    // The nodes whose edges may break the rule. While there are any, the bounds may be too high.
    vn_ground_id *pending;
    bool *is_pending;
    size_t first_pending, pending_count, ring_length;
} vn_potential_table;

VN_INLINE vn_cost vn_potential_bound(const vn_potentials *from, const vn_potentials *to, bool is_two_way) {
    int32_t most = 0, mask = is_two_way ? -1 : 0;
    for (int lane = 0; lane < VN_POTENTIALS; lane++) {
        int32_t rise = to->lanes[lane] - from->lanes[lane];
        int32_t sign = rise >> 31 & mask;
        rise = (rise ^ sign) - sign;
        most = rise > most ? rise : most;
    }
    return (vn_cost)most * VN_THIRTY_SECONDS;
}

// Every potential is as high as it can be. Free the table even if this returns false.
bool vn_potential_table_create(vn_potential_table *table, const vn_level *level, bool is_two_way);
void vn_potential_table_free(vn_potential_table *table);
uint64_t vn_potential_table_bytes(const vn_potential_table *table);

// Call this for each box in which the ground has changed, and then lower. It returns false if memory is short.
bool vn_doubt_potentials(vn_potential_table *table, const vn_level *level, vn_ibox box);

// Looks at the edges of at most this many pending nodes.
void vn_lower_potentials(vn_potential_table *table, const vn_level *level, int64_t nodes);

#endif
