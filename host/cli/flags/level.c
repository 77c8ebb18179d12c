#include "cli/flags/level.h"

#include "cli/flags/regions_and_links.h"
#include "cli/notes.h"
#include "core/maths.h"
#include "formats/readers.h"
#include "level/access.h"

#include <stdio.h>
#include <string.h>

static const char *const kernel_sets[] = {
    [VN_KERNELS_AUTO] = "auto", [VN_KERNELS_CPU] = "cpu", [VN_KERNELS_GPU] = "gpu"};

// A reader that sets several fields takes the whole import options as its target.
static vn_status read_radius(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.radius = true;
    return vn_read_length(text, &options->agent.radius, error);
}

static vn_status read_max_wall(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.max_wall = true;
    return vn_read_length(text, &options->agent.max_wall, error);
}

static vn_status read_height(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.height = true;
    return vn_read_positive(text, &options->agent.height, error);
}

static vn_status read_max_step(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.max_step = true;
    return vn_read_length(text, &options->agent.max_step, error);
}

static vn_status read_max_slope(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.max_slope = true;
    return vn_read_length(text, &options->agent.max_slope, error);
}

static vn_status read_max_drop(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.max_drop = true;
    return vn_read_length(text, &options->agent.max_drop, error);
}

// An axis with no sign is the positive one.
static vn_status read_up(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.up = true;
    for (vn_up up = 0; up < VN_COUNT(vn_up_names); up++) {
        if (strcmp(text, vn_up_name(up)) != 0 && strcmp(text, vn_up_name(up) + 1) != 0) continue;
        options->agent.up = up;
        return VN_OK;
    }
    return VN_FAIL(error, VN_BAD_ARGUMENT, "expected +x, -x, +y, -y, +z or -z, not '%s'", text);
}

static vn_status read_kind(const char *text, void *target, vn_error *error) {
    int index;
    VN_TRY(vn_find_name("kind of agent", text, vn_agent_kind_names, (int)VN_COUNT(vn_agent_kind_names), &index, error));
    *(vn_agent_kind *)target = (vn_agent_kind)(VN_AGENT_FLIER + index);
    return VN_OK;
}

static vn_status read_shape(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.shape = true;
    return vn_find_name("shape", text, vn_shape_names, (int)VN_COUNT(vn_shape_names), (int *)&options->agent.shape,
                        error);
}

static vn_status read_boundary(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->given.boundary = true;
    return vn_find_name("boundary", text, vn_boundary_names, (int)VN_COUNT(vn_boundary_names),
                        (int *)&options->agent.boundary, error);
}

static vn_status read_volume(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->has_volume = true;
    return vn_read_whole(text, &options->volume, error);
}

static vn_status read_preset(const char *text, void *target, vn_error *error) {
    int index;
    VN_TRY(vn_find_name("preset", text, vn_preset_names, (int)VN_COUNT(vn_preset_names), &index, error));
    *(vn_preset *)target = (vn_preset)(VN_PRESET_FLIER + index);
    return VN_OK;
}

// The two corners are separated by a colon, or by the third comma.
static bool parse_box(const char *text, vn_box *box) {
    const char *low_end = text + strcspn(text, ",:");
    for (int i = 0; i < 2 && *low_end; i++) low_end += 1 + strcspn(low_end + 1, ",:");
    char low[VN_MAX_ITEM_BYTES];
    return *low_end && snprintf(low, sizeof low, "%.*s", (int)(low_end - text), text) < (int)sizeof low &&
           vn_read_point(low, &box->low, NULL) == VN_OK && vn_read_point(low_end + 1, &box->high, NULL) == VN_OK;
}

static vn_status read_box(const char *text, vn_box *box, vn_error *error) {
    if (parse_box(text, box)) return vn_check_box(*box, "the box", error);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "expected the low and high corners as X,Y,Z:X,Y,Z, not '%s'", text);
}

static vn_status read_bounds(const char *text, void *target, vn_error *error) {
    vn_import_options *options = target;
    options->has_bounds = true;
    return read_box(text, &options->bounds, error);
}

// The target of the next six is the whole vn_level_flags, whose first member is the import options.
static vn_status read_plug(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    if (flags->import.plug_count == VN_MAX_PLUG_FLAGS)
        return VN_FAIL(error, VN_OVER_LIMIT, "at most %d can be given", VN_MAX_PLUG_FLAGS);
    return read_box(text, &flags->plugs[flags->import.plug_count++], error);
}

static vn_status read_mark(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    if (flags->import.mark_count == VN_MAX_MARK_FLAGS)
        return VN_FAIL(error, VN_OVER_LIMIT, "at most %d can be given", VN_MAX_MARK_FLAGS);
    vn_import_mark *given = &flags->marks[flags->import.mark_count++];
    for (given->mark = 0; given->mark < VN_COUNT(vn_mark_names); given->mark++) {
        size_t length = strlen(vn_mark_names[given->mark]);
        if (!strncmp(text, vn_mark_names[given->mark], length) && text[length] == ':')
            return read_box(text + length + 1, &given->box, error);
    }
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "expected walkable, obstacle or drops and then a box, as obstacle:X,Y,Z:X,Y,Z, not '%s'", text);
}

static vn_status read_reachable_from(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    if (flags->import.reachable_count == VN_MAX_ITEMS)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "at most %d points can be given", VN_MAX_ITEMS);
    return vn_read_point(text, &flags->reachable_from[flags->import.reachable_count++], error);
}

static vn_status read_excluded(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    if (flags->import.excluded_count == VN_MAX_ITEMS)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "at most %d names can be given", VN_MAX_ITEMS);
    flags->excluded[flags->import.excluded_count++] = text;
    return VN_OK;
}

static vn_status read_region(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    vn_import_region given = {.label = text};
    VN_TRY(vn_parse_region(text, &given.region, error));
    if (flags->import.region_count == VN_MAX_REGION_FLAGS)
        return VN_FAIL(error, VN_OVER_LIMIT, "at most %d can be given", VN_MAX_REGION_FLAGS);
    flags->regions[flags->import.region_count++] = given;
    return VN_OK;
}

static vn_status read_link(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    vn_import_link given = {.label = text};
    VN_TRY(vn_parse_link(text, &given.link, error));
    if (flags->import.link_count == VN_MAX_LINK_FLAGS)
        return VN_FAIL(error, VN_OVER_LIMIT, "at most %d can be given", VN_MAX_LINK_FLAGS);
    flags->links[flags->import.link_count++] = given;
    return VN_OK;
}

static vn_status read_kernels(const char *text, void *target, vn_error *error) {
    return vn_find_name("set of kernels", text, kernel_sets, (int)VN_COUNT(kernel_sets), target, error);
}

vn_status vn_read_baked_file_name(const char *text, void *target, vn_error *error) {
    if (!vn_is_vnav(text))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "expected a file name that ends in .vnav, not '%s'", text);
    return vn_read_text(text, target, error);
}

void vn_print_warning(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "voxnav: warning: %s\n", message);
}

static void init(void *values) {
    vn_level_flags *flags = values;
    vn_import_options_init(&flags->import);
    flags->import.reachable_from = flags->reachable_from;
    flags->import.excluded = flags->excluded;
    flags->import.plugs = flags->plugs;
    flags->import.marks = flags->marks;
    flags->import.regions = flags->regions;
    flags->import.links = flags->links;
    flags->import.use_user_cache = true;
    flags->import.warn = vn_print_warning;
    flags->import.baker.note = vn_print_note;
}

static const vn_flag level_flags[] = {
    {VN_FLAG("agent", "KIND", read_kind, vn_level_flags, import.agent.kind),
     .help = "flier, crawler or walker (default: a walker if it has a --height, a crawler if it has a --max-wall, or "
             "else a flier)"},
    {VN_FLAG("preset", "NAME", read_preset, vn_level_flags, import.preset),
     .help = "size the agent in voxels: flier has a radius of 1.5 voxels; crawler has a radius of 1 voxel and keeps to "
             "a band 2 voxels thick along the walls. Or choose a walker in metres, with voxels for a mesh: balanced, "
             "tight-indoor, large-outdoor or precision-platforming. Other flags override a preset"},
    {VN_FLAG("for", "NAME", vn_read_text, vn_level_flags, import.agent_name),
     .help = "if LEVEL is a world, the agent to use; needed when it has more than one"},
    {VN_FLAG("volume", "N", read_volume, vn_level_flags, import),
     .help = "if LEVEL is a world of several volumes, use only this one, counted from 0, as a level by itself"},
    {VN_FLAG("radius", "R", read_radius, vn_level_flags, import), .help = "the agent's radius (default 0, a point)"},
    {VN_FLAG("max-wall", "D", read_max_wall, vn_level_flags, import),
     .help = "make the agent a crawler, whose centre stays within D of a wall, floor or ceiling (default: unlimited, "
             "which is a flier)"},
    {VN_FLAG("height", "H", read_height, vn_level_flags, import),
     .help = "make the agent a walker, which stands on the ground and needs this much headroom"},
    {VN_FLAG("max-step", "H", read_max_step, vn_level_flags, import),
     .help = "the most that a walker steps up or down, on stairs or on a slope (default 0)"},
    {VN_FLAG("max-slope", "DEGREES", read_max_slope, vn_level_flags, import),
     .help = "the steepest face of a mesh that is ground for a walker (default 45)"},
    {VN_FLAG("max-drop", "H", read_max_drop, vn_level_flags, import),
     .help = "the most that a walker drops off a ledge, which leads one way (default 0)"},
    {VN_FLAG("up", "AXIS", read_up, vn_level_flags, import),
     .help = "which way is up for a walker: +x, -x, +y (default), -y, +z or -z"},
    {VN_FLAG("shape", "NAME", read_shape, vn_level_flags, import),
     .help = "the agent's shape: sphere (default), or box, an axis-aligned cube whose half-side is the radius"},
    {VN_FLAG("boundary", "NAME", read_boundary, vn_level_flags, import),
     .help = "closed (default) keeps the whole agent inside the level's bounds; open keeps only its centre inside"},
    {VN_FLAG("voxel-size", "S", vn_read_positive, vn_level_flags, import.voxel_size),
     .help = "the length of a voxel's side (default: a voxel file's own size, or else 1; for a mesh, about 1/256 of "
             "its longest side)"},
    {VN_FLAG("voxel-height", "H", vn_read_positive, vn_level_flags, import.voxel_height),
     .help = "for a walker, the length of a voxel along the up axis, from 1/16 of the voxel size up to that (default: "
             "the voxel size, or half of it for a mesh with a preset)"},
    {VN_FLAG("bounds", "X,Y,Z:X,Y,Z", read_bounds, vn_level_flags, import),
     .help = "crop or extend the level to these low and high corners, rounded outward to whole voxels (default: the "
             "whole level, with a margin round a mesh)"},
    {VN_FLAG("exclude", "NAME", read_excluded, vn_level_flags, import),
     .help = "leave out a mesh's nodes, objects, groups and materials of this name, such as a skybox; may be repeated. "
             "* and ? are wildcards, and case is ignored"},
    {VN_FLAG("plug", "X,Y,Z:X,Y,Z", read_plug, vn_level_flags, import),
     .help = "make the box between these low and high corners solid, to close an opening; may be repeated"},
    {VN_FLAG("mark", "KIND:X,Y,Z:X,Y,Z", read_mark, vn_level_flags, import),
     .help =
         "mark a box for a walker; may be repeated, and later marks win. walkable makes the solids in it ground, "
         "however steep; obstacle makes them no ground, however flat; drops lets the walker drop only from such boxes"},
    {VN_FLAG("fill", NULL, vn_read_switch, vn_level_flags, import.fill),
     .help = "make enclosed space solid, such as the inside of a closed mesh"},
    {VN_FLAG("keep-inside", NULL, vn_read_switch, vn_level_flags, import.keep_inside),
     .help = "keep only the space that most of a mesh's faces look into, and say where it leaks to the outdoors"},
    {VN_FLAG("keep-reachable", "X,Y,Z", read_reachable_from, vn_level_flags, import),
     .help = "keep only the space that the agent can reach from this point; may be repeated"},
    {VN_FLAG("region", "SHAPE,...", read_region, vn_level_flags, import),
     .help = "add a region with an area cost; may be repeated. SHAPE is sphere:X,Y,Z,R or box:X,Y,Z:X,Y,Z. Settings "
             "follow it after commas: cost=C multiplies the cost of moves in it, and tags=MASK tags it for --forbid. "
             "Example: sphere:6,2,5,2.5,cost=3"},
    {VN_FLAG("link", "X,Y,Z:X,Y,Z,...", read_link, vn_level_flags, import),
     .help = "add an off-mesh link between two points; may be repeated. Settings follow the points after commas: "
             "cost=C multiplies the link's length, tags=MASK tags it for --forbid, snap=D lets each end move up to D "
             "to a passable voxel, one-way allows only the first to the second point, and closed blocks it. Example: "
             "1,1,1:40,1,8,cost=0,one-way"},
    {VN_FLAG("device", "WHICH", vn_read_text, vn_level_flags, import.baker.device),
     .help = "the OpenCL device to bake on: gpu, cpu, a number or part of a name from `voxnav devices`, or none "
             "to bake without OpenCL (default: the best that passes its tests, or else none)"},
    {VN_FLAG("kernels", "SET", read_kernels, vn_level_flags, import.baker.kernels),
     .help = "the OpenCL kernels to bake with: those tuned for a cpu or a gpu, or auto (default) to match the device"},
    {VN_FLAG("memory-limit", "SIZE", vn_read_memory, vn_level_flags, import.baker.memory_limit),
     .help = "the limit on the bake's working memory, in megabytes or with a suffix K, M or G (default 1G)"},
    {0},
};

const vn_flag_group vn_level_group = {"Agent and level (lengths are in world units)", level_flags, init};
