// The parts of the path checker that are for a walker.
#ifndef VN_ORACLE_WALKER_CHECKER_H
#define VN_ORACLE_WALKER_CHECKER_H

#include "oracle/walker_rule.h"
#include "voxnav_nav.h"

typedef struct vn_checked_walk {
    const char *fault; // why no move or link joins the two voxels, or NULL
    double cost;       // of the cheapest that does, in voxel widths
    vn_id link;        // which that is: a link, VN_DROP, or 0 for a step or a diagonal
} vn_checked_walk;

// `from` must be passable.
vn_checked_walk vn_check_walker_move(const vn_walker_rule *rule, vn_voxel from, vn_voxel to);

// Returns whether a walker can follow the waypoints, which may be smoothed. Seen from above, each straight line must
// pass only over ground that steps join, and it must stay near that ground. If not, `fault` says why.
bool vn_check_walker_waypoints(const vn_level *level, const vn_waypoint *waypoints, size_t count, vn_error *fault);

#endif
