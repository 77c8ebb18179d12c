// Building and reading the JSON records of a run.
#ifndef VN_BENCH_RECORD_H
#define VN_BENCH_RECORD_H

#include <jansson.h>
#include <stdbool.h>

// From here on, the process ends with status 3 if a record cannot be allocated, so that no record is ever incomplete.
void vn_records_begin(void);

// Replaces each control character, and each byte that is not part of a UTF-8 character, by a question mark.
void vn_make_printable(char *text);

// A printable string.
json_t *vn_record_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

// null unless the value is finite.
json_t *vn_record_number(double value);

// NaN for a null or missing member.
double vn_number_at(const json_t *record, const char *key);

static inline const char *vn_text_at(const json_t *record, const char *key) {
    return json_string_value(json_object_get(record, key));
}

static inline bool vn_true_at(const json_t *record, const char *key) {
    return json_is_true(json_object_get(record, key));
}

// The first record of the array whose member `key` is `text`, or NULL.
json_t *vn_find_record(const json_t *records, const char *key, const char *text);

// Adds `record` after those whose number at `key` is as low, or as high if `sign` is -1. A null counts as last.
void vn_insert_in_order(json_t *records, json_t *record, const char *key, int sign);

// `VN_EACH(level, json_object_get(run, "levels")) ...`
#define VN_EACH(item, array)                                                                                           \
    for (size_t item##_index = 0, item##_more = 1; item##_more; item##_more = 0)                                       \
        for (json_t * (item); ((item) = json_array_get((array), item##_index)); item##_index++)

#endif
