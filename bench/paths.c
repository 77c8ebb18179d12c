#include "bench/paths.h"

#include "formats/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool vn_make_folders(const char *path, mode_t mode) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char above[VN_PATH_BYTES];
        snprintf(above, sizeof above, "%.*s", (int)(slash - path), path);
        mkdir(above, mode); // if this matters and fails, so will the last
    }
    return mkdir(path, mode) == 0 || errno == EEXIST;
}
