// The tokeniser for every text format. It reads lines, fields and numbers.
//
// It accepts UTF-8 and UTF-16, with LF, CRLF or CR line endings. Spaces, tabs, commas, semicolons and double quotes
// separate fields. A field that begins with `#` or `//` starts a comment. Nothing depends on the locale.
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
    vn_status status;     // why reading a line failed; VN_OK at the end of the file
    int64_t line;         // the current line number, from 1
    const char *at;       // the unparsed rest of the current line
    bool is_unterminated; // the file ends in the current line, with no line end
    size_t longest_line;  // a longer line is an error; the caller may raise this

    FILE *file;
    const vn_allocator *allocator;
    vn_encoding encoding;
    bool after_return;
    char *buffer, *next, *end; // [next, end) has been read from the file but not yet returned as lines
} vn_text;

// A field of the current line. Its length is 0 if the line has no more fields.
typedef struct vn_text_field {
    const char *start;
    size_t length;
} vn_text_field;

// A number, with the precision that it was printed to.
typedef struct vn_number {
    double value;
    int64_t digits;     // the number of significant digits
    int64_t last_place; // the power of ten of the last digit
} vn_number;

// Call vn_text_close only if vn_text_open succeeded.
vn_status vn_text_open(vn_text *text, const char *path, const vn_allocator *allocator, vn_error *error);
void vn_text_close(vn_text *text);

// Like vn_text_open, for a stream that is already open. The stream is closed by vn_text_close, or at once on failure.
vn_status vn_text_adopt(vn_text *text, FILE *file, const char *path, const vn_allocator *allocator, vn_error *error);

// vn_text_next_raw advances to the next line, and vn_text_next to the next line that has a field. If either returns
// false, `text->status` tells an error from the end of the file.
bool vn_text_next_raw(vn_text *text);
bool vn_text_next(vn_text *text);

// Like vn_text_next, but the end of the file is an error, with the message "expected WHAT, but ...".
vn_status vn_text_expect_line(vn_text *text, const char *what);

// Formats the message as `FILE:LINE: cause`. VN_TEXT_FAIL is like VN_FAIL with VN_BAD_FILE.
void vn_text_describe(const vn_text *text, const char *format, ...) VN_PRINTF_LIKE(2, 3);
#define VN_TEXT_FAIL(text, ...) (vn_text_describe((text), __VA_ARGS__), VN_BAD_FILE)

// Sets the message "expected WHAT, but found FIELD".
void vn_text_describe_unexpected(const vn_text *text, const char *what, vn_text_field found);
#define VN_TEXT_UNEXPECTED(text, what, found) (vn_text_describe_unexpected((text), (what), (found)), VN_BAD_FILE)

// Returns the next field and advances `*at`. Pass `&text->at` to consume the field, or a copy to look ahead.
vn_text_field vn_take_field(const char **at);
int64_t vn_count_fields(const char *at);

// Compares without regard to case. `word` must be in lower case.
bool vn_field_is(vn_text_field field, const char *word);
bool vn_field_is_number(vn_text_field field);

// An integer may be written as 12, 12.0 or 1.2e1. A real number may use a decimal comma, unless commas separate the
// fields.
vn_status vn_text_integer(vn_text *text, const char *what, int64_t *value);
vn_status vn_text_real(vn_text *text, const char *what, vn_number *number);
vn_status vn_text_voxel(vn_text *text, vn_voxel *voxel);
vn_status vn_text_expect_line_end(vn_text *text);

#endif
