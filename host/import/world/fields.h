// Reads JSON objects into structs by a table, with errors that give the file, the key and the cause.
#ifndef VN_IMPORT_WORLD_FIELDS_H
#define VN_IMPORT_WORLD_FIELDS_H

#include "core/error.h"
#include "voxnav_build.h"

#include <jansson.h>
#include <stdbool.h>

enum { VN_KEY_BYTES = 160 };

// A value in a JSON file, and where it is.
typedef struct vn_json_place {
    const char *file;
    json_t *value;          // NULL if the key is absent
    char key[VN_KEY_BYTES]; // such as agents[1].radius; empty for the whole file
} vn_json_place;

vn_json_place vn_json_member(const vn_json_place *object, const char *key);
vn_json_place vn_json_item(const vn_json_place *array, size_t index);

// Formats the message as `FILE: KEY: cause`. VN_JSON_FAIL is like VN_FAIL with VN_BAD_FILE.
void vn_json_describe(const vn_json_place *place, vn_error *error, const char *format, ...) VN_PRINTF_LIKE(3, 4);
#define VN_JSON_FAIL(place, error, ...) (vn_json_describe((place), (error), __VA_ARGS__), VN_BAD_FILE)

// Puts the place before the message of a call that failed.
vn_status vn_json_blame(vn_status status, const vn_json_place *place, vn_error *error);

typedef vn_status vn_json_reader(const vn_json_place *place, void *target, vn_error *error);

vn_json_reader vn_json_read_number;   // double
vn_json_reader vn_json_read_length;   // double, 0 or more
vn_json_reader vn_json_read_positive; // double
vn_json_reader vn_json_read_integer;  // int32_t
vn_json_reader vn_json_read_tags;     // uint32_t
vn_json_reader vn_json_read_switch;   // int32_t, from true or false
vn_json_reader vn_json_read_text;     // const char *, which the JSON value owns
vn_json_reader vn_json_read_point;    // vn_point, from [x, y, z]
vn_json_reader vn_json_read_box;      // vn_box, from {"low": POINT, "high": POINT}
vn_json_reader vn_json_read_list;     // vn_json_place, of an array

// Writes the index of the text among `count` names.
vn_status vn_json_read_choice(const vn_json_place *place, const char *const *names, int count, int *index,
                              vn_error *error);

typedef struct vn_json_field {
    const char *key; // NULL ends a table
    vn_json_reader *read;
    size_t offset;
    bool is_required;
} vn_json_field;

// Leaves the fields that are absent or null as they were. It refuses a key that is not in the table, except "comment".
vn_status vn_json_read_object(const vn_json_place *place, const vn_json_field *fields, void *target, vn_error *error);

bool vn_json_has(const vn_json_place *object, const char *key);

// Reads each item of a list, which may be absent, into a new array. Free `*array_address` even if this fails.
vn_status vn_json_read_items(const vn_json_place *list, vn_json_reader *read, size_t item_bytes, void *array_address,
                             size_t *count, vn_error *error);

#endif
