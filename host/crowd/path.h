// The path that a mover follows: a polyline parameterised by arc length, and the mover's progress along it.
#ifndef VN_CROWD_PATH_H
#define VN_CROWD_PATH_H

#include "crowd/space.h"

#include <math.h>

typedef struct vn_path_corner {
    vn_point position;
    vn_id link;  // the off-mesh link that leads to the next corner, or 0
    double arc;  // the arc length from the start of the path
    double bend; // the sharpness of the turn here: 1 - cos(angle)
} vn_path_corner;

typedef struct vn_mover_path {
    vn_path_corner *corners;
    size_t count, capacity; // a count of 0 means that there is no path
    size_t passed;          // the index of the last corner at or before `arc`
    double arc;             // the arc length of the mover's progress, called its path position; never decreases
    double target_arc;      // the arc length of the steering target
    double unstored_length; // the length of the rest of the route, which is not stored
    bool reaches_goal;      // whether the last corner is the end of the whole route
    bool has_anchor;        // the anchor is the point of the path from which the running search started
    double anchor_arc;
    vn_point anchor;
    // The path beyond an obstruction is kept, because the obstruction may move on before a new path is found.
    bool is_blocked;
    double blocked_arc, blocked_age; // where the clear part ends, and for how many seconds it has been blocked
} vn_mover_path;

// The point at this arc length, clamped to the part of the path from corner `passed` to the end.
vn_point vn_mover_path_point(const vn_mover_path *path, double arc);

// The farthest corner that steering can aim for: the entry of the next off-mesh link, or else the last corner.
const vn_path_corner *vn_mover_path_next_stop(const vn_mover_path *path);

static inline const vn_path_corner *vn_mover_path_end(const vn_mover_path *path) {
    return &path->corners[path->count - 1];
}

// The arc length up to which the path can be followed.
static inline double vn_mover_path_clear_arc(const vn_mover_path *path) {
    return path->is_blocked ? fmax(path->blocked_arc, path->arc) : vn_mover_path_end(path)->arc;
}

// Advances the path position to the point nearest to `position`, but not past the steering target.
void vn_mover_path_advance(vn_mover_path *path, vn_point position);

// Moves the path position to the exit of the off-mesh link that starts at `entry`.
void vn_mover_path_cross_link(vn_mover_path *path, const vn_path_corner *entry);

// Sets the steering target `look_ahead` along the path, or at the farthest point in line of sight from `position` if
// that is nearer. Returns false if even the path position is out of sight.
bool vn_mover_path_update_target(vn_mover_path *path, const vn_space *space, vn_point position, double look_ahead);

// The arc length at most `lead` ahead of the path position at which a new path can be joined on.
double vn_mover_path_arc_ahead(const vn_mover_path *path, double lead);

// Truncates the path at an arc length that is not behind the path position.
void vn_mover_path_cut(vn_mover_path *path, double arc);

// Whether the off-mesh link that starts at this corner can be taken.
bool vn_is_link_open(const vn_space *space, const vn_path_corner *entry);

bool vn_touches_any(vn_ibox box, const vn_ibox *others, size_t count);

// Where edits may have blocked a path: in a level, some boxes; in an atlas, the changes since a revision, or
// everything.
typedef struct vn_suspects {
    const vn_ibox *boxes;
    size_t count;
    uint64_t since;
    bool is_everything;
} vn_suspects;

// The arc length just before the path's first obstruction, or infinity. It tests only the segments that touch the
// suspects, and adds to `*work`.
double vn_mover_path_first_blockage(const vn_mover_path *path, const vn_space *space, const vn_suspects *suspects,
                                    int64_t *work);

// Resets the path to a single point.
void vn_mover_path_reset(vn_mover_path *path, vn_point position);

#endif
