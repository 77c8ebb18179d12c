// The CPU's quick way with a triangle whose sides are short enough for the sums of kernels/triangle.h to fit 64 bits.
// It tests the same 11 half-spaces, and so marks the same voxels.
#ifndef VN_VOXELISE_SHORT_TRIANGLE_H
#define VN_VOXELISE_SHORT_TRIANGLE_H

#include "voxelise/voxelise.h"

// The triangle's box must lie in the window. Returns false, and marks nothing, if a side spans 2,048 voxels or more
// along an axis.
bool vn_mark_short_triangle(const vn_window *window, const vn_triangle *triangle);

#endif
