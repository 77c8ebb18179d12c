#include "formats/packed_bits.h"

enum { BY_ROW = 1, BY_SLICE = 2, FILTERS = 4 };
enum { RECORD_BYTES = VN_VARINT_BYTES + 1 + sizeof(uint64_t) };

// How many words back the row filter and the slice filter look. An unused filter gets a stride longer than the volume,
// so it has no effect.
typedef struct strides {
    int64_t row, slice;
} strides;

static strides strides_of(const vn_bits *bits, unsigned filter) {
    int64_t all = vn_bits_word_count(bits);
    return (strides){filter & BY_ROW ? bits->row_words : all, filter & BY_SLICE ? bits->row_words * bits->size.y : all};
}

static uint64_t word_or_zero(const uint64_t *words, int64_t index) { return index < 0 ? 0 : words[index]; }

static size_t make_record(uint64_t zeros_before, uint64_t word, uint8_t record[RECORD_BYTES]) {
    size_t mask_at = vn_varint_encode(zeros_before, record), count = mask_at + 1;
    unsigned mask = 0;
    for (unsigned bit = 1; word; word >>= 8, bit <<= 1) {
        bool is_stored = (record[count] = (uint8_t)word) != 0;
        mask |= bit * is_stored;
        count += is_stored;
    }
    record[mask_at] = (uint8_t)mask;
    return count;
}

// Writes the records and returns their size in bytes. If `sink` is NULL, it only measures them.
static size_t put_records(vn_sink *sink, const vn_bits *bits, unsigned filter) {
    strides back = strides_of(bits, filter);
    const uint64_t *words = bits->words;
    size_t total = 0;
    for (int64_t i = 0, next = 0, count = vn_bits_word_count(bits); i < count; i++) {
        uint64_t word = words[i] ^ word_or_zero(words, i - back.row) ^ word_or_zero(words, i - back.slice) ^
                        word_or_zero(words, i - back.row - back.slice);
        if (!word) continue;
        uint8_t record[RECORD_BYTES];
        size_t bytes = make_record((uint64_t)(i - next), word, record);
        if (sink) vn_sink_put(sink, record, bytes);
        total += bytes;
        next = i + 1;
    }
    return total;
}

void vn_pack_bits(vn_sink *sink, const vn_bits *bits) {
    uint8_t best = 0;
    size_t fewest = SIZE_MAX;
    for (unsigned filter = 0; filter < FILTERS; filter++) {
        size_t bytes = put_records(NULL, bits, filter);
        if (bytes >= fewest) continue;
        best = (uint8_t)filter;
        fewest = bytes;
    }
    vn_sink_put(sink, &best, sizeof best);
    put_records(sink, bits, best);
}

static bool take_word(vn_cursor *cursor, uint64_t *word) {
    if (!cursor->left) return false;
    const uint8_t *at = cursor->at, *end = at + cursor->left;
    *word = 0;
    for (unsigned mask = *at++; mask; mask &= mask - 1) {
        if (at == end) return false;
        *word |= (uint64_t)*at++ << 8 * __builtin_ctz(mask);
    }
    cursor->at = at;
    cursor->left = (size_t)(end - at);
    return true;
}

// Finds the word of the next record, or sets it past the volume if there is none.
static bool find_record(vn_unpacking *unpacking, int64_t from) {
    int64_t count = vn_bits_word_count(unpacking->bits);
    unpacking->next_record = count;
    if (!unpacking->cursor.left) return true;
    uint64_t zeros_before = vn_cursor_varint(&unpacking->cursor);
    if (unpacking->cursor.has_failed || zeros_before >= (uint64_t)(count - from)) return false;
    unpacking->next_record = from + (int64_t)zeros_before;
    return true;
}

static bool take_records(vn_unpacking *unpacking, int64_t end) {
    vn_bits *bits = unpacking->bits;
    uint64_t past_the_row = bits->size.x % 64 ? UINT64_MAX << bits->size.x % 64 : 0;
    for (int64_t i; (i = unpacking->next_record) < end;) {
        if (!take_word(&unpacking->cursor, &bits->words[i])) return false;
        // Both filters XOR words at the same position in their rows, so row padding that is 0 here stays 0.
        if (bits->words[i] & past_the_row && i % bits->row_words == bits->row_words - 1) return false;
        if (!find_record(unpacking, i + 1)) return false;
    }
    return true;
}

// The row filter is undone on the differences between slices, so those of the row before `first` are worked out again.
static void undo_filters(uint64_t *words, strides back, int64_t first, int64_t end) {
    int64_t i = vn_max(first, back.row);
    for (; i < vn_min(first + back.row, end); i++)
        words[i] ^= words[i - back.row] ^ word_or_zero(words, i - back.row - back.slice);
    for (; i < end; i++) words[i] ^= words[i - back.row];
    for (i = vn_max(first, back.slice); i < end; i++) words[i] ^= words[i - back.slice];
}

bool vn_unpacking_start(vn_unpacking *unpacking, vn_cursor packed, vn_bits *bits) {
    *unpacking = (vn_unpacking){.cursor = packed, .bits = bits};
    vn_cursor_take(&unpacking->cursor, &unpacking->filter, sizeof unpacking->filter);
    return !unpacking->cursor.has_failed && unpacking->filter < FILTERS && find_record(unpacking, 0);
}

bool vn_unpacking_advance(vn_unpacking *unpacking, int64_t words) {
    vn_bits *bits = unpacking->bits;
    int64_t first = unpacking->done, end = first + vn_min(words, vn_bits_word_count(bits) - first);
    if (!take_records(unpacking, end)) return false;
    undo_filters(bits->words, strides_of(bits, unpacking->filter), first, end);
    unpacking->done = end;
    return true;
}

bool vn_unpack_bits(vn_cursor *cursor, vn_bits *bits) {
    vn_unpacking unpacking;
    bool is_whole = vn_unpacking_start(&unpacking, *cursor, bits) && vn_unpacking_advance(&unpacking, INT64_MAX);
    *cursor = unpacking.cursor;
    return is_whole;
}
