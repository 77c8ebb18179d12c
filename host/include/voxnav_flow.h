// Flow fields: the optimal cost from every voxel to the nearest of some goals, and the next step on the way. One field
// serves any number of agents. Part of libvoxnav; see voxnav.h for the conventions. vn_bake_flow in voxnav_bake.h
// builds the same field with OpenCL.
//
// A field grows outward from its goals in order of cost, so the voxels near them can be read first. It keeps its own
// copy of all that it has reached, and stays readable whatever happens to the level. To steer by one field while the
// next is built, create two and swap them.
#ifndef VOXNAV_FLOW_H
#define VOXNAV_FLOW_H

#include "voxnav_nav.h"

#ifdef __cplusplus
extern "C" {
#endif

// A field needs no planner. The level must outlive it. Functions that take a const field may run on any number of
// threads at once, and never allocate.
typedef struct vn_flow vn_flow;

// A field takes about 2.2 kB for each brick of 7^3 voxels that it reaches, and twice that on the border of a region.
// A walker's takes about 64 bytes for each passable voxel that it reaches, and is for 8 neighbours.
typedef struct vn_flow_options {
    size_t size;
    // Bytes to allocate up front, so that building does not pause to allocate. No more is taken than the level's
    // passable bricks need, so pass UINT64_MAX to cover them all. More is allocated on demand, and kept for reuse.
    uint64_t reserve_bytes;
    // The most bytes for bricks, or 0 for no limit. A field that needs more ends with VN_OUT_OF_CAPACITY, and what is
    // within its horizon can be read.
    uint64_t capacity_bytes;
    const vn_allocator *allocator; // NULL selects the level's allocator
} vn_flow_options;

VN_API void vn_flow_options_init(vn_flow_options *options, size_t size);
VN_API vn_status vn_flow_create(const vn_level *level, const vn_flow_options *options, vn_flow **flow, vn_error *error);
VN_API void vn_flow_destroy(vn_flow *flow);

// ---- Building ----

typedef struct vn_flow_request {
    size_t size;
    // The goals are the voxels that hold these points, which are copied. Goals that are outside the level, impassable
    // or forbidden are ignored; snap them first with vn_level_nearest_passable.
    const vn_point *goals;
    size_t goal_count;  // at least 1
    double cost_limit;  // voxels that cost more than this count as unreachable; infinite by default
    uint32_t forbidden; // regions and links that have any of these tags are treated as impassable
    uint32_t reserved;  // must be 0
} vn_flow_request;

VN_API void vn_flow_request_init(vn_flow_request *request, size_t size);

// Discards the field's content and starts a new one in the same memory. `*outcome` is VN_SEARCHING, or else
// VN_OUT_OF_BOUNDS or VN_GOAL_BLOCKED if no goal can be used. It is VN_CANCELLED if the call fails.
VN_API vn_status vn_flow_start(vn_flow *flow, const vn_flow_request *request, vn_outcome *outcome, vn_error *error);

// Builds for at most `work` units; pass UINT64_MAX to finish. A unit is a small, bounded piece of work that may
// change between releases: it relaxes one brick, enters one goal or link, or expands 4 of a walker's voxels.
// `*outcome` is VN_SEARCHING until the field is complete, and then VN_FOUND. The result does not depend on how the work
// is sliced. You may stop whenever the voxels that you need can be read, and go on later, even after a failure.
//
// The level may be edited between calls. A field never restarts by itself: see vn_flow_is_stale.
VN_API vn_status vn_flow_advance(vn_flow *flow, uint64_t work, vn_outcome *outcome, vn_error *error);

// Whether an edit since vn_flow_start has changed the passable voxels, regions or links in a brick that the field had
// already reached. If not, the field is right for the level as it is now. A stale field can still be advanced and read,
// and its steps still lead to a goal, but they may be blocked or no longer the cheapest. Call this once a frame or so:
// it examines only the edits since the last call. For a walker, any edit near a voxel that it had reached counts.
VN_API int vn_flow_is_stale(vn_flow *flow);

// Every voxel that costs at most this much can be read. It is infinite once a field with no limit is complete.
VN_API double vn_flow_horizon(const vn_flow *flow);

// The units of work done since vn_flow_start, and the bytes that the field has allocated.
VN_API uint64_t vn_flow_work(const vn_flow *flow);
VN_API uint64_t vn_flow_bytes(const vn_flow *flow);

// ---- Reading ----

typedef struct vn_flow_step {
    double cost;    // to the nearest goal, in world units; 0 at a goal
    vn_voxel voxel; // where to go next: a neighbour, the far end of a link, or at a goal the same voxel
    vn_point point; // the centre of that voxel
    vn_id link;     // the off-mesh link that leads there, VN_DROP for a walker's drop, or 0
} vn_flow_step;

// These read the field at a voxel, or at the voxel that holds a point. `step` may be NULL, which is quicker. They give
// - VN_FOUND if the voxel's cost is final; with any other outcome the cost is infinite, and the step goes nowhere;
// - VN_OUT_OF_BOUNDS or VN_START_BLOCKED if the voxel is outside the level or impassable;
// - VN_UNREACHABLE if the field is complete, and the voxel is forbidden or has no path within the cost limit;
// - otherwise the field's own outcome, such as VN_SEARCHING if it has not come this far yet.
VN_API vn_outcome vn_flow_at_voxel(const vn_flow *flow, vn_voxel voxel, vn_flow_step *step);
VN_API vn_outcome vn_flow_at(const vn_flow *flow, vn_point point, vn_flow_step *step);

// Follows the steps from a point, and writes a waypoint for each voxel, starting with the point's own. It stops at a
// goal with VN_FOUND, or after `capacity` waypoints with VN_PARTIAL. `*count` is set to the number written. Any other
// outcome is that of vn_flow_at, and then none is written.
VN_API vn_outcome vn_flow_waypoints(const vn_flow *flow, vn_point from, vn_waypoint *waypoints, size_t capacity,
                                    size_t *count);

// Writes one float per voxel, with x changing fastest: its final cost, or infinity if it has none. `count` is the
// number of floats that `costs` holds, and must be at least size.x * size.y * size.z.
VN_API vn_status vn_flow_costs(const vn_flow *flow, float *costs, size_t count, vn_error *error);

#ifdef __cplusplus
}
#endif

#endif
