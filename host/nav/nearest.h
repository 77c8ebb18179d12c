// Finds the nearest passable voxel or the nearest wall.
#ifndef VN_NAV_NEAREST_H
#define VN_NAV_NEAREST_H

#include "level/access.h"

// Like vn_level_nearest_passable, but also skips regions that have a `forbidden` tag. If it finds nothing, it returns
// false and sets `*snapped` to the point's own voxel.
bool vn_snap(const vn_level *level, vn_point point, double radius, uint32_t forbidden, vn_voxel *snapped);

typedef struct vn_nearest_search {
    const vn_level *level;
    vn_point point;
    bool wants_wall; // whether to find a solid voxel rather than a passable one
    uint32_t forbidden;
    vn_point side;   // unless this is zero, only voxels that lie in this direction from the point's own voxel count
    double distance; // the distance to the best voxel so far, or the search radius before one is found
    bool has_found;
    vn_voxel found, middle;
    int64_t shell, plane, row; // the next to scan
    int64_t rows;              // a count of the work done
    // Unless NULL, this replaces the test for a wall between the point and a voxel.
    bool (*accepts)(const void *context, vn_voxel at);
    const void *context;
} vn_nearest_search;

// Runs the search to its end.
void vn_find_nearest(vn_nearest_search *search);

// Whether a line that may start in a solid enters another.
typedef bool vn_solid_test(const void *context, vn_point from, vn_point to);

// A mesh's surface lies somewhere inside its voxels, so a point that is clear of the surface may still be in one. This
// returns the side that such a point is most likely on, or zero if it is not in a thin solid.
vn_point vn_likely_side(const vn_level *level, vn_point point, vn_solid_test *enters_solid, const void *context);

// A voxel on the likely side wins if it is at most this much farther than the nearest.
double vn_likely_side_allowance(const vn_level *level);

// vn_snap in slices. Once it is done, `has_found` and `result` are what vn_snap gives.
typedef struct vn_snapper {
    bool is_done, has_found;
    vn_voxel result;
    double radius;
    vn_nearest_search nearest, likely;
} vn_snapper;

void vn_snapper_start(vn_snapper *snapper, const vn_level *level, vn_point point, double radius, uint32_t forbidden);

// Does one short step, and returns the number of node expansions that take about as long.
int64_t vn_snapper_advance(vn_snapper *snapper);

#endif
