#include "bench/nav/run.h"

#include "bench/nav/benchmarks.h"
#include "bench/summary/statistics.h"
#include "import/open_level.h"
#include "tools/files.h"

#include <inttypes.h>

enum { DEFAULT_QUERIES = 100 };

static const struct {
    const char *name;
    vn_nav_benchmark *run;
} benchmarks[] = {
    {"smoothing", vn_bench_smoothing},
    {"lazy-theta", vn_bench_lazy_theta},
    {"slices", vn_bench_slices},
    {"range", vn_bench_range},
    {"prices", vn_bench_regions_and_links},
    {"edits", vn_bench_edits},
    {"clutter", vn_bench_clutter},
    {"crowd", vn_bench_crowd},
    {"crowd-scale", vn_bench_crowd_scale},
    {"chase", vn_bench_chase},
    {"tiles", vn_bench_tiles},
    {"any-angle-range", vn_bench_any_angle_range},
};

const char *vn_nav_benchmark_name(int index) {
    return (size_t)index < VN_COUNT(benchmarks) ? benchmarks[index].name : NULL;
}

static vn_status repeat(vn_nav_run *run, vn_nav_benchmark *benchmark, int repetitions, vn_error *error) {
    for (int repetition = 0; repetition < repetitions; repetition++) {
        run->is_repeat = repetition > 0;
        for (int row = 0; row < run->row_count; row++) run->rows[row].next = 0;
        VN_TRY(benchmark(run, error));
    }
    return VN_OK;
}

static void print_rows(vn_nav_run *run) {
    for (vn_nav_row *row = run->rows; row < run->rows + run->row_count; row++) {
        double median = vn_median(row->microseconds, row->count);
        printf("%s,%" PRId64 ",%.2f,%.2f,%.2f,%" PRIu64 ",%s,", row->name, row->count, median,
               vn_percentile(row->microseconds, row->count, 99), row->microseconds[row->count - 1], row->work,
               row->work_unit);
        if (row->cost_ratios > 0) printf("%.5f", row->cost_ratios / (double)row->count);
        putchar('\n');
    }
}

static vn_status run_chosen(vn_level *level, const vn_scenario *scenario, const vn_nav_options *options,
                            vn_error *error) {
    puts("benchmark,samples,median_us,p99_us,worst_us,work,work_unit,mean_cost_ratio");
    for (size_t index = 0; index < VN_COUNT(benchmarks); index++) {
        if (!(options->chosen >> index & 1)) continue;
        vn_nav_run run = {.level = level, .scenario = scenario};
        vn_status status = repeat(&run, benchmarks[index].run, options->repetitions, error);
        if (status == VN_OK) print_rows(&run);
        vn_nav_run_free(&run);
        // A level may not support a benchmark. For example, lazy-theta cannot follow off-mesh links.
        if (status == VN_BAD_ARGUMENT && options->chosen == UINT64_MAX)
            fprintf(stderr, "Skipping %s: %s\n", benchmarks[index].name, error->message);
        else VN_TRY(status);
        VN_TRY(vn_flush_output(error));
    }
    return VN_OK;
}

vn_status vn_run_nav_benchmarks(const vn_nav_options *options, vn_error *error) {
    vn_query_selection queries = options->queries;
    if (!queries.first && !queries.sample) queries.sample = DEFAULT_QUERIES;
    vn_level *level;
    VN_TRY(vn_open_level(options->level, options->import, &level, error));
    vn_scenario scenario = {0};
    vn_status status = options->scenario ? vn_open_scenario(options->scenario, &queries, &scenario, error)
                                         : vn_make_scenario(level, &queries, DEFAULT_QUERIES, &scenario, NULL, error);
    if (status == VN_OK) status = run_chosen(level, &scenario, options, error);
    vn_scenario_free(&scenario);
    vn_level_destroy(level);
    return status;
}
