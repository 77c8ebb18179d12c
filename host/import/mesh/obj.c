// Reads Wavefront OBJ. The first pass collects the vertices, since a face may come before those that it uses.
#include "import/mesh/readers.h"

#include "core/maths.h"
#include "core/memory.h"
#include "import/mesh/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct obj_reader {
    vn_model *model;
    vn_text text;
    bool is_continued; // the line ended in a backslash
    vn_point *vertices;
    size_t vertex_count;
    size_t vertices_above; // in the second pass; negative indices count back from here
    size_t loose_vertices; // those since the last face, line, point or curve
    bool has_face, uses_last_vertex;
    bool lacks_line_end; // after the last statement
    vn_name_id object, group, material;
    bool has_warned;
} obj_reader;

// The statements of the format that add no surface.
static const char *const ignored[] = {
    "vt",    "vn",       "vp",       "s",     "l",     "p",      "mtllib", "maplib", "usemap",     "mg",       "lod",
    "bevel", "c_interp", "d_interp", "ctech", "stech", "cstype", "deg",    "bmat",   "step",       "curv",     "curv2",
    "parm",  "trim",     "hole",     "scrv",  "sp",    "end",    "con",    "vc",     "shadow_obj", "trace_obj"};

// Blanks out a backslash that continues the line. One in a comment continues nothing.
static void note_continuation(obj_reader *obj) {
    char *line = obj->text.buffer + (obj->text.at - obj->text.buffer), *last = strrchr(line, '\\');
    obj->is_continued = last && !last[1 + strspn(last + 1, " \t")] && !strchr(line, '#');
    if (obj->is_continued) *last = ' ';
}

// Whether the statement has another field, perhaps on a continuation line.
static bool has_field(obj_reader *obj) {
    while (obj->is_continued && !vn_peek_field(&obj->text).length && vn_text_next_raw(&obj->text))
        note_continuation(obj);
    return vn_peek_field(&obj->text).length > 0;
}

static vn_status read_triple(obj_reader *obj, vn_point *point) {
    static const char *const names[] = {"a number for x", "a number for y", "a number for z"};
    double *axes[] = {&point->x, &point->y, &point->z};
    for (int i = 0; i < 3; i++) {
        if (!has_field(obj) && obj->text.is_unterminated)
            return VN_TEXT_FAIL(&obj->text, "the file is cut short in the middle of a vertex");
        VN_TRY(vn_text_coordinate(&obj->text, names[i], axes[i]));
    }
    return VN_OK;
}

// A weight or a colour may follow the position. Neither moves a face.
static vn_status collect_vertex(obj_reader *obj, vn_text_field keyword) {
    if (!vn_field_is(keyword, "v")) return VN_OK;
    if (!vn_reserve(NULL, &obj->vertices, obj->vertex_count + 1, sizeof *obj->vertices))
        return VN_MODEL_NO_MEMORY(obj->model);
    return read_triple(obj, &obj->vertices[obj->vertex_count++]);
}

static vn_status add_corner(obj_reader *obj, vn_text_field field) {
    char *end;
    long long number = strtoll(field.start, &end, 10);
    if (end == field.start || (end != field.start + field.length && *end != '/'))
        return VN_TEXT_UNEXPECTED(&obj->text, "the number of a vertex", field);
    if (number == 0) return VN_TEXT_FAIL(&obj->text, "the face uses vertex 0, but vertices are numbered from 1");
    long long index = number < 0 ? (long long)obj->vertices_above + number : number - 1;
    if (index < 0 || (size_t)index >= obj->vertex_count)
        return VN_TEXT_FAIL(&obj->text, "the face uses vertex %lld, but the file has only %zu%s", number,
                            number < 0 ? obj->vertices_above : obj->vertex_count, number < 0 ? " before it" : "");
    obj->uses_last_vertex |= (size_t)index + 1 == obj->vertex_count;
    return vn_model_add_corner(obj->model, obj->vertices[index]);
}

// How many of the position, texture and normal a corner such as 7/2/5 reaches to.
static size_t parts_in(vn_text_field corner) {
    size_t parts = 1;
    for (size_t i = 0; i + 1 < corner.length; i++) parts += corner.start[i] == '/';
    return parts;
}

static vn_status read_face(obj_reader *obj) {
    size_t first_parts = 0, parts = 0;
    while (has_field(obj)) {
        vn_text_field corner = vn_take_field(&obj->text.at);
        VN_TRY(add_corner(obj, corner));
        parts = parts_in(corner);
        if (!first_parts) first_parts = parts;
    }
    bool is_incomplete = obj->model->corner_count < 3 || parts < first_parts;
    if (obj->is_continued || (is_incomplete && obj->text.is_unterminated))
        return VN_TEXT_FAIL(&obj->text, "the file is cut short in the middle of a face");
    obj->has_face = true;
    obj->loose_vertices = 0;
    return vn_model_end_face(obj->model);
}

static vn_status read_name(obj_reader *obj, vn_name_id parent, vn_name_id *id) {
    // 3ds Max writes names such as `Material #25`, which look like a name and a comment. Both readings are kept.
    const char *start = obj->text.at + strspn(obj->text.at, " \t");
    size_t length = strlen(start);
    while (length && strchr(" \t", start[length - 1])) length--;
    vn_text_field name = vn_take_name(&obj->text);
    if (length > name.length) VN_TRY(vn_model_add_name(obj->model, start, length, parent, &parent));
    VN_TRY(vn_model_add_name(obj->model, name.start, name.length, parent, id));
    return vn_model_begin_part(obj->model, obj->group ? obj->group : obj->object, obj->material);
}

// By the specification `g left wall` names two groups, but exporters also mean one name by it. Both readings are kept.
static vn_status read_groups(obj_reader *obj) {
    vn_name_id parent = obj->object;
    const char *at = obj->text.at;
    if (vn_count_fields(at) > 1)
        for (vn_text_field word; (word = vn_take_field(&at)).length;)
            VN_TRY(vn_model_add_name(obj->model, word.start, word.length, parent, &parent));
    return read_name(obj, parent, &obj->group);
}

// Exporters add statements of their own. Anything but a word is more likely a damaged vertex or face.
static vn_status skip_statement(obj_reader *obj, vn_text_field keyword) {
    for (size_t i = 0; i < VN_COUNT(ignored); i++)
        if (vn_field_is(keyword, ignored[i])) return VN_OK;
    if (strspn(keyword.start, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_") < keyword.length)
        return VN_TEXT_UNEXPECTED(&obj->text, "an OBJ statement, such as v or f", keyword);
    if (!obj->has_warned)
        vn_import_warn(obj->model->options,
                       "%s:%lld: skipped '%.*s', which is no OBJ statement, and any others like it", obj->model->path,
                       (long long)obj->text.line, (int)vn_min((int64_t)keyword.length, 40), keyword.start);
    obj->has_warned = true;
    return VN_OK;
}

static vn_status read_statement(obj_reader *obj, vn_text_field keyword) {
    if (vn_field_is(keyword, "f") || vn_field_is(keyword, "fo")) return read_face(obj);
    if (vn_field_is(keyword, "l") || vn_field_is(keyword, "p") || vn_field_is(keyword, "end")) obj->loose_vertices = 0;
    if (obj->text.is_unterminated && vn_field_is(keyword, "vn")) VN_TRY(read_triple(obj, &(vn_point){0}));
    if (vn_field_is(keyword, "v")) {
        obj->vertices_above++;
        obj->loose_vertices++;
        return VN_OK;
    }
    if (vn_field_is(keyword, "g")) return read_groups(obj);
    if (vn_field_is(keyword, "usemtl")) return read_name(obj, VN_UNNAMED, &obj->material);
    if (vn_field_is(keyword, "o")) {
        obj->group = VN_UNNAMED;
        return read_name(obj, VN_UNNAMED, &obj->object);
    }
    if (vn_field_is(keyword, "surf"))
        return VN_TEXT_FAIL(&obj->text, "free-form surfaces (surf) are not supported; export them as polygons");
    if (vn_field_is(keyword, "call")) return VN_TEXT_FAIL(&obj->text, "including another file (call) is not supported");
    return skip_statement(obj, keyword);
}

static vn_status read_pass(obj_reader *obj, const uint8_t *bytes, size_t count,
                           vn_status (*read)(obj_reader *obj, vn_text_field keyword)) {
    VN_TRY(vn_open_mesh_text(obj->model, bytes, count, &obj->text));
    vn_status status = VN_OK;
    while (status == VN_OK && obj->text.status == VN_OK && vn_text_next(&obj->text)) {
        vn_text_field keyword = vn_take_field(&obj->text.at);
        // A name or a path may end in a backslash of its own.
        obj->is_continued = false;
        if (!strchr("gGoOuUmM", *keyword.start)) note_continuation(obj);
        status = read(obj, keyword);
        obj->lacks_line_end = obj->text.is_unterminated;
        while (status == VN_OK && obj->is_continued && vn_text_next_raw(&obj->text)) note_continuation(obj);
    }
    vn_text_close(&obj->text);
    return status == VN_OK ? obj->text.status : status;
}

// OBJ has no end marker. Vertices that wait for their faces are the sign of a cut, and a broken line confirms it.
static vn_status check_end(const obj_reader *obj) {
    const vn_model *model = obj->model;
    if (!obj->loose_vertices || obj->uses_last_vertex) return VN_OK;
    if (!obj->has_face)
        return VN_MODEL_FAIL(model, "the mesh has no triangles, only vertices: it is a point cloud, or is cut short");
    if (obj->lacks_line_end)
        return VN_MODEL_FAIL(model, "the file is cut short: it stops in a line, after vertices that no face uses");
    vn_import_warn(model->options, "%s: the file may be cut short: it ends with vertices that no face uses",
                   model->path);
    return VN_OK;
}

vn_status vn_read_obj(vn_model *model, const uint8_t *bytes, size_t count) {
    obj_reader obj = {.model = model};
    vn_status status = read_pass(&obj, bytes, count, collect_vertex);
    if (status == VN_OK) status = read_pass(&obj, bytes, count, read_statement);
    if (status == VN_OK) status = check_end(&obj);
    vn_free(obj.vertices);
    return status;
}
