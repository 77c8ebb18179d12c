#include "cli/cache_folder.h"
#include "cli/level_flags.h"
#include "cli/stored_agent.h"
#include "grid/level.h"

#include <math.h>
#include <stdio.h>

// A free voxel's centre is at least half a voxel from every solid and from the boundary.
bool vn_is_point_like(const vn_agent *agent, double voxel_size) {
    return agent->radius <= voxel_size / 2 && isinf(agent->max_wall);
}

vn_status vn_read_level(const char *path, const vn_level_flags *flags, vn_level **level, vn_error *error) {
    vn_level_options options;
    vn_level_options_init(&options, sizeof options);
    options.voxel_size = flags->voxel_size;
    VN_TRY(vn_level_load(path, &options, level, error));
    vn_status status = vn_check_stored_agent(*level, path, flags, error);
    if (status != VN_OK) {
        vn_level_destroy(*level);
        *level = NULL;
    }
    return status;
}

void vn_warn_of_thin_band(const vn_agent *agent, double voxel_size) {
    // A box meets a slanted wall corner first.
    double nearest = agent->radius * (agent->shape == VN_SHAPE_BOX ? sqrt(3) : 1), diagonal = sqrt(3) * voxel_size;
    if (agent->max_wall - nearest >= diagonal) return;
    fprintf(
        stderr,
        "voxnav: warning: the crawler's band is thin (%.3g voxels, under the square root of 3), so it may break into "
        "pieces on curved or slanted walls. Raise --max-wall above %.4g, or use smaller voxels\n",
        fmax(agent->max_wall - nearest, 0) / voxel_size, nearest + diagonal);
}

vn_status vn_open_baker(const vn_level_flags *flags, vn_baker **baker, vn_error *error) {
    char folder[VN_PATH_BYTES];
    vn_baker_options options;
    vn_baker_options_init(&options, sizeof options);
    options.device = flags->device;
    options.kernels = flags->kernels;
    options.memory_limit = flags->memory_limit;
    options.cache_folder = vn_cache_folder("kernels", folder);
    return vn_baker_create(&options, baker, error);
}

vn_status vn_bake_for_agent(vn_level *level, const vn_level_flags *flags, vn_error *error) {
    if (level->is_stored) return VN_OK;
    if (vn_is_point_like(&flags->agent, level->voxel_size) && vn_is_point_like(&level->agent, level->voxel_size)) {
        level->agent = flags->agent;
        return VN_OK;
    }
    vn_warn_of_thin_band(&flags->agent, level->voxel_size);
    vn_baker *baker;
    VN_TRY(vn_open_baker(flags, &baker, error));
    vn_status status = vn_bake_level(baker, level, &flags->agent, error);
    vn_baker_destroy(baker);
    return status;
}

vn_status vn_open_level(const char *path, const vn_level_flags *flags, vn_level **level, vn_error *error) {
    *level = NULL;
    VN_TRY(vn_read_level(path, flags, level, error));
    vn_status status = vn_bake_for_agent(*level, flags, error);
    if (status != VN_OK) {
        vn_level_destroy(*level);
        *level = NULL;
    }
    return status;
}
