// Where the compressed voxels of a world's tiles are: in an open file, in the caller's memory, or in the store's own.
#ifndef VN_ATLAS_TILES_STORE_H
#define VN_ATLAS_TILES_STORE_H

#include "formats/bytes.h"

typedef struct vn_tile_store {
    struct vn_shared_file *file;
    const uint8_t *borrowed;
    uint64_t start, count; // of the file's or the borrowed bytes that are the store
    vn_sink owned;         // used if there are neither
    char *name;            // for messages; may be NULL
} vn_tile_store;

void vn_tile_store_free(vn_tile_store *store);

// Opens a file, all of which is the store at first.
vn_status vn_tile_store_open(vn_tile_store *store, const char *path, const vn_allocator *allocator, vn_error *error);

// Keeps a copy of the name. Returns false if memory is short.
bool vn_tile_store_set_name(vn_tile_store *store, const char *name, const vn_allocator *allocator);
const char *vn_tile_store_name(const vn_tile_store *store);

uint64_t vn_tile_store_bytes(const vn_tile_store *store);

// The bytes must lie within the store. Any number of threads may read at once.
vn_status vn_tile_store_read(const vn_tile_store *store, uint64_t offset, void *bytes, size_t count, vn_error *error);

// Adds them to a sink.
vn_status vn_tile_store_copy(const vn_tile_store *store, uint64_t offset, uint64_t count, vn_sink *to, vn_error *error);

#endif
