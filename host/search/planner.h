// What a vn_planner holds: the settings, and all that was set up from the level for them.
#ifndef VN_SEARCH_PLANNER_H
#define VN_SEARCH_PLANNER_H

#include "grid/level.h"
#include "grid/pieces.h"
#include "search/landmarks.h"
#include "search/norm.h"
#include "search/pruning.h"
#include "search/stops.h"
#include "search/terrain.h"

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
    const struct vn_engine *engine;
    vn_direction direction; // never automatic
    uint32_t moves;         // those in the neighbourhood
    vn_estimator estimator;
    vn_norm norm;
    int64_t weight; // in fixed point
    bool reopens;   // a cheaper route to an expanded voxel queues it again
    vn_terrain terrain;
    // These are empty unless the settings need them.
    vn_pruning *pruning; // for each arriving move
    vn_stops stops;
    vn_pieces pieces;
    vn_landmarks landmarks;
};

#endif
