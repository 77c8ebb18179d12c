// Compiles the embedded kernels, and caches the driver's binaries on disk.
#ifndef VN_BAKE_PROGRAM_H
#define VN_BAKE_PROGRAM_H

#include "bake/state.h"

// Runs each of a program's kernels once.
typedef vn_status vn_warm_up(vn_baker *baker, vn_error *error);

// Does nothing if the program is ready. Otherwise it loads the program from the cache or compiles it, creates its
// kernels, and warms them up. A program is cached after its warm-up, so that the binary holds all the driver's work.
vn_status vn_program_prepare(vn_baker *baker, vn_program_name name, vn_warm_up *warm_up, vn_error *error);
void vn_program_release(vn_baker *baker, vn_program_name name);

// Hashes everything that the compiled program depends on: the device, its driver, the source and the options.
uint64_t vn_program_key(const vn_baker *baker, vn_program_name name);

#endif
