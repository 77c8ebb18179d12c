// Reads PLY, as text or as binary of either byte order.
#include "import/mesh/readers.h"

#include "core/maths.h"
#include "core/memory.h"
#include "import/mesh/values.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef enum ply_role { PLY_X, PLY_Y, PLY_Z, PLY_FACE, PLY_STRIPS, PLY_UNUSED } ply_role;

typedef struct ply_property {
    ply_role role;
    bool is_list;
    vn_scalar length_type, type;
} ply_property;

typedef struct ply_element {
    char name[32];
    int64_t count;
    size_t first_property, property_count;
    unsigned roles; // a bit for the role of each of its properties
} ply_element;

typedef struct ply_reader {
    vn_model *model;
    vn_text text;
    bool has_format, is_binary, is_big_endian;
    const uint8_t *at, *end; // the binary data that is left
    ply_element *elements;
    ply_property *properties;
    size_t element_count, property_count;
    vn_point *vertices;
    size_t vertex_count;
    // Each list of indices, after its role and its length. They wait here because faces may come before vertices.
    double *lists;
    size_t list_values;
} ply_reader;

// ---- The header ----

static bool is_named(const ply_element *element, const char *name) { return !strcasecmp(element->name, name); }

static vn_status read_format(ply_reader *ply) {
    vn_text_field format = vn_take_field(&ply->text.at);
    ply->is_big_endian = vn_field_is(format, "binary_big_endian");
    ply->is_binary = ply->is_big_endian || vn_field_is(format, "binary_little_endian");
    ply->has_format = ply->is_binary || vn_field_is(format, "ascii");
    if (ply->has_format) return VN_OK;
    return VN_TEXT_UNEXPECTED(&ply->text, "ascii, binary_little_endian or binary_big_endian", format);
}

static vn_status read_element(ply_reader *ply) {
    ply_element element = {.first_property = ply->property_count};
    vn_text_field name = vn_take_field(&ply->text.at);
    snprintf(element.name, sizeof element.name, "%.*s", (int)name.length, name.start);
    VN_TRY(vn_text_integer(&ply->text, "the number of elements", &element.count));
    if (element.count < 0) return VN_TEXT_FAIL(&ply->text, "the number of elements is negative");
    if (!vn_reserve(NULL, &ply->elements, ply->element_count + 1, sizeof element))
        return VN_MODEL_NO_MEMORY(ply->model);
    ply->elements[ply->element_count++] = element;
    return VN_OK;
}

static vn_status read_type(vn_text *text, vn_scalar *type) {
    static const char *const names[][2] = {
        {"char", "int8"},   {"uchar", "uint8"},   {"short", "int16"},    {"ushort", "uint16"}, {"int", "int32"},
        {"uint", "uint32"}, {"float", "float32"}, {"double", "float64"}, {"long", "int64"},    {"ulong", "uint64"}};
    vn_text_field name = vn_take_field(&text->at);
    for (*type = VN_INT8; *type <= VN_UINT64; ++*type)
        if (vn_field_is(name, names[*type][0]) || vn_field_is(name, names[*type][1])) return VN_OK;
    return VN_TEXT_UNEXPECTED(text, "a PLY type, such as float or int", name);
}

static ply_role role_of(const ply_element *element, bool is_list, vn_text_field name) {
    if (is_list && (vn_field_is(name, "vertex_indices") || vn_field_is(name, "vertex_index")))
        return is_named(element, "face") ? PLY_FACE : is_named(element, "tristrips") ? PLY_STRIPS : PLY_UNUSED;
    if (is_list || !is_named(element, "vertex")) return PLY_UNUSED;
    return vn_field_is(name, "x")   ? PLY_X
           : vn_field_is(name, "y") ? PLY_Y
           : vn_field_is(name, "z") ? PLY_Z
                                    : PLY_UNUSED;
}

static vn_status read_property(ply_reader *ply) {
    vn_text *text = &ply->text;
    if (!ply->element_count) return VN_TEXT_FAIL(text, "a property comes before any element");
    ply_element *element = &ply->elements[ply->element_count - 1];
    ply_property property = {.is_list = vn_field_is(vn_peek_field(text), "list")};
    if (property.is_list) {
        vn_take_field(&text->at);
        VN_TRY(read_type(text, &property.length_type));
    }
    VN_TRY(read_type(text, &property.type));
    property.role = role_of(element, property.is_list, vn_take_field(&text->at));
    if (!vn_reserve(NULL, &ply->properties, ply->property_count + 1, sizeof property))
        return VN_MODEL_NO_MEMORY(ply->model);
    ply->properties[ply->property_count++] = property;
    element->property_count++;
    element->roles |= 1U << property.role;
    return VN_OK;
}

static vn_status read_header(ply_reader *ply) {
    vn_text *text = &ply->text;
    VN_TRY(vn_text_expect_line(text, "the word ply"));
    vn_text_field word = vn_take_field(&text->at);
    if (!vn_field_is(word, "ply")) return VN_TEXT_UNEXPECTED(text, "the word ply", word);
    while (vn_text_next(text)) {
        word = vn_take_field(&text->at);
        if (vn_field_is(word, "end_header"))
            return ply->has_format ? VN_OK : VN_TEXT_FAIL(text, "the PLY header gives no format");
        if (text->is_unterminated) break;
        // Some exporters sign the top of the header without the word "comment".
        bool is_comment = vn_field_is(word, "comment") || vn_field_is(word, "obj_info") || !ply->element_count;
        if (vn_field_is(word, "format")) VN_TRY(read_format(ply));
        else if (vn_field_is(word, "element")) VN_TRY(read_element(ply));
        else if (vn_field_is(word, "property")) VN_TRY(read_property(ply));
        else if (!is_comment) return VN_TEXT_UNEXPECTED(text, "element, property or end_header", word);
    }
    if (text->status != VN_OK) return text->status;
    return VN_MODEL_FAIL(ply->model, "the file is cut short: the PLY header has no end");
}

// Skips the header's lines. The first byte of the data may itself look like a line end, so a CR and an LF count as one
// unless the header's lines end in a CR alone.
static const uint8_t *skip_lines(const uint8_t *at, const uint8_t *end, int64_t lines) {
    bool has_lone_returns = false;
    for (int64_t line = 1; line <= lines && at < end; line++) {
        while (at < end && *at != '\r' && *at != '\n') at++;
        if (at == end || *at++ == '\n') continue;
        if (at < end && *at == '\n' && !(has_lone_returns && line == lines)) at++;
        else has_lone_returns = true;
    }
    return at;
}

// ---- The data ----

static vn_status read_value(ply_reader *ply, const ply_element *element, vn_scalar type, double *value) {
    if (ply->is_binary && (size_t)(ply->end - ply->at) >= vn_scalar_bytes(type)) {
        *value = vn_scalar_value(type, ply->at, ply->is_big_endian);
        ply->at += vn_scalar_bytes(type);
        return VN_OK;
    }
    if (!ply->is_binary && vn_seek_field(&ply->text)) return vn_text_coordinate(&ply->text, "a number", value);
    if (ply->text.status != VN_OK) return ply->text.status;
    return VN_MODEL_FAIL(ply->model, "the file is cut short: it is too short for its %" PRId64 " elements of '%s'",
                         element->count, element->name);
}

static vn_status keep_value(ply_reader *ply, double value) {
    if (!vn_reserve(NULL, &ply->lists, ply->list_values + 1, sizeof value)) return VN_MODEL_NO_MEMORY(ply->model);
    ply->lists[ply->list_values++] = value;
    return VN_OK;
}

static vn_status read_list(ply_reader *ply, const ply_element *element, const ply_property *property) {
    double length, value;
    VN_TRY(read_value(ply, element, property->length_type, &length));
    if (!(length >= 0 && length <= UINT32_MAX) || length != floor(length))
        return VN_MODEL_FAIL(ply->model, "a list in an element of '%s' has the length %g", element->name, length);
    bool is_kept = property->role != PLY_UNUSED;
    if (is_kept) VN_TRY(keep_value(ply, property->role));
    if (is_kept) VN_TRY(keep_value(ply, length));
    for (size_t i = 0; i < (size_t)length; i++) {
        VN_TRY(read_value(ply, element, property->type, &value));
        if (is_kept) VN_TRY(keep_value(ply, value));
    }
    return VN_OK;
}

static vn_status read_item(ply_reader *ply, const ply_element *element) {
    double values[PLY_UNUSED + 1] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &ply->properties[element->first_property + i];
        VN_TRY(property->is_list ? read_list(ply, element, property)
                                 : read_value(ply, element, property->type, &values[property->role]));
    }
    // Reading on would take the spare value for the next element's first, and shift all that follow.
    if (!ply->is_binary && vn_peek_field(&ply->text).length)
        return VN_TEXT_FAIL(&ply->text, "the line has more values than the header lists for '%s'", element->name);
    if (!(element->roles & 1U << PLY_X)) return VN_OK;
    if (!vn_reserve(NULL, &ply->vertices, ply->vertex_count + 1, sizeof *ply->vertices))
        return VN_MODEL_NO_MEMORY(ply->model);
    ply->vertices[ply->vertex_count++] = (vn_point){values[PLY_X], values[PLY_Y], values[PLY_Z]};
    return VN_OK;
}

static vn_status read_items(ply_reader *ply, const ply_element *element) {
    const unsigned position = 1U << PLY_X | 1U << PLY_Y | 1U << PLY_Z;
    for (int64_t i = 0; i < element->count && element->property_count; i++) VN_TRY(read_item(ply, element));
    if (element->count && is_named(element, "vertex") && (element->roles & position) != position)
        return VN_MODEL_FAIL(ply->model, "the vertices lack one of the properties x, y and z");
    if (element->count && is_named(element, "face") && !(element->roles & 1U << PLY_FACE))
        return VN_MODEL_FAIL(ply->model, "the faces have no list named vertex_indices or vertex_index");
    return VN_OK;
}

static vn_status check_end(ply_reader *ply) {
    if (!ply->is_binary && vn_seek_field(&ply->text) && vn_field_is_number(vn_peek_field(&ply->text)))
        return VN_TEXT_FAIL(&ply->text, "the file has more elements than its header lists");
    if (ply->is_binary && !vn_is_padding(ply->at, (size_t)(ply->end - ply->at)))
        return VN_MODEL_FAIL(ply->model, "the file has %td bytes more than its header lists", ply->end - ply->at);
    return ply->text.status;
}

// ---- Faces ----

static vn_status add_corner(const ply_reader *ply, double index) {
    if (index >= 0 && index < (double)ply->vertex_count && index == floor(index))
        return vn_model_add_corner(ply->model, ply->vertices[(size_t)index]);
    return VN_MODEL_FAIL(ply->model, "a face uses vertex %.15g, but the file has only %zu, numbered from 0", index,
                         ply->vertex_count);
}

static vn_status add_face(const ply_reader *ply, const double *indices, size_t count) {
    for (size_t i = 0; i < count; i++) VN_TRY(add_corner(ply, indices[i]));
    return vn_model_end_face(ply->model);
}

// The index -1 starts a new strip. A repeated index only joins two strips.
static vn_status add_strips(const ply_reader *ply, const double *indices, size_t count) {
    for (size_t i = 0, length = 0; i < count; i++) {
        length = indices[i] == -1 ? 0 : length + 1;
        if (length < 3) continue;
        double face[] = {indices[i - 1 - length % 2], indices[i - 2 + length % 2], indices[i]};
        if (face[0] != face[1] && face[1] != face[2] && face[0] != face[2]) VN_TRY(add_face(ply, face, 3));
    }
    return VN_OK;
}

static vn_status read_all(ply_reader *ply) {
    VN_TRY(read_header(ply));
    if (ply->is_binary) ply->at = skip_lines(ply->at, ply->end, ply->text.line);
    for (size_t i = 0; i < ply->element_count; i++) VN_TRY(read_items(ply, &ply->elements[i]));
    VN_TRY(check_end(ply));
    for (size_t at = 0; at < ply->list_values;) {
        const double *list = ply->lists + at;
        size_t length = (size_t)list[1];
        VN_TRY(list[0] == PLY_FACE ? add_face(ply, list + 2, length) : add_strips(ply, list + 2, length));
        at += 2 + length;
    }
    return VN_OK;
}

vn_status vn_read_ply(vn_model *model, const uint8_t *bytes, size_t count) {
    ply_reader ply = {.model = model, .at = bytes, .end = bytes + count};
    VN_TRY(vn_open_mesh_text(model, bytes, count, &ply.text));
    vn_status status = read_all(&ply);
    vn_text_close(&ply.text);
    vn_free(ply.elements);
    vn_free(ply.properties);
    vn_free(ply.vertices);
    vn_free(ply.lists);
    return status;
}
