// Compresses a bit volume. Each word is XORed with the word one row before it, one slice before it, or both, and only
// the nonzero bytes of the result are stored. Empty space takes no room, and a flat wall takes only its outline.
#ifndef VN_FORMATS_PACKED_BITS_H
#define VN_FORMATS_PACKED_BITS_H

#include "formats/bytes.h"
#include "grid/bits.h"

void vn_pack_bits(vn_sink *sink, const vn_bits *bits);

// Decodes the rest of the cursor into `bits`, which must be all 0. Returns false if the data is malformed or does not
// fit a volume of this size.
bool vn_unpack_bits(vn_cursor *cursor, vn_bits *bits);

// The same in slices. Only the words that the next slice covers need to be 0.
typedef struct vn_unpacking {
    vn_cursor cursor;
    vn_bits *bits;
    int64_t done, next_record; // both count words
    uint8_t filter;
} vn_unpacking;

bool vn_unpacking_start(vn_unpacking *unpacking, vn_cursor packed, vn_bits *bits);
bool vn_unpacking_advance(vn_unpacking *unpacking, int64_t words);

#endif
