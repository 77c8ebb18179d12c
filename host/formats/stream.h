// The reader under the binary voxel formats: bytes in order, from a file or from memory, with their count known.
#ifndef VN_FORMATS_STREAM_H
#define VN_FORMATS_STREAM_H

#include "core/error.h"
#include "formats/readers.h"

// For memory, start one as {.name = ..., .error = ..., .bytes = ..., .left = ...}.
typedef struct vn_stream {
    const char *name;
    vn_error *error;
    const uint8_t *bytes; // the next ones, unless there is a file
    uint64_t left;
    FILE *file;
} vn_stream;

// `options` have been checked, and are not NULL. Failures are described in the stream's error.
typedef vn_status vn_stream_parser(vn_stream *stream, const vn_level_options *options, vn_level **level);

vn_stream_parser vn_vox_parse, vn_binvox_parse, vn_npy_parse;

vn_status vn_stream_level_load(vn_stream_parser *parse, const char *path, const vn_level_options *options,
                               vn_level **level, vn_error *error);

// Describes a failure as `FILE: cause`. Use it as VN_FAIL is used.
#define VN_STREAM_FAIL(stream, ...) (vn_stream_describe((stream), __VA_ARGS__), VN_BAD_FILE)
void vn_stream_describe(const vn_stream *stream, const char *format, ...) VN_PRINTF_LIKE(2, 3);

// Both fail if fewer than `count` bytes are left.
vn_status vn_stream_expect(const vn_stream *stream, uint64_t count);
vn_status vn_stream_read(vn_stream *stream, void *bytes, size_t count);

// vn_check_size for a size that the file gave.
vn_status vn_stream_check_size(const vn_stream *stream, vn_voxel size);

#endif
