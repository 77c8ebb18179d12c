#include "bench/run/plan.h"

#include "core/error.h"
#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_REPETITIONS = 10000 };
enum { LEAST_REPETITIONS = 3, MOST_EXTRA_REPETITIONS = 18, USUAL_PRECISION = 1, USUAL_TIMING_SECONDS = 2 };

// The first three guarantee the margins that the advice uses. The last is faster, and often stays within them too.
static const double DEFAULT_WEIGHTS[] = {1.01, 1.05, 1.1, 1.5};

int vn_find_setting(const vn_plan *plan, const char *name) {
    for (int i = 0; i < plan->count; i++)
        if (!strcmp(plan->settings[i].name, name)) return i;
    return -1;
}

// A prepared search is named like "fastest/prepared/weight=1.1", or "fastest/prepared=16M" with a budget.
static void name_setting(const vn_plan *plan, vn_setting *setting) {
    char plain[VN_SEARCH_NAME_BYTES], mark[48] = "";
    vn_search_name(&setting->options, plain);
    if (setting->is_prepared && plan->prepare_bytes)
        snprintf(mark, sizeof mark, "/prepared=%.15gM", (double)plan->prepare_bytes / 1e6);
    else if (setting->is_prepared) snprintf(mark, sizeof mark, "/prepared");
    int variant_length = (int)strcspn(plain, "/");
    snprintf(setting->name, sizeof setting->name, "%.*s%s%s", variant_length, plain, mark, plain + variant_length);
}

// Skips a search that is invalid or already in the plan.
static vn_status add_setting(vn_plan *plan, vn_setting setting, vn_error *error) {
    name_setting(plan, &setting);
    if (vn_find_setting(plan, setting.name) >= 0 || vn_solver_check(&setting.options, NULL) != VN_OK) return VN_OK;
    if (!vn_reserve(NULL, &plan->settings, (size_t)plan->count + 1, sizeof setting))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the list of searches");
    plan->settings[plan->count++] = setting;
    return VN_OK;
}

static vn_status add(vn_plan *plan, const vn_planner_options *options, vn_error *error) {
    return add_setting(plan, (vn_setting){.options = *options}, error);
}

static vn_status add_weighted(vn_plan *plan, vn_planner_options options, vn_error *error) {
    for (size_t i = 0; i < VN_COUNT(DEFAULT_WEIGHTS); i++) {
        options.weight = DEFAULT_WEIGHTS[i];
        VN_TRY(add(plan, &options, error));
    }
    return VN_OK;
}

// A search with landmarks comes after the same search without them. That one makes a better baseline, because the
// landmarks of a large level may not fit in memory.
static vn_status add_unprepared(vn_plan *plan, const vn_search_set *searches, vn_error *error) {
    for (size_t i = 0; i < searches->count; i++) {
        if (!searches->named_count && vn_is_hierarchy(&searches->items[i])) continue;
        vn_planner_options plain;
        if (vn_without_landmarks(&searches->items[i], &plain)) VN_TRY(add(plan, &plain, error));
        VN_TRY(add(plan, &searches->items[i], error));
    }
    for (size_t i = 0; searches->is_default && i < searches->count; i++) {
        const vn_planner_options *options = &searches->items[i];
        if (!options->estimate && !strcmp(options->variant, "fastest")) VN_TRY(add_weighted(plan, *options, error));
    }
    return VN_OK;
}

// These come last, so that the online searches keep their places in every run.
static vn_status add_precomputed(vn_plan *plan, const vn_plan_options *options, const vn_search_set *searches,
                                 vn_error *error) {
    for (size_t i = 0; i < searches->count; i++)
        if (vn_is_hierarchy(&searches->items[i])) VN_TRY(add(plan, &searches->items[i], error));
    bool is_asked_for = options->prepares || options->prepare_bytes;
    int unprepared = plan->count;
    for (int i = 0; (searches->is_default || is_asked_for) && i < unprepared; i++) {
        vn_setting prepared = {.options = plan->settings[i].options, .is_prepared = true};
        // The default weights are not repeated: they gain little on a prepared level, and `hierarchy` gains more.
        if (searches->is_default && prepared.options.weight != 1) continue;
        if (vn_uses_prepared_data(&prepared.options)) VN_TRY(add_setting(plan, prepared, error));
    }
    if (!is_asked_for || plan->count > unprepared) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "none of these searches uses a prepared level; only the variants fastest and hierarchy do, with "
                   "strict corners, the default heuristic, and any direction but bidirectional");
}

static vn_status check_online(const vn_plan_options *options, const vn_search_set *searches, vn_error *error) {
    if (options->prepares || options->prepare_bytes)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--online cannot be used with --prepare or --prepare-memory");
    for (size_t i = 0; i < searches->count; i++)
        if (vn_is_hierarchy(&searches->items[i]) ? searches->named_count : vn_precomputes(&searches->items[i]))
            return VN_FAIL(error, VN_BAD_ARGUMENT,
                           "--online cannot be used with the variant hierarchy, the heuristic landmark or fastmap, or "
                           "a plug-in that has a set_up, because they precompute data");
    return VN_OK;
}

// The result has at most ten significant digits, which is what run.json keeps.
static int64_t nanoseconds(double seconds) {
    return seconds < 1e4 ? (int64_t)fmax(round(seconds * 1e6), 1) * 1000 : (int64_t)fmin(seconds, 1e9) * 1000000000;
}

// The oracle needs more time and memory than the searches that it checks, so it does not inherit their tight limits.
static void set_limits(const vn_plan_options *options, vn_plan *plan) {
    double oracle_seconds =
        options->oracle_seconds > 0 ? options->oracle_seconds : fmax(10 * options->query_seconds, 1);
    uint64_t oracle_bytes =
        options->query_bytes > VN_DEFAULT_QUERY_MEMORY ? options->query_bytes : VN_DEFAULT_QUERY_MEMORY;
    plan->limits = (vn_limits){nanoseconds(options->query_seconds), options->query_bytes};
    plan->oracle_limits = (vn_limits){nanoseconds(oracle_seconds), oracle_bytes};
}

static vn_status set_repetitions(const vn_plan_options *options, vn_plan *plan, vn_error *error) {
    if (options->repetitions > MOST_REPETITIONS)
        return VN_FAIL(error, VN_OVER_LIMIT, "--repetitions can be at most %d", MOST_REPETITIONS);
    plan->repetitions = options->repetitions ? (int)options->repetitions : LEAST_REPETITIONS;
    if (options->repetitions || options->has_cold || options->needs_equal_repetitions) {
        if (options->precision == 0 && options->timing_seconds == 0) return VN_OK;
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "%s does not apply with --repetitions, --cold, --shard or --interleave, which fix the number of "
                       "repetitions",
                       options->precision > 0 ? "--precision" : "--timing-budget");
    }
    plan->extra_repetitions = MOST_EXTRA_REPETITIONS;
    plan->precision = log1p((options->precision > 0 ? options->precision : USUAL_PRECISION) / 100);
    plan->timing_seconds = options->timing_seconds > 0 ? options->timing_seconds : USUAL_TIMING_SECONDS;
    return VN_OK;
}

vn_status vn_make_plan(const vn_plan_options *options, const vn_search_set *searches, vn_plan *plan, vn_error *error) {
    *plan = (vn_plan){.has_cold = options->has_cold, .prepare_bytes = options->prepare_bytes};
    VN_TRY(set_repetitions(options, plan, error));
    set_limits(options, plan);
    VN_TRY(add_unprepared(plan, searches, error));
    return options->is_online ? check_online(options, searches, error)
                              : add_precomputed(plan, options, searches, error);
}
