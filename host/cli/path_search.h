// Runs one search from a world position, for a path or a movement range. `path`, `range` and `view` share it.
#ifndef VN_CLI_PATH_SEARCH_H
#define VN_CLI_PATH_SEARCH_H

#include "cli/flags/path.h"
#include "level/access.h"
#include "search/settings.h"
#include "tools/search_options.h"

typedef struct vn_range_voxel {
    vn_voxel voxel;
    double cost; // of reaching it from the start
} vn_range_voxel;

typedef struct vn_range_point {
    vn_point centre;
    double cost;
} vn_range_point;

typedef struct vn_path_search {
    const vn_level *level; // NULL for a search of a tiled world
    char name[VN_SEARCH_NAME_BYTES];
    vn_planner *planner; // this and `query` are NULL for the oracle, the peers and a tiled world
    vn_query *query;
    uint64_t expanded;
    bool walks_in_world; // there is no level to tell that the agent is a walker

    vn_outcome outcome;   // the path's if one was wanted, and otherwise the range's
    vn_outcome shortfall; // why a partial path does not reach the goal
    double cost;          // infinite with no path
    vn_waypoint *waypoints;
    size_t waypoint_count;

    vn_outcome range_outcome;
    vn_range_voxel *reached;        // sorted by cost, and then by z, y and x
    vn_range_point *reached_points; // in place of those, in a tiled world
    size_t reached_count;
    bool is_any_angle; // the range is, and so it has an outline
} vn_path_search;

// If the start or goal is blocked or outside the level, it explains why on standard error. Free `search` even if this
// fails.
vn_status vn_path_search_run(vn_path_search *search, const vn_level *level, const vn_path_flags *flags,
                             const vn_planner_options *options, vn_error *error);
void vn_path_search_free(vn_path_search *search);

vn_range_point vn_reached_at(const vn_path_search *search, size_t index);

// The world position of the voxel's lowest corner.
vn_point vn_corner_of(const vn_level *level, vn_voxel voxel);

#define VN_POINT_FORMAT "%.12g,%.12g,%.12g"

// Fails if the point given with `flag` is outside the level. A point whose x is NaN was not given, and passes.
vn_status vn_check_in_level(const vn_level *level, const char *flag, vn_point at, vn_error *error);

// Says on standard error why a path cannot start or end at the point given with `flag`.
void vn_explain_unusable(const vn_level *level, const char *flag, vn_point point, double snap);

#endif
