// The raw data from measuring one level: each search's check results and timing samples. bench/verify and bench/timing
// fill it in, and bench/summary turns it into statistics.
#ifndef VN_BENCH_MEASUREMENT_MEASUREMENT_H
#define VN_BENCH_MEASUREMENT_MEASUREMENT_H

#include "bench/common/hardware_counters.h"
#include "bench/solvers/solver.h"
#include "formats/scenario.h"

// One search to be measured: a variant with all its options.
typedef struct vn_setting {
    vn_planner_options options;
    const vn_solver_kind *kind; // if NULL, options.variant decides
    bool is_prepared;           // it searches the prepared level; other settings never see prepared data
    char name[VN_SEARCH_NAME_BYTES];
} vn_setting;

// What a run does on every level.
typedef struct vn_plan {
    vn_setting *settings; // free it with vn_free
    int count;
    int baseline; // the index of the setting that speed-ups are relative to
    int repetitions;
    // A search may get this many more, until times are as precise as `precision` (a margin, as in intervals.h) or it
    // has had `timing_seconds` on the level. There are none if `has_cold`.
    int extra_repetitions;
    double precision, timing_seconds;
    bool has_cold; // each repetition is also timed with cold CPU caches
    vn_limits limits, oracle_limits;
    uint64_t prepare_bytes;   // the budget for preparing; 0 for the default, or for the data that a file already has
    const char *cache_folder; // where the oracle's answers are cached; may be NULL
    const char *work_folder;  // holds the journal; if NULL, there is none and this process does the timing
    char *const *command;     // the command line of a timing process, which must make this same plan
} vn_plan;

// A pass times every query once. The warm repetitions come first, and then any cold or extra ones. This is the most
// that a search can have.
static inline int vn_pass_count(const vn_plan *plan) {
    return plan->repetitions + (plan->has_cold ? plan->repetitions : plan->extra_repetitions);
}

static inline bool vn_is_cold_pass(const vn_plan *plan, int pass) {
    return plan->has_cold && pass >= plan->repetitions;
}

enum { VN_LEVEL_NAME_BYTES = 272 };

// A benchmark case: a baked level and its queries. Only a case with at least one query can be measured.
typedef struct vn_bench_case {
    char name[VN_LEVEL_NAME_BYTES];
    char agent_name[224];
    vn_level *level;
    uint64_t hash; // covers the solid voxels, and any regions and links
    vn_scenario scenario;
    bool costs_apply; // whether the scenario's published costs, if any, hold for this agent
} vn_bench_case;

// A hash of the queries' starts and goals.
uint64_t vn_hash_queries(const vn_scenario *scenario);

typedef enum vn_verdict {
    VN_VERDICT_PENDING,
    VN_VERDICT_RIGHT,
    VN_VERDICT_WRONG,
    VN_VERDICT_UNVERIFIED, // the query hit a limit, or its path is legal but the optimal cost is unknown
} vn_verdict;

// The result of checking one search's answer to one query. A number that is unknown is NaN.
typedef struct vn_check_result {
    vn_outcome outcome;
    vn_limit limit; // a query that hit a limit has no outcome, and is not timed
    vn_verdict verdict;
    double cost, oracle_cost, excess;
    double estimate; // the heuristic's estimate from start to goal
    uint64_t peak_bytes;
} vn_check_result;

// One timed query.
typedef struct vn_sample {
    bool is_taken, has_events;
    bool has_changed; // the answer differed from the one that was verified
    int64_t nanoseconds;
    int64_t calibration_nanoseconds; // the calibration loop's time just before the query
    uint64_t counters[VN_COUNTERS], events[VN_EVENTS];
} vn_sample;

typedef struct vn_set_up {
    double milliseconds;
    uint64_t bytes;
} vn_set_up;

typedef enum vn_trial_verdict {
    VN_TRIAL_RIGHT,
    VN_TRIAL_WRONG,   // it gave a wrong answer, so it is not timed
    VN_TRIAL_REFUSED, // the search cannot be set up for this level
} vn_trial_verdict;

// A trial is one setting on one level.
typedef struct vn_trial {
    const vn_setting *setting;
    const char *cache_folder; // where a plug-in saves its set-up for this level; may be NULL
    vn_trial_verdict verdict;
    vn_error reason;         // why the verdict is wrong or refused
    vn_check_result *checks; // by query
    vn_sample *samples;      // by pass, then query
    vn_set_up *set_ups;      // by pass
    int extra_repetitions;
} vn_trial;

static inline int vn_trial_repetitions(const vn_plan *plan, const vn_trial *trial) {
    return plan->repetitions + trial->extra_repetitions;
}

static inline int vn_trial_passes(const vn_plan *plan, const vn_trial *trial) {
    return vn_trial_repetitions(plan, trial) * (plan->has_cold ? 2 : 1);
}

// What it cost to prepare the level. It is zeroed if the level was not prepared.
typedef struct vn_preparation {
    double milliseconds;
    uint64_t bytes;
    int threads;
    bool is_from_file; // the searches use the file's own data
} vn_preparation;

enum { VN_MOST_RULES = 6 };

typedef struct vn_measurement {
    const vn_plan *plan;
    const vn_bench_case *bench_case;
    vn_trial *trials; // by setting
    vn_preparation preparation;
    int rule_count;
    struct {
        vn_rule rule;
        vn_answer *answers; // the oracle's answers, by query
        int64_t answered;
    } rules[VN_MOST_RULES];
    int64_t published_checked, published_missed; // the scenario's costs that were compared, and that differed
    vn_error published_fault;                    // describes the first cost that differed
} vn_measurement;

// Creates a measurement in which every check is pending. Free it even after a failure.
vn_status vn_measurement_create(vn_measurement *measurement, const vn_plan *plan, const vn_bench_case *bench_case,
                                vn_error *error);
void vn_measurement_free(vn_measurement *measurement);

// The oracle's answers under the trial's move rule.
const vn_answer *vn_answers_for(const vn_measurement *measurement, const vn_trial *trial);

// Sets up the trial's search on the case's level. Destroy the solver even after a failure.
vn_status vn_set_up_trial(const vn_trial *trial, const vn_bench_case *bench_case, vn_solver *solver, vn_error *error);

#endif
