#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    fuzz_level(vn_npy_load, bytes, count);
    return 0;
}
