#include "bench/summary.h"

#include "bench/advice.h"
#include "bench/statistics.h"
#include "core/error.h"
#include "core/memory.h"
#include "grid/level.h"

// A query with a blocked end is answered without a search, and would only flatter the times.
static bool needs_search(const vn_answer *answer) {
    return answer->outcome == VN_FOUND || answer->outcome == VN_UNREACHABLE;
}

typedef struct workspace {
    int64_t queries, repetitions;
    bool counts_all; // as no query needs a search
    double *by_query, *by_repetition;
} workspace;

static bool counts(const workspace *space, const vn_trial *trial, int64_t query) {
    return space->counts_all || needs_search(&trial->answers[query]);
}

static void set_number(json_t *record, const char *key, double value) {
    json_object_set_new(record, key, vn_record_number(value));
}

// A query's time is its median over the repetitions.
static void add_times(json_t *result, const vn_trial *trial, const workspace *space) {
    int64_t count = 0;
    double total = 0;
    for (int64_t query = 0; query < space->queries; query++) {
        if (!counts(space, trial, query)) continue;
        for (int64_t i = 0; i < space->repetitions; i++)
            space->by_repetition[i] = (double)trial->samples[i * space->queries + query].nanoseconds * 1e-3;
        total += space->by_query[count++] = vn_median(space->by_repetition, space->repetitions);
    }
    set_number(result, "mean_us", total / (double)count);
    set_number(result, "median_us", vn_median(space->by_query, count));
    set_number(result, "p95_us", vn_percentile(space->by_query, count, 95));
    set_number(result, "p99_us", vn_percentile(space->by_query, count, 99));
    set_number(result, "worst_us", space->by_query[count - 1]);
}

static double spread(const vn_trial *trial, const workspace *space) {
    double *totals = space->by_repetition;
    for (int64_t i = 0; i < space->repetitions; i++) {
        totals[i] = 0;
        for (int64_t query = 0; query < space->queries; query++)
            totals[i] += (double)trial->samples[i * space->queries + query].nanoseconds;
    }
    double median = vn_median(totals, space->repetitions);
    return space->repetitions > 1 ? (totals[space->repetitions - 1] - totals[0]) / median : NAN;
}

static void add_work(json_t *result, const vn_trial *trial, const workspace *space) {
    double expanded = 0, count = 0;
    for (int64_t query = 0; query < space->queries; query++) {
        expanded += (double)trial->samples[query].counters[VN_COUNTER_EXPANDED];
        count += counts(space, trial, query);
    }
    set_number(result, "mean_expanded", expanded / count);
    uint64_t peak_bytes = trial->samples[trial->hungriest].counters[VN_COUNTER_PEAK_BYTES];
    json_object_set_new(result, "peak_bytes", json_integer((json_int_t)peak_bytes));
    json_object_set_new(result, "setup_bytes", json_integer((json_int_t)trial->set_up_bytes));
    for (int64_t i = 0; i < space->repetitions; i++) space->by_repetition[i] = trial->set_up_ms[i];
    set_number(result, "setup_ms", vn_median(space->by_repetition, space->repetitions));
}

static void add_excess(json_t *result, const vn_trial *trial, int64_t queries) {
    double total = 0, worst = 0, paths = 0;
    for (int64_t query = 0; query < queries; query++) {
        total += trial->findings[query].excess;
        worst = fmax(worst, trial->findings[query].excess);
        paths += trial->findings[query].outcome == VN_FOUND;
    }
    set_number(result, "mean_excess", total / fmax(paths, 1));
    set_number(result, "worst_excess", worst);
}

static json_t *describe_trial(const vn_trial *trial, const workspace *space) {
    int64_t wrong = 0;
    for (int64_t query = 0; query < space->queries; query++) wrong += trial->findings[query].is_wrong;
    json_t *result = json_pack("{ss sI}", "setting", trial->setting->name, "wrong", (json_int_t)wrong);
    if (wrong) return result;
    add_times(result, trial, space);
    set_number(result, "spread", spread(trial, space));
    add_work(result, trial, space);
    add_excess(result, trial, space->queries);
    return result;
}

// The heuristic, and those of the setting's options that its estimates depend on.
static void name_heuristic(const vn_planner_options *options, char name[VN_SEARCH_NAME_BYTES]) {
    vn_planner_options relevant;
    vn_planner_options_init(&relevant, sizeof relevant);
    relevant.variant = vn_heuristic_name(options);
    relevant.neighbours = options->neighbours;
    relevant.corners = options->corners;
    relevant.landmarks = options->landmarks;
    relevant.landmark_bytes = options->landmark_bytes;
    vn_search_name(&relevant, name);
}

static void add_heuristic(json_t *heuristics, const vn_trial *trial, const vn_subject *subject) {
    char name[VN_SEARCH_NAME_BYTES];
    name_heuristic(&trial->setting->options, name);
    double total = 0, count = 0, lowest = INFINITY, highest = 0;
    for (int64_t query = 0; query < subject->scenario.count; query++) {
        double optimum = vn_length_value(trial->answers[query].length) * subject->level->voxel_size;
        if (optimum == 0 || isnan(trial->findings[query].estimate)) continue;
        double ratio = trial->findings[query].estimate / optimum;
        total += ratio;
        count++;
        lowest = fmin(lowest, ratio);
        highest = fmax(highest, ratio);
    }
    if (count == 0 || vn_find_record(heuristics, "name", name)) return;
    json_array_append_new(heuristics, json_pack("{ss sb so so so}", "name", name, "admissible",
                                                vn_search_is_admissible(&trial->setting->options), "mean",
                                                vn_record_number(total / count), "lowest", vn_record_number(lowest),
                                                "highest", vn_record_number(highest)));
}

// Gives how many queries need a search. The outcomes are those under the first setting's move rule.
static int64_t describe_queries(const vn_measurement *measurement, json_t *level) {
    const vn_answer *answers = measurement->rules[0].answers;
    int64_t count = measurement->subject->scenario.count, searched = 0;
    json_t *queries = json_object_get(level, "queries"), *outcomes = json_object();
    const vn_choice *outcome;
    for (int kind = 0; (outcome = vn_choice_at(VN_AXIS_OUTCOME, kind)); kind++) {
        json_int_t total = 0;
        for (int64_t i = 0; i < count; i++) total += (int)answers[i].outcome == kind;
        if (total) json_object_set_new(outcomes, outcome->name, json_integer(total));
    }
    for (int64_t i = 0; i < count; i++) searched += needs_search(&answers[i]);
    json_object_set_new(queries, "outcomes", outcomes);
    json_object_set_new(queries, "published_checked", json_integer(measurement->published_checked));
    if (searched == count) return searched;
    const char *effect = searched ? "They are in queries.csv, but not in these times"
                                  : "These times are only of noticing that, so the level is not ranked";
    json_array_append_new(json_object_get(level, "notes"),
                          vn_record_text("%lld of %lld queries have an end that this agent cannot occupy. %s. "
                                         "--generate-queries makes queries that suit the agent.",
                                         (long long)(count - searched), (long long)count, effect));
    return searched;
}

static void describe_faults(const vn_measurement *measurement, json_t *notes, json_t *failures) {
    const char *level = measurement->subject->name;
    if (measurement->published_missed)
        json_array_append_new(failures, vn_record_text("%s: %lld of %lld published costs are not the oracle's: %s. "
                                                       "`voxnav verify` may tell why.",
                                                       level, (long long)measurement->published_missed,
                                                       (long long)measurement->published_checked,
                                                       measurement->published_fault.message));
    for (int i = 0; i < measurement->plan->count; i++) {
        const vn_trial *trial = &measurement->trials[i];
        const char *reason = trial->reason.message;
        if (trial->standing == VN_STANDING_WRONG)
            json_array_append_new(failures, vn_record_text("%s: wrong answer: %s", level, reason));
        if (trial->standing == VN_STANDING_REFUSED)
            json_array_append_new(notes, vn_record_text("%s was skipped: %s.", trial->setting->name, reason));
    }
}

static void add_results(const vn_measurement *measurement, json_t *level, const workspace *space) {
    const vn_plan *plan = measurement->plan;
    json_t *results = json_array(), *heuristics = json_array();
    for (int i = 0; i < plan->count; i++) {
        const vn_trial *trial = &measurement->trials[i];
        if (trial->standing == VN_STANDING_REFUSED) continue;
        vn_insert_in_order(results, describe_trial(trial, space), "mean_us", 1);
        add_heuristic(heuristics, trial, measurement->subject);
    }
    double baseline = vn_number_at(vn_find_record(results, "setting", plan->settings[plan->baseline].name), "mean_us");
    VN_EACH(result, results) set_number(result, "speedup", baseline / vn_number_at(result, "mean_us"));
    if (!space->counts_all) vn_add_paybacks(plan, results);
    json_object_set_new(level, "is_ranked", json_boolean(!space->counts_all && baseline > 0));
    json_object_set_new(level, "results", results);
    json_object_set_new(level, "heuristics", heuristics);
    json_object_set_new(level, "advice", space->counts_all ? json_array() : vn_advise(measurement, results));
}

vn_status vn_summarise(const vn_measurement *measurement, json_t *level, json_t *failures, vn_error *error) {
    workspace space = {.queries = measurement->subject->scenario.count, .repetitions = measurement->plan->repetitions};
    space.by_query = vn_allocate(NULL, (size_t)(space.queries + space.repetitions), sizeof(double));
    if (!space.by_query) return VN_FAIL(error, VN_NO_MEMORY, "out of memory for the statistics");
    space.by_repetition = space.by_query + space.queries;
    space.counts_all = describe_queries(measurement, level) == 0;
    describe_faults(measurement, json_object_get(level, "notes"), failures);
    add_results(measurement, level, &space);
    vn_free(space.by_query);
    return VN_OK;
}
