#include "cli/level_flags.h"

#include "core/maths.h"

static const char *const shapes[] = {[VN_SHAPE_SPHERE] = "sphere", [VN_SHAPE_BOX] = "box"};
static const char *const boundaries[] = {[VN_BOUNDARY_CLOSED] = "closed", [VN_BOUNDARY_OPEN] = "open"};
static const char *const kernel_sets[] = {
    [VN_KERNELS_AUTO] = "auto", [VN_KERNELS_CPU] = "cpu", [VN_KERNELS_GPU] = "gpu"};

const char *vn_shape_name(vn_shape shape) { return shapes[shape]; }
const char *vn_boundary_name(vn_boundary boundary) { return boundaries[boundary]; }

// The agent is the flags' first member, so a reader whose target it is has them all.
static vn_status read_radius(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    flags->given.radius = true;
    return vn_read_length(text, &flags->agent.radius, error);
}

static vn_status read_max_wall(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    flags->given.max_wall = true;
    return vn_read_length(text, &flags->agent.max_wall, error);
}

static vn_status read_shape(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    flags->given.shape = true;
    return vn_find_name("shape", text, shapes, (int)VN_COUNT(shapes), (int *)&flags->agent.shape, error);
}

static vn_status read_boundary(const char *text, void *target, vn_error *error) {
    vn_level_flags *flags = target;
    flags->given.boundary = true;
    return vn_find_name("boundary", text, boundaries, (int)VN_COUNT(boundaries), (int *)&flags->agent.boundary, error);
}

static vn_status read_kernels(const char *text, void *target, vn_error *error) {
    return vn_find_name("set of kernels", text, kernel_sets, (int)VN_COUNT(kernel_sets), target, error);
}

static void init(void *values) {
    vn_level_flags *flags = values;
    vn_agent_init(&flags->agent, sizeof flags->agent);
}

static const vn_flag level_flags[] = {
    {VN_FLAG("radius", "R", read_radius, vn_level_flags, agent), .help = "of the agent (default 0)"},
    {VN_FLAG("max-wall", "D", read_max_wall, vn_level_flags, agent),
     .help = "a crawler's centre stays this near a solid (default unlimited)"},
    {VN_FLAG("shape", "NAME", read_shape, vn_level_flags, agent),
     .help = "sphere (default), or box: a cube whose half-side is the radius"},
    {VN_FLAG("boundary", "NAME", read_boundary, vn_level_flags, agent),
     .help = "closed (default): the agent stays inside the level; open: only its centre does"},
    {VN_FLAG("voxel-size", "S", vn_read_positive, vn_level_flags, voxel_size),
     .help = "a voxel's side (default: the file's own, or 1)"},
    {VN_FLAG("device", "WHICH", vn_read_text, vn_level_flags, device),
     .help = "to bake on: gpu, cpu, or a number or part of a name from `voxnav devices`"},
    {VN_FLAG("kernels", "SET", read_kernels, vn_level_flags, kernels),
     .help = "to bake with: cpu, gpu, or auto (default), by the device's type"},
    {VN_FLAG("memory-limit", "SIZE", vn_read_memory, vn_level_flags, memory_limit),
     .help = "the bake's working memory, in megabytes or with K, M or G (default 1G)"},
    {0},
};

const vn_flag_group vn_level_group = {"Agent and level, in world units", level_flags, init};
