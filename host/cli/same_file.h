// Keeping an output from overwriting an input.
#ifndef VN_CLI_SAME_FILE_H
#define VN_CLI_SAME_FILE_H

#include <stdbool.h>
#include <sys/stat.h>

static inline bool vn_is_same_file(const char *a, const char *b) {
    struct stat one, other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

#endif
