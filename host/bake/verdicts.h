// Decides whether a baker may use its device. Each self-test is run once, and its verdict is cached.
#ifndef VN_BAKE_VERDICTS_H
#define VN_BAKE_VERDICTS_H

#include "bake/program.h"

// These fail with VN_NO_DEVICE if the device has a fault, and the message starts with its name. A device that was
// asked for by name is used all the same: its first fault is kept in `baker->fault`, and passed to the note callback.

// The tests that need none of the baker's kernels. The first needs no context either.
vn_status vn_check_version(vn_baker *baker, vn_error *error);
vn_status vn_check_long_loops(vn_baker *baker, bool *are_right, vn_error *error);

// Makes a program ready, as vn_program_prepare does, and tests its kernels. It does not compile a program that is known
// to fail. A later call gives the same result at once, unless the test could not be run.
vn_status vn_prepare_tested(vn_baker *baker, vn_program_name name, vn_warm_up *warm_up, vn_error *error);

#endif
