#include "bake/cache.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/output.h"

#include <inttypes.h>

enum { LARGEST_BINARY = 256 << 20 };

typedef struct cache_header {
    uint64_t bytes, hash;
} cache_header;

// The 1 is the version of the file's layout.
static bool name_file(char path[VN_PATH_BYTES], const char *folder, uint64_t key) {
    return snprintf(path, VN_PATH_BYTES, "%s/%016" PRIx64 ".program1", folder, key) < VN_PATH_BYTES;
}

static unsigned char *read_binary(FILE *file, uint64_t key, const vn_allocator *allocator) {
    cache_header header;
    if (fread(&header, sizeof header, 1, file) != 1 || header.bytes > LARGEST_BINARY) return NULL;
    unsigned char *binary = vn_allocate(allocator, header.bytes, 1);
    if (binary && fread(binary, header.bytes, 1, file) == 1 && vn_hash(binary, header.bytes, key) == header.hash)
        return binary;
    vn_free(binary);
    return NULL;
}

unsigned char *vn_cache_read(const char *folder, uint64_t key, const vn_allocator *allocator) {
    char path[VN_PATH_BYTES];
    FILE *file = name_file(path, folder, key) ? fopen(path, "rb") : NULL;
    if (!file) return NULL;
    unsigned char *binary = read_binary(file, key, allocator);
    fclose(file);
    return binary;
}

void vn_cache_write(const char *folder, uint64_t key, const unsigned char *binary, size_t bytes) {
    char path[VN_PATH_BYTES];
    vn_output output;
    if (!name_file(path, folder, key) || vn_output_open(&output, path, NULL) != VN_OK) return;
    cache_header header = {bytes, vn_hash(binary, bytes, key)};
    fwrite(&header, sizeof header, 1, output.file);
    fwrite(binary, bytes, 1, output.file);
    vn_output_commit(&output, NULL);
}
