#include "cli/cache_folder.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700); // if this matters and fails, so will the last
        *slash = '/';
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

const char *vn_cache_folder(const char *name, char folder[VN_PATH_BYTES]) {
    static const struct {
        const char *variable, *below;
    } places[] = {{"VOXNAV_CACHE", ""}, {"XDG_CACHE_HOME", "/voxnav"}, {"HOME", "/.cache/voxnav"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *root = getenv(places[i].variable);
        if (!root || !*root) continue;
        if (!strcmp(root, "off")) return NULL;
        int length = snprintf(folder, VN_PATH_BYTES, "%s%s/%s", root, places[i].below, name);
        return length < VN_PATH_BYTES && make_folders(folder) ? folder : NULL;
    }
    return NULL;
}
