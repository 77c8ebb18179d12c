#include "level/dilation.h"

#include <string.h>

// Dilates every row by one voxel in each direction along x.
static void widen(vn_bits *bits) {
    uint64_t *end = bits->words + vn_bits_word_count(bits);
    for (uint64_t *row = bits->words; row < end; row += bits->row_words)
        for (uint64_t *word = row, before = 0; word < row + bits->row_words; word++) {
            uint64_t here = *word, after = word + 1 < row + bits->row_words ? word[1] : 0;
            *word = here | here << 1 | here >> 1 | before >> 63 | after << 63;
            before = here;
        }
}

// The inner loop has a fixed length so that compilers vectorise it at -O2.
static void or_words(uint64_t *restrict target, const uint64_t *restrict source, int64_t count) {
    enum { RUN = 8 };
    int64_t word = 0;
    for (; word + RUN <= count; word += RUN)
#pragma GCC unroll 8
        for (int i = 0; i < RUN; i++) target[word + i] |= source[word + i];
    for (; word < count; word++) target[word] |= source[word];
}

// ORs `from`, shifted by (dy, dz), into `to`. Both span the same x range, so consecutive rows are consecutive words.
static void or_shifted(vn_patch to, vn_patch from, int dy, int dz) {
    from.corner.y -= dy;
    from.corner.z -= dz;
    vn_ibox box = vn_ibox_overlap(vn_patch_ibox(to), vn_patch_ibox(from));
    if (vn_ibox_is_empty(box)) return;
    int64_t words = (box.high.y - box.low.y + 1) * to.bits.row_words;
    for (int64_t z = box.low.z; z <= box.high.z; z++) {
        uint64_t *target = vn_bits_row(&to.bits, box.low.y - to.corner.y, z - to.corner.z);
        const uint64_t *source = vn_bits_row(&from.bits, box.low.y - from.corner.y, z - from.corner.z);
        or_words(target, source, words);
    }
}

void vn_dilate_patch(vn_patch to, vn_patch from, vn_ball_table ball) {
    memset(to.bits.words, 0, (size_t)vn_bits_word_count(&to.bits) * sizeof *to.bits.words);
    for (const vn_ball_row *row = ball.rows; row < ball.rows + ball.count; row++) {
        or_shifted(to, from, row->dy, row->dz);
        for (int times = 0; times < row->widen; times++) widen(&to.bits);
    }
}
