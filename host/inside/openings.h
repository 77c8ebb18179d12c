// Lists the openings between a level's indoors and its outdoors.
#ifndef VN_INSIDE_OPENINGS_H
#define VN_INSIDE_OPENINGS_H

#include "inside/plugs.h"
#include "voxnav_build.h"

typedef struct vn_opening {
    vn_point at;                 // a passable point in the opening
    vn_box plugs[VN_MOST_PLUGS]; // making these boxes solid closes it
    size_t plug_count;
    int64_t area; // in voxels
} vn_opening;

// `indoors` is passable space, and `outdoors` is free space. Only the openings that the agent can pass are listed, the
// largest first. Free `*openings` even if this fails.
vn_status vn_find_openings(vn_opening **openings, size_t *count, const vn_level *level, const vn_bits *indoors,
                           const vn_bits *outdoors, vn_error *error);

#endif
