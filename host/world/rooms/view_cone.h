// A convex set of directions from an eye, bounded by planes through the eye. Looking through a rectangle narrows it.
// Every approximation here widens the set, so that no direction of the exact set is ever lost.
#ifndef VN_WORLD_ROOMS_VIEW_CONE_H
#define VN_WORLD_ROOMS_VIEW_CONE_H

#include "voxnav_rooms.h"
#include "world/rooms/geometry.h"

// A unit direction d is on the plane's inner side if normal . d >= -slack.
typedef struct vn_view_plane {
    vn_point normal;
    double slack; // covers rounding
} vn_view_plane;

enum { VN_MOST_CONE_PLANES = 14, VN_VIEWPOINT_PLANES = 12, VN_PLANES_OF_A_RECTANGLE = 4 };

// The planes of a chain of cones share one array. With no planes, a cone holds every direction.
typedef struct vn_view_cone {
    uint16_t planes[VN_MOST_CONE_PLANES]; // indices in that array
    uint16_t count;
    uint16_t end; // this cone and those before it in the chain use the array up to here
} vn_view_cone;

// Starts a chain, and writes at most VN_VIEWPOINT_PLANES planes. Returns false if the viewpoint's angles and directions
// do not describe a view.
bool vn_view_cone_start(vn_view_cone *cone, vn_view_plane *planes, const vn_viewpoint *viewpoint);

// Finds the directions of `cone` that meet the rectangle, and appends at most VN_PLANES_OF_A_RECTANGLE planes. Returns
// false if there are none.
bool vn_view_cone_narrow(vn_view_cone *narrowed, const vn_view_cone *cone, vn_view_plane *planes, vn_point eye,
                         const vn_rectangle *rectangle);

#endif
