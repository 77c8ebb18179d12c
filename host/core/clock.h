// A monotonic clock, for timings that the library reports.
#ifndef VN_CORE_CLOCK_H
#define VN_CORE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t vn_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
