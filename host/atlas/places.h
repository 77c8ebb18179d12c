// Finding places in an atlas: a point's own voxel, the nearest passable one, the nearest wall, or a random one.
#ifndef VN_ATLAS_PLACES_H
#define VN_ATLAS_PLACES_H

#include "atlas/space.h"
#include "voxnav_world_nav.h"

typedef struct vn_spot {
    vn_hit_result result;
    vn_point at;    // a voxel's centre, or the point itself in free space or if nothing was found
    int64_t volume; // VN_FREE_SPACE if it is in none
    vn_voxel voxel;
    int64_t tile; // that it is in, or that is needed
} vn_spot;

// Whether any volume holds the point.
bool vn_is_covered(const vn_atlas *atlas, vn_point point);

// Whether the line passes through a closed portal in a loaded tile.
bool vn_crosses_portal(const vn_atlas *atlas, vn_point from, vn_point to);

// The passable voxel that holds the point, in the finest volume that has one. For a walker, see vn_ground_holding.
vn_spot vn_locate(const vn_atlas_view *view, vn_point point);

// See vn_level_nearest_passable.
vn_spot vn_nearest_spot(const vn_atlas_view *view, vn_point point, double radius, bool allows_free_space);

// The same for a mover that is outside passable space. Its line may pass through obstacles, but not into a wall.
vn_spot vn_way_out(const vn_atlas_view *view, vn_point point, double radius);

// The same for a mover that must be able to go straight there. Where volumes meet, that may not be its own voxel.
vn_spot vn_spot_in_reach(const vn_atlas_view *view, vn_point point, double radius);

// See vn_level_random_point.
vn_spot vn_random_spot(const vn_atlas_view *view, vn_point centre, double radius, uint64_t *seed);

// See vn_level_nearest_wall. The spot is on the wall.
vn_spot vn_nearest_wall_spot(const vn_atlas_view *view, vn_point point, double radius, vn_point *normal);

#endif
