// Reads and writes bytes in memory. The failure flag stays set, so a series of calls needs only one check at the end.
#ifndef VN_FORMATS_BYTES_H
#define VN_FORMATS_BYTES_H

#include "voxnav.h"

#include <stdbool.h>

typedef struct vn_cursor {
    const uint8_t *at;
    size_t left;
    bool has_failed; // a read went past the end, or met a malformed varint
} vn_cursor;

// Reading past the end sets `has_failed` and yields zeros.
void vn_cursor_take(vn_cursor *cursor, void *to, size_t count);
uint64_t vn_cursor_varint(vn_cursor *cursor);

// Skips `count` bytes, and returns a cursor over them. If fewer are left, both cursors have failed.
vn_cursor vn_cursor_split(vn_cursor *cursor, uint64_t count);

typedef struct vn_sink {
    const vn_allocator *allocator;
    uint8_t *bytes; // release with vn_free
    size_t count;
    bool has_failed; // an allocation failed
} vn_sink;

void vn_sink_put(vn_sink *sink, const void *bytes, size_t count);

// A varint is unsigned LEB128: seven bits in each byte, lowest first, with the top bit set on every byte but the last.
enum { VN_VARINT_BYTES = 10 };
size_t vn_varint_encode(uint64_t value, uint8_t bytes[VN_VARINT_BYTES]);

#endif
