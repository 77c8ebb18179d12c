// Measuring one level: every setting is verified against the oracle, and those that were right are timed.
#ifndef VN_BENCH_MEASURE_H
#define VN_BENCH_MEASURE_H

#include "bench/judge.h"

#include <jansson.h>

// One way to search.
typedef struct vn_setting {
    vn_planner_options options;
    const vn_solver_kind *kind; // NULL: the one that options.variant names
    char name[VN_SEARCH_NAME_BYTES];
} vn_setting;

// What is done on every level.
typedef struct vn_plan {
    vn_setting *settings; // a block for vn_free
    int count;
    int baseline; // the setting that speed-ups are relative to
    int repetitions;
    const char *cache_folder; // of the oracle's answers; may be NULL
} vn_plan;

enum { VN_LEVEL_NAME_BYTES = 272 };

// A baked level and its queries, of which there is at least one.
typedef struct vn_subject {
    char name[VN_LEVEL_NAME_BYTES];
    char agent_name[128];
    vn_level *level;
    uint64_t hash; // of the solid voxels
    vn_scenario scenario;
    bool costs_apply; // whether the scenario's costs, if any, are for this agent
} vn_subject;

// What verification found for one query.
typedef struct vn_finding {
    vn_outcome outcome;
    bool is_wrong;
    double cost, excess;
    double estimate; // the heuristic's, from start to goal; NaN if the solver does not tell
} vn_finding;

// One timed query.
typedef struct vn_sample {
    int64_t nanoseconds;
    uint64_t counters[VN_COUNTERS];
} vn_sample;

typedef enum vn_standing {
    VN_STANDING_RIGHT,
    VN_STANDING_WRONG,   // and so not timed
    VN_STANDING_REFUSED, // it cannot be set up for this level
} vn_standing;

// One setting on one level.
typedef struct vn_trial {
    const vn_setting *setting;
    vn_standing standing;
    vn_error reason;          // unless it is right
    const vn_answer *answers; // the oracle's for the setting's move rule, by query
    vn_finding *findings;     // by query
    vn_sample *samples;       // by repetition, then query
    double *set_up_ms;        // by repetition
    uint64_t set_up_bytes;
    int repetitions_done;
    int64_t hungriest; // the query that needs most memory
} vn_trial;

enum { VN_MOST_RULES = 6 };

typedef struct vn_measurement {
    const vn_plan *plan;
    const vn_subject *subject;
    vn_trial *trials; // by setting
    int rule_count;
    struct {
        vn_rule rule;
        vn_answer *answers;
    } rules[VN_MOST_RULES];
    int64_t published_checked, published_missed; // costs in the scenario that the oracle was held to
    vn_error published_fault;                    // the first that it missed
    json_t *benchmarks;                          // Google Benchmark's report; NULL if nothing was timed
} vn_measurement;

// A wrong answer is a finding, not a failure. Free the measurement either way.
vn_status vn_measure(vn_measurement *measurement, const vn_plan *plan, const vn_subject *subject, vn_error *error);
void vn_measurement_free(vn_measurement *measurement);

#endif
