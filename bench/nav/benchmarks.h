// The benchmarks of `voxnav bench-nav`. To add one, write a function that records samples, and list it in run.c.
#ifndef VN_BENCH_NAV_BENCHMARKS_H
#define VN_BENCH_NAV_BENCHMARKS_H

#include "bench/nav/nav.h"

typedef vn_status vn_nav_benchmark(vn_nav_run *run, vn_error *error);

vn_nav_benchmark vn_bench_smoothing, vn_bench_lazy_theta, vn_bench_slices, vn_bench_range, vn_bench_regions_and_links,
    vn_bench_edits, vn_bench_clutter, vn_bench_crowd, vn_bench_crowd_scale, vn_bench_chase, vn_bench_tiles,
    vn_bench_any_angle_range;

#endif
