// An FBX file as a tree of records, each with a name, values and children. Text and binary files give the same tree.
#ifndef VN_IMPORT_MESH_FBX_DOCUMENT_H
#define VN_IMPORT_MESH_FBX_DOCUMENT_H

#include "import/mesh/values.h"

enum { VN_FBX_MOST_DEPTH = 64 };

typedef enum vn_fbx_kind {
    VN_FBX_STRING,
    VN_FBX_NUMBER,
    VN_FBX_TEXT_ARRAY,
    VN_FBX_PLAIN_ARRAY,
    VN_FBX_DEFLATED_ARRAY
} vn_fbx_kind;

// An array is decoded only when it is asked for, so a fault in normals or texture coordinates cannot make a file fail.
typedef struct vn_fbx_value {
    vn_fbx_kind kind;
    vn_scalar element;  // of a binary array
    vn_text_field text; // the bytes of a string or an array
    double number;
    int64_t integer; // an array's count, or a number in full: an object's id does not fit a double
} vn_fbx_value;

// A record's descendants follow it in the document's array.
typedef struct vn_fbx_record {
    vn_text_field name;
    size_t first_value, value_count, descendants;
} vn_fbx_record;

typedef struct vn_fbx {
    vn_model *model;
    bool is_big_endian;
    vn_fbx_record *records; // the first is the whole file
    vn_fbx_value *values;
    size_t record_count, value_count;
} vn_fbx;

// The bytes must outlive the document. Call vn_fbx_close even if this fails.
vn_status vn_fbx_open(vn_fbx *fbx, vn_model *model, const uint8_t *bytes, size_t count);
void vn_fbx_close(vn_fbx *fbx);

// ---- Looking things up. A NULL record has no children and no values. ----

// The first child of this name that comes after the child `previous`, which may be NULL. Returns NULL if there is none.
const vn_fbx_record *vn_fbx_next(const vn_fbx_record *parent, const char *name, const vn_fbx_record *previous);
const vn_fbx_record *vn_fbx_child(const vn_fbx_record *parent, const char *name);

// A value that the record lacks is an empty string.
vn_fbx_value vn_fbx_at(const vn_fbx *fbx, const vn_fbx_record *record, size_t index);
bool vn_fbx_is(const vn_fbx *fbx, const vn_fbx_record *record, size_t index, const char *string);

// Release `values` with vn_free, even after a failure.
typedef struct vn_fbx_array {
    double *values;
    size_t count;
} vn_fbx_array;

// Decodes the record's array, which is empty if the record has no values.
vn_status vn_fbx_read_array(const vn_fbx *fbx, const vn_fbx_record *record, vn_fbx_array *array);

// ---- For the two parsers ----

vn_status vn_fbx_parse_binary(vn_fbx *fbx, const uint8_t *bytes, size_t count);
vn_status vn_fbx_parse_text(vn_fbx *fbx, const char *text, size_t length);

// These return false if the array is damaged. `array` has room for as many values as the file says there are.
bool vn_fbx_decode_binary(const vn_fbx *fbx, const vn_fbx_value *value, vn_fbx_array *array);
bool vn_fbx_decode_text(const vn_fbx_value *value, vn_fbx_array *array);

// A value belongs to the last record that was added.
vn_status vn_fbx_add_record(vn_fbx *fbx, vn_text_field name);
vn_status vn_fbx_add_value(vn_fbx *fbx, vn_fbx_value value);

// Makes all later records the descendants of this one.
void vn_fbx_end_record(vn_fbx *fbx, size_t index);

#endif
