// Parses text FBX. A record is `Name: value, value { children }`, and an array is `*3 { a: 1,2,3 }`.
#include "import/mesh/fbx/document.h"

#include <ctype.h>
#include <string.h>

typedef struct text_cursor {
    const char *at, *end;
} text_cursor;

typedef struct text_parser {
    vn_fbx *fbx;
    const char *start;
    text_cursor cursor;
    size_t open[VN_FBX_MOST_DEPTH], depth; // the records whose braces are open
    bool takes_values;                     // the last record has had no brace yet
} text_parser;

// ---- Words ----

// Skips spaces, commas and comments. Returns false at the end of the text.
static bool seek_word(text_cursor *cursor) {
    for (bool in_comment = false; cursor->at < cursor->end; cursor->at++) {
        char c = *cursor->at;
        in_comment = c == ';' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && c != ',' && !isspace((unsigned char)c)) return true;
    }
    return false;
}

static vn_text_field take_word(text_cursor *cursor) {
    const char *start = cursor->at;
    while (cursor->at < cursor->end && (unsigned char)*cursor->at > ' ' && !strchr(",:;{}\"", *cursor->at))
        cursor->at++;
    return (vn_text_field){start, (size_t)(cursor->at - start)};
}

static bool take_symbol(text_cursor *cursor, char symbol) {
    if (!seek_word(cursor) || *cursor->at != symbol) return false;
    cursor->at++;
    return true;
}

// A word that is no number, such as the T of `Shading: T`, is a string.
static vn_fbx_value value_of(vn_text_field word) {
    vn_fbx_value value = {.text = word};
    if (!vn_parse_coordinate(word, &value.number)) return value;
    value.kind = VN_FBX_NUMBER;
    uint64_t digits = 0;
    for (size_t i = *word.start == '-'; i < word.length && isdigit((unsigned char)word.start[i]); i++)
        digits = 10 * digits + (uint64_t)(word.start[i] - '0');
    value.integer = (int64_t)(*word.start == '-' ? -digits : digits);
    return value;
}

bool vn_fbx_decode_text(const vn_fbx_value *value, vn_fbx_array *array) {
    text_cursor cursor = {value->text.start, value->text.start + value->text.length};
    if (take_symbol(&cursor, 'a') && !take_symbol(&cursor, ':')) return false;
    for (size_t i = 0; i < array->count; i++)
        if (!seek_word(&cursor) || !vn_parse_coordinate(take_word(&cursor), &array->values[i])) return false;
    return !seek_word(&cursor);
}

// ---- Records ----

static vn_status fail(const text_parser *self, const char *cause) {
    if (self->cursor.at == self->cursor.end) return VN_MODEL_FAIL(self->fbx->model, "the file is cut short");
    size_t line = 1;
    for (const char *at = self->start; at < self->cursor.at; at++) line += *at == '\n';
    return VN_MODEL_FAIL(self->fbx->model, "this is not valid FBX: line %zu has %s", line, cause);
}

// Takes the text up to the symbol, and the symbol.
static vn_status take_until(text_parser *self, char symbol, vn_text_field *text) {
    text_cursor *cursor = &self->cursor;
    const char *stop = memchr(cursor->at, symbol, (size_t)(cursor->end - cursor->at));
    if (!stop) return VN_MODEL_FAIL(self->fbx->model, "the file is cut short in a string or an array");
    *text = (vn_text_field){cursor->at, (size_t)(stop - cursor->at)};
    cursor->at = stop + 1;
    return VN_OK;
}

static vn_status parse_name_or_value(text_parser *self) {
    text_cursor *cursor = &self->cursor;
    vn_fbx_value value = {0};
    if (take_symbol(cursor, '"')) {
        VN_TRY(take_until(self, '"', &value.text));
    } else if (take_symbol(cursor, '*')) {
        value = (vn_fbx_value){.kind = VN_FBX_TEXT_ARRAY, .integer = value_of(take_word(cursor)).integer};
        if (!take_symbol(cursor, '{')) return fail(self, "an array with no opening brace");
        VN_TRY(take_until(self, '}', &value.text));
    } else {
        vn_text_field word = take_word(cursor);
        if (!word.length) return fail(self, "a stray character");
        if (take_symbol(cursor, ':')) {
            self->takes_values = true;
            return vn_fbx_add_record(self->fbx, word);
        }
        value = value_of(word);
    }
    return self->takes_values ? vn_fbx_add_value(self->fbx, value) : fail(self, "a value outside any record");
}

vn_status vn_fbx_parse_text(vn_fbx *fbx, const char *text, size_t length) {
    text_parser self = {.fbx = fbx, .start = text, .cursor = {text, text + length}};
    while (seek_word(&self.cursor)) {
        if (*self.cursor.at == '{') {
            if (!self.takes_values) return fail(&self, "a brace outside any record");
            if (self.depth == VN_FBX_MOST_DEPTH) return fail(&self, "records that are nested too deeply");
            self.open[self.depth++] = fbx->record_count - 1;
        } else if (*self.cursor.at == '}') {
            if (!self.depth) return fail(&self, "a closing brace too many");
            vn_fbx_end_record(fbx, self.open[--self.depth]);
        } else {
            VN_TRY(parse_name_or_value(&self));
            continue;
        }
        self.cursor.at++;
        self.takes_values = false;
    }
    return self.depth ? VN_MODEL_FAIL(fbx->model, "the file is cut short: a brace is not closed") : VN_OK;
}
