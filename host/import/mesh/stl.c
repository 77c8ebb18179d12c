// Reads STL, as text or binary.
#include "import/mesh/readers.h"

#include "import/mesh/values.h"

#include <string.h>

enum { COUNT_AT = 80, HEADER_BYTES = 84, NORMAL_BYTES = 12, FACET_BYTES = 50 };

// ---- Binary ----

static size_t listed_facets(const uint8_t *bytes) {
    return (size_t)vn_scalar_value(VN_UINT32, bytes + COUNT_AT, false);
}

static vn_point point_at(const uint8_t *bytes) {
    return (vn_point){vn_scalar_value(VN_FLOAT32, bytes, false), vn_scalar_value(VN_FLOAT32, bytes + 4, false),
                      vn_scalar_value(VN_FLOAT32, bytes + 8, false)};
}

static vn_status read_binary(vn_model *model, const uint8_t *bytes, size_t count) {
    if (count < HEADER_BYTES) return VN_MODEL_FAIL(model, "the file is cut short in its header");
    size_t facets = listed_facets(bytes), room = (count - HEADER_BYTES) / FACET_BYTES;
    if (facets > room)
        return VN_MODEL_FAIL(model, "the file is cut short: its header lists %zu triangles, but it holds %zu", facets,
                             room);
    size_t end = HEADER_BYTES + facets * FACET_BYTES, extra = count - end;
    bool has_more = room > facets && !vn_is_padding(bytes + end, extra);
    if (has_more && !facets && extra % FACET_BYTES)
        return VN_MODEL_FAIL(model, "the file is cut short in a triangle, and its header lists none");
    if (has_more && extra % FACET_BYTES == 0) {
        // A program that streams its output cannot go back to fill in the count.
        if (facets) return VN_MODEL_FAIL(model, "the header lists %zu triangles, but the file holds %zu", facets, room);
        facets = room;
    } else if (has_more) {
        vn_import_warn(model->options, "%s: ignored %zu bytes after the last triangle", model->path, extra);
    }
    for (size_t i = 0; i < facets; i++) {
        const uint8_t *at = bytes + HEADER_BYTES + i * FACET_BYTES + NORMAL_BYTES;
        VN_TRY(vn_model_add_triangle(model, (vn_point[]){point_at(at), point_at(at + 12), point_at(at + 24)}));
    }
    return VN_OK;
}

// ---- Text ----

static vn_status seek_in_solid(vn_text *text) {
    if (vn_seek_field(text)) return VN_OK;
    if (text->status != VN_OK) return text->status;
    return VN_TEXT_FAIL(text, "the file is cut short: it ends before endsolid");
}

static vn_status unexpected(vn_text *text, const char *what, vn_text_field found) {
    if (text->is_unterminated && !vn_peek_field(text).length) return seek_in_solid(text); // the word is cut short
    return VN_TEXT_UNEXPECTED(text, what, found);
}

// Some exporters write `endloop` and the like as two words.
static bool takes_end(vn_text *text, vn_text_field word, const char *end_word) {
    if (vn_field_is(word, end_word)) return true;
    if (!vn_field_is(word, "end") || !vn_field_is(vn_peek_field(text), end_word + strlen("end"))) return false;
    vn_take_field(&text->at);
    return true;
}

static vn_status read_vertex(vn_model *model, vn_text *text) {
    double at[3];
    for (int i = 0; i < 3; i++) {
        VN_TRY(seek_in_solid(text));
        VN_TRY(vn_text_coordinate(text, "a coordinate", &at[i]));
    }
    return vn_model_add_corner(model, (vn_point){at[0], at[1], at[2]});
}

// The words before the first vertex are skipped, since a normal is often missing or not a number.
static vn_status read_facet(vn_model *model, vn_text *text) {
    for (;;) {
        VN_TRY(seek_in_solid(text));
        vn_text_field word = vn_take_field(&text->at);
        if (takes_end(text, word, "endfacet")) break;
        if (vn_field_is(word, "vertex")) VN_TRY(read_vertex(model, text));
        else if (model->corner_count && !takes_end(text, word, "endloop"))
            return unexpected(text, "vertex, endloop or endfacet", word);
    }
    if (model->corner_count < 3) return VN_TEXT_FAIL(text, "the facet has only %zu vertices", model->corner_count);
    return vn_model_end_face(model);
}

// A name runs to the end of its line, unless the whole solid is on that line.
static vn_status read_solid_name(vn_model *model, vn_text *text) {
    const char *facet = strcasestr(text->at, "facet normal"), *start = text->at + strspn(text->at, " \t");
    vn_text_field name = vn_take_name(text);
    if (facet) {
        name = (vn_text_field){start, facet > start ? (size_t)(facet - start) - 1 : 0};
        text->at = facet;
    }
    vn_name_id node;
    VN_TRY(vn_model_add_name(model, name.start, name.length, VN_UNNAMED, &node));
    return vn_model_begin_part(model, node, VN_UNNAMED);
}

static vn_status read_solid(vn_model *model, vn_text *text) {
    vn_text_field word = vn_take_field(&text->at);
    if (!vn_field_is(word, "solid")) return VN_TEXT_UNEXPECTED(text, "the word solid", word);
    VN_TRY(read_solid_name(model, text));
    for (;;) {
        VN_TRY(seek_in_solid(text));
        word = vn_take_field(&text->at);
        if (takes_end(text, word, "endsolid")) break;
        if (vn_field_is(word, "facet")) VN_TRY(read_facet(model, text));
        else if (vn_field_is(word, "color")) vn_take_name(text);
        else return unexpected(text, "facet or endsolid", word);
    }
    // Another solid may follow on the same line.
    bool has_facets = strcasestr(text->at, "facet normal") != NULL;
    while ((word = vn_peek_field(text)).length && !(has_facets && vn_field_is(word, "solid"))) vn_take_field(&text->at);
    return VN_OK;
}

// A binary header may begin with "solid" too, but the count after it has a zero byte, or else fits the file's length.
static bool is_text(const uint8_t *bytes, size_t count) {
    if (count >= HEADER_BYTES && count == HEADER_BYTES + listed_facets(bytes) * FACET_BYTES) return false;
    size_t length = vn_without_padding(bytes, count);
    if (vn_is_utf16(bytes, count) || (count > 10 && !memcmp(bytes, "s\0o\0l\0i\0d\0", 10))) return true;
    return length && !memchr(bytes, 0, length < HEADER_BYTES + FACET_BYTES ? length : HEADER_BYTES + FACET_BYTES);
}

vn_status vn_read_stl(vn_model *model, const uint8_t *bytes, size_t count) {
    if (!is_text(bytes, count)) return read_binary(model, bytes, count);
    vn_text text;
    VN_TRY(vn_open_mesh_text(model, bytes, count, &text));
    vn_status status = VN_OK;
    while (status == VN_OK && vn_seek_field(&text)) status = read_solid(model, &text);
    vn_text_close(&text);
    return status == VN_OK ? text.status : status;
}
