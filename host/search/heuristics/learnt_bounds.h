// What one frontier of a race has learnt about the heuristic's error, for the other to use. This is the "max" method of
// Kaindl and Kainz (1997), made safe for searches that do not meet.
//
// The teacher is an A* search from the goal G toward the start S, with a consistent estimate h. The level is cut into
// slabs across the longest axis from G to S. If the teacher's key was F when it first touched a slab, then every voxel
// n in that slab or beyond has d(n, G) + h(n, S) >= F. So F - h(n, S) is an admissible estimate from n to G. A search
// from S that uses it counts the detours at both ends, where either search alone would flood the space between them.
#ifndef VN_SEARCH_HEURISTICS_LEARNT_BOUNDS_H
#define VN_SEARCH_HEURISTICS_LEARNT_BOUNDS_H

#include "search/cell.h"

enum { VN_MOST_SLABS = 512 };

typedef struct vn_learnt_bounds {
    int axis;
    bool is_up;                      // whether the start is further up the axis than the goal
    int32_t goal_along;              // the goal's coordinate on the axis
    int32_t slab_shift;              // a slab is 2^slab_shift voxels thick
    int32_t last_slab;               // the start's, which also holds everything beyond it
    int32_t touched;                 // the farthest slab that the teacher has touched
    vn_cost keys[VN_MOST_SLABS + 1]; // up to `touched`, and then the teacher's latest key
} vn_learnt_bounds;

VN_INLINE int32_t vn_cell_coordinate(vn_cell cell, int axis) { return (uint16_t)(cell >> 16 * axis); }

static inline void vn_bounds_reset(vn_learnt_bounds *bounds, vn_cell goal, vn_cell start) {
    int32_t longest = -1;
    for (int axis = 0; axis < 3; axis++) {
        int32_t delta = vn_cell_coordinate(start, axis) - vn_cell_coordinate(goal, axis);
        if (abs(delta) <= longest) continue;
        longest = abs(delta);
        bounds->axis = axis;
        bounds->is_up = delta > 0;
    }
    bounds->goal_along = vn_cell_coordinate(goal, bounds->axis);
    for (bounds->slab_shift = 0; longest >> bounds->slab_shift >= VN_MOST_SLABS;) bounds->slab_shift++;
    bounds->last_slab = longest >> bounds->slab_shift;
    bounds->touched = 0;
    bounds->keys[0] = bounds->keys[1] = 0;
}

// The slab that lies `steps` voxels from the cell, toward the start. Slab 0 holds the goal and everything behind it.
VN_INLINE int32_t vn_slab_of(const vn_learnt_bounds *bounds, vn_cell cell, int32_t steps) {
    int32_t along = vn_cell_coordinate(cell, bounds->axis) - bounds->goal_along;
    return (int32_t)vn_min(vn_max((bounds->is_up ? along : -along) + steps, 0) >> bounds->slab_shift,
                           bounds->last_slab);
}

// Records that the teacher, while its key was `key`, has reached or passed the voxels up to `steps` from the cell.
VN_INLINE void vn_bounds_touch(vn_learnt_bounds *bounds, vn_cell cell, int32_t steps, vn_cost key) {
    for (int32_t slab = vn_slab_of(bounds, cell, steps); VN_RARELY(bounds->touched < slab);)
        bounds->keys[++bounds->touched] = key;
    bounds->keys[bounds->touched + 1] = key;
}

// A lower bound on d(cell, goal) + h(cell, start).
VN_INLINE vn_cost vn_bound_at(const vn_learnt_bounds *bounds, vn_cell cell) {
    return bounds->keys[vn_min(vn_slab_of(bounds, cell, 0), bounds->touched + 1)];
}

#endif
