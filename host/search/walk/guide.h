// What a planner keeps for a walker: how it searches, the components, the landmarks and the rectangles.
#ifndef VN_SEARCH_WALK_GUIDE_H
#define VN_SEARCH_WALK_GUIDE_H

#include "search/walk/components.h"
#include "search/walk/potentials.h"
#include "search/walk/rectangles.h"

typedef enum vn_walk_method {
    VN_WALK_SWAP_HEAP,
    VN_WALK_LAZY_HEAP,
    VN_WALK_FASTEST,
    VN_WALK_HIERARCHY, // routes over rectangles, or else is `fastest` with a weight; it always has landmarks
} vn_walk_method;

typedef struct vn_walk_guide {
    const vn_level *level;
    const vn_planner_options *options;
    vn_walk_method method;
    int ways;                        // 4 or 8
    int64_t weight;                  // in 1,024ths
    vn_ground_components components; // only for the last two methods
    vn_potential_table table;
    vn_ground_rectangles rectangles;
    uint64_t revision, overhauls; // the level's, at the last update
    uint64_t table_changes;       // goes up whenever a potential may have
    bool is_built;
    bool awaits_costs; // the landmarks have yet to be repaired for a link or a region
} vn_walk_guide;

// Fails if a walker cannot be searched for with these options. They must outlive the guide, which must be updated next.
vn_status vn_walk_guide_init(vn_walk_guide *guide, const vn_level *level, const vn_planner_options *options,
                             vn_error *error);
void vn_walk_guide_free(vn_walk_guide *guide);
uint64_t vn_walk_guide_bytes(const vn_walk_guide *guide);

// Catches up with the level's edits, and does a slice of the work that they have left.
vn_status vn_walk_guide_update(vn_walk_guide *guide, vn_error *error);

// Whether a search may use the landmarks now. An inexact one need not wait for the repair of an edit to
// the voxels, which seldom saves much of the way.
static inline bool vn_has_sound_landmarks(const vn_walk_guide *guide) {
    return guide->table.rows &&
           (!guide->table.pending_count || (guide->method == VN_WALK_HIERARCHY && !guide->awaits_costs));
}

#endif
