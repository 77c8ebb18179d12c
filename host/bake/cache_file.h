// The files in a baker's cache folder. Each starts with a hash, so that a damaged one counts as missing.
#ifndef VN_BAKE_CACHE_FILE_H
#define VN_BAKE_CACHE_FILE_H

#include "voxnav.h"

typedef struct vn_cache_file {
    const char *folder;    // NULL if there is no cache
    uint64_t key;          // a hash of everything that the content depends on
    const char *extension; // the kind of content, and the version of its format
} vn_cache_file;

// Returns an allocation of the content's size for vn_free, or NULL if the file is missing or damaged.
void *vn_cache_file_read(vn_cache_file file, const vn_allocator *allocator);

// Does nothing if the file cannot be written.
void vn_cache_file_write(vn_cache_file file, const void *content, size_t bytes);

#endif
