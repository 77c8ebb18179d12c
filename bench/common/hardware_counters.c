#include "bench/common/hardware_counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

const vn_hardware_event vn_hardware_events[VN_EVENTS] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
};

// The events form one group, so that they run together and one system call reads them all. The group is enabled only
// when every event has opened.
bool vn_event_counters_open(vn_event_counters *counters, const vn_hardware_event events[VN_EVENTS]) {
    *counters = (vn_event_counters){0};
    for (int i = 0; i < VN_EVENTS; i++) {
        struct perf_event_attr wanted = {
            .size = sizeof wanted,
            .type = events[i].type,
            .config = events[i].config,
            .read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .disabled = i == 0,
            .exclude_kernel = 1,
            .exclude_hv = 1,
        };
        long file = syscall(SYS_perf_event_open, &wanted, 0, -1, i ? counters->files[0] : -1, PERF_FLAG_FD_CLOEXEC);
        if (file < 0) break;
        counters->files[counters->open_count++] = (int)file;
    }
    if (counters->open_count == VN_EVENTS && ioctl(counters->files[0], PERF_EVENT_IOC_ENABLE, 0) == 0) return true;
    counters->failure = errno;
    vn_event_counters_close(counters);
    return false;
}

void vn_event_counters_close(vn_event_counters *counters) {
    while (counters->open_count) close(counters->files[--counters->open_count]);
}

bool vn_is_counting_denied(int failure) { return failure == EACCES || failure == EPERM; }

// Up to this value, a process may count its own events in user mode. Debian's default is 3, and Ubuntu's is 4.
enum { HIGHEST_PERMITTING_PARANOID = 2 };

static bool read_paranoid(const char *path, long *value) {
    char line[32] = "", *end;
    FILE *file = fopen(path, "r");
    if (!file) return false;
    bool is_read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    *value = strtol(line, &end, 10);
    return is_read && end != line;
}

static void explain_denial(const char *paranoid_file, char *text, size_t bytes) {
    long paranoid;
    if (!read_paranoid(paranoid_file, &paranoid))
        snprintf(text, bytes, "access was denied, and kernel.perf_event_paranoid cannot be read; it must be %d or less",
                 HIGHEST_PERMITTING_PARANOID);
    else if (paranoid > HIGHEST_PERMITTING_PARANOID)
        snprintf(text, bytes,
                 "access was denied, because kernel.perf_event_paranoid is %ld; "
                 "allow it with `sudo sysctl kernel.perf_event_paranoid=%d`",
                 paranoid, HIGHEST_PERMITTING_PARANOID);
    else
        snprintf(text, bytes,
                 "access was denied, although kernel.perf_event_paranoid is %ld, which allows it; "
                 "a container or a security policy is blocking perf_event_open",
                 paranoid);
}

void vn_explain_counter_failure(int failure, const char *paranoid_file, char *text, size_t bytes) {
    if (vn_is_counting_denied(failure)) explain_denial(paranoid_file, text, bytes);
    else if (failure == ENOENT || failure == ENODEV || failure == EOPNOTSUPP)
        snprintf(text, bytes, "this machine does not offer them, as is usual in a virtual machine");
    else if (failure == ENOSYS) snprintf(text, bytes, "this kernel has no perf events");
    else snprintf(text, bytes, "perf_event_open failed: %s", strerror(failure));
}

static bool read_events(const vn_event_counters *counters, vn_event_reading *reading) {
    return counters->open_count && read(counters->files[0], reading, sizeof *reading) == sizeof *reading;
}

void vn_event_counters_start(vn_event_counters *counters) {
    if (!read_events(counters, &counters->start)) counters->start.count = 0;
}

bool vn_event_counters_stop(const vn_event_counters *counters, uint64_t counts[VN_EVENTS]) {
    vn_event_reading end;
    if (!counters->start.count || !read_events(counters, &end)) return false;
    for (int i = 0; i < VN_EVENTS; i++) counts[i] = end.values[i] - counters->start.values[i];
    return end.enabled_ns - counters->start.enabled_ns == end.running_ns - counters->start.running_ns;
}
