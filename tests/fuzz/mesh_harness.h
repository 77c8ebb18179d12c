// What the libFuzzer targets of the mesh readers share.
#ifndef VN_TESTS_FUZZ_MESH_HARNESS_H
#define VN_TESTS_FUZZ_MESH_HARNESS_H

#include "fuzz/harness.h"
#include "import/mesh/readers.h"

// Checks that the reader either rejects the bytes with an error that names the file, or gives finite triangles.
void fuzz_mesh(vn_mesh_reader *read, const uint8_t *bytes, size_t count);

#endif
