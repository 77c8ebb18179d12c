#include "fuzz/mesh_harness.h"

#include <string.h>

// A buffer that is not in the input itself could name any file on the machine.
static bool names_a_file(const uint8_t *bytes, size_t count) {
    static const char embedded[] = "uri\": \"data:";
    const uint8_t *end = bytes + count;
    for (const uint8_t *at = bytes; (at = memmem(at, (size_t)(end - at), "uri\"", 4)); at++)
        if ((size_t)(end - at) < strlen(embedded) || memcmp(at, embedded, strlen(embedded)) != 0) return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count && !names_a_file(bytes, count)) fuzz_mesh(vn_read_gltf, bytes, count);
    return 0;
}
