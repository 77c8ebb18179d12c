// Files of compiled programs, named by a key. Drivers trust binaries, so each file starts with a hash of the rest.
#ifndef VN_BAKE_CACHE_H
#define VN_BAKE_CACHE_H

#include "voxnav.h"

// A block for vn_free, or NULL if the file is missing or damaged.
unsigned char *vn_cache_read(const char *folder, uint64_t key, const vn_allocator *allocator);

// Does nothing if the file cannot be written.
void vn_cache_write(const char *folder, uint64_t key, const unsigned char *binary, size_t bytes);

#endif
