// A bit volume in few bytes: each word is XORed with the one a row or a slice before it, or both, and only the bytes
// that are then not 0 are stored. Empty space costs nothing, and a flat wall costs its outline.
#ifndef VN_FORMATS_PACKED_BITS_H
#define VN_FORMATS_PACKED_BITS_H

#include "formats/bytes.h"
#include "grid/bits.h"

void vn_pack_bits(vn_sink *sink, const vn_bits *bits);

// `bits` starts all 0. Takes the rest of the cursor. False if the data is not that of a volume of this size.
bool vn_unpack_bits(vn_cursor *cursor, vn_bits *bits);

#endif
