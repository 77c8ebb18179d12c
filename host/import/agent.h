// Choosing the agent that a level is baked for, from the import options or from a .vnav file.
#ifndef VN_IMPORT_AGENT_H
#define VN_IMPORT_AGENT_H

#include "import/options.h"

#include <math.h>

// The names that --preset takes, from VN_PRESET_FLIER on.
extern const char *const vn_preset_names[VN_PRESET_PRECISION_PLATFORMING];

// The names that --shape and --boundary take, indexed by vn_shape and vn_boundary.
extern const char *const vn_shape_names[VN_SHAPE_BOX + 1];
extern const char *const vn_boundary_names[VN_BOUNDARY_OPEN + 1];

// The names that --agent takes, from VN_AGENT_FLIER on.
extern const char *const vn_agent_kind_names[VN_AGENT_WALKER];

// The names that --up and --mark take, indexed by vn_up and vn_ground_mark.
extern const char *const vn_up_names[VN_UP_MINUS_Z + 1];
extern const char *const vn_mark_names[VN_MARK_DROPS + 1];

static inline const char *vn_preset_name(vn_preset preset) { return vn_preset_names[preset - VN_PRESET_FLIER]; }
static inline const char *vn_agent_kind_name(vn_agent_kind kind) { return vn_agent_kind_names[kind - VN_AGENT_FLIER]; }
static inline const char *vn_up_name(vn_up up) { return vn_up_names[up]; }
static inline const char *vn_shape_name(vn_shape shape) { return vn_shape_names[shape]; }
static inline const char *vn_boundary_name(vn_boundary boundary) { return vn_boundary_names[boundary]; }

// The agent that the options ask for, validated, with the preset applied and the kind resolved.
vn_status vn_requested_agent(const vn_import_options *options, double voxel_size, vn_agent *agent, vn_error *error);

// Whether the options ask for a walker, rather than leave the agent to a baked file.
bool vn_wants_walker(const vn_import_options *options);

// The voxel size that the options or their preset give a mesh, or 0 if they leave it open.
double vn_mesh_voxel_size(const vn_import_options *options);

// The height that they give a mesh's voxels of this size, or 0 for cubes.
double vn_mesh_voxel_height(const vn_import_options *options, double voxel_size);

// The length of a voxel along the up axis of a walker; for any other agent, the voxel size.
static inline double vn_shortest_side(vn_point sides) { return fmin(sides.x, fmin(sides.y, sides.z)); }

// The stored agent if the level came from a .vnav file, and otherwise the requested one.
vn_status vn_agent_for(const vn_level *level, const vn_import_options *options, vn_agent *agent, vn_error *error);

// Fails if the agent or the voxel size that a .vnav file was baked with contradicts the options. `path` is for the
// message.
vn_status vn_check_stored_agent(const vn_agent *stored, vn_point voxel_sides, const char *path,
                                const vn_import_options *options, vn_error *error);

// Whether every free voxel of any level is passable for this agent, as it is for a point.
bool vn_is_point_like(const vn_agent *agent, double voxel_size);

// Warns if a crawler's band of passable space along the walls is too thin to stay connected.
void vn_warn_of_thin_band(const vn_import_options *options, const vn_agent *agent, double voxel_size);

// Warns if a level that is baked for a walker has no ground, or voxels too tall for its step.
void vn_warn_of_poor_ground(const vn_import_options *options, const vn_level *level);

// Warns of each end of the link that has no ground within its snap distance, and returns how many there are.
int vn_warn_of_loose_ends(const vn_import_options *options, const vn_level *level, const vn_link *link,
                          const char *name);

#endif
