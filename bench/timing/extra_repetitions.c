#include "bench/timing/extra_repetitions.h"

#include "bench/measurement/intervals.h"
#include "core/error.h"
#include "core/memory.h"

static double seconds_spent(const vn_trial *trial, int repetitions, int64_t queries) {
    double seconds = 0;
    for (int64_t i = 0; i < repetitions * queries; i++) seconds += (double)trial->samples[i].nanoseconds * 1e-9;
    for (int i = 0; i < repetitions; i++) seconds += trial->set_ups[i].milliseconds * 1e-3;
    return seconds;
}

static bool can_afford(const vn_measurement *measurement, const vn_trial *trial, int repetition) {
    const vn_plan *plan = measurement->plan;
    if (vn_trial_passes(plan, trial) < repetition) return false;
    double spent = seconds_spent(trial, repetition, measurement->bench_case->scenario.count);
    return spent > 0 && spent / repetition * (repetition + 1) <= plan->timing_seconds;
}

// The logarithm of each repetition's total time.
static void log_totals(const vn_trial *trial, int repetitions, int64_t queries, double *logarithms) {
    for (int i = 0; i < repetitions; i++) {
        double total = 1;
        for (int64_t query = 0; query < queries; query++)
            total += (double)trial->samples[i * queries + query].nanoseconds;
        logarithms[i] = log(total);
    }
}

// Drift that all the searches met changes no comparison, so each is judged against the next. `scratch` has room for
// twice the repetitions.
static bool is_precise(const vn_measurement *measurement, int repetition, double *scratch) {
    double *own = scratch, *previous = scratch + repetition;
    int judged = 0;
    for (const vn_trial *trial = measurement->trials; trial < measurement->trials + measurement->plan->count; trial++) {
        if (!can_afford(measurement, trial, repetition)) continue;
        log_totals(trial, repetition, measurement->bench_case->scenario.count, own);
        for (int i = 0; judged && i < repetition; i++) previous[i] -= own[i];
        if (judged++ && vn_margin_of_median(previous, repetition) > measurement->plan->precision) return false;
        for (int i = 0; i < repetition; i++) previous[i] = own[i];
    }
    return judged != 1 || vn_margin_of_median(own, repetition) <= measurement->plan->precision;
}

vn_status vn_grant_repetition(vn_journal *journal, int repetition, vn_error *error) {
    vn_measurement *measurement = journal->measurement;
    const vn_plan *plan = measurement->plan;
    double *scratch = vn_allocate(NULL, (size_t)repetition, 2 * sizeof *scratch);
    if (!scratch) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the statistics");
    bool is_enough = is_precise(measurement, repetition, scratch);
    vn_free(scratch);
    // A resumed run comes to the same decision, since it is made from the journal's earlier samples alone.
    for (int i = 0; i < plan->count && !is_enough; i++) {
        const vn_trial *trial = &measurement->trials[i];
        if (vn_trial_passes(plan, trial) == repetition && can_afford(measurement, trial, repetition))
            VN_TRY(vn_journal_add(journal, &(vn_journal_entry){VN_ENTRY_EXTRA, i, .index = repetition}, error));
    }
    return vn_journal_flush(journal, error);
}
