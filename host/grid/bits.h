// A volume with one bit a voxel.
#ifndef VN_GRID_BITS_H
#define VN_GRID_BITS_H

#include "core/maths.h"

// At this length, squared distances in half-voxels still fit 32 bits.
#define VN_MAX_AXIS INT64_C(16384)
#define VN_MAX_VOXELS (INT64_C(2048) * 2048 * 2048)

// Rows run along x, ordered by y and then z. Each is a whole number of words, and its bits past size.x are 0.
typedef struct vn_bits {
    vn_voxel size;
    int64_t row_words;
    uint64_t *words;
} vn_bits;

// VN_BAD_ARGUMENT for an axis under 1, and VN_OVER_LIMIT past the limits.
vn_status vn_check_size(vn_voxel size, vn_error *error);

// All bits 0. Checks the size before it allocates.
vn_status vn_bits_create(vn_bits *bits, vn_voxel size, const vn_allocator *allocator, vn_error *error);
void vn_bits_free(vn_bits *bits);

// The two have one size, and may be the same volume.
void vn_bits_invert(vn_bits *to, const vn_bits *from);

// Sets or clears the voxels from `low` up to, but not including, `high`, clipped to the volume.
void vn_bits_fill_box(vn_bits *bits, vn_voxel low, vn_voxel high, bool value);

int64_t vn_bits_count(const vn_bits *bits);

// XXH3 of the size and the bits.
uint64_t vn_bits_hash(const vn_bits *bits);

static inline int64_t vn_bits_word_count(const vn_bits *bits) { return bits->row_words * bits->size.y * bits->size.z; }

static inline uint64_t *vn_bits_row(const vn_bits *bits, int64_t y, int64_t z) {
    return bits->words + (z * bits->size.y + y) * bits->row_words;
}

// These three need a voxel inside the volume.
static inline bool vn_bits_get(const vn_bits *bits, vn_voxel at) {
    return vn_bits_row(bits, at.y, at.z)[at.x >> 6] >> (at.x & 63) & 1;
}

static inline void vn_bits_set(vn_bits *bits, vn_voxel at) {
    vn_bits_row(bits, at.y, at.z)[at.x >> 6] |= UINT64_C(1) << (at.x & 63);
}

static inline void vn_bits_clear(vn_bits *bits, vn_voxel at) {
    vn_bits_row(bits, at.y, at.z)[at.x >> 6] &= ~(UINT64_C(1) << (at.x & 63));
}

// False outside the volume.
static inline bool vn_bits_has(const vn_bits *bits, vn_voxel at) {
    return vn_inside(bits->size, at) && vn_bits_get(bits, at);
}

#endif
