// Finds the space that a mesh's faces look into, which is where a game is played.
#ifndef VN_INSIDE_VOTES_H
#define VN_INSIDE_VOTES_H

#include "grid/components.h"
#include "level/faces.h"

// A passable voxel that speaks for the space around it.
typedef struct vn_vote {
    vn_voxel at;
    double weight;
} vn_vote;

typedef struct vn_votes {
    vn_vote *items;
    size_t count;
} vn_votes;

// Each face votes for the first passable voxel in front of it, if there is one nearby. Its weight is the square root of
// its area: by area a skybox would outvote a level, and by number a crate would outvote a room. A face smaller than a
// voxel's counts only its area. Free `items` even if this fails.
vn_status vn_cast_votes(vn_votes *votes, const vn_level *level, vn_faces faces, vn_error *error);

double vn_total_weight(vn_votes votes);

// Drops the votes that are not for a voxel of `bits`.
void vn_keep_votes_in(vn_votes *votes, const vn_bits *bits);

// The total weight of the votes for each component, or NULL if memory runs out. The caller frees it.
double *vn_tally(vn_votes votes, const vn_components *components, const vn_allocator *allocator);

#endif
