#include "grid/blit.h"

vn_status vn_patch_create(vn_patch *patch, vn_ibox box, const vn_allocator *allocator, vn_error *error) {
    patch->corner = box.low;
    return vn_bits_create(&patch->bits, vn_ibox_size(box), allocator, error);
}

static uint64_t blended(uint64_t old, uint64_t given, vn_blend blend) {
    if (blend == VN_AND_NOT) return old & ~given;
    return blend == VN_COPY ? given : blend == VN_COPY_INVERTED ? ~given : blend == VN_OR ? old | given : old & given;
}

void vn_blit(vn_patch to, vn_patch from, vn_ibox within, vn_blend blend) {
    vn_ibox box = vn_ibox_overlap(within, vn_ibox_overlap(vn_patch_ibox(to), vn_patch_ibox(from)));
    // Each iteration handles one column of destination words.
    for (int64_t x = box.low.x, count; x <= box.high.x; x += count) {
        int64_t offset = x - to.corner.x;
        count = vn_min(64 - offset % 64, box.high.x - x + 1);
        uint64_t mask = UINT64_MAX >> (64 - count) << offset % 64;
        for (int64_t z = box.low.z; z <= box.high.z; z++)
            for (int64_t y = box.low.y; y <= box.high.y; y++) {
                uint64_t *word = vn_bits_row(&to.bits, y - to.corner.y, z - to.corner.z) + offset / 64;
                const uint64_t *row = vn_bits_row(&from.bits, y - from.corner.y, z - from.corner.z);
                uint64_t given = vn_row_bits(row, x - from.corner.x, count) << offset % 64;
                *word = (*word & ~mask) | (blended(*word, given, blend) & mask);
            }
    }
}

void vn_blend_whole(vn_bits *to, const vn_bits *from, vn_blend blend) {
    if (blend == VN_COPY_INVERTED) vn_bits_invert(to, from); // which keeps the padding 0
    else
        for (int64_t word = 0, count = vn_bits_word_count(to); word < count; word++)
            to->words[word] = blended(to->words[word], from->words[word], blend);
}

vn_ibox vn_bits_bounding_box(const vn_bits *bits) {
    vn_ibox box = {bits->size, {-1, -1, -1}},
            words = vn_whole_ibox((vn_voxel){bits->row_words, bits->size.y, bits->size.z});
    VN_FOR_EACH_VOXEL (at, words) {
        uint64_t word = vn_bits_row(bits, at.y, at.z)[at.x];
        if (word)
            box = vn_ibox_union(box, (vn_ibox){{64 * at.x + __builtin_ctzll(word), at.y, at.z},
                                               {64 * at.x + 63 - __builtin_clzll(word), at.y, at.z}});
    }
    return box;
}
