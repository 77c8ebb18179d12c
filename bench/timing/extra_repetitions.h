// Decides which searches are timed once more. Quick searches are the noisiest and the cheapest to repeat.
#ifndef VN_BENCH_TIMING_EXTRA_REPETITIONS_H
#define VN_BENCH_TIMING_EXTRA_REPETITIONS_H

#include "bench/measurement/journal.h"

// Call it once all the earlier repetitions have been timed. While any search's time is less precise than the plan asks,
// it grants this one to every search that has not spent the plan's time for a level. Searches of about the same speed
// are therefore timed together to the end.
vn_status vn_grant_repetition(vn_journal *journal, int repetition, vn_error *error);

#endif
