// Reads the CPU's hardware performance counters through Linux's perf events.
#ifndef VN_BENCH_COMMON_HARDWARE_COUNTERS_H
#define VN_BENCH_COMMON_HARDWARE_COUNTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VN_EVENTS = 4 };

typedef struct vn_hardware_event {
    const char *name; // its column in queries.csv
    uint32_t type;
    uint64_t config;
} vn_hardware_event;

extern const vn_hardware_event vn_hardware_events[VN_EVENTS];

typedef struct vn_event_reading {
    uint64_t count, enabled_ns, running_ns, values[VN_EVENTS];
} vn_event_reading;

// Counts the calling thread's events in user mode.
typedef struct vn_event_counters {
    int files[VN_EVENTS];
    int open_count;
    int failure; // the errno that kept the counters from opening, or 0
    vn_event_reading start;
} vn_event_counters;

// Returns false if the machine lacks one of the events or forbids counting it. The counters are then still safe to use,
// but count nothing.
bool vn_event_counters_open(vn_event_counters *counters, const vn_hardware_event events[VN_EVENTS]);
void vn_event_counters_close(vn_event_counters *counters);

// Whether a `failure` means that counting is forbidden. Linux checks that first, so the machine may also have no
// counters.
bool vn_is_counting_denied(int failure);

#define VN_PERF_PARANOID_FILE "/proc/sys/kernel/perf_event_paranoid"

// Says why the counters did not open, and what would allow them. `paranoid_file` is VN_PERF_PARANOID_FILE except in
// tests.
void vn_explain_counter_failure(int failure, const char *paranoid_file, char *text, size_t bytes);

void vn_event_counters_start(vn_event_counters *counters);

// Gives the counts since the last start. Returns false if the counters were not running the whole time.
bool vn_event_counters_stop(const vn_event_counters *counters, uint64_t counts[VN_EVENTS]);

#endif
