// A brick is 4 x 4 x 4 voxels, as the bits of one word. Voxel (x, y, z) is bit x + 4 y + 16 z.
#ifndef VN_ATLAS_SEARCH_BRICKS_H
#define VN_ATLAS_SEARCH_BRICKS_H

#include "grid/ibox.h"

enum { VN_WORD_BRICK_SHIFT = 2, VN_WORD_BRICK_SIDE = 4 };

static inline int vn_word_bit(vn_voxel at) { return (int)((at.x & 3) + 4 * (at.y & 3) + 16 * (at.z & 3)); }
static inline vn_voxel vn_word_voxel(int bit) { return (vn_voxel){bit & 3, bit >> 2 & 3, bit >> 4}; }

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

// A voxel of the part that is as near as any to the middle of the brick.
static inline int vn_word_middle(uint64_t part) {
    const uint64_t inner = 0x0000066006600000U;
    uint64_t near = inner;
    while (!(near & part)) near = vn_word_grown(near);
    return __builtin_ctzll(near & part);
}

#endif
