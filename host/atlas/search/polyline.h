// A path as a growing array of waypoints.
#ifndef VN_ATLAS_SEARCH_POLYLINE_H
#define VN_ATLAS_SEARCH_POLYLINE_H

#include "core/memory.h"
#include "core/vector.h"
#include "voxnav_nav.h"

typedef struct vn_polyline {
    const vn_allocator *allocator;
    vn_waypoint *points;
    size_t count;
    bool is_full; // a point was lost for lack of memory
} vn_polyline;

// A point that repeats the last one only gives it its link.
static inline void vn_polyline_add(vn_polyline *line, vn_point position, vn_id link) {
    vn_waypoint *last = line->count ? &line->points[line->count - 1] : NULL;
    if (last && !last->link && vn_distance(last->position, position) == 0) last->link = link;
    else if (vn_reserve(line->allocator, &line->points, line->count + 1, sizeof *line->points))
        line->points[line->count++] = (vn_waypoint){position, link};
    else line->is_full = true;
}

#endif
