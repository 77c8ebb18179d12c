// The flags of every command that takes a LEVEL, and opening one by them.
#ifndef VN_CLI_LEVEL_FLAGS_H
#define VN_CLI_LEVEL_FLAGS_H

#include "cli/args.h"
#include "voxnav_bake.h"

typedef struct vn_level_flags {
    vn_agent agent;
    struct {
        bool radius, max_wall, shape, boundary;
    } given;            // which of the agent's fields were asked for, and are not just defaults
    double voxel_size;  // 0: the file's own
    const char *device; // NULL: the best
    vn_kernels kernels;
    uint64_t memory_limit; // of the bake; 0: chosen for the device
} vn_level_flags;

// --radius, --max-wall, --shape, --boundary, --voxel-size, --device, --kernels and --memory-limit.
extern const vn_flag_group vn_level_group;

const char *vn_shape_name(vn_shape shape);
const char *vn_boundary_name(vn_boundary boundary);

// Reads the file and bakes it for the agent: the next two in turn. On failure `*level` is NULL.
vn_status vn_open_level(const char *path, const vn_level_flags *flags, vn_level **level, vn_error *error);

vn_status vn_read_level(const char *path, const vn_level_flags *flags, vn_level **level, vn_error *error);

// Uses OpenCL only if some free voxel could be impassable.
vn_status vn_bake_for_agent(vn_level *level, const vn_level_flags *flags, vn_error *error);

// On standard error, if a crawler's band is too thin to hold together.
void vn_warn_of_thin_band(const vn_agent *agent, double voxel_size);

// The baker that the flags choose, with its compiled kernels kept in the user's cache.
vn_status vn_open_baker(const vn_level_flags *flags, vn_baker **baker, vn_error *error);

// Whether the agent can pass every free voxel of any level, as a point can. Published costs hold only for such a one.
bool vn_is_point_like(const vn_agent *agent, double voxel_size);

#endif
