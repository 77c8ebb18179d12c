// The any-angle range beside the grid's, from the same starts. The two take turns, and are timed in the thread's CPU
// time, so that their ratio holds on a busy machine.
#include "bench/nav/benchmarks.h"

// The largest ranges hold up to 34 million voxels, so they run from only the first few starts.
static const struct range_size {
    double allowance; // in voxels
    int64_t most_starts;
    const char *names[2];
} sizes[] = {
    {20, INT64_MAX, {"grid-range-of-20", "any-angle-range-of-20"}},
    {43, 20, {"grid-range-of-43", "any-angle-range-of-43"}}, // ten times the volume
    {200, 2, {"grid-range-of-200", "any-angle-range-of-200"}},
};

typedef struct size_run {
    const struct range_size *size;
    int64_t starts;
} size_run;

static int64_t thread_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void count_voxel(void *count, vn_voxel voxel, double cost) {
    (void)voxel, (void)cost;
    ++*(uint64_t *)count;
}

static vn_status find_both(vn_nav_run *run, vn_nav_searcher with, vn_request request, void *context, vn_error *error) {
    size_run *self = context;
    if (self->starts++ >= self->size->most_starts) return VN_OK;
    double allowance = self->size->allowance * vn_level_voxel_size(run->level);
    for (request.any_angle_range = 0; request.any_angle_range < 2; request.any_angle_range++) {
        vn_nav_sample sample = {.name = self->size->names[request.any_angle_range], .work_unit = "voxels"};
        vn_outcome outcome;
        int64_t began = thread_nanoseconds();
        VN_TRY(vn_query_start_range(with.query, &request, allowance, &outcome, error));
        VN_TRY(vn_query_advance(with.query, UINT64_MAX, &outcome, error));
        if (outcome != VN_FOUND) return VN_OK;
        VN_TRY(vn_query_visit_range(with.query, count_voxel, &sample.work, error));
        sample.nanoseconds = thread_nanoseconds() - began;
        VN_TRY(vn_nav_record(run, sample, error));
    }
    return VN_OK;
}

vn_status vn_bench_any_angle_range(vn_nav_run *run, vn_error *error) {
    for (size_t index = 0; index < VN_COUNT(sizes); index++)
        VN_TRY(vn_nav_for_each_query(run, NULL, find_both, &(size_run){&sizes[index], 0}, error));
    return VN_OK;
}
