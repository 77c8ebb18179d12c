// One search between two world positions, as `path` and `view` make it.
#ifndef VN_CLI_ROUTE_H
#define VN_CLI_ROUTE_H

#include "bench/solver.h"
#include "cli/args.h"

typedef struct vn_route_ends {
    vn_point from, to; // x is NaN until given
} vn_route_ends;

// --from and --to.
extern const vn_flag_group vn_route_group;

typedef struct vn_route {
    vn_solver solver;
    vn_worker worker;
    vn_solution solution;
} vn_route;

// Says on standard error why an end is blocked or outside. Free the route, failed or not.
vn_status vn_route_find(vn_route *route, const vn_level *level, vn_route_ends ends, const vn_planner_options *search,
                        vn_error *error);
void vn_route_free(vn_route *route);

const char *vn_route_status(const vn_route *route);

// Anywhere outside the level gives an index just outside it.
vn_voxel vn_voxel_at(const vn_level *level, vn_point point);

// `share` is 0 for the voxel's lowest corner, and 0.5 for its centre.
vn_point vn_point_in(const vn_level *level, vn_voxel voxel, double share);

#define VN_POINT_FORMAT "%.12g,%.12g,%.12g"

// "the level runs from ... up to ..."
void vn_describe_bounds(const vn_level *level, vn_error *text);

#endif
