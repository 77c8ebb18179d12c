#include "import/agent.h"

#include "core/error.h"
#include "level/access.h"
#include "level/ground/graph.h"

#include <math.h>
#include <string.h>

const char *const vn_preset_names[] = {"flier",        "crawler",       "balanced",
                                       "tight-indoor", "large-outdoor", "precision-platforming"};
const char *const vn_agent_kind_names[] = {"flier", "crawler", "walker"};
const char *const vn_up_names[] = {"+y", "-y", "+x", "-x", "+z", "-z"};
const char *const vn_mark_names[] = {"walkable", "obstacle", "drops"};
const char *const vn_shape_names[] = {[VN_SHAPE_SPHERE] = "sphere", [VN_SHAPE_BOX] = "box"};
const char *const vn_boundary_names[] = {[VN_BOUNDARY_CLOSED] = "closed", [VN_BOUNDARY_OPEN] = "open"};

// ---- Presets ----

typedef struct walker_preset {
    double voxel_size, voxel_height, radius, height, max_step, max_slope, max_drop;
} walker_preset;

// Polygon Engine's, in metres, from VN_PRESET_BALANCED on.
static const walker_preset walker_presets[] = {
    {0.5, 0.25, 0.3, 1.8, 0.35, 45, 1.5},
    {0.25, 0.125, 0.3, 1.8, 0.3, 45, 1},
    {1, 0.5, 0.45, 2, 0.5, 42, 2},
    {0.25, 0.125, 0.25, 1.6, 0.2, 40, 4},
};

static const walker_preset *walker_preset_of(const vn_import_options *options) {
    return options->preset >= VN_PRESET_BALANCED ? &walker_presets[options->preset - VN_PRESET_BALANCED] : NULL;
}

bool vn_wants_walker(const vn_import_options *options) {
    return options->agent.kind == VN_AGENT_WALKER || options->given.height || walker_preset_of(options);
}

double vn_mesh_voxel_size(const vn_import_options *options) {
    const walker_preset *preset = walker_preset_of(options);
    return options->voxel_size == 0 && preset ? preset->voxel_size : options->voxel_size;
}

// A preset's voxels keep their proportions at another size.
double vn_mesh_voxel_height(const vn_import_options *options, double voxel_size) {
    const walker_preset *preset = walker_preset_of(options);
    if (options->voxel_height > 0 || !preset) return options->voxel_height;
    return voxel_size * (preset->voxel_height / preset->voxel_size);
}

// How near the agent's centre can get to a wall that faces any way. A box touches a slanted wall with its corner.
static double nearest_approach(const vn_agent *agent) {
    return agent->radius * (agent->shape == VN_SHAPE_BOX ? sqrt(3) : 1);
}

static vn_agent with_preset(const vn_import_options *options, double voxel_size) {
    vn_agent wanted = options->agent;
    const walker_preset *preset = walker_preset_of(options);
    if (preset) {
        if (!options->given.radius) wanted.radius = preset->radius;
        if (!options->given.height) wanted.height = preset->height;
        if (!options->given.max_step) wanted.max_step = preset->max_step;
        if (!options->given.max_slope) wanted.max_slope = preset->max_slope;
        if (!options->given.max_drop) wanted.max_drop = preset->max_drop;
        return wanted;
    }
    bool is_crawler_preset = options->preset == VN_PRESET_CRAWLER;
    if (options->preset && !options->given.radius) wanted.radius = (is_crawler_preset ? 1 : 1.5) * voxel_size;
    if (is_crawler_preset && !options->given.max_wall) wanted.max_wall = nearest_approach(&wanted) + 2 * voxel_size;
    return wanted;
}

// ---- The requested agent ----

// The library would refuse most of these too, but could not name the flags.
static vn_status check_flags_suit(vn_agent_kind kind, const vn_import_options *options, vn_error *error) {
    bool is_walker = kind == VN_AGENT_WALKER;
    if (options->preset && (is_walker != (walker_preset_of(options) != NULL)))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--preset %s is not for a %s%s", vn_preset_name(options->preset),
                       vn_agent_kind_name(kind),
                       is_walker ? "; use balanced, tight-indoor, large-outdoor or precision-platforming" : "");
    if (options->preset == VN_PRESET_CRAWLER && kind == VN_AGENT_FLIER)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--preset crawler is not for a flier");
    if (options->given.max_wall && isfinite(options->agent.max_wall) && kind != VN_AGENT_CRAWLER)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "--max-wall applies only to a crawler, not to a %s",
                       vn_agent_kind_name(kind));
    if (is_walker || !vn_walker_option(options)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "%s applies only to a walker, not to a %s; use --agent walker --height H, or --preset balanced",
                   vn_walker_option(options), vn_agent_kind_name(kind));
}

vn_status vn_requested_agent(const vn_import_options *options, double voxel_size, vn_agent *agent, vn_error *error) {
    vn_agent wanted = with_preset(options, voxel_size);
    vn_agent_kind kind = wanted.kind == VN_AGENT_AUTO ? vn_implied_kind(&wanted) : wanted.kind;
    VN_TRY(check_flags_suit(kind, options, error));
    if (kind == VN_AGENT_WALKER && wanted.height == 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a walker needs --height, or a preset such as --preset balanced");
    if (kind == VN_AGENT_CRAWLER && !isfinite(wanted.max_wall))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a crawler needs --max-wall, or --preset crawler");
    return vn_agent_read(agent, &wanted, error);
}

vn_status vn_agent_for(const vn_level *level, const vn_import_options *options, vn_agent *agent, vn_error *error) {
    if (!vn_level_is_from_vnav(level)) return vn_requested_agent(options, vn_level_voxel_size(level), agent, error);
    *agent = *vn_level_baked_agent(level);
    return VN_OK;
}

// ---- The agent in a baked file ----

#define ADVICE ". Leave the flag out, or bake again from the level's source"

static vn_status check_length(const char *path, const char *option, double stored, double given, vn_error *error) {
    if (vn_same_length(stored, given)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked with %s %.12g, not %.12g" ADVICE, path, option, stored,
                   given);
}

static vn_status check_max_wall(const char *path, const vn_agent *stored, const vn_agent *given, vn_error *error) {
    if (stored->kind != VN_AGENT_CRAWLER && isfinite(given->max_wall))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked without --max-wall" ADVICE, path);
    return check_length(path, "--max-wall", stored->max_wall, given->max_wall, error);
}

static vn_status check_name(const char *path, const char *option, const char *stored, const char *given,
                            vn_error *error) {
    if (!strcmp(stored, given)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked with %s %s, not %s" ADVICE, path, option, stored, given);
}

static vn_status check_kind(const char *path, vn_agent_kind stored, const vn_import_options *options, vn_error *error) {
    const char *name = vn_agent_kind_name(stored);
    if (options->agent.kind != VN_AGENT_AUTO)
        VN_TRY(check_name(path, "--agent", name, vn_agent_kind_name(options->agent.kind), error));
    if (options->preset && (stored == VN_AGENT_WALKER) != (walker_preset_of(options) != NULL))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked for a %s, not with --preset %s" ADVICE, path, name,
                       vn_preset_name(options->preset));
    if (stored == VN_AGENT_WALKER || !vn_walker_option(options)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: it was baked for a %s, and %s applies only to a walker" ADVICE, path,
                   name, vn_walker_option(options));
}

static vn_status check_walker(const char *path, const vn_agent *stored, const vn_agent *asked,
                              const vn_import_options *options, vn_error *error) {
    if (options->given.height || options->preset)
        VN_TRY(check_length(path, "--height", stored->height, asked->height, error));
    if (options->given.max_step || options->preset)
        VN_TRY(check_length(path, "--max-step", stored->max_step, asked->max_step, error));
    if (options->given.max_slope || options->preset)
        VN_TRY(check_length(path, "--max-slope", stored->max_slope, asked->max_slope, error));
    if (options->given.max_drop || options->preset)
        VN_TRY(check_length(path, "--max-drop", stored->max_drop, asked->max_drop, error));
    return options->given.up ? check_name(path, "--up", vn_up_name(stored->up), vn_up_name(asked->up), error) : VN_OK;
}

vn_status vn_check_stored_agent(const vn_agent *stored, vn_point voxel_sides, const char *path,
                                const vn_import_options *options, vn_error *error) {
    double voxel_size = fmax(voxel_sides.x, voxel_sides.y), height = vn_shortest_side(voxel_sides);
    VN_TRY(check_kind(path, stored->kind, options, error));
    if (options->voxel_size > 0) VN_TRY(check_length(path, "--voxel-size", voxel_size, options->voxel_size, error));
    if (options->voxel_height > 0) VN_TRY(check_length(path, "--voxel-height", height, options->voxel_height, error));
    vn_agent asked = with_preset(options, voxel_size);
    if (stored->kind == VN_AGENT_WALKER) VN_TRY(check_walker(path, stored, &asked, options, error));
    if (options->given.radius || options->preset)
        VN_TRY(check_length(path, "--radius", stored->radius, asked.radius, error));
    if (options->given.max_wall || options->preset) VN_TRY(check_max_wall(path, stored, &asked, error));
    if (options->given.shape)
        VN_TRY(check_name(path, "--shape", vn_shape_name(stored->shape), vn_shape_name(asked.shape), error));
    if (!options->given.boundary) return VN_OK;
    return check_name(path, "--boundary", vn_boundary_name(stored->boundary), vn_boundary_name(asked.boundary), error);
}

// ---- Questions and warnings ----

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

void vn_warn_of_poor_ground(const vn_import_options *options, const vn_level *level) {
    const vn_ground *ground = vn_level_ground(level);
    if (!ground) return;
    const vn_agent *agent = vn_level_baked_agent(level);
    double voxel_height = ground->rise * vn_level_voxel_size(level);
    if (!ground->live_count)
        vn_import_warn(options,
                       "the level has no ground: nowhere has a floor, with %s up, that has room for a walker %g high "
                       "and %g in radius. Check --up, and that the walker is in the level's units",
                       vn_up_name(agent->up), agent->height, agent->radius);
    else if (agent->max_step > 0 && !ground->job.step)
        vn_import_warn(options,
                       "--max-step %g is less than a voxel's height, %g, so the walker can climb no step or slope. "
                       "Lower --voxel-height, or raise --max-step",
                       agent->max_step, voxel_height);
}

int vn_warn_of_loose_ends(const vn_import_options *options, const vn_level *level, const vn_link *link,
                          const char *name) {
    int count = 0;
    for (int end = 0; end < 2; end++) {
        vn_point at = end ? link->to : link->from, snapped;
        if (vn_level_nearest_passable(level, at, link->snap_distance, &snapped)) continue;
        vn_import_warn(options,
                       "%s: the walker cannot use this link, because its end at %g,%g,%g has no ground within its snap "
                       "distance of %g",
                       name, at.x, at.y, at.z, link->snap_distance);
        count++;
    }
    return count;
}
