// Copies boxes of voxels between bit volumes that cover different parts of one level.
#ifndef VN_GRID_BLIT_H
#define VN_GRID_BLIT_H

#include "grid/bits.h"
#include "grid/ibox.h"

// A bit volume that covers part of a level. Its voxel (0, 0, 0) is the level's voxel `corner`.
typedef struct vn_patch {
    vn_voxel corner;
    vn_bits bits;
} vn_patch;

// Creates a patch that covers `box`, with every bit 0. The box must not be empty.
vn_status vn_patch_create(vn_patch *patch, vn_ibox box, const vn_allocator *allocator, vn_error *error);

static inline vn_patch vn_whole_patch(const vn_bits *bits) { return (vn_patch){{0, 0, 0}, *bits}; }

static inline vn_ibox vn_patch_ibox(vn_patch patch) {
    vn_voxel low = patch.corner, size = patch.bits.size;
    return (vn_ibox){low, {low.x + size.x - 1, low.y + size.y - 1, low.z + size.z - 1}};
}

typedef enum vn_blend { VN_COPY, VN_COPY_INVERTED, VN_OR, VN_AND, VN_AND_NOT } vn_blend;

// Blends `from` into `to`, for the voxels of `within` that both patches cover.
void vn_blit(vn_patch to, vn_patch from, vn_ibox within, vn_blend blend);

// The same for the whole of two volumes of one size.
void vn_blend_whole(vn_bits *to, const vn_bits *from, vn_blend blend);

// The smallest box that holds every set voxel. It is empty if there is none.
vn_ibox vn_bits_bounding_box(const vn_bits *bits);

#endif
