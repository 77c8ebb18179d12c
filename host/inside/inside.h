// The inside of a level that was voxelised from a mesh: the space that most of its faces look into.
#ifndef VN_INSIDE_INSIDE_H
#define VN_INSIDE_INSIDE_H

#include "inside/leak.h"

typedef struct vn_inside_choice {
    double share; // of the votes that went to the inside; 0 if no face looks into passable space
    vn_point at;  // a passable point in it
    // The same for the connected component with the most votes among the others that do not reach the boundary.
    double next_share;
    vn_point next_at;
} vn_inside_choice;

// Chooses a connected component of the passable voxels. Votes for one that reaches the boundary count a third, because
// a building with thick walls has more faces outside than inside.
vn_status vn_choose_inside(vn_inside_choice *choice, const vn_level *level, vn_faces faces, vn_error *error);

// Looks for a leak in all of the level's passable space, after it has been pruned. Indoors is meant to be where the
// `points` are, or else where the faces look. Free the leak even if this fails.
vn_status vn_find_level_leak(vn_leak *leak, const vn_level *level, vn_faces faces, const vn_point *points, size_t count,
                             vn_error *error);

typedef enum vn_playable_kind {
    VN_PLAYABLE_ANYWHERE, // there are no faces, or none looks into passable space
    VN_PLAYABLE_SEALED,   // the whole inside, which does not leak
    VN_PLAYABLE_INDOORS,  // the indoor part of an inside that leaks
    VN_PLAYABLE_OPEN,     // the part of open country that is in front of faces, and not under or behind them
} vn_playable_kind;

// Where the level is played, and so where generated queries and agents belong.
typedef struct vn_playable {
    vn_playable_kind kind;
    vn_bits voxels;   // a part of the level's passable voxels
    vn_point opening; // for VN_PLAYABLE_INDOORS, a point in the largest opening
} vn_playable;

// Free `voxels` even if this fails.
vn_status vn_find_playable(vn_playable *playable, const vn_level *level, vn_faces faces, vn_error *error);

#endif
