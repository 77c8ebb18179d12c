// Tests a baker's kernels on small inputs, against the answers of libvoxnav. Drivers' compilers have faults, and a
// wrong bit is a hole in a wall that nothing else would report.
#ifndef VN_BAKE_SELF_TEST_H
#define VN_BAKE_SELF_TEST_H

#include "bake/state.h"

// Raise this when the tests change, so that cached verdicts are not used.
enum { VN_SELF_TEST_VERSION = 1 };

// A test that runs to its end returns VN_OK. If an answer was wrong, it says so in `fault`, which must start empty.
// Any other status means that the test could not be run.
typedef vn_status vn_self_test(vn_baker *baker, vn_error *fault, vn_error *error);

// These need their program to be ready.
vn_self_test vn_test_bake_kernels, vn_test_flow_kernels, vn_test_walker_kernels;

static inline vn_self_test *vn_test_of(vn_program_name name) {
    return name == VN_WALKER_PROGRAM ? vn_test_walker_kernels
           : name == VN_FLOW_PROGRAM ? vn_test_flow_kernels
                                     : vn_test_bake_kernels;
}

// Mesa's llvmpipe silently ends a work item's loops after 65,535 turns in all. Small inputs would not show that. This
// test compiles a kernel of its own, and needs only the baker's context and queue.
vn_self_test vn_test_long_loop;

#endif
