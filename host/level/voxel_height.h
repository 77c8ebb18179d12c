// Voxels that are shorter than they are wide.
#ifndef VN_LEVEL_VOXEL_HEIGHT_H
#define VN_LEVEL_VOXEL_HEIGHT_H

#include "core/vector.h"

// The one side of a walker's voxel that is shorter than the others. It is zeroed for a cube.
typedef struct vn_voxel_height {
    double length;
    int64_t axis;
} vn_voxel_height;

static inline vn_point vn_voxel_sides(double voxel_size, vn_voxel_height height) {
    vn_point sides = {voxel_size, voxel_size, voxel_size};
    if (height.length > 0) *vn_point_axis(&sides, (int)height.axis) = height.length;
    return sides;
}

#endif
