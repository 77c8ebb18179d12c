// Path following and local avoidance. A mover is one agent that flies, swims, crawls or walks along its path, and a
// crowd updates a group of movers and keeps them apart with ORCA. Part of libvoxnav; see voxnav.h for the conventions.
// Lengths are in world units, times in seconds and angles in radians.
//
// Use a crowd and its movers from one thread at a time. Crowds on different threads may share a planner.
#ifndef VOXNAV_CROWD_H
#define VOXNAV_CROWD_H

#include "voxnav_nav.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Crowds ----

// A crowd holds any number of movers that share one planner. Even a single mover needs a crowd. The planner must use
// VN_CORNERS_STRICT, and must outlive the crowd.
//
// A world's crowd holds movers of all its agents, which avoid each other. The agents share one budget, but each has its
// own searches and flow field, so `search_bytes`, `searches` and `flow_bytes` apply to each agent. A tiled
// world's crowd has no flow field.
typedef struct vn_crowd vn_crowd;

// One of the independent parts into which an update is divided; see `run_jobs`.
typedef void vn_crowd_job(void *data, size_t index);

typedef struct vn_crowd_options {
    size_t size;
    const vn_allocator *allocator; // NULL selects the level's allocator
    // The planning allowed in each update, in node expansions; 4,000 by default, and at least 1. All other planning
    // counts as the expansions that take about as long. An update may overrun by one short step, which the next repays.
    uint64_t search_budget;
    // The most memory that a search may use, like `capacity_bytes` in vn_query_options; at least 1 MB. One search at a
    // time gets this much, and the others a sixteenth. The default, 0, selects an eighth of the flow field's memory if
    // that holds the whole level and the level is no maze, and otherwise 32 MB. It is allocated with the crowd.
    uint64_t search_bytes;
    // How many searches run at once, up to 64. Other requests wait, and near ones go first. The default, 0, selects one
    // if the default `search_bytes` is small, and otherwise two.
    int32_t searches;
    // How many waypoints each mover stores, from 16 to 1,048,576; 64 by default. On a longer path, the mover searches
    // again for the rest before it runs out.
    int32_t waypoints;
    // If nonzero, this replaces `search_budget`: an update moves every mover, and then plans until it has lasted this
    // long by `clock`. It always takes one short step of planning. Results then depend on the clock.
    uint64_t budget_microseconds;
    uint64_t (*clock)(void *context); // returns microseconds; called only on the thread that calls vn_crowd_update
    void *clock_context;
    // If not NULL, updates run on your job system. It must call `job(data, index)` once for each index below `count`,
    // on any threads and in any order, and return when all have finished. The results are the same without it.
    void (*run_jobs)(void *context, vn_crowd_job *job, void *data, size_t count);
    void *jobs_context;
    // The most memory for the flow field that movers share when they head for one place; 48 MB by default, at least
    // 1 MB, or 0 for no field. A crowd takes only what its level needs, when it is created. If that is within the
    // limit, the field also answers any search that runs out of memory.
    uint64_t flow_bytes;
} vn_crowd_options;

VN_API void vn_crowd_options_init(vn_crowd_options *options, size_t size);
VN_API vn_status vn_crowd_create(const vn_planner *planner, const vn_crowd_options *options, vn_crowd **crowd,
                                 vn_error *error);
// Destroys the crowd and all of its movers and moving obstacles.
VN_API void vn_crowd_destroy(vn_crowd *crowd);

// Advances the crowd by `seconds`, which must be finite and 0 or more: plans within its budget, and steers and
// moves every mover. With 0 seconds it only plans. It never allocates. After editing the level, call vn_planner_update
// first; otherwise this fails with VN_STALE and changes nothing.
VN_API vn_status vn_crowd_update(vn_crowd *crowd, double seconds, vn_error *error);

// ---- Movers ----

// A mover has the size of its agent, which the level is baked for, and crawls if that agent is a crawler. It leaves
// passable space only on an off-mesh link or after vn_mover_go_straight. If it finds itself outside passable space, it
// heads for a passable voxel nearby, but never through the level's own walls or a closed portal. If it can reach none
// within 64 voxels, it stays where it is and its searches fail.
//
// A walker's mover stays upright and on the ground, and its position is that of its feet. A point that you give it may
// be up to its height above the ground. Its speeds are level ones, except on a link. It reports a drop as the link
// VN_DROP. Others avoid it as an upright capsule.
typedef struct vn_mover vn_mover;

// The quality of local avoidance: how many neighbours a mover takes into account.
typedef enum vn_avoidance {
    VN_AVOIDANCE_OFF = 0,    // avoids nobody, although other movers still avoid it
    VN_AVOIDANCE_LOW = 1,    // avoids its 6 nearest neighbours
    VN_AVOIDANCE_MEDIUM = 2, // avoids its 12 nearest neighbours
    VN_AVOIDANCE_HIGH = 3,   // avoids its 24 nearest neighbours
} vn_avoidance;

// The defaults, shown in brackets, suit a level in metres. `acceleration`, `deceleration`, `max_angular_speed`,
// `look_ahead`, `max_offset`, `horizon` and `patience` must be at least 1e-9, and other lengths, speeds and rates at
// least 0. All must be at most 1e30, except that `snap_distance`, `retarget_distance` and `patience` may be infinite.
typedef struct vn_mover_options {
    size_t size;
    double speed;             // [3] the maximum speed
    double acceleration;      // [6] the maximum acceleration
    double deceleration;      // [6] the maximum braking, except to avoid hitting a wall or another mover
    double max_angular_speed; // [4] the maximum rate of turning, and of rolling, in radians per second
    double reached_distance;  // [0.1] how close to the destination counts as arriving
    double look_ahead;        // [1.5] how far ahead along the path the mover's steering target is
    // [0.5] How far the mover may stray from its path. It slows for turns to stay within this distance, and is pulled
    // back if it goes beyond it.
    double max_offset;
    double correction_rate; // [4] the fraction of the distance beyond `max_offset` corrected per second
    // [0.5] The bank angle for each radian per second of turning, at full speed. Only fliers bank.
    double bank_amount;
    double max_bank;          // [0.7] the maximum bank angle, at most pi/2
    vn_point up;              // [0, 1, 0] a flier's up, not zero; a crawler uses its wall's, and a walker its agent's
    double snap_distance;     // [2] how far an impassable destination may move to a passable voxel
    double retarget_distance; // [1] how far a followed target must move to trigger a new search
    // [0] The radius for avoiding other movers. 0 selects the radius of the level's agent, or 0.4 voxel if that is 0.
    double radius;
    double horizon; // [1] the ORCA time horizon: how many seconds ahead collisions are avoided
    // [2] How many seconds the mover tolerates being blocked by other movers. After that it passes through them if
    // walls leave no way around, or counts as arrived if they occupy its destination. It passes through movers of
    // another agent only after five times as long.
    double patience;
    vn_avoidance avoidance; // [VN_AVOIDANCE_MEDIUM]
    int32_t priority;       // [0] when two movers meet, the one with the lower priority gives way
    uint32_t forbidden;     // [0] regions and links with any of these tags are impassable
    // [0] If nonzero, the mover stops when it enters an off-mesh link, and waits for vn_mover_leave_link. Otherwise it
    // crosses the link in a straight line.
    int32_t waits_at_links;
    // [0] If nonzero, updates do not change the mover's position. Apply its `desired_velocity` with your own physics,
    // then report the result with vn_mover_place.
    int32_t is_moved_by_caller;
    int32_t reserved; // must be 0
    // [0] If nonzero, a mover whose destination is out of reach goes as near as it can and waits there, as at a shut
    // door. Its outcome is then VN_PARTIAL, and its phase becomes VN_PHASE_FAILED when it gets there.
    int32_t gathers;
    int32_t agent; // [0] in a world's crowd, the index of the agent that this mover is; otherwise it must be 0
} vn_mover_options;

VN_API void vn_mover_options_init(vn_mover_options *options, size_t size);
VN_API vn_status vn_mover_create(vn_crowd *crowd, vn_point position, const vn_mover_options *options, vn_mover **mover,
                                 vn_error *error);
VN_API void vn_mover_destroy(vn_mover *mover);

// Replaces all of the mover's options. You may call it at any time; if it fails, nothing changes. That includes
// `agent`, so start from the options that the mover was created with. With another agent, the mover keeps its place and
// its order, plans again, and heads for passable space if it no longer fits where it is.
VN_API vn_status vn_mover_configure(vn_mover *mover, const vn_mover_options *options, vn_error *error);

// A pointer for your own use, such as the mover's entity. It starts as NULL, and only the first function changes it.
VN_API void vn_mover_set_user_data(vn_mover *mover, void *user_data);
VN_API void *vn_mover_user_data(const vn_mover *mover);

// List a crowd's movers. An index that is not below the count gives NULL. A new mover goes last, and destroying one
// moves the last into its place, so count downward if you destroy movers as you go. Nothing else changes the order.
VN_API size_t vn_crowd_mover_count(const vn_crowd *crowd);
VN_API vn_mover *vn_crowd_mover_at(const vn_crowd *crowd, size_t index);

// ---- Orders ----
//
// These fail only if the mover is NULL, a point is not finite (or is 1e100 or more from the origin), or the direction
// to turn toward is zero.

// Requests a path to `destination` and follows it. While the search is pending, the mover keeps to its old path if that
// leads the right way, and otherwise sets off toward the destination. It searches again if a level edit blocks its path
// or may have opened a better one. You may give an order on every frame; repeating the present one changes nothing.
VN_API vn_status vn_mover_go_to(vn_mover *mover, vn_point destination, vn_error *error);

// Like vn_mover_go_to, but meant to be called every frame with a moving target. It plans again only when the target
// has moved by `retarget_distance` (or, from afar, by a fifth of the distance to it), or the mover has been pushed that
// far from where it arrived. Movers that follow one target share one flow field.
VN_API vn_status vn_mover_follow(vn_mover *mover, vn_point target, vn_error *error);

// Moves in a straight line without searching, passing through walls and other movers.
VN_API vn_status vn_mover_go_straight(vn_mover *mover, vn_point destination, vn_error *error);

// Cancels the current order and turns the mover to face `direction`. Its phase is VN_PHASE_MOVING while it turns, and
// then VN_PHASE_ARRIVED.
VN_API vn_status vn_mover_turn_toward(vn_mover *mover, vn_point direction, vn_error *error);

// Cancels the current order. The mover becomes idle and brakes, but first finishes crossing any link that it is on.
VN_API void vn_mover_cancel(vn_mover *mover);

// Teleports the mover to `position`, at rest and idle. It faces `forward`, or keeps its direction if that is zero.
VN_API vn_status vn_mover_warp(vn_mover *mover, vn_point position, vn_point forward, vn_error *error);

// Reports where your own physics or animation has moved the mover. It keeps its order and its speed.
VN_API vn_status vn_mover_place(vn_mover *mover, vn_point position, vn_error *error);

// Moves the mover to the exit of the off-mesh link that it is on. It does nothing if the mover is not on a link.
VN_API void vn_mover_leave_link(vn_mover *mover);

// ---- Moving obstacles ----

// Something that movers steer around, such as a vehicle or a swinging blade. It bakes nothing and edits nothing, so
// searches do not know about it. For something that blocks a way for long, use vn_level_add_obstacle.
typedef struct vn_moving_obstacle vn_moving_obstacle;

// The points within `radius` of a box. Leave `half_size` zero for a sphere, or zero along two axes for a capsule.
typedef struct vn_moving_shape {
    size_t size;
    vn_point centre, half_size;
    double radius;
    double rotation[4]; // the quaternion (x, y, z, w) that turns the box; no rotation by default
    vn_point velocity;  // lets movers get out of the way in time; updates do not move the obstacle
} vn_moving_shape;

VN_API void vn_moving_shape_init(vn_moving_shape *shape, size_t size);
VN_API vn_status vn_moving_obstacle_create(vn_crowd *crowd, const vn_moving_shape *shape, vn_moving_obstacle **obstacle,
                                           vn_error *error);
VN_API void vn_moving_obstacle_destroy(vn_moving_obstacle *obstacle);

// Moves, turns or reshapes the obstacle. It takes constant time, and never allocates.
VN_API vn_status vn_moving_obstacle_set(vn_moving_obstacle *obstacle, const vn_moving_shape *shape, vn_error *error);

// ---- Reading a mover ----

typedef enum vn_phase {
    VN_PHASE_IDLE = 0,    // the mover has no order
    VN_PHASE_PENDING = 1, // it is waiting for a path, and may be moving meanwhile
    VN_PHASE_MOVING = 2,  // it is carrying out an order
    VN_PHASE_ARRIVED = 3, // it has completed its order
    VN_PHASE_FAILED = 4,  // no path was found; it tries again after level edits, until it is cancelled
} vn_phase;

typedef struct vn_mover_state {
    size_t size;
    vn_point position;         // where to draw the mover
    vn_point forward, up;      // perpendicular unit vectors; `up` includes the bank
    double rotation[4];        // the quaternion (x, y, z, w) that rotates +z to `forward` and +y to `up`
    double bank;               // the bank angle, positive when leaning toward cross(up, forward)
    double speed;              // the mover travels at most this times the update's seconds
    vn_point desired_velocity; // the velocity chosen in the latest update, after avoiding movers and walls
    vn_point path_position;    // the mover's progress along its path, or `position` if it has no path
    // The distance left to travel. It is infinite while pending or failed, and an estimate while the path is too long
    // for the mover to store.
    double remaining_distance;
    vn_id link;         // the off-mesh link that the mover is on, or 0
    vn_point link_exit; // where that link ends, or `position` if the mover is not on one
    vn_phase phase;
    // The outcome of the latest search. It is VN_CANCELLED before the first search, and after an order that needs none.
    vn_outcome outcome;
    int32_t has_entered_link; // nonzero if the mover entered a link in the latest update
    // Nonzero if the mover is about to brake for its destination, or is braking already. Set a new destination as soon
    // as this is set, and the mover will not slow down.
    int32_t is_about_to_brake;
    int32_t agent;    // the mover's `agent` option
    int32_t reserved; // always 0
    // In a tiled world, the tile that is not loaded and that the mover's way leads into, or else -1. The mover goes as
    // far as that tile's edge, and waits there. Meanwhile its phase is pending and its outcome is VN_NEEDS_TILE.
    int64_t needed_tile;
} vn_mover_state;

// Writes the mover's current state. Pass `sizeof *state` as `size`.
VN_API void vn_mover_read(const vn_mover *mover, vn_mover_state *state, size_t size);

#ifdef __cplusplus
}
#endif

#endif
