// Finds where a level's passable space leaks from indoors to the boundary.
#ifndef VN_INSIDE_LEAK_H
#define VN_INSIDE_LEAK_H

#include "inside/openings.h"
#include "inside/votes.h"

typedef struct vn_leak {
    // Whether the space surrounds the solids, or fills open air up to the boundary. A corridor that the level's bounds
    // cut through is no leak.
    bool is_leaking;
    // The rest is empty unless it leaks from an indoor part. Open country has none.
    vn_bits indoors;
    vn_opening *openings; // the largest first
    size_t opening_count;
} vn_leak;

// `space` is a part of the level's passable voxels, and `votes` mark what is meant to be indoors. Free the leak even if
// this fails.
vn_status vn_find_leak(vn_leak *leak, const vn_level *level, vn_faces faces, const vn_bits *space, vn_votes votes,
                       vn_error *error);
void vn_leak_free(vn_leak *leak);

// Passable space that extends beyond this box has reached the boundary, or has got round the outermost solids, which is
// as far as a crawler goes.
vn_ibox vn_inner_box(const vn_level *level);

#endif
