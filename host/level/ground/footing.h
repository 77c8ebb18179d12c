// What a level knows of which solid voxels are ground, beyond their shape.
#ifndef VN_LEVEL_GROUND_FOOTING_H
#define VN_LEVEL_GROUND_FOOTING_H

#include "grid/bits.h"
#include "grid/ibox.h"
#include "voxnav_build.h"

enum { VN_MOST_MARKS = 4096 };

typedef struct vn_marked_box {
    vn_ibox box;
    vn_ground_mark mark;
} vn_marked_box;

typedef struct vn_footing {
    vn_bits steep; // the voxels that are not ground, if they are solid; zeroed if there are none
    // A level that was made from triangles can tell their slopes only for the walker that it was made for.
    bool has_triangles, has_slopes;
    double max_slope;
    vn_up up;
    vn_marked_box *marks;
    size_t mark_count, baked_marks; // the first `baked_marks` are in effect
} vn_footing;

#endif
