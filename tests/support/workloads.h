// One bake of each kind, for tests of how the kernels are launched. The other tests check that their results are right.
#ifndef VN_TESTS_WORKLOADS_H
#define VN_TESTS_WORKLOADS_H

#include "support/support.h"

#include "voxnav_bake.h"

typedef enum workload {
    NARROW_DILATION,
    WIDE_DILATION,
    THRESHOLD,
    DISTANCE_FIELD,
    HUGE_TRIANGLE,
    SMALL_TRIANGLES,
    FLOW_FIELD,
    WORKLOAD_COUNT,
} workload;

// Bakes a seeded volume of this size. If that succeeds, it sets `*hash` to a hash of the result.
vn_status try_workload(vn_baker *baker, workload kind, vn_voxel size, uint64_t *hash);
uint64_t run_workload(vn_baker *baker, workload kind, vn_voxel size);

// Makes a baker with the GPU kernels treat its device as one of several kinds, in turn: with or without its own memory,
// small or large, and with or without a tight limit on each launch.
void vary_device(vn_baker *baker, int64_t turn);

#endif
