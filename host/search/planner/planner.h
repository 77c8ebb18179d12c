// The state of a vn_planner: its options, and the tables built from the level for them.
#ifndef VN_SEARCH_PLANNER_PLANNER_H
#define VN_SEARCH_PLANNER_PLANNER_H

#include "level/level.h"
#include "search/costs/cost_map.h"
#include "search/engine.h"
#include "search/heuristics/landmarks.h"
#include "search/heuristics/norm.h"
#include "search/inspect.h"
#include "search/jps/jump_table.h"
#include "search/planner/connectivity.h"
#include "search/planner/occupancy.h"
#include "search/planner/pruning.h"
#include "search/prepared/landmark_table.h"
#include "search/prepared/trees.h"

typedef enum vn_estimator {
    VN_ESTIMATE_NORM,
    VN_ESTIMATE_NO_CORNER_MOVES, // the cost in open space with 18 neighbours
    VN_ESTIMATE_EUCLIDEAN,
    VN_ESTIMATE_CUSTOM,
} vn_estimator;

enum { VN_WEIGHT_BITS = 16 };

struct vn_planner {
    const vn_level *level;
    vn_planner_options options;
    const vn_engine *engine;
    vn_direction direction; // never VN_DIRECTION_AUTO
    uint32_t moves;         // the set of 6, 18 or 26 moves
    vn_estimator estimator;
    vn_norm norm;
    int64_t weight; // in fixed point, with VN_WEIGHT_BITS after the point
    bool reopens;   // a cheaper route to an expanded voxel queues it again
    vn_occupancy occupancy;
    // These are empty unless the options or the level need them.
    vn_pruning *pruning; // indexed by the move that arrived at a voxel
    vn_jump_table jump_table;
    bool wants_labels, wants_trees, wants_table;
    vn_connectivity connectivity;
    vn_cost_map costs;
    struct vn_hierarchy *hierarchy; // NULL unless that is the variant
    struct vn_walk_guide *walk;     // NULL unless the agent is a walker, for whom the planner has no other table
    // These describe the bare level as it was before the carves from number `first_carve` on in its log. The table and
    // the trees borrow its prepared data.
    vn_landmarks landmarks;
    vn_landmark_table landmark_table;
    vn_trees trees;
    vn_patch bare; // its passable voxels, if the landmarks or the trees need them
    vn_box_tree bridges;
    size_t first_carve, next_carve; // the bridges include the carves from the one up to the other
    uint64_t revision, voxel_changes, cost_changes, overhauls; // the level's counts at the last update
    bool is_damaged;                                           // that update failed part of the way through
};

// Builds the tables of a new planner, once its search has been chosen.
vn_status vn_planner_build(vn_planner *planner, vn_error *error);

static inline bool vn_planner_has_landmarks(const vn_planner *planner) {
    return planner->landmarks.count || planner->landmark_table.header.landmark_count;
}

// Whether obstacles can make paths shorter than the landmarks say; see heuristics/bridges.h.
static inline bool vn_obstacles_are_bridges(const vn_planner *planner) {
    return planner->level->agent.kind == VN_AGENT_CRAWLER && vn_planner_has_landmarks(planner);
}

// The set of legal moves from a cell. `around` is the set of passable voxels around it.
VN_INLINE uint32_t legal_moves(const vn_planner *planner, uint32_t around) {
    return planner->moves & (planner->options.corners == VN_CORNERS_CUT ? around : vn_moves_with_clear_box(around));
}

// A cell is in a corridor if its only legal moves are two straight ones. For such a cell, this returns the move that
// does not undo `arrival`. For any other cell it returns -1.
VN_INLINE int corridor_exit(const vn_planner *planner, uint32_t around, int arrival) {
    uint32_t straight = around & VN_STRAIGHT_MOVES, onward = straight & ~(1U << vn_opposite_move(arrival));
    return onward && !(onward & (onward - 1)) && legal_moves(planner, around) == straight ? __builtin_ctz(onward) : -1;
}

#endif
