// Building the embedded kernels, by way of a cache of the driver's binaries.
#ifndef VN_BAKE_PROGRAM_H
#define VN_BAKE_PROGRAM_H

#include "bake/baker.h"

// Sets the baker's program, kernels and group size. `cache_folder` may be NULL, and no trouble with it is a failure.
vn_status vn_program_build(vn_baker *baker, const char *cache_folder, bool *was_cached, vn_error *error);

// Call it after the kernels have run, so that the binary holds whatever the driver compiled late.
void vn_program_store(const vn_baker *baker, const char *folder);

#endif
