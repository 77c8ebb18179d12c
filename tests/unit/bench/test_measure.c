// Measuring a level with deliberately faulty solvers, and the conclusions drawn from made-up times.
#include "support/support.h"

#include "bench/measurement/intervals.h"
#include "bench/run/measure.h"
#include "bench/run/provenance.h"
#include "bench/solvers/kinds.h"
#include "bench/solvers/registry.h"
#include "bench/summary/statistics.h"
#include "bench/summary/summarise.h"
#include "bench/timing/extra_repetitions.h"
#include "core/clock.h"
#include "core/error.h"
#include "core/memory.h"
#include "generate/generate.h"
#include "level/view.h"

#include <string.h>

enum { QUERIES = 10, MOST_SETTINGS = 6 };

typedef struct measure_fixture {
    vn_setting settings[MOST_SETTINGS];
    vn_plan plan;
    vn_bench_case bench_case;
    vn_measurement measurement;
    vn_arena arena;
    vn_run_summary run;
    vn_level_summary level;
} measure_fixture;

static int open_fixture(void **state) {
    measure_fixture *self = *state = vn_allocate_zeroed(NULL, 1, sizeof *self);
    vn_random random = {5};
    self->plan = (vn_plan){.settings = self->settings, .repetitions = 3};
    self->bench_case = (vn_bench_case){.name = "level", .level = random_level(&random, (vn_voxel){12, 11, 10}, 0.2)};
    self->level.queries.count = QUERIES;
    return vn_generate_queries(&self->bench_case.scenario, vn_level_passable_bits(self->bench_case.level), QUERIES, 1,
                               NULL, NULL) != VN_OK;
}

static int close_fixture(void **state) {
    measure_fixture *self = *state;
    vn_measurement_free(&self->measurement);
    vn_scenario_free(&self->bench_case.scenario);
    vn_level_destroy(self->bench_case.level);
    vn_arena_free(&self->arena);
    vn_free(self);
    return 0;
}

static vn_setting *add(measure_fixture *self, const char *variant, vn_heuristic heuristic, double weight) {
    vn_setting *setting = &self->settings[self->plan.count++];
    vn_planner_options_init(&setting->options, sizeof setting->options);
    setting->options.variant = variant;
    setting->options.heuristic = heuristic;
    setting->options.weight = weight;
    vn_search_name(&setting->options, setting->name);
    return setting;
}

static void measure(measure_fixture *self) {
    assert_ok(vn_measure(&self->measurement, &self->plan, &self->bench_case, NULL));
}

static void summarise(measure_fixture *self) {
    vn_describe_settings(&self->arena, &self->plan, &self->run);
    vn_summarise_checks(&self->arena, &self->measurement, &self->run, &self->level);
    assert_ok(vn_summarise_times(&self->arena, &self->measurement, &self->run, &self->level, NULL));
}

static const vn_search_result *result_of(const measure_fixture *self, const char *name) {
    const vn_search_result *result = vn_result_named(&self->level, name);
    assert_non_null(result);
    return result;
}

static int calls, lies_from;

static vn_status solve_then_lie(const vn_solver *solver, void *state, vn_voxel start, vn_voxel goal,
                                vn_solution *solution, vn_error *error) {
    VN_TRY(vn_library_solver.solve(solver, state, start, goal, solution, error));
    if (calls++ >= lies_from) solution->cost *= 0.999;
    return VN_OK;
}

static void measure_liar(measure_fixture *self, int honest_calls) {
    static vn_solver_kind liar;
    liar = vn_library_solver;
    liar.solve = solve_then_lie;
    calls = 0;
    lies_from = honest_calls;
    add(self, "bucket", VN_HEURISTIC_VOXEL, 1);
    add(self, "simd", VN_HEURISTIC_VOXEL, 1)->kind = &liar;
    measure(self);
    summarise(self);
    assert_int_equal(self->run.failures.count, 1);
    assert_true(isnan(result_of(self, "simd")->warm.mean_us));
    VN_EACH (advice, self->level.advice) assert_string_equal(advice->settings[VN_SET_UP_AHEAD], "bucket");
}

static void a_wrong_answer_is_named_and_never_timed(void **state) {
    measure_fixture *self = *state;
    measure_liar(self, 7);
    assert_int_equal(calls, QUERIES);
    assert_int_equal(result_of(self, "simd")->wrong, 3);
    assert_non_null(strstr(self->run.failures.items[0], "simd, query 7 "));
}

static void an_answer_that_changes_during_timing_is_wrong(void **state) {
    measure_fixture *self = *state;
    measure_liar(self, 2 * QUERIES);
    assert_non_null(strstr(self->run.failures.items[0], "changed"));
}

// ---- Taking turns ----

enum { MOST_RUNS = 200, SLOW_NANOSECONDS = 2100000 };

// What the watched searches have done. They are told apart by their weights, and are too slow to count as quick.
static struct {
    int alive, most_alive, count;
    uint64_t set_up_bytes;
    struct {
        double weight, cost;
        vn_ends ends;
    } runs[MOST_RUNS];
} watch;

static vn_status watch_set_up(vn_solver *solver, vn_error *error) {
    watch.most_alive = (int)vn_max(watch.most_alive, ++watch.alive);
    VN_TRY(vn_library_solver.set_up(solver, error));
    solver->set_up_bytes = watch.set_up_bytes;
    return VN_OK;
}

static void watch_tear_down(void *shared) {
    watch.alive--;
    vn_library_solver.tear_down(shared);
}

static vn_status watch_solve(const vn_solver *solver, void *state, vn_voxel start, vn_voxel goal, vn_solution *solution,
                             vn_error *error) {
    assert_true(watch.count < MOST_RUNS);
    watch.runs[watch.count].weight = solver->options.weight;
    watch.runs[watch.count++].ends = (vn_ends){start, goal};
    for (int64_t due = vn_nanoseconds() + SLOW_NANOSECONDS; vn_nanoseconds() < due;) continue;
    VN_TRY(vn_library_solver.solve(solver, state, start, goal, solution, error));
    watch.runs[watch.count - 1].cost = solution->cost;
    // The shorter the path, the more memory the search claims, so that one warm-up cannot serve for both.
    solution->counters[VN_COUNTER_PEAK_BYTES] = (uint64_t)(1e6 / (1 + solution->cost));
    return VN_OK;
}

static void measure_two_watched(measure_fixture *self, uint64_t set_up_bytes) {
    static vn_solver_kind watched;
    watched = vn_library_solver;
    watched.set_up = watch_set_up;
    watched.tear_down = watch_tear_down;
    watched.solve = watch_solve;
    memset(&watch, 0, sizeof watch);
    watch.set_up_bytes = set_up_bytes;
    for (int weight = 1; weight <= 2; weight++) add(self, "simd", VN_HEURISTIC_VOXEL, weight)->kind = &watched;
    self->plan.repetitions = 1;
    measure(self);
    assert_int_equal(watch.alive, 0);
}

static void searches_alternate_and_no_query_follows_itself(void **state) {
    measure_two_watched(*state, 0);
    assert_int_equal(watch.most_alive, 2);
    int first_timed = 2 * QUERIES + 4, changes = 0; // after the verification, and two warm-ups for each
    assert_int_equal(watch.count, first_timed + 2 * QUERIES);
    for (int i = first_timed + 1; i < watch.count; i++) {
        changes += watch.runs[i].weight != watch.runs[i - 1].weight;
        assert_memory_not_equal(&watch.runs[i].ends, &watch.runs[i - 1].ends, sizeof(vn_ends));
    }
    assert_int_equal(changes, 5); // each has turns of 4, 4 and 2 queries
    assert_memory_equal(&watch.runs[watch.count - 1].ends, &watch.runs[first_timed - 1].ends, sizeof(vn_ends));
}

static void the_longest_path_and_the_largest_search_are_run_before_timing(void **state) {
    measure_two_watched(*state, 0);
    double longest = 0, shortest = INFINITY;
    for (int i = 0; i < QUERIES; i++) {
        longest = fmax(longest, watch.runs[i].cost);
        shortest = fmin(shortest, watch.runs[i].cost);
    }
    int warm_up = 2 * QUERIES + (watch.runs[2 * QUERIES + 2].weight == 1 ? 2 : 0); // of the search with weight 1
    assert_true(shortest < longest && watch.runs[warm_up].cost == longest && watch.runs[warm_up + 1].cost == shortest);
}

static void large_searches_are_not_in_memory_together(void **state) {
    measure_two_watched(*state, 2000000000);
    assert_int_equal(watch.most_alive, 1);
}

// ---- Extra repetitions ----

// Returns the extra repetitions of three searches as the digits of a number. The last takes 100 times as long as the
// others, and `noise` is how much longer each search's second repetition takes.
static int extras_after(measure_fixture *self, const double noise[3]) {
    vn_measurement_free(&self->measurement);
    assert_ok(vn_measurement_create(&self->measurement, &self->plan, &self->bench_case, NULL));
    vn_trial *trials = self->measurement.trials;
    for (int i = 0; i < 3; i++)
        for (int sample = 0; sample < 3 * QUERIES; sample++)
            trials[i].samples[sample].nanoseconds =
                (int64_t)((i == 2 ? 1e7 : 1e5) * (sample / QUERIES == 1 ? 1 + noise[i] : 1));
    assert_ok(vn_grant_repetition(&(vn_journal){.measurement = &self->measurement}, 3, NULL));
    return 100 * trials[0].extra_repetitions + 10 * trials[1].extra_repetitions + trials[2].extra_repetitions;
}

static void noise_earns_the_quick_searches_another_repetition(void **state) {
    measure_fixture *self = *state;
    for (int weight = 1; weight <= 3; weight++) add(self, "simd", VN_HEURISTIC_VOXEL, weight);
    self->plan.extra_repetitions = 1;
    self->plan.precision = 0.01;
    self->plan.timing_seconds = 0.3;
    assert_int_equal(extras_after(self, (double[]){0, 0, 0}), 0);
    assert_int_equal(extras_after(self, (double[]){0.3, 0.3, 0}), 0); // drift that both met
    assert_int_equal(extras_after(self, (double[]){0, 0.05, 0}), 110);
    assert_int_equal(extras_after(self, (double[]){0, 0, 0.3}), 0);
    self->plan.timing_seconds = 0.7;
    assert_int_equal(extras_after(self, (double[]){0, 0, 0.3}), 111);
}

static void assert_near(double value, double expected) { assert_true(fabs(value - expected) < 1e-9); }

static void margins_match_worked_examples(void **state) {
    (void)state;
    // The standard deviation is 1, and t is 4.303.
    assert_near(vn_margin_of_median((double[]){1, 2, 3}, 3), 4.303 * 1.2533 / sqrt(3));
    assert_near(vn_margin_of_ratio((double[]){2, 6, 20}, (double[]){1, 3, 10}, 3), 0);
    // Without one query the ratio is 1 or 4.
    assert_near(vn_margin_of_ratio((double[]){4, 1}, (double[]){1, 1}, 2), 12.706 * log(4) / 2);
}

// ---- Statistics and advice ----

// Query q takes (q + 1) * `step_us`, but for one repetition that is disturbed.
static void plant(measure_fixture *self, int index, int64_t step_us, double worst_excess, double set_up_ms) {
    vn_trial *trial = &self->measurement.trials[index];
    for (int repetition = 0; repetition < self->plan.repetitions; repetition++) {
        trial->set_ups[repetition].milliseconds = set_up_ms;
        for (int query = 0; query < QUERIES; query++) {
            trial->samples[repetition * QUERIES + query].nanoseconds =
                (query + 1) * step_us * (repetition ? 1000 : 1500);
            trial->checks[query].excess = query ? 0 : worst_excess;
        }
    }
}

static void statistics_and_advice_follow_the_times(void **state) {
    measure_fixture *self = *state;
    const double weights[] = {1, 1.01, 1.2, 1.5, 2}, excesses[] = {0, 0, 0.03, 0.08, 0.11};
    const int64_t steps[] = {100, 80, 40, 20, 10};
    for (int i = 0; i < 5; i++) add(self, "simd", VN_HEURISTIC_VOXEL, weights[i]);
    measure(self);
    for (int i = 0; i < 5; i++) plant(self, i, steps[i], excesses[i], 1);
    summarise(self);
    const vn_search_result *result = result_of(self, "simd/weight=1.2");
    assert_near(result->warm.mean_us, 220);
    assert_near(result->warm.median_us, 220);
    assert_near(result->warm.p99_us, 400);
    assert_near(result->warm.spread, 0.5);
    assert_near(result->speedup, 2.5);
    assert_near(result->mean_excess, 0.003);
    assert_int_equal(self->level.advice.count, 4);
    VN_EACH (advice, self->level.advice) {
        assert_string_equal(advice->settings[VN_SET_UP_AHEAD], self->settings[advice - self->level.advice.items].name);
        assert_int_equal(advice->is_promised, advice - self->level.advice.items < 2);
    }
}

static void landmarks_pay_when_their_savings_reach_their_set_up(void **state) {
    measure_fixture *self = *state;
    add(self, "simd", VN_HEURISTIC_VOXEL, 1);
    add(self, "simd", VN_HEURISTIC_LANDMARK, 1);
    add(self, "bucket", VN_HEURISTIC_VOXEL, 1);
    add(self, "bucket", VN_HEURISTIC_LANDMARK, 1);
    measure(self);
    plant(self, 0, 100, 0, 1);
    plant(self, 1, 60, 0, 11); // 10 ms more, to save 220 us a query
    plant(self, 2, 100, 0, 1);
    plant(self, 3, 101, 0, 11);
    summarise(self);
    assert_int_equal(result_of(self, "simd/heuristic=landmark")->payback.queries, 46);
    vn_payback never = result_of(self, "bucket/heuristic=landmark")->payback;
    assert_string_equal(never.against, "bucket");
    assert_int_equal(never.queries, 0);
}

static void each_kind_of_set_up_gets_its_own_advice_and_rival(void **state) {
    measure_fixture *self = *state;
    add(self, "fastest", VN_HEURISTIC_VOXEL, 1);
    add(self, "fastest", VN_HEURISTIC_VOXEL, 1.5);
    add(self, "hierarchy", VN_HEURISTIC_VOXEL, 1);
    vn_setting *prepared = add(self, "fastest", VN_HEURISTIC_VOXEL, 1);
    prepared->is_prepared = true;
    strcpy(prepared->name, "fastest/prepared");
    measure(self);
    assert_int_equal(self->measurement.preparation.bytes, vn_level_prepared_bytes(self->bench_case.level));
    assert_true(self->measurement.trials[3].set_ups[2].milliseconds > self->measurement.preparation.milliseconds);
    plant(self, 0, 100, 0, 1);
    plant(self, 1, 50, 0.03, 1);
    plant(self, 2, 10, 0.04, 11); // against the weighted search: 10 ms more, to save 220 us a query
    plant(self, 3, 20, 0, 101);   // against the optimal search: 100 ms more, to save 440 us a query
    summarise(self);
    const char *expected[][VN_SET_UP_KINDS] = {{"fastest", "fastest", "fastest/prepared"},
                                               {"fastest", "fastest", "fastest/prepared"},
                                               {"fastest/weight=1.5", "hierarchy", "hierarchy"}};
    for (size_t margin = 0; margin < VN_COUNT(expected); margin++)
        for (int kind = 0; kind < VN_SET_UP_KINDS; kind++)
            assert_string_equal(self->level.advice.items[margin].settings[kind], expected[margin][kind]);
    assert_string_equal(result_of(self, "hierarchy")->payback.against, "fastest/weight=1.5");
    assert_int_equal(result_of(self, "hierarchy")->payback.queries, 46);
    assert_string_equal(result_of(self, "fastest/prepared")->payback.against, "fastest");
    assert_int_equal(result_of(self, "fastest/prepared")->payback.queries, 228);
}

static void longer_paths_and_more_set_up_must_be_worth_it(void **state) {
    measure_fixture *self = *state;
    add(self, "fastest", VN_HEURISTIC_VOXEL, 1);
    add(self, "fastest", VN_HEURISTIC_VOXEL, 1.01);
    add(self, "hierarchy", VN_HEURISTIC_VOXEL, 1);
    vn_setting *prepared = add(self, "hierarchy", VN_HEURISTIC_VOXEL, 1);
    prepared->is_prepared = true;
    strcpy(prepared->name, "hierarchy/prepared");
    measure(self);
    plant(self, 0, 100, 0, 1);
    plant(self, 1, 90, 0, 1);
    const struct {
        int64_t load_ms, prepared_step;
        const char *expected;
    } cases[] = {{900, 18, "hierarchy"},
                 {900, 16, "hierarchy/prepared"},
                 {1100, 22, "hierarchy/prepared"},
                 {1100, 25, "hierarchy"}};
    vn_describe_settings(&self->arena, &self->plan, &self->run);
    for (size_t i = 0; i < VN_COUNT(cases); i++) {
        plant(self, 2, 20, 0.04, (double)cases[i].load_ms);
        plant(self, 3, cases[i].prepared_step, 0.04, 5000);
        assert_ok(vn_summarise_times(&self->arena, &self->measurement, &self->run, &self->level, NULL));
        assert_string_equal(self->level.advice.items[1].settings[VN_SET_UP_AHEAD], "fastest");
        assert_string_equal(self->level.advice.items[2].settings[VN_SET_UP_AT_LOAD], "hierarchy");
        assert_string_equal(self->level.advice.items[2].settings[VN_SET_UP_AHEAD], cases[i].expected);
    }
}

static uint64_t planner_bytes(const vn_level *level, const vn_planner_options *options) {
    vn_planner *planner;
    assert_ok(vn_planner_create(level, options, &planner, NULL));
    uint64_t bytes = vn_planner_bytes(planner);
    vn_planner_destroy(planner);
    return bytes;
}

static void a_search_gets_a_prepared_row_only_if_the_library_uses_the_data(void **state) {
    measure_fixture *self = *state;
    vn_level *level = self->bench_case.level, *view = vn_level_view_create(level);
    assert_ok(vn_level_prepare(level, NULL, NULL));
    assert_int_equal(vn_level_prepared_bytes(view), 0);
    for (int i = 0; i < 2 * 2 * 3 * 5; i++) {
        vn_planner_options options =
            vn_default_search((vn_rule){(const int[]){6, 18, 26}[i % 3], (vn_corners)(i / 3 % 2)});
        options.heuristic = i / 6 % 2 ? VN_HEURISTIC_EUCLIDEAN : VN_HEURISTIC_VOXEL;
        options.direction = (vn_direction)(i / 12);
        if (vn_solver_check(&options, NULL) != VN_OK) continue;
        assert_int_equal(vn_uses_prepared_data(&options),
                         planner_bytes(level, &options) != planner_bytes(view, &options));
    }
    vn_level_view_destroy(view);
}

static void the_ranking_is_a_geometric_mean_of_ranked_levels(void **state) {
    measure_fixture *self = *state;
    add(self, "bucket", VN_HEURISTIC_VOXEL, 1);
    add(self, "simd", VN_HEURISTIC_VOXEL, 1);
    vn_describe_settings(&self->arena, &self->plan, &self->run);
    const double speedups[] = {2, 8, 1000};
    for (int i = 0; i < 3; i++) {
        vn_level_summary level = {.is_ranked = i < 2};
        VN_APPEND(&self->arena, level.results) = (vn_search_result){"bucket", .speedup = 1};
        VN_APPEND(&self->arena, level.results) = (vn_search_result){"simd", .speedup = speedups[i]};
        vn_add_level_summary(&self->arena, &self->run, &level);
    }
    assert_int_equal(self->run.ranking.count, 2);
    assert_string_equal(self->run.ranking.items[0].setting, "simd");
    assert_near(self->run.ranking.items[0].speedup, 4);
}

static void percentiles_are_by_nearest_rank(void **state) {
    (void)state;
    double values[200];
    for (int i = 0; i < 200; i++) values[i] = 200 - i;
    assert_true(vn_median(values, 200) == 100.5);
    assert_true(vn_percentile(values, 200, 99) == 198);
    assert_true(vn_percentile(values, 1, 99) == 1);
}

// Rows wider than a word, every move rule, and ends that are blocked, cut off or outside.
static void the_peer_agrees_with_the_oracle(void **state) {
    measure_fixture *self = *state;
    vn_random random = {9};
    vn_voxel size = {131, 5, 4};
    vn_level_destroy(self->bench_case.level);
    self->bench_case.level = random_level(&random, size, 0.35);
    vn_scenario *scenario = &self->bench_case.scenario;
    scenario->count = 200;
    assert_true(vn_reserve(NULL, &scenario->queries, (size_t)scenario->count, sizeof *scenario->queries));
    for (int64_t i = 0; i < scenario->count; i++)
        scenario->queries[i] =
            (vn_scenario_query){.start = random_voxel(&random, size), .goal = random_voxel(&random, size)};
    scenario->queries[0].goal.x = size.x;
    for (int i = 0; i < 6; i++) {
        vn_setting *setting = add(self, "boost", VN_HEURISTIC_VOXEL, 1);
        setting->options.neighbours = (const int[]){6, 18, 26}[i / 2];
        setting->options.corners = (vn_corners)(i % 2);
    }
    self->plan.repetitions = 1;
    measure(self);
    for (int i = 0; i < 6; i++) assert_int_equal(self->measurement.trials[i].verdict, VN_TRIAL_RIGHT);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_fixture, close_fixture)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_wrong_answer_is_named_and_never_timed),
        TEST(an_answer_that_changes_during_timing_is_wrong),
        TEST(searches_alternate_and_no_query_follows_itself),
        TEST(the_longest_path_and_the_largest_search_are_run_before_timing),
        TEST(large_searches_are_not_in_memory_together),
        TEST(noise_earns_the_quick_searches_another_repetition),
        TEST(margins_match_worked_examples),
        TEST(statistics_and_advice_follow_the_times),
        TEST(landmarks_pay_when_their_savings_reach_their_set_up),
        TEST(each_kind_of_set_up_gets_its_own_advice_and_rival),
        TEST(longer_paths_and_more_set_up_must_be_worth_it),
        TEST(a_search_gets_a_prepared_row_only_if_the_library_uses_the_data),
        TEST(the_ranking_is_a_geometric_mean_of_ranked_levels),
        TEST(the_peer_agrees_with_the_oracle),
        cmocka_unit_test(percentiles_are_by_nearest_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
