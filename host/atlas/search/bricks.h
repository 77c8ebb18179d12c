// A brick is 4 x 4 x 4 voxels, as the bits of one word. Voxel (x, y, z) is bit x + 4 y + 16 z.
#ifndef VN_ATLAS_SEARCH_BRICKS_H
#define VN_ATLAS_SEARCH_BRICKS_H

#include "grid/ibox.h"

#include <math.h>

enum { VN_WORD_BRICK_SHIFT = 2, VN_WORD_BRICK_SIDE = 4 };

static inline int vn_word_bit(vn_voxel at) { return (int)((at.x & 3) + 4 * (at.y & 3) + 16 * (at.z & 3)); }
static inline vn_voxel vn_word_voxel(int bit) { return (vn_voxel){bit & 3, bit >> 2 & 3, bit >> 4}; }

static inline vn_voxel vn_word_corner(vn_voxel at) {
    return (vn_voxel){at.x & ~INT64_C(3), at.y & ~INT64_C(3), at.z & ~INT64_C(3)};
}

static inline double vn_word_distance(int a, int b) {
    int x = (a & 3) - (b & 3), y = (a >> 2 & 3) - (b >> 2 & 3), z = (a >> 4) - (b >> 4);
    return sqrtf((float)(x * x + y * y + z * z));
}

// The layer at a face, which is twice the axis, plus 1 for the upper one.
static inline uint64_t vn_word_face(int face) {
    static const uint64_t LOWER[] = {0x1111111111111111U, 0x000f000f000f000fU, 0x000000000000ffffU};
    return LOWER[face / 2] << (face % 2 ? 3 << 2 * (face / 2) : 0);
}

// The voxels of the next brick that those at the face touch.
static inline uint64_t vn_word_across(uint64_t voxels, int face) {
    int distance = 3 << 2 * (face / 2);
    voxels &= vn_word_face(face);
    return face % 2 ? voxels >> distance : voxels << distance;
}

// The voxels and their six neighbours.
static inline uint64_t vn_word_grown(uint64_t voxels) {
    return voxels | (voxels & ~vn_word_face(1)) << 1 | (voxels & ~vn_word_face(0)) >> 1 |
           (voxels & ~vn_word_face(3)) << 4 | (voxels & ~vn_word_face(2)) >> 4 | voxels << 16 | voxels >> 16;
}

// The connected part of `voxels` that holds the lowest of them.
static inline uint64_t vn_word_first_part(uint64_t voxels) {
    uint64_t part = voxels & -voxels;
    for (uint64_t before = 0; part != before; part = vn_word_grown(part) & voxels) before = part;
    return part;
}

// The voxels of the brick at `corner` that are in the box.
static inline uint64_t vn_word_of_box(vn_voxel corner, vn_ibox box) {
    box = vn_ibox_overlap(vn_ibox_from(corner, box), (vn_ibox){{0, 0, 0}, {3, 3, 3}});
    if (vn_ibox_is_empty(box)) return 0;
    uint64_t row = (UINT64_C(2) << box.high.x) - (UINT64_C(1) << box.low.x);
    uint64_t plane = row * 0x1111 & ((UINT64_C(16) << 4 * box.high.y) - (UINT64_C(1) << 4 * box.low.y));
    return plane * 0x0001000100010001U & UINT64_MAX << 16 * box.low.z & UINT64_MAX >> 16 * (3 - box.high.z);
}

// The bounding box of two voxels.
static inline uint64_t vn_word_between(int a, int b) {
    static const uint8_t SPANS[4][4] = {{1, 3, 7, 15}, {3, 2, 6, 14}, {7, 6, 4, 12}, {15, 14, 12, 8}};
    uint64_t x = SPANS[a & 3][b & 3], y = SPANS[a >> 2 & 3][b >> 2 & 3], z = SPANS[a >> 4][b >> 4];
    y = (y | y << 3 | y << 6 | y << 9) & 0x1111;
    z = (z | z << 15 | z << 30 | z << 45) & 0x0001000100010001U;
    return x * y * z;
}

// The voxels whose bounding box with `source` is all in the part.
static inline uint64_t vn_word_in_sight(uint64_t part, int source) {
    for (int axis = 0; axis < 3; axis++) {
        int stride = 1 << 2 * axis, own = source >> 2 * axis & 3;
        uint64_t layer = vn_word_face(2 * axis);
        for (int at = own + 1; at < 4; at++) part &= part << stride | ~(layer << at * stride);
        for (int at = own - 1; at >= 0; at--) part &= part >> stride | ~(layer << at * stride);
    }
    return part;
}

// A voxel of the part that is as near as any to the middle of the brick.
static inline int vn_word_middle(uint64_t part) {
    const uint64_t inner = 0x0000066006600000U;
    uint64_t near = inner;
    while (!(near & part)) near = vn_word_grown(near);
    return __builtin_ctzll(near & part);
}

#endif
