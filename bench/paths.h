// Folders on the way to a file.
#ifndef VN_BENCH_PATHS_H
#define VN_BENCH_PATHS_H

#include <stdbool.h>
#include <sys/types.h>

// Makes the folder and any above it that are missing. On failure, errno tells why.
bool vn_make_folders(const char *path, mode_t mode);

#endif
