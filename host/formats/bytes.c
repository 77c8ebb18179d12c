#include "formats/bytes.h"

#include "core/memory.h"

#include <string.h>

void vn_cursor_take(vn_cursor *cursor, void *to, size_t count) {
    if (count > cursor->left) {
        memset(to, 0, count);
        cursor->left = 0;
        cursor->has_failed = true;
        return;
    }
    memcpy(to, cursor->at, count);
    cursor->at += count;
    cursor->left -= count;
}

vn_cursor vn_cursor_split(vn_cursor *cursor, uint64_t count) {
    cursor->has_failed |= count > cursor->left;
    vn_cursor part = {cursor->at, cursor->has_failed ? 0 : (size_t)count, cursor->has_failed};
    cursor->at += part.left;
    cursor->left = cursor->has_failed ? 0 : cursor->left - part.left;
    return part;
}

uint64_t vn_cursor_varint(vn_cursor *cursor) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && cursor->left; shift += 7) {
        uint8_t byte = *cursor->at++;
        cursor->left--;
        if (shift == 63 && byte > 1) break;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    cursor->has_failed = true;
    return 0;
}

void vn_sink_put(vn_sink *sink, const void *bytes, size_t count) {
    if (sink->has_failed || !vn_reserve(sink->allocator, &sink->bytes, sink->count + count, 1)) {
        sink->has_failed = true;
        return;
    }
    memcpy(sink->bytes + sink->count, bytes, count);
    sink->count += count;
}

size_t vn_varint_encode(uint64_t value, uint8_t bytes[VN_VARINT_BYTES]) {
    size_t count = 0;
    for (; value >= 0x80; value >>= 7) bytes[count++] = (uint8_t)(value | 0x80);
    bytes[count++] = (uint8_t)value;
    return count;
}
