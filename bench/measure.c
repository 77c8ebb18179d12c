#include "bench/measure.h"

#include "bench/audit.h"
#include "bench/progress.h"
#include "bench/reference.h"
#include "bench/shim.h"
#include "core/error.h"
#include "core/memory.h"
#include "grid/level.h"

#include <stdlib.h>

// One setting's pass through the queries.
typedef struct pass {
    const vn_subject *subject;
    vn_trial *trial;
    vn_progress *progress;
    vn_timing *timing; // NULL while verifying
    char name[VN_LEVEL_NAME_BYTES + VN_SEARCH_NAME_BYTES];
} pass;

static vn_status solve(const pass *self, vn_worker *worker, int64_t index, vn_solution *solution, vn_error *error) {
    const vn_scenario_query *query = &self->subject->scenario.queries[index];
    return vn_worker_solve(worker, query->start, query->goal, solution, error);
}

static void mark_wrong(void *trial, int64_t index) { ((vn_trial *)trial)->findings[index].is_wrong = true; }

// A bad estimate is the best account of any wrong answer, so it becomes the reason.
static vn_status audit_estimates(const pass *self, const vn_solver *solver, vn_error *error) {
    vn_audit audit = {.on_fault = mark_wrong, .context = self->trial};
    VN_TRY(vn_audit_estimates(solver, &self->subject->scenario, &audit, error));
    if (!audit.faulty_queries) return VN_OK;
    self->trial->standing = VN_STANDING_WRONG;
    self->trial->reason = audit.fault;
    return VN_OK;
}

static vn_status verify_queries(const pass *self, vn_worker *worker, vn_error *error) {
    vn_trial *trial = self->trial;
    const vn_solver *solver = worker->solver;
    uint64_t most_bytes = 0;
    for (int64_t i = 0; i < self->subject->scenario.count; i++) {
        const vn_scenario_query *query = &self->subject->scenario.queries[i];
        vn_solution solution;
        vn_verdict verdict;
        VN_TRY(solve(self, worker, i, &solution, error));
        bool is_wrong = !vn_judge(solver, query, &trial->answers[i], &solution, &verdict);
        bool has_estimate = solver->kind->estimate && trial->answers[i].outcome == VN_FOUND;
        double estimate = has_estimate ? solver->kind->estimate(solver, query->start, query->goal) : NAN;
        trial->findings[i] = (vn_finding){solution.outcome, is_wrong, solution.cost, verdict.excess, estimate};
        if (is_wrong && trial->standing == VN_STANDING_RIGHT) {
            trial->standing = VN_STANDING_WRONG;
            trial->reason = verdict.fault;
        }
        if (solution.counters[VN_COUNTER_PEAK_BYTES] > most_bytes) {
            most_bytes = solution.counters[VN_COUNTER_PEAK_BYTES];
            trial->hungriest = i;
        }
        vn_progress_advance(self->progress, 1);
    }
    return audit_estimates(self, solver, error);
}

// The time of an answer counts only if it is the answer that was verified.
static void check_repeated(const pass *self, int64_t index, const vn_solution *solution) {
    vn_trial *trial = self->trial;
    vn_finding *finding = &trial->findings[index];
    if (solution->outcome == finding->outcome && solution->cost == finding->cost) return;
    finding->is_wrong = true;
    trial->standing = VN_STANDING_WRONG;
    vn_describe(&trial->reason, "%s: query %lld: the answer changed when the query was repeated", trial->setting->name,
                (long long)self->subject->scenario.queries[index].number);
}

static vn_status time_queries(const pass *self, vn_worker *worker, vn_error *error) {
    vn_trial *trial = self->trial;
    int64_t count = self->subject->scenario.count;
    vn_sample *samples = trial->samples + trial->repetitions_done * count;
    vn_solution solution;
    // Untimed, so that the worker has claimed its memory, as one that a game has been using would have.
    VN_TRY(solve(self, worker, trial->hungriest, &solution, error));
    uint64_t expanded = 0;
    for (int64_t i = 0; vn_timing_next(self->timing); i++) {
        VN_TRY(solve(self, worker, i, &solution, error));
        vn_timing_record(self->timing, (double)solution.nanoseconds * 1e-9);
        samples[i].nanoseconds = solution.nanoseconds;
        for (int counter = 0; counter < VN_COUNTERS; counter++)
            samples[i].counters[counter] = solution.counters[counter];
        expanded += solution.counters[VN_COUNTER_EXPANDED];
        check_repeated(self, i, &solution);
        vn_progress_advance(self->progress, 1);
    }
    vn_timing_set_counter(self->timing, "expanded", (double)expanded / (double)count);
    trial->set_up_ms[trial->repetitions_done++] = (double)worker->solver->set_up_nanoseconds * 1e-6;
    trial->set_up_bytes = worker->solver->set_up_bytes;
    return VN_OK;
}

// Every pass sets its solver up afresh. So only one is ever in memory, and no setting keeps a lucky layout.
static vn_status run_pass(const pass *self, vn_error *error) {
    const vn_setting *setting = self->trial->setting;
    const vn_level *level = self->subject->level;
    vn_solver solver = {0};
    vn_worker worker = {0};
    vn_status status = setting->kind ? vn_solver_create_as(&solver, setting->kind, level, &setting->options, error)
                                     : vn_solver_create(&solver, level, &setting->options, error);
    if (!self->timing && (status == VN_BAD_ARGUMENT || status == VN_OVER_LIMIT)) {
        self->trial->standing = VN_STANDING_REFUSED;
        self->trial->reason = *error;
        return VN_OK;
    }
    if (status == VN_OK) status = vn_worker_create(&worker, &solver, error);
    if (status == VN_OK) status = (self->timing ? time_queries : verify_queries)(self, &worker, error);
    vn_worker_destroy(&worker);
    vn_solver_destroy(&solver);
    return status;
}

static vn_status repeat(vn_timing *timing, void *context, vn_error *error) {
    pass *self = context;
    self->timing = timing;
    return run_pass(self, error);
}

static vn_status verify_all(const vn_measurement *measurement, vn_error *error) {
    const vn_subject *subject = measurement->subject;
    vn_progress progress;
    vn_progress_begin(&progress, measurement->plan->count * subject->scenario.count, "%s: verifying", subject->name);
    vn_status status = VN_OK;
    for (int i = 0; i < measurement->plan->count && status == VN_OK; i++)
        status = run_pass(&(pass){.subject = subject, .trial = &measurement->trials[i], .progress = &progress}, error);
    vn_progress_clear(&progress);
    return status;
}

// Both arrays have room for every setting.
static vn_status time_right_ones(vn_measurement *measurement, pass *passes, vn_benchmark *benchmarks, vn_error *error) {
    const vn_subject *subject = measurement->subject;
    vn_progress progress;
    int count = 0, repetitions = measurement->plan->repetitions;
    for (int i = 0; i < measurement->plan->count; i++) {
        vn_trial *trial = &measurement->trials[i];
        if (trial->standing != VN_STANDING_RIGHT) continue;
        pass *next = &passes[count];
        *next = (pass){.subject = subject, .trial = trial, .progress = &progress};
        snprintf(next->name, sizeof next->name, "%s/%s", subject->name, trial->setting->name);
        benchmarks[count++] = (vn_benchmark){next->name, subject->scenario.count, repeat, next};
    }
    if (!count) return VN_OK;
    vn_progress_begin(&progress, subject->scenario.count * count * repetitions, "%s: timing", subject->name);
    char *text;
    vn_status status = vn_run_benchmarks(benchmarks, count, repetitions, &text, error);
    vn_progress_clear(&progress);
    VN_TRY(status);
    json_error_t fault;
    measurement->benchmarks = json_loads(text, 0, &fault);
    free(text);
    if (!measurement->benchmarks) return VN_FAIL(error, VN_BAD_FILE, "Google Benchmark's report: %s", fault.text);
    return VN_OK;
}

static vn_status no_memory(vn_error *error) { return VN_FAIL(error, VN_NO_MEMORY, "out of memory for the results"); }

static vn_status time_all(vn_measurement *measurement, vn_error *error) {
    pass *passes = vn_allocate(NULL, (size_t)measurement->plan->count, sizeof *passes);
    vn_benchmark *benchmarks = vn_allocate(NULL, (size_t)measurement->plan->count, sizeof *benchmarks);
    vn_status status =
        passes && benchmarks ? time_right_ones(measurement, passes, benchmarks, error) : no_memory(error);
    vn_free(passes);
    vn_free(benchmarks);
    return status;
}

static void check_published(vn_measurement *measurement, const vn_answer *answers) {
    const vn_scenario *scenario = &measurement->subject->scenario;
    for (int64_t i = 0; i < scenario->count; i++) {
        const vn_scenario_query *query = &scenario->queries[i];
        if (!query->has_cost) continue;
        measurement->published_checked++;
        if (vn_fits_published(query, &answers[i]) || measurement->published_missed++) continue;
        double optimum = answers[i].outcome == VN_FOUND ? vn_length_value(answers[i].length) : INFINITY;
        vn_describe(&measurement->published_fault, "query %lld, on line %lld, is given as %.10g but costs %.10g",
                    (long long)query->number, (long long)query->line, query->cost, optimum);
    }
}

// The oracle is asked once for each move rule.
static vn_status find_answers(vn_measurement *measurement, vn_rule rule, const vn_answer **answers, vn_error *error) {
    const vn_subject *subject = measurement->subject;
    int index = 0;
    while (index < measurement->rule_count && !vn_same_rule(measurement->rules[index].rule, rule)) index++;
    if (index == measurement->rule_count) {
        vn_answer *found;
        VN_TRY(vn_reference_answers(subject->level, rule, &subject->scenario, measurement->plan->cache_folder, &found,
                                    error));
        measurement->rules[index].rule = rule;
        measurement->rules[measurement->rule_count++].answers = found;
        if (subject->costs_apply && vn_same_rule(rule, VN_DEFAULT_RULE)) check_published(measurement, found);
    }
    *answers = measurement->rules[index].answers;
    return VN_OK;
}

static vn_status prepare_trial(vn_measurement *measurement, int index, vn_error *error) {
    size_t queries = (size_t)measurement->subject->scenario.count, repetitions = (size_t)measurement->plan->repetitions;
    vn_trial *trial = &measurement->trials[index];
    trial->setting = &measurement->plan->settings[index];
    trial->findings = vn_allocate(NULL, queries, sizeof *trial->findings);
    trial->samples = vn_allocate(NULL, queries, repetitions * sizeof *trial->samples);
    trial->set_up_ms = vn_allocate(NULL, repetitions, sizeof *trial->set_up_ms);
    if (!trial->findings || !trial->samples || !trial->set_up_ms) return no_memory(error);
    return find_answers(measurement, vn_rule_of(&trial->setting->options), &trial->answers, error);
}

vn_status vn_measure(vn_measurement *measurement, const vn_plan *plan, const vn_subject *subject, vn_error *error) {
    *measurement = (vn_measurement){.plan = plan, .subject = subject};
    measurement->trials = vn_allocate_zeroed(NULL, (size_t)plan->count, sizeof *measurement->trials);
    if (!measurement->trials) return no_memory(error);
    for (int i = 0; i < plan->count; i++) VN_TRY(prepare_trial(measurement, i, error));
    VN_TRY(verify_all(measurement, error));
    return time_all(measurement, error);
}

void vn_measurement_free(vn_measurement *measurement) {
    for (int i = 0; measurement->trials && i < measurement->plan->count; i++) {
        vn_free(measurement->trials[i].findings);
        vn_free(measurement->trials[i].samples);
        vn_free(measurement->trials[i].set_up_ms);
    }
    for (int i = 0; i < measurement->rule_count; i++) vn_free(measurement->rules[i].answers);
    vn_free(measurement->trials);
    json_decref(measurement->benchmarks);
    *measurement = (vn_measurement){0};
}
