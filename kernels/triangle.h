// Finds exactly which voxels a triangle touches, in integer arithmetic. This file is both C and OpenCL C, so the CPU
// and the kernels give the same answer.
//
// A voxel in the triangle's bounding box touches it if the voxel overlaps all of 11 half-spaces: both sides of the
// triangle's plane, and the inside of each edge projected along each axis (Schwarz and Seidel, "Fast Parallel Surface
// and Solid Voxelization on GPUs", 2010). Each half-space cuts one end off a line of voxels, and binary search finds
// where. So the work grows with the number of rows, not voxels.
#ifndef VN_KERNELS_TRIANGLE_H
#define VN_KERNELS_TRIANGLE_H

#ifdef __OPENCL_VERSION__
typedef long vn_long;
#else
#include <stdbool.h>
#include <stdint.h>
typedef int64_t vn_long;
#endif

enum {
    VN_FIXED_BITS = 12, // the fraction bits of a coordinate in voxels
    VN_FIXED_ONE = 1 << VN_FIXED_BITS,
    VN_FIXED_LIMIT = 1 << 29, // the largest magnitude of a coordinate, measured from the level's origin
    VN_LIMB_BITS = 30,
};

// An inclusive range of voxels along one axis. It is empty if first > last.
typedef struct vn_span {
    int first, last;
} vn_span;

// A triangle in fixed point, and the voxels to test: its bounding box, or part of it.
typedef struct vn_triangle {
    int corners[3][3];
    vn_span box[3];
} vn_triangle;

// The voxels where start + dot(step, voxel) >= 0. That sum needs 93 bits, so each number is stored as high *
// 2^VN_LIMB_BITS + low.
typedef struct vn_voxel_half_space {
    vn_long start_high, start_low, step_high[3], step_low[3];
} vn_voxel_half_space;

typedef struct vn_cover {
    vn_voxel_half_space sides[2];
    vn_voxel_half_space edges[3][3]; // indexed by projection axis, then by edge
} vn_cover;

// Sets up the half-space of the voxels that have any point on the `normal` side of the plane through `point`.
static inline void vn_voxel_half_space_init(vn_voxel_half_space *half_space, const vn_long normal[3],
                                            const int point[3]) {
    half_space->start_high = half_space->start_low = 0;
    for (int axis = 0; axis < 3; axis++) {
        vn_long high = normal[axis] >> VN_LIMB_BITS, low = normal[axis] & ((1 << VN_LIMB_BITS) - 1);
        vn_long to_farthest_corner = (normal[axis] > 0 ? VN_FIXED_ONE : 0) - point[axis];
        half_space->start_high += high * to_farthest_corner;
        half_space->start_low += low * to_farthest_corner;
        half_space->step_high[axis] = high * VN_FIXED_ONE;
        half_space->step_low[axis] = low * VN_FIXED_ONE;
    }
}

// A degenerate triangle needs no special case: its plane excludes nothing, and its edges face both ways.
static inline void vn_cover_init(vn_cover *cover, const vn_triangle *triangle) {
    vn_long edges[3][3], normal[3], opposite[3];
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            edges[i][axis] = triangle->corners[(i + 1) % 3][axis] - triangle->corners[i][axis];
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = edges[0][u] * edges[1][v] - edges[0][v] * edges[1][u];
        opposite[axis] = -normal[axis];
        for (int i = 0; i < 3; i++) {
            vn_long inward[3] = {0, 0, 0};
            inward[u] = normal[axis] < 0 ? edges[i][v] : -edges[i][v];
            inward[v] = normal[axis] < 0 ? -edges[i][u] : edges[i][u];
            vn_voxel_half_space_init(&cover->edges[axis][i], inward, triangle->corners[i]);
        }
    }
    vn_voxel_half_space_init(&cover->sides[0], normal, triangle->corners[0]);
    vn_voxel_half_space_init(&cover->sides[1], opposite, triangle->corners[0]);
}

static inline bool vn_is_within(const vn_voxel_half_space *half_space, vn_long high, vn_long low, int axis, int at) {
    return high + half_space->step_high[axis] * at + ((low + half_space->step_low[axis] * at) >> VN_LIMB_BITS) >= 0;
}

// Clips `whole` to `count` half-spaces. The span lies on the line along `axis` (x or y) through the voxel (0, y, z).
static inline vn_span vn_narrow(const vn_span whole, const vn_voxel_half_space *half_spaces, int count, int axis, int y,
                                int z) {
    // Rusticl in Mesa 22.3 does not copy a struct that is passed by value, so changing `whole` would change the
    // caller's.
    vn_span span = whole;
    for (int i = 0; i < count && span.first <= span.last; i++) {
        const vn_voxel_half_space *half_space = &half_spaces[i];
        vn_long high = half_space->start_high + half_space->step_high[1] * y + half_space->step_high[2] * z;
        vn_long low = half_space->start_low + half_space->step_low[1] * y + half_space->step_low[2] * z;
        bool has_first = vn_is_within(half_space, high, low, axis, span.first);
        if (has_first == vn_is_within(half_space, high, low, axis, span.last)) {
            if (!has_first) span.last = span.first - 1;
            continue;
        }
        int before = span.first, after = span.last;
        while (after - before > 1) {
            int middle = (before + after) >> 1;
            bool is_like_first = vn_is_within(half_space, high, low, axis, middle) == has_first;
            before = is_like_first ? middle : before;
            after = is_like_first ? after : middle;
        }
        if (has_first) span.last = before;
        else span.first = after;
    }
    return span;
}

// The first two functions bound the rows and columns of slice `z` that the triangle can touch. The third returns
// exactly the touched voxels of one row.
static inline vn_span vn_cover_rows(const vn_cover *cover, const vn_triangle *triangle, int z) {
    return vn_narrow(triangle->box[1], cover->edges[0], 3, 1, 0, z);
}

static inline vn_span vn_cover_columns(const vn_cover *cover, const vn_triangle *triangle, int z) {
    return vn_narrow(triangle->box[0], cover->edges[1], 3, 0, 0, z);
}

static inline vn_span vn_cover_run(const vn_cover *cover, vn_span columns, int y, int z) {
    return vn_narrow(vn_narrow(columns, cover->sides, 2, 0, y, z), cover->edges[2], 3, 0, y, z);
}

#endif
