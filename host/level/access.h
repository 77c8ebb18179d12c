// Read-only access to a level for code outside the library, which must not depend on struct vn_level's fields.
#ifndef VN_LEVEL_ACCESS_H
#define VN_LEVEL_ACCESS_H

#include "grid/bits.h"
#include "level/faces.h"
#include "level/prepared.h"
#include "voxnav_nav.h"

const vn_bits *vn_level_solid_bits(const vn_level *level);
const vn_bits *vn_level_passable_bits(const vn_level *level);
vn_faces vn_level_faces(const vn_level *level);

// The agent that the level is baked for. Its kind is never VN_AGENT_AUTO.
const vn_agent *vn_level_baked_agent(const vn_level *level);

// NULL unless the level is baked for a walker.
const struct vn_ground *vn_level_ground(const vn_level *level); // defined in level/ground/graph.h

// The voxels that are not ground if they are solid, or NULL if there are none.
const vn_bits *vn_level_steep_bits(const vn_level *level);

// Whether a walker's marks let it drop from this voxel.
bool vn_level_allows_drop_from(const vn_level *level, vn_voxel at);

// The straight distance between the centres of two voxels, in units of the voxel size.
double vn_voxel_distance(const vn_level *level, vn_voxel a, vn_voxel b);

size_t vn_level_region_count(const vn_level *level);
size_t vn_level_link_count(const vn_level *level);
bool vn_level_has_regions_or_links(const vn_level *level);

// Whether the cost region at `index` contains any passable voxel.
bool vn_level_region_has_passable(const vn_level *level, size_t index);

// Sets the bit of each passable voxel in the cost region at `index`. `marks` has the level's size.
void vn_level_mark_region(const vn_level *level, size_t index, vn_bits *marks);

// The off-mesh link at `index`, with its ends snapped to voxel centres.
const vn_link *vn_level_link_by_index(const vn_level *level, size_t index);

// The size of one section of the level's prepared data; 0 if it is missing or stale.
uint64_t vn_level_section_bytes(const vn_level *level, vn_prepared_kind kind);

// Whether the level was loaded from a .vnav file.
bool vn_level_is_from_vnav(const vn_level *level);

// The number of voxels in the box that bounds the latest change. That must have been an obstacle's.
int64_t vn_level_latest_change_volume(const vn_level *level);

// Exchanges the level's passable voxels with `passable`, and notifies no planner. It is the one function here that
// writes: the benchmark uses it to set a baked file's voxels aside while it times the bake.
void vn_level_swap_passable(vn_level *level, vn_bits *passable);

// In this range every length in a level is a normal floating-point number, even as a float.
static inline bool vn_is_voxel_size(double size) { return size >= 1e-30 && size <= 1e30; }

// Fails if the box is not finite, or its low corner is above its high corner. `what` names the box in the message.
vn_status vn_check_box(vn_box box, const char *what, vn_error *error);

// Whether two lengths are equal, allowing for one having been printed to 12 digits.
bool vn_same_length(double a, double b);

// Copies the caller's agent over the defaults, validates it, and resolves VN_AGENT_AUTO.
vn_status vn_agent_read(vn_agent *agent, const vn_agent *given, vn_error *error);

// The kind that VN_AGENT_AUTO stands for, in any agent or in one with no height.
vn_agent_kind vn_implied_kind(const vn_agent *agent);
vn_agent_kind vn_kind_for_max_wall(double max_wall);

#endif
