// What the libFuzzer targets share. A broken promise aborts, which the fuzzer reports as it does a crash.
#ifndef VN_TESTS_FUZZ_HARNESS_H
#define VN_TESTS_FUZZ_HARNESS_H

#include "formats/readers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

void fuzz_require(bool holds, const char *promise);

// A file in memory that holds the bytes until the next call.
const char *fuzz_file(const uint8_t *bytes, size_t count);

// Refuses large blocks, since a few bytes can rightly describe a level of gigabytes.
extern const vn_allocator fuzz_allocator;

// The reader must refuse the bytes, naming the file, or give a sound level that a baked file can hold.
void fuzz_level(vn_level_reader *read, const uint8_t *bytes, size_t count);

#endif
