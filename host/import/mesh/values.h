// Reading the numbers and names of mesh files, as text and as binary.
#ifndef VN_IMPORT_MESH_VALUES_H
#define VN_IMPORT_MESH_VALUES_H

#include "formats/text.h"
#include "import/mesh/model.h"

typedef enum vn_scalar {
    VN_INT8,
    VN_UINT8,
    VN_INT16,
    VN_UINT16,
    VN_INT32,
    VN_UINT32,
    VN_FLOAT32,
    VN_FLOAT64,
    VN_INT64,
    VN_UINT64
} vn_scalar;

size_t vn_scalar_bytes(vn_scalar type);
uint64_t vn_scalar_bits(vn_scalar type, const uint8_t *bytes, bool is_big_endian);
double vn_scalar_value(vn_scalar type, const uint8_t *bytes, bool is_big_endian);

// The length of the bytes without the zeros and end-of-file marks (control-Z) that some programs pad a file with.
size_t vn_without_padding(const uint8_t *bytes, size_t count);

// Whether the bytes that follow binary data are all the same, or are only white space, zeros and end-of-file marks.
bool vn_is_padding(const uint8_t *bytes, size_t count);

bool vn_is_utf16(const uint8_t *bytes, size_t count);

// The length of the byte-order mark that UTF-8 text may start with.
size_t vn_utf8_mark_bytes(const uint8_t *bytes, size_t count);

// Opens a file's bytes as text, without their padding. Call vn_text_close only if this succeeded.
vn_status vn_open_mesh_text(const vn_model *model, const uint8_t *bytes, size_t count, vn_text *text);

// The next field of the line, which is not consumed.
vn_text_field vn_peek_field(const vn_text *text);

// Advances over line ends to the next field. Returns false at the end of the file or on failure.
bool vn_seek_field(vn_text *text);

// Reads any number that a C library may print, with NaN and infinity. Returns false if the word is something else.
bool vn_parse_coordinate(vn_text_field word, double *value);

// Consumes a number that vn_text_real or vn_parse_coordinate reads.
vn_status vn_text_coordinate(vn_text *text, const char *what, double *value);

// Consumes the rest of the line, and returns it without any comment, or spaces or quotes at its ends.
vn_text_field vn_take_name(vn_text *text);

#endif
