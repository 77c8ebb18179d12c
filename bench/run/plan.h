// Decides which searches a run compares, and under what limits.
#ifndef VN_BENCH_RUN_PLAN_H
#define VN_BENCH_RUN_PLAN_H

#include "bench/measurement/measurement.h"
#include "bench/solvers/registry.h"

#define VN_DEFAULT_QUERY_MEMORY UINT64_C(4000000000)

typedef struct vn_plan_options {
    int64_t repetitions;          // 0 to repeat until the times are precise
    double precision;             // for that, in per cent; 0 for the default
    double timing_seconds;        // and the time that each search may take on a level; 0 for the default
    bool needs_equal_repetitions; // because this run's rows will be joined with another's
    bool has_cold;                // also time each query with cold CPU caches
    double query_seconds;         // the time limit for each query
    double oracle_seconds;        // the same for the oracle; 0 for the default
    uint64_t query_bytes;         // the memory limit for each query
    bool prepares;                // add the prepared searches even though the user chose the searches
    bool is_online;               // leave out `hierarchy` and the prepared searches
    uint64_t prepare_bytes;       // the budget for preparing, which implies `prepares`; 0 if it was not given
} vn_plan_options;

// Adds to the searches those that the advice needs, and the prepared ones. The first search is the baseline. Free
// `plan->settings` with vn_free, even after a failure.
vn_status vn_make_plan(const vn_plan_options *options, const vn_search_set *searches, vn_plan *plan, vn_error *error);

// The index of the setting with this name, or -1.
int vn_find_setting(const vn_plan *plan, const char *name);

#endif
