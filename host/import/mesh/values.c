#include "import/mesh/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t vn_scalar_bytes(vn_scalar type) {
    static const size_t bytes[] = {1, 1, 2, 2, 4, 4, 4, 8, 8, 8};
    return bytes[type];
}

uint64_t vn_scalar_bits(vn_scalar type, const uint8_t *bytes, bool is_big_endian) {
    size_t count = vn_scalar_bytes(type);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) bits = bits << 8 | bytes[is_big_endian ? i : count - 1 - i];
    return bits;
}

double vn_scalar_value(vn_scalar type, const uint8_t *bytes, bool is_big_endian) {
    uint64_t bits = vn_scalar_bits(type, bytes, is_big_endian);
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    switch (type) {
    case VN_INT8: return (int8_t)bits;
    case VN_INT16: return (int16_t)bits;
    case VN_INT32: return (int32_t)bits;
    case VN_INT64: return (double)(int64_t)bits;
    case VN_FLOAT32: return narrow.value;
    case VN_FLOAT64: return wide.value;
    default: return (double)bits;
    }
}

size_t vn_without_padding(const uint8_t *bytes, size_t count) {
    while (count && (bytes[count - 1] == 0 || bytes[count - 1] == 0x1a)) count--;
    return count;
}

bool vn_is_padding(const uint8_t *bytes, size_t count) {
    size_t blanks = 0;
    while (blanks < count && strchr(" \t\r\n\x1a", bytes[blanks])) blanks++;
    return blanks == count || !memcmp(bytes, bytes + 1, count - 1);
}

bool vn_is_utf16(const uint8_t *bytes, size_t count) {
    return count >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
}

size_t vn_utf8_mark_bytes(const uint8_t *bytes, size_t count) {
    return count >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
}

vn_status vn_open_mesh_text(const vn_model *model, const uint8_t *bytes, size_t count, vn_text *text) {
    size_t length = vn_without_padding(bytes, count);
    if (length % 2 && length < count && (vn_is_utf16(bytes, count) || !bytes[1])) length++; // half of a UTF-16 unit
    if (!length) return VN_MODEL_FAIL(model, "the file holds only zeros");
    FILE *file = fmemopen((void *)bytes, length, "rb"); // a stream for reading does not write to its buffer
    if (!file) return VN_MODEL_NO_MEMORY(model);
    VN_TRY(vn_text_adopt(text, file, model->path, NULL, model->error));
    text->longest_line = length; // one face may have thousands of corners
    return VN_OK;
}

vn_text_field vn_peek_field(const vn_text *text) {
    const char *at = text->at;
    return vn_take_field(&at);
}

bool vn_seek_field(vn_text *text) { return vn_peek_field(text).length || vn_text_next(text); }

bool vn_parse_coordinate(vn_text_field word, double *value) {
    char copy[400], *end; // room for any double that is printed with no exponent
    if (!word.length || word.length >= sizeof copy) return false;
    memcpy(copy, word.start, word.length);
    copy[word.length] = '\0';
    *value = strtod(copy, &end); // the command never sets a locale
    // Microsoft's library once printed 1.#INF, -1.#IND and 1.#QNAN.
    if (fabs(*value) != 1 || end[-1] != '.' || (strncmp(end, "#IN", 3) != 0 && strncmp(end, "#QNAN", 5) != 0))
        return !*end;
    *value = NAN;
    return true;
}

vn_status vn_text_coordinate(vn_text *text, const char *what, double *value) {
    const char *start = text->at + strspn(text->at, " \t");
    vn_text_field word = {start, strcspn(start, " \t")};
    if (vn_parse_coordinate(word, value)) {
        text->at = start + word.length;
        return VN_OK;
    }
    vn_number number;
    VN_TRY(vn_text_real(text, what, &number));
    *value = number.value;
    return VN_OK;
}

vn_text_field vn_take_name(vn_text *text) {
    vn_text_field name = vn_take_field(&text->at);
    for (vn_text_field word; (word = vn_take_field(&text->at)).length;)
        name.length = (size_t)(word.start - name.start) + word.length;
    return name;
}
