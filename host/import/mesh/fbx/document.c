#include "import/mesh/fbx/document.h"

#include "core/memory.h"

#include <string.h>

// ---- Building ----

vn_status vn_fbx_add_record(vn_fbx *fbx, vn_text_field name) {
    if (!vn_reserve(NULL, &fbx->records, fbx->record_count + 1, sizeof *fbx->records))
        return VN_MODEL_NO_MEMORY(fbx->model);
    fbx->records[fbx->record_count++] = (vn_fbx_record){.name = name, .first_value = fbx->value_count};
    return VN_OK;
}

vn_status vn_fbx_add_value(vn_fbx *fbx, vn_fbx_value value) {
    if (!vn_reserve(NULL, &fbx->values, fbx->value_count + 1, sizeof value)) return VN_MODEL_NO_MEMORY(fbx->model);
    fbx->values[fbx->value_count++] = value;
    fbx->records[fbx->record_count - 1].value_count++;
    return VN_OK;
}

void vn_fbx_end_record(vn_fbx *fbx, size_t index) { fbx->records[index].descendants = fbx->record_count - index - 1; }

vn_status vn_fbx_open(vn_fbx *fbx, vn_model *model, const uint8_t *bytes, size_t count) {
    static const char magic[] = "Kaydara FBX Binary";
    *fbx = (vn_fbx){.model = model};
    VN_TRY(vn_fbx_add_record(fbx, (vn_text_field){"", 0}));
    bool is_binary = !memcmp(bytes, magic, count < strlen(magic) ? count : strlen(magic));
    size_t mark = vn_utf8_mark_bytes(bytes, count);
    VN_TRY(is_binary ? vn_fbx_parse_binary(fbx, bytes, count)
                     : vn_fbx_parse_text(fbx, (const char *)bytes + mark, vn_without_padding(bytes, count) - mark));
    vn_fbx_end_record(fbx, 0);
    const vn_fbx_record *header = vn_fbx_child(fbx->records, "FBXHeaderExtension");
    double version = vn_fbx_at(fbx, vn_fbx_child(header, "FBXVersion"), 0).number;
    if (version > 0 && version < 7000)
        return VN_MODEL_FAIL(model, "FBX %.1f is not supported; export FBX 2011 (7.1) or later", version / 1000);
    if (vn_fbx_child(fbx->records, "Objects") && vn_fbx_child(fbx->records, "Connections")) return VN_OK;
    return VN_MODEL_FAIL(model, "the file is cut short, or is not FBX 7: it lacks its Objects or Connections");
}

void vn_fbx_close(vn_fbx *fbx) {
    vn_free(fbx->records);
    vn_free(fbx->values);
}

// ---- Looking things up ----

static bool equals(vn_text_field field, const char *string) {
    return field.length == strlen(string) && !memcmp(field.start, string, field.length);
}

const vn_fbx_record *vn_fbx_next(const vn_fbx_record *parent, const char *name, const vn_fbx_record *previous) {
    if (!parent) return NULL;
    const vn_fbx_record *child = previous ? previous + 1 + previous->descendants : parent + 1;
    for (; child <= parent + parent->descendants; child += 1 + child->descendants)
        if (equals(child->name, name)) return child;
    return NULL;
}

const vn_fbx_record *vn_fbx_child(const vn_fbx_record *parent, const char *name) {
    return vn_fbx_next(parent, name, NULL);
}

vn_fbx_value vn_fbx_at(const vn_fbx *fbx, const vn_fbx_record *record, size_t index) {
    if (record && index < record->value_count) return fbx->values[record->first_value + index];
    return (vn_fbx_value){.text = {"", 0}};
}

bool vn_fbx_is(const vn_fbx *fbx, const vn_fbx_record *record, size_t index, const char *string) {
    vn_fbx_value value = vn_fbx_at(fbx, record, index);
    return value.kind == VN_FBX_STRING && equals(value.text, string);
}

static vn_status damaged(const vn_fbx *fbx, const vn_fbx_record *record) {
    return VN_MODEL_FAIL(fbx->model, "a mesh's array of %.*s is damaged, or has not the length that it states",
                         (int)record->name.length, record->name.start);
}

// FBX 6 listed an array's numbers as the record's values, and some writers still do.
static vn_status read_list(const vn_fbx *fbx, const vn_fbx_record *record, vn_fbx_array *array) {
    for (size_t i = 0; i < array->count; i++) {
        vn_fbx_value value = vn_fbx_at(fbx, record, i);
        if (value.kind != VN_FBX_NUMBER) return damaged(fbx, record);
        array->values[i] = value.number;
    }
    return VN_OK;
}

vn_status vn_fbx_read_array(const vn_fbx *fbx, const vn_fbx_record *record, vn_fbx_array *array) {
    enum { MOST_DEFLATE_RATIO = 1032 };
    vn_free(array->values);
    *array = (vn_fbx_array){0};
    if (!record) return VN_OK;
    vn_fbx_value value = vn_fbx_at(fbx, record, 0);
    bool is_list = value.kind < VN_FBX_TEXT_ARRAY;
    size_t count = is_list ? record->value_count : (size_t)value.integer;
    if (!is_list && count / MOST_DEFLATE_RATIO > value.text.length) return damaged(fbx, record);
    *array = (vn_fbx_array){vn_allocate(NULL, count, sizeof(double)), count};
    if (!array->values) return VN_MODEL_NO_MEMORY(fbx->model);
    if (is_list) return read_list(fbx, record, array);
    bool is_whole =
        value.kind == VN_FBX_TEXT_ARRAY ? vn_fbx_decode_text(&value, array) : vn_fbx_decode_binary(fbx, &value, array);
    return is_whole ? VN_OK : damaged(fbx, record);
}
