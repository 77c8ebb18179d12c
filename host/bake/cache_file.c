#include "bake/cache_file.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/output.h"

#include <inttypes.h>

enum { LARGEST_CONTENT = 256 << 20 };

typedef struct cache_header {
    uint64_t bytes, hash;
} cache_header;

static bool name_file(char path[VN_PATH_BYTES], vn_cache_file file) {
    return file.folder &&
           snprintf(path, VN_PATH_BYTES, "%s/%016" PRIx64 ".%s", file.folder, file.key, file.extension) < VN_PATH_BYTES;
}

static void *read_content(FILE *stream, uint64_t key, const vn_allocator *allocator) {
    cache_header header;
    if (fread(&header, sizeof header, 1, stream) != 1 || header.bytes > LARGEST_CONTENT) return NULL;
    void *content = vn_allocate(allocator, header.bytes, 1);
    if (content && fread(content, header.bytes, 1, stream) == 1 && vn_hash(content, header.bytes, key) == header.hash)
        return content;
    vn_free(content);
    return NULL;
}

void *vn_cache_file_read(vn_cache_file file, const vn_allocator *allocator) {
    char path[VN_PATH_BYTES];
    FILE *stream = name_file(path, file) ? fopen(path, "rb") : NULL;
    if (!stream) return NULL;
    void *content = read_content(stream, file.key, allocator);
    fclose(stream);
    return content;
}

void vn_cache_file_write(vn_cache_file file, const void *content, size_t bytes) {
    char path[VN_PATH_BYTES];
    vn_output output;
    if (!name_file(path, file) || vn_output_open(&output, path, NULL) != VN_OK) return;
    cache_header header = {bytes, vn_hash(content, bytes, file.key)};
    fwrite(&header, sizeof header, 1, output.file);
    fwrite(content, bytes, 1, output.file);
    vn_output_commit(&output, NULL);
}
