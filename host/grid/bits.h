// A 3D bit array, with one bit for each voxel.
#ifndef VN_GRID_BITS_H
#define VN_GRID_BITS_H

#include "core/maths.h"

// Up to this length, squared distances measured in half-voxels fit in 32 bits.
#define VN_MAX_AXIS INT64_C(16384)
#define VN_MAX_VOXELS (INT64_C(2048) * 2048 * 2048)

// Rows run along x, and are ordered by y and then z. Each row is padded to a whole number of words, and the padding
// bits are 0.
typedef struct vn_bits {
    vn_voxel size;
    int64_t row_words;
    uint64_t *words;
} vn_bits;

// Returns VN_BAD_ARGUMENT if an axis is shorter than 1, and VN_OVER_LIMIT if the size exceeds the limits above.
vn_status vn_check_size(vn_voxel size, vn_error *error);

// Creates a volume with every bit 0. It checks the size before allocating.
vn_status vn_bits_create(vn_bits *bits, vn_voxel size, const vn_allocator *allocator, vn_error *error);
void vn_bits_free(vn_bits *bits);

// Both volumes must have the same size. They may be the same volume.
void vn_bits_invert(vn_bits *to, const vn_bits *from);

// Sets or clears the voxels from `low` up to, but not including, `high`, clipped to the volume.
void vn_bits_fill_box(vn_bits *bits, vn_voxel low, vn_voxel high, bool value);

int64_t vn_bits_count(const vn_bits *bits);

// Returns the XXH3 hash of the size and the bits.
uint64_t vn_bits_hash(const vn_bits *bits);

static inline int64_t vn_bits_word_count(const vn_bits *bits) { return bits->row_words * bits->size.y * bits->size.z; }

static inline uint64_t *vn_bits_row(const vn_bits *bits, int64_t y, int64_t z) {
    return bits->words + (z * bits->size.y + y) * bits->row_words;
}

// Returns a row's bits starting at bit `first`. Only the lowest `count` bits of the result, at most 64, are meaningful.
static inline uint64_t vn_row_bits(const uint64_t *row, int64_t first, int64_t count) {
    int64_t skipped = first & 63;
    row += first >> 6;
    return skipped + count > 64 ? row[0] >> skipped | row[1] << (64 - skipped) : row[0] >> skipped;
}

// For get, set and clear, the voxel must be inside the volume.
static inline bool vn_bits_get(const vn_bits *bits, vn_voxel at) {
    return vn_bits_row(bits, at.y, at.z)[at.x >> 6] >> (at.x & 63) & 1;
}

static inline void vn_bits_set(vn_bits *bits, vn_voxel at) {
    vn_bits_row(bits, at.y, at.z)[at.x >> 6] |= UINT64_C(1) << (at.x & 63);
}

static inline void vn_bits_clear(vn_bits *bits, vn_voxel at) {
    vn_bits_row(bits, at.y, at.z)[at.x >> 6] &= ~(UINT64_C(1) << (at.x & 63));
}

// Like vn_bits_get, but returns false for a voxel outside the volume.
static inline bool vn_bits_has(const vn_bits *bits, vn_voxel at) {
    return vn_inside(bits->size, at) && vn_bits_get(bits, at);
}

#endif
