// The geometry that a level's solid voxels came from, for telling its inside from its outside.
#ifndef VN_LEVEL_FACES_H
#define VN_LEVEL_FACES_H

#include "voxnav_build.h"

// In world units. Seen from its front, a triangle's corners run counter-clockwise. A box shows its front to all sides.
typedef struct vn_faces {
    vn_point (*corners)[3];
    vn_box *boxes;
    size_t count, box_count;
} vn_faces;

#endif
