// An exponential search followed by a binary search, for when each test is dear.
#ifndef VN_CORE_EXPONENTIAL_SEARCH_H
#define VN_CORE_EXPONENTIAL_SEARCH_H

#include <stdbool.h>
#include <stddef.h>

// Finds a far number from `good` to `last` that passes. `good` is taken to pass, and `last` is tried first.
static inline size_t vn_far_passing(size_t good, size_t last, bool (*passes)(void *context, size_t number),
                                    void *context) {
    if (good >= last) return good;
    if (passes(context, last)) return last;
    size_t bad = last;
    for (size_t leap = 1; good + leap < bad; leap *= 2) {
        if (passes(context, good + leap)) good += leap;
        else bad = good + leap;
    }
    while (bad - good > 1) {
        size_t middle = good + (bad - good) / 2;
        *(passes(context, middle) ? &good : &bad) = middle;
    }
    return good;
}

#endif
