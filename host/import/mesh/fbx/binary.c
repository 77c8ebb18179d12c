// Parses binary FBX. A record is the offset of its end, the number and length of its values, its name, its values and
// its children. A record of zeros ends a list.
#include "import/mesh/fbx/document.h"

#include <string.h>
#include <zlib.h>

enum { BYTE_ORDER_AT = 22, VERSION_AT = 23, HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500 };

typedef struct binary_parser {
    vn_fbx *fbx;
    const uint8_t *bytes;
    size_t at, count;
    vn_scalar offset_type;
} binary_parser;

// Checks that `length` more bytes come before `end`, which is the end of the file or of what holds them.
static vn_status expect(const binary_parser *self, uint64_t length, size_t end) {
    if (length <= end - self->at) return VN_OK;
    if (end == self->count) return VN_MODEL_FAIL(self->fbx->model, "the file is cut short after byte %zu", end);
    return VN_MODEL_FAIL(self->fbx->model, "the file is damaged: a length near byte %zu is wrong", self->at);
}

static vn_status take_size(binary_parser *self, vn_scalar type, size_t end, uint64_t *size) {
    VN_TRY(expect(self, vn_scalar_bytes(type), end));
    *size = vn_scalar_bits(type, self->bytes + self->at, self->fbx->is_big_endian);
    self->at += vn_scalar_bytes(type);
    return VN_OK;
}

// Takes a length of the given type, and that many bytes.
static vn_status take_bytes(binary_parser *self, vn_scalar type, size_t end, vn_text_field *bytes) {
    uint64_t length;
    VN_TRY(take_size(self, type, end, &length));
    VN_TRY(expect(self, length, end));
    *bytes = (vn_text_field){(const char *)self->bytes + self->at, length};
    self->at += length;
    return VN_OK;
}

static vn_status take_number(binary_parser *self, vn_scalar type, size_t end, vn_fbx_value *value) {
    const uint8_t *start = self->bytes + self->at;
    uint64_t bits;
    VN_TRY(take_size(self, type, end, &bits));
    value->kind = VN_FBX_NUMBER;
    value->number = vn_scalar_value(type, start, self->fbx->is_big_endian);
    value->integer = (int64_t)bits;
    return VN_OK;
}

static vn_status take_array(binary_parser *self, vn_scalar type, size_t end, vn_fbx_value *value) {
    uint64_t count, is_deflated;
    VN_TRY(take_size(self, VN_UINT32, end, &count));
    VN_TRY(take_size(self, VN_UINT32, end, &is_deflated));
    value->kind = is_deflated ? VN_FBX_DEFLATED_ARRAY : VN_FBX_PLAIN_ARRAY;
    value->element = type;
    value->integer = (int64_t)count;
    return take_bytes(self, VN_UINT32, end, &value->text);
}

// A letter gives each value's type, in lower case for an array. Values from one of an unknown type on are left out.
static vn_status parse_values(binary_parser *self, size_t end) {
    static const char letters[] = "BCZYILFDbczyilfd";
    static const vn_scalar types[] = {VN_UINT8, VN_UINT8, VN_INT8,    VN_INT16,
                                      VN_INT32, VN_INT64, VN_FLOAT32, VN_FLOAT64};
    while (self->at < end) {
        uint8_t letter = self->bytes[self->at++];
        const char *known = letter ? strchr(letters, letter) : NULL;
        vn_fbx_value value = {0};
        if (letter == 'S' || letter == 'R') VN_TRY(take_bytes(self, VN_UINT32, end, &value.text));
        else if (!known) break;
        else if (letter < 'a') VN_TRY(take_number(self, types[known - letters], end, &value));
        else VN_TRY(take_array(self, types[known - strchr(letters, 'b')], end, &value));
        VN_TRY(vn_fbx_add_value(self->fbx, value));
    }
    self->at = end;
    return VN_OK;
}

// Only the list at the top must have its closing record, which shows that the file is whole.
static vn_status parse_records(binary_parser *self, size_t end, int depth) {
    if (depth == VN_FBX_MOST_DEPTH) return VN_MODEL_FAIL(self->fbx->model, "records are nested over %d deep", depth);
    while (self->at < end || depth == 0) {
        uint64_t record_end, value_count, value_bytes;
        vn_text_field name;
        VN_TRY(take_size(self, self->offset_type, end, &record_end));
        if (!record_end) break;
        VN_TRY(expect(self, record_end - self->at, end));
        VN_TRY(take_size(self, self->offset_type, record_end, &value_count));
        VN_TRY(take_size(self, self->offset_type, record_end, &value_bytes));
        VN_TRY(take_bytes(self, VN_UINT8, record_end, &name));
        VN_TRY(expect(self, value_bytes, record_end));
        size_t index = self->fbx->record_count;
        VN_TRY(vn_fbx_add_record(self->fbx, name));
        VN_TRY(parse_values(self, self->at + value_bytes));
        VN_TRY(parse_records(self, record_end, depth + 1));
        vn_fbx_end_record(self->fbx, index);
    }
    if (depth && vn_without_padding(self->bytes + self->at, end - self->at))
        return VN_MODEL_FAIL(self->fbx->model, "the file is damaged: a list ends early, at byte %zu", self->at);
    self->at = end;
    return VN_OK;
}

vn_status vn_fbx_parse_binary(vn_fbx *fbx, const uint8_t *bytes, size_t count) {
    if (count < HEADER_BYTES) return VN_MODEL_FAIL(fbx->model, "the file is cut short in its header");
    fbx->is_big_endian = bytes[BYTE_ORDER_AT] != 0;
    bool is_wide = vn_scalar_bits(VN_UINT32, bytes + VERSION_AT, fbx->is_big_endian) >= FIRST_WIDE_VERSION;
    binary_parser self = {fbx, bytes, HEADER_BYTES, count, is_wide ? VN_UINT64 : VN_UINT32};
    return parse_records(&self, count, 0);
}

bool vn_fbx_decode_binary(const vn_fbx *fbx, const vn_fbx_value *value, vn_fbx_array *array) {
    const uint8_t *bytes = (const uint8_t *)value->text.start;
    size_t size = vn_scalar_bytes(value->element);
    uLongf length = value->text.length;
    if (value->kind == VN_FBX_DEFLATED_ARRAY && array->count) {
        length = array->count * size;
        if (uncompress((Bytef *)array->values, &length, bytes, value->text.length) != Z_OK) return false;
        bytes = (const uint8_t *)array->values;
    }
    if (array->count && length != array->count * size) return false;
    // Going backwards lets inflated elements be widened in place.
    for (size_t i = array->count; i--;)
        array->values[i] = vn_scalar_value(value->element, bytes + i * size, fbx->is_big_endian);
    return true;
}
