// Bakers for the tests of the kernels. `make test-rusticl` runs those tests on another device, by setting
// VOXNAV_TEST_DEVICE to its name and VOXNAV_TEST_KERNELS to the one set of kernels to test.
#ifndef VN_TESTS_BAKERS_H
#define VN_TESTS_BAKERS_H

#include "support/support.h"

#include "voxnav_bake.h"

// Options that select the device under test.
vn_baker_options baker_options(vn_kernels kernels);

bool is_tested(vn_kernels kernels);

// Runs an array of tests once for each set of kernels, with a baker as their state. Returns nonzero if any failed.
#define run_with_each_baker(tests)                                                                                     \
    ((is_tested(VN_KERNELS_CPU) ? cmocka_run_group_tests_name("CPU kernels", tests, make_cpu_baker, destroy_baker)     \
                                : 0) |                                                                                 \
     (is_tested(VN_KERNELS_GPU) ? cmocka_run_group_tests_name("GPU kernels", tests, make_gpu_baker, destroy_baker)     \
                                : 0))

int make_cpu_baker(void **state);
int make_gpu_baker(void **state);
int destroy_baker(void **state);

#endif
