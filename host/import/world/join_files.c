#include "import/world/join_files.h"

#include "core/error.h"
#include "formats/readers.h"
#include "import/world/open_world.h"
#include "tools/files.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static vn_status check_paths(const char *const *paths, size_t count, vn_error *error) {
    if (count > VN_MOST_VOLUMES)
        return VN_FAIL(error, VN_OVER_LIMIT, "a world can hold at most %d volumes", VN_MOST_VOLUMES);
    for (size_t i = 0; i < count; i++) {
        if (!vn_is_vnav(paths[i]))
            return VN_FAIL(error, VN_BAD_ARGUMENT,
                           "%s: only baked files can be joined; make one with `voxnav bake LEVEL -o FILE.vnav`",
                           paths[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (vn_is_same_file(paths[earlier], paths[i]))
                return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: the file is given twice", paths[i]);
    }
    return VN_OK;
}

// The library numbers the worlds, as "cannot join world 2 of 3: cause". A user knows them by their files.
static vn_status blame_file(vn_status status, const vn_error *cause, const char *const *paths, size_t count,
                            vn_error *error) {
    static const char prefix[] = "cannot join world ";
    const char *reason = strstr(cause->message, ": ");
    bool is_numbered = reason && !strncmp(cause->message, prefix, sizeof prefix - 1);
    size_t index = is_numbered ? strtoul(cause->message + sizeof prefix - 1, NULL, 10) - 1 : count;
    if (index >= count) return VN_FAIL(error, status, "%s", cause->message);
    return VN_FAIL(error, status, "%s%s", paths[index], reason);
}

static vn_status read_part(const char *const *paths, size_t index, const vn_import_options *options, vn_world **parts,
                           vn_error *error) {
    VN_TRY(vn_read_world_file(paths[index], &parts[index], error));
    const vn_level *level = vn_world_level(parts[index], 0);
    if (level && vn_level_prepared_bytes(level))
        vn_import_warn(options, "%s: its prepared data is left out, as a joined world uses none", paths[index]);
    vn_error cause;
    vn_status status = vn_check_same_agents(parts[0], parts[index], &cause);
    if (status == VN_OK) return VN_OK;
    return VN_FAIL(error, status, "%s: it cannot be joined to the first file, %s, because %s", paths[index], paths[0],
                   cause.message);
}

vn_status vn_join_files(const char *const *paths, size_t count, const vn_import_options *options, vn_world **world,
                        vn_error *error) {
    *world = NULL;
    VN_TRY(check_paths(paths, count, error));
    vn_world *parts[VN_MOST_VOLUMES] = {0};
    vn_status status = VN_OK;
    for (size_t i = 0; i < count && status == VN_OK; i++) status = read_part(paths, i, options, parts, error);
    if (status == VN_OK) {
        vn_error cause;
        status = vn_world_join((const vn_world *const *)parts, count, NULL, world, &cause);
        if (status != VN_OK) status = blame_file(status, &cause, paths, count, error);
    }
    for (size_t i = 0; i < count; i++) vn_world_destroy(parts[i]);
    return status;
}
