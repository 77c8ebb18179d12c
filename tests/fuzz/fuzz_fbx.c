#include "fuzz/mesh_harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    fuzz_mesh(vn_read_fbx, bytes, count);
    return 0;
}
