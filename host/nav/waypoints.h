// Turns a path of voxels into waypoints one at a time, so that a caller can spread the work over several frames.
#ifndef VN_NAV_WAYPOINTS_H
#define VN_NAV_WAYPOINTS_H

#include "nav/string_pulling.h"
#include "search/query/path.h"

// Set the first four fields, and leave the rest zero.
typedef struct vn_waypoint_reader {
    const vn_level *level;
    const vn_path *path;
    uint32_t forbidden;
    bool smooths;
    size_t at;              // the voxel of the next waypoint; the path's count once there are no more
    size_t crossed;         // how many of the path's links are behind it
    size_t turned;          // and how many of its turns
    uint64_t voxels_tested; // the total length of the lines tested for sight
} vn_waypoint_reader;

// Returns the next waypoint, and finds the one after it.
vn_waypoint vn_read_waypoint(vn_waypoint_reader *reader);

#endif
