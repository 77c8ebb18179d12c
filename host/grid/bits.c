#include "grid/bits.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"

#include <inttypes.h>

#define SIZE_FORMAT "%" PRId64 " x %" PRId64 " x %" PRId64

vn_status vn_check_size(vn_voxel size, vn_error *error) {
    if (size.x < 1 || size.y < 1 || size.z < 1)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the size " SIZE_FORMAT " must be at least 1 on every axis", size.x,
                       size.y, size.z);
    if (vn_max(size.x, vn_max(size.y, size.z)) > VN_MAX_AXIS || vn_volume(size) > VN_MAX_VOXELS)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "the size " SIZE_FORMAT " exceeds the limit of 16384 voxels per axis and 2048^3 in total",
                       size.x, size.y, size.z);
    return VN_OK;
}

vn_status vn_bits_create(vn_bits *bits, vn_voxel size, const vn_allocator *allocator, vn_error *error) {
    *bits = (vn_bits){0};
    VN_TRY(vn_check_size(size, error));
    *bits = (vn_bits){.size = size, .row_words = vn_divide_up(size.x, 64)};
    bits->words = vn_allocate_zeroed(allocator, (size_t)vn_bits_word_count(bits), sizeof *bits->words);
    if (!bits->words)
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for " SIZE_FORMAT " voxels", size.x, size.y, size.z);
    return VN_OK;
}

void vn_bits_free(vn_bits *bits) {
    vn_free(bits->words);
    *bits = (vn_bits){0};
}

// Returns the mask of the bits of word number `word` that lie in [from, to). The range must overlap the word.
static uint64_t span_mask(int64_t word, int64_t from, int64_t to) {
    return UINT64_MAX << vn_max(from - 64 * word, 0) & UINT64_MAX >> vn_max(64 * (word + 1) - to, 0);
}

void vn_bits_invert(vn_bits *to, const vn_bits *from) {
    int64_t count = vn_bits_word_count(from), last = from->row_words - 1;
    uint64_t last_mask = span_mask(last, 0, from->size.x);
    for (int64_t row = 0; row < count; row += last + 1) {
        for (int64_t word = row; word < row + last; word++) to->words[word] = ~from->words[word];
        to->words[row + last] = ~from->words[row + last] & last_mask;
    }
}

void vn_bits_fill_box(vn_bits *bits, vn_voxel low, vn_voxel high, bool value) {
    int64_t from = vn_max(low.x, 0), to = vn_min(high.x, bits->size.x);
    if (from >= to) return;
    for (int64_t z = vn_max(low.z, 0); z < vn_min(high.z, bits->size.z); z++)
        for (int64_t y = vn_max(low.y, 0); y < vn_min(high.y, bits->size.y); y++) {
            uint64_t *row = vn_bits_row(bits, y, z);
            for (int64_t word = from / 64; word * 64 < to; word++)
                row[word] = value ? row[word] | span_mask(word, from, to) : row[word] & ~span_mask(word, from, to);
        }
}

int64_t vn_bits_count(const vn_bits *bits) {
    int64_t count = 0, words = vn_bits_word_count(bits);
    for (int64_t word = 0; word < words; word++)
        if (bits->words[word]) count += __builtin_popcountll(bits->words[word]);
    return count;
}

uint64_t vn_bits_hash(const vn_bits *bits) {
    uint64_t size_hash = vn_hash(&bits->size, sizeof bits->size, 0);
    return vn_hash(bits->words, (size_t)vn_bits_word_count(bits) * sizeof *bits->words, size_hash);
}
