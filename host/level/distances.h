// The exact distance transform to the solid voxels' cubes, on the CPU. It produces one row at a time, and its time does
// not depend on the distances. A "square" is a squared distance in half-voxels, as in kernels/job.h.
#ifndef VN_LEVEL_DISTANCES_H
#define VN_LEVEL_DISTANCES_H

#include "grid/bits.h"
#include "level/ball.h"

// Receives the squares of the row of voxels at (y, z).
typedef void vn_row_visitor(void *context, const uint32_t *squares, int64_t y, int64_t z);

// Visits every row. A voxel with no solid within `ball` gets VN_FAR. The distance is Chebyshev if the ball is a box,
// and otherwise Euclidean. If memory runs out, it fails before the first visit.
vn_status vn_visit_distances(const vn_bits *solid, vn_ball ball, const vn_allocator *allocator, vn_row_visitor *visit,
                             void *context, vn_error *error);

#endif
