#include "core/error.h"

#include "core/maths.h"

#include <stdarg.h>
#include <stdio.h>

void vn_describe(vn_error *error, const char *format, ...) {
    if (!error) return;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

const char *vn_status_name(vn_status status) {
    static const char *const names[] = {"ok",        "bad_argument", "bad_file",  "io_failed", "over_limit",
                                        "no_memory", "no_disk",      "no_device", "stale"};
    _Static_assert(VN_COUNT(names) == VN_STALE + 1, "every status has a name");
    return (size_t)status < VN_COUNT(names) ? names[status] : "unknown";
}

const char *vn_version(void) { return VN_VERSION; }
