// Reporting a failure to the caller.
#ifndef VN_CORE_ERROR_H
#define VN_CORE_ERROR_H

#include "voxnav.h"

// To MinGW, plain `printf` means the old Microsoft one, which it does not use here.
#ifdef __MINGW32__
#define VN_PRINTF_LIKE(text, values) __attribute__((format(gnu_printf, text, values)))
#else
#define VN_PRINTF_LIKE(text, values) __attribute__((format(printf, text, values)))
#endif

// Does nothing when `error` is NULL.
void vn_describe(vn_error *error, const char *format, ...) VN_PRINTF_LIKE(2, 3);

// `return VN_FAIL(error, VN_BAD_FILE, "%s: ...", path);` A macro, so that static analysis sees the status.
#define VN_FAIL(error, status, ...) (vn_describe((error), __VA_ARGS__), (status))

// Returns from the calling function when `call` fails.
#define VN_TRY(call)                                                                                                   \
    do {                                                                                                               \
        vn_status tried = (call);                                                                                      \
        if (tried != VN_OK) return tried;                                                                              \
    } while (0)

#endif
