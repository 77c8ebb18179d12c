#include "import/agent.h"

#include "core/error.h"
#include "level/access.h"

#include <math.h>
#include <string.h>

const char *const vn_preset_names[] = {"flier", "crawler"};
const char *const vn_shape_names[] = {[VN_SHAPE_SPHERE] = "sphere", [VN_SHAPE_BOX] = "box"};
const char *const vn_boundary_names[] = {[VN_BOUNDARY_CLOSED] = "closed", [VN_BOUNDARY_OPEN] = "open"};

// How near the agent's centre can get to a wall that faces any way. A box touches a slanted wall with its corner.
static double nearest_approach(const vn_agent *agent) {
    return agent->radius * (agent->shape == VN_SHAPE_BOX ? sqrt(3) : 1);
}

vn_status vn_requested_agent(const vn_import_options *options, double voxel_size, vn_agent *agent, vn_error *error) {
    vn_agent wanted = options->agent;
    bool is_crawler_preset = options->preset == VN_PRESET_CRAWLER;
    if (options->preset && !options->given.radius) wanted.radius = (is_crawler_preset ? 1 : 1.5) * voxel_size;
    if (is_crawler_preset && !options->given.max_wall) wanted.max_wall = nearest_approach(&wanted) + 2 * voxel_size;
    return vn_agent_read(agent, &wanted, error);
}

vn_status vn_agent_for(const vn_level *level, const vn_import_options *options, vn_agent *agent, vn_error *error) {
    if (!vn_level_is_from_vnav(level)) return vn_requested_agent(options, vn_level_voxel_size(level), agent, error);
    *agent = *vn_level_baked_agent(level);
    return VN_OK;
}

#define ADVICE ". Leave the flag out, or bake again from the level's source"

static vn_status check_length(const char *path, const char *option, double stored, double given, vn_error *error) {
    if (vn_same_length(stored, given)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked with %s %.12g, not %.12g" ADVICE, path, option, stored,
                   given);
}

static vn_status check_max_wall(const char *path, const vn_agent *stored, const vn_agent *given, vn_error *error) {
    if (stored->kind != VN_AGENT_CRAWLER && given->kind == VN_AGENT_CRAWLER)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked without --max-wall" ADVICE, path);
    return check_length(path, "--max-wall", stored->max_wall, given->max_wall, error);
}

static vn_status check_name(const char *path, const char *option, const char *stored, const char *given,
                            vn_error *error) {
    if (!strcmp(stored, given)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked with %s %s, not %s" ADVICE, path, option, stored, given);
}

vn_status vn_check_stored_agent(const vn_agent *stored, double voxel_size, const char *path,
                                const vn_import_options *options, vn_error *error) {
    if (options->voxel_size > 0) VN_TRY(check_length(path, "--voxel-size", voxel_size, options->voxel_size, error));
    vn_agent asked;
    VN_TRY(vn_requested_agent(options, voxel_size, &asked, error));
    if (options->given.radius || options->preset)
        VN_TRY(check_length(path, "--radius", stored->radius, asked.radius, error));
    if (options->given.max_wall || options->preset) VN_TRY(check_max_wall(path, stored, &asked, error));
    if (options->given.shape)
        VN_TRY(check_name(path, "--shape", vn_shape_name(stored->shape), vn_shape_name(asked.shape), error));
    if (!options->given.boundary) return VN_OK;
    return check_name(path, "--boundary", vn_boundary_name(stored->boundary), vn_boundary_name(asked.boundary), error);
}

// A free voxel's centre is at least half a voxel from every solid and from the boundary.
bool vn_is_point_like(const vn_agent *agent, double voxel_size) {
    return agent->kind == VN_AGENT_FLIER && agent->radius <= voxel_size / 2;
}

void vn_warn_of_thin_band(const vn_import_options *options, const vn_agent *agent, double voxel_size) {
    double nearest = nearest_approach(agent), diagonal = sqrt(3) * voxel_size;
    if (agent->kind != VN_AGENT_CRAWLER || agent->max_wall - nearest >= diagonal) return;
    vn_import_warn(options,
                   "the crawler's band is thin (%.3g voxels, under the square root of 3), so its passable space may "
                   "split into disconnected components on curved or slanted walls. Raise --max-wall above %.4g, or use "
                   "smaller voxels",
                   fmax(agent->max_wall - nearest, 0) / voxel_size, nearest + diagonal);
}
