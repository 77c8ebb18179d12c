// Reading and writing bytes in memory. A failure sticks, so that a run of calls needs only one check at its end.
#ifndef VN_FORMATS_BYTES_H
#define VN_FORMATS_BYTES_H

#include "voxnav.h"

#include <stdbool.h>

typedef struct vn_cursor {
    const uint8_t *at;
    size_t left;
    bool has_failed; // something was asked for that is not there
} vn_cursor;

// Past the end these fail, and give zeros.
void vn_cursor_take(vn_cursor *cursor, void *to, size_t count);
uint64_t vn_cursor_varint(vn_cursor *cursor);

typedef struct vn_sink {
    const vn_allocator *allocator;
    uint8_t *bytes; // a block for vn_free
    size_t count;
    bool has_failed; // memory ran short
} vn_sink;

void vn_sink_put(vn_sink *sink, const void *bytes, size_t count);

// Unsigned LEB128: seven bits a byte, the lowest first, with the top bit set on all but the last.
enum { VN_VARINT_BYTES = 10 };
size_t vn_varint_encode(uint64_t value, uint8_t bytes[VN_VARINT_BYTES]);

#endif
