#include "bench/timing/alternation.h"

#include "bench/timing/cache_eviction.h"
#include "bench/timing/interleaving.h"
#include "core/error.h"
#include "core/memory.h"

// A turn has at least this many queries, so that others come between two searches' runs of the same one. It is also the
// number after which two interleaved runs change over, which must not change.
enum { QUERIES_IN_TURN = 4 };

// A turn starts with caches that another search has filled. That would show in queries shorter than this, so their
// turns last this long, and start with a query that is not timed.
enum { QUICK_NANOSECONDS = 2000000 };

typedef struct alternation {
    vn_timing_rig *rig;
    const vn_measurement *measurement;
    int pass;
    int64_t *order, count; // of the queries
    const vn_contender *latest;
} alternation;

bool vn_is_sample_wanted(const vn_measurement *measurement, const vn_trial *trial, int pass, int64_t query) {
    return !trial->checks[query].limit &&
           !trial->samples[pass * measurement->bench_case->scenario.count + query].is_taken;
}

static vn_status solve(const alternation *self, vn_contender *contender, int64_t index, vn_solution *solution,
                       vn_error *error) {
    const vn_scenario_query *query = &self->measurement->bench_case->scenario.queries[index];
    contender->latest_query = index;
    return vn_worker_solve(&contender->worker, query->start, query->goal, solution, error);
}

// ---- Warming up ----

static int64_t largest_query(const vn_trial *trial, int64_t count) {
    int64_t largest = -1;
    for (int64_t i = 0; i < count; i++) {
        const vn_check_result *check = &trial->checks[i];
        if (!check->limit && (largest < 0 || check->peak_bytes > trial->checks[largest].peak_bytes)) largest = i;
    }
    return largest;
}

// The query with the costliest path, or -1 if none has a path.
static int64_t longest_query(const vn_trial *trial, int64_t count) {
    int64_t longest = -1;
    for (int64_t i = 0; i < count; i++) {
        const vn_check_result *check = &trial->checks[i];
        if (!check->limit && check->outcome == VN_FOUND && (longest < 0 || check->cost > trial->checks[longest].cost))
            longest = i;
    }
    return longest;
}

static void move_to_end(alternation *self, int64_t query) {
    int64_t kept = 0;
    for (int64_t i = 0; i < self->count; i++)
        if (self->order[i] != query) self->order[kept++] = self->order[i];
    self->order[kept] = query;
}

// The query is timed last, when the caches have had longest to forget it.
static vn_status run_untimed(alternation *self, vn_contender *contender, int64_t query, vn_solution *solution,
                             vn_error *error) {
    if (!self->rig->is_interleaved) move_to_end(self, query);
    return solve(self, contender, query, solution, error);
}

// Runs the queries that need most memory for the path and for the search. The worker has then allocated all its memory,
// as it would have in a running game.
static vn_status warm_up(alternation *self, vn_contender *contender, vn_error *error) {
    const vn_trial *trial = &self->measurement->trials[contender->trial];
    int64_t longest = longest_query(trial, self->count), largest = largest_query(trial, self->count);
    vn_solution solution;
    if (longest >= 0 && longest != largest) VN_TRY(run_untimed(self, contender, longest, &solution, error));
    VN_TRY(run_untimed(self, contender, largest, &solution, error));
    contender->position = 0;
    contender->is_quick = solution.nanoseconds < QUICK_NANOSECONDS;
    self->latest = contender;
    return VN_OK;
}

// ---- Turns ----

// Interleaved runs are compared moment for moment, so neither may wait.
static vn_status find_quiet_core(const alternation *self, vn_contender *contender, vn_error *error) {
    vn_timing_rig *rig = self->rig;
    if (rig->is_interleaved || !vn_seek_quiet_core(&rig->core, vn_calibration_time(&rig->calibration))) return VN_OK;
    rig->calibration.due_ns = 0;
    return contender->is_quick ? solve(self, contender, contender->latest_query, &(vn_solution){0}, error) : VN_OK;
}

static vn_status take_sample(const alternation *self, vn_contender *contender, int64_t index, int64_t *nanoseconds,
                             vn_error *error) {
    vn_timing_rig *rig = self->rig;
    const vn_check_result *check = &self->measurement->trials[contender->trial].checks[index];
    vn_journal_entry entry = {VN_ENTRY_SAMPLE, contender->trial, self->pass * self->count + index, .sample = {0}};
    vn_sample *sample = &entry.sample;
    vn_solution solution;
    VN_TRY(find_quiet_core(self, contender, error));
    if (vn_is_cold_pass(self->measurement->plan, self->pass))
        vn_evict(rig->eviction_buffer, vn_allocation_bytes(rig->eviction_buffer));
    sample->calibration_nanoseconds = vn_calibration_time(&rig->calibration);
    vn_event_counters_start(&rig->event_counters);
    VN_TRY(solve(self, contender, index, &solution, error));
    sample->has_events = vn_event_counters_stop(&rig->event_counters, sample->events);
    sample->is_taken = true;
    sample->has_changed = solution.outcome != check->outcome || solution.cost != check->cost;
    *nanoseconds = sample->nanoseconds = solution.nanoseconds;
    for (int i = 0; i < VN_COUNTERS; i++) sample->counters[i] = solution.counters[i];
    vn_earn_patience(&rig->core, solution.nanoseconds);
    vn_progress_advance(&rig->progress, 1);
    return vn_journal_add(rig->journal, &entry, error);
}

// Moves the contender on to its next query, and returns false if it has none.
static bool has_next(const alternation *self, vn_contender *contender) {
    const vn_trial *trial = &self->measurement->trials[contender->trial];
    while (contender->position < self->count &&
           !vn_is_sample_wanted(self->measurement, trial, self->pass, self->order[contender->position]))
        contender->position++;
    return contender->position < self->count;
}

static vn_status await_other_run(vn_timing_rig *rig, vn_error *error) {
    bool is_first = !rig->has_had_turn;
    rig->has_had_turn = true;
    return rig->is_interleaved ? vn_await_turn(is_first, error) : VN_OK;
}

// The untimed query is one that this search has finished with. It also parts two runs of the same query, of which the
// second would find the branch predictor trained.
static vn_status settle_in(alternation *self, vn_contender *contender, vn_error *error) {
    const vn_contender *before = self->latest;
    self->latest = contender;
    bool repeats = before && before->latest_query == self->order[contender->position];
    if (before == contender || vn_is_cold_pass(self->measurement->plan, self->pass) ||
        !(contender->is_quick || repeats))
        return VN_OK;
    return solve(self, contender, contender->latest_query, &(vn_solution){0}, error);
}

static vn_status take_turn(alternation *self, vn_contender *contender, vn_error *error) {
    VN_TRY(await_other_run(self->rig, error));
    VN_TRY(settle_in(self, contender, error));
    int64_t least = self->rig->is_interleaved ? 0 : QUICK_NANOSECONDS;
    for (int64_t taken = 0, spent = 0, nanoseconds;
         (taken < QUERIES_IN_TURN || spent < least) && has_next(self, contender); taken++, spent += nanoseconds)
        VN_TRY(take_sample(self, contender, self->order[contender->position], &nanoseconds, error));
    return VN_OK;
}

// The search that is furthest behind, or NULL if all have finished.
static vn_contender *next_in_turn(const alternation *self, vn_contender *contenders, int count) {
    vn_contender *next = NULL;
    for (vn_contender *each = contenders; each < contenders + count; each++)
        if (has_next(self, each) && (!next || each->position < next->position)) next = each;
    return next;
}

static vn_status run_turns(alternation *self, vn_contender *contenders, int count, vn_error *error) {
    for (int64_t i = 0; i < self->count; i++) self->order[i] = i;
    for (int i = 0; i < count; i++) VN_TRY(warm_up(self, &contenders[i], error));
    for (vn_contender *next; (next = next_in_turn(self, contenders, count));) VN_TRY(take_turn(self, next, error));
    VN_TRY(await_other_run(self->rig, error)); // let it time its last queries before the next set-up
    return vn_journal_flush(self->rig->journal, error);
}

vn_status vn_alternate(vn_timing_rig *rig, vn_contender *contenders, int count, int pass, vn_error *error) {
    const vn_measurement *measurement = rig->journal->measurement;
    alternation self = {rig, measurement, pass, .count = measurement->bench_case->scenario.count};
    self.order = vn_allocate(NULL, (size_t)self.count, sizeof *self.order);
    if (!self.order) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to time the searches");
    vn_status status = run_turns(&self, contenders, count, error);
    vn_free(self.order);
    return status;
}
