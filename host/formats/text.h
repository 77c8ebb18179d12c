// The reader under every text format: lines, fields and numbers, however the file was saved.
//
// It takes UTF-8 and UTF-16, with LF, CRLF or CR. Spaces, tabs, commas, semicolons and double quotes separate fields,
// and a field that begins with `#` or `//` starts a comment. Nothing depends on the locale.
#ifndef VN_FORMATS_TEXT_H
#define VN_FORMATS_TEXT_H

#include "core/error.h"
#include "voxnav.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum vn_encoding { VN_UTF8, VN_UTF16_LITTLE, VN_UTF16_BIG } vn_encoding;

typedef struct vn_text {
    const char *path;
    vn_error *error;
    vn_status status; // why there was no next line; VN_OK at the end of the file
    int64_t line;     // from 1
    const char *at;   // what is left of the line

    FILE *file;
    vn_encoding encoding;
    bool after_return;
    char *buffer, *next, *end; // [next, end) has been read but not handed out
} vn_text;

// A field of the current line. Its length is 0 when the line has no more.
typedef struct vn_text_field {
    const char *start;
    size_t length;
} vn_text_field;

// A number as it was printed.
typedef struct vn_number {
    double value;
    int64_t digits;     // significant ones
    int64_t last_place; // the power of ten of the last digit
} vn_number;

// Close it only if it opened.
vn_status vn_text_open(vn_text *text, const char *path, const vn_allocator *allocator, vn_error *error);
void vn_text_close(vn_text *text);

// To the next line, or to the next one that has a field. When they return false, look at `text->status`.
bool vn_text_next_raw(vn_text *text);
bool vn_text_next(vn_text *text);

// As vn_text_next, where the end of the file is an error. `what` reads as in "expected WHAT".
vn_status vn_text_expect_line(vn_text *text, const char *what);

// Describes a failure as `FILE:LINE: cause`. Use it as VN_FAIL is used.
void vn_text_describe(const vn_text *text, const char *format, ...) VN_PRINTF_LIKE(2, 3);
#define VN_TEXT_FAIL(text, ...) (vn_text_describe((text), __VA_ARGS__), VN_BAD_FILE)

// Says "expected WHAT, but found FIELD".
void vn_text_describe_unexpected(const vn_text *text, const char *what, vn_text_field found);
#define VN_TEXT_UNEXPECTED(text, what, found) (vn_text_describe_unexpected((text), (what), (found)), VN_BAD_FILE)

// Takes a field from `*at`, which is `text->at` or, to look ahead, a copy of it.
vn_text_field vn_take_field(const char **at);
int64_t vn_count_fields(const char *at);

// Ignores case; `word` is in lower case.
bool vn_field_is(vn_text_field field, const char *word);
bool vn_field_is_number(vn_text_field field);

// A whole number may be written as 12, 12.0 or 1.2e1. A real one may have a decimal comma, unless commas separate it.
vn_status vn_text_integer(vn_text *text, const char *what, int64_t *value);
vn_status vn_text_real(vn_text *text, const char *what, vn_number *number);
vn_status vn_text_voxel(vn_text *text, vn_voxel *voxel);
vn_status vn_text_expect_line_end(vn_text *text);

#endif
