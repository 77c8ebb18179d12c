// Reading all of a file into memory.
#ifndef VN_FORMATS_WHOLE_FILE_H
#define VN_FORMATS_WHOLE_FILE_H

#include "voxnav.h"

// `*bytes` is a block for vn_free, or NULL after a failure.
vn_status vn_read_whole_file(const char *path, const vn_allocator *allocator, uint8_t **bytes, size_t *count,
                             vn_error *error);

#endif
