// voxnav: pathfinding in 3D voxel levels. This header has levels, planners and queries in voxel coordinates. See
// voxnav_build.h for voxelising and baking, voxnav_nav.h for world-space queries and level edits, voxnav_flow.h for
// flow fields, voxnav_crowd.h for moving agents, voxnav_world.h for several agents, volumes and tiles, and
// voxnav_bake.h for baking with OpenCL.
//
// The library has no global state, never prints and never exits. A function that can fail returns a vn_status and
// writes a message to its last argument, which may be NULL. Destroy functions accept NULL. On Windows, file names are
// UTF-8.
//
// Later releases may add fields to the end of an options struct. Fill one with its init function, passing `sizeof` the
// struct, then set the fields that you need. Passing NULL for the options selects the defaults. Enums may gain values
// too, so give every switch a default case.
#ifndef VOXNAV_H
#define VOXNAV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// On Windows a program needs no define, whether it links the static library or the DLL. It may define VN_DLL for the
// DLL, which saves a jump in each call. VN_BUILDING_DLL is for compiling the library itself.
#if defined(_WIN32) && defined(VN_BUILDING_DLL)
#define VN_API __declspec(dllexport)
#elif defined(_WIN32) && defined(VN_DLL)
#define VN_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VN_API __attribute__((visibility("default")))
#else
#define VN_API
#endif

#define VN_VERSION "0.2.0"

// The VN_VERSION of the library that is linked, which may be newer than these headers.
VN_API const char *vn_version(void);

// ---- Failures and memory ----

typedef enum vn_status {
    VN_OK = 0,
    VN_BAD_ARGUMENT = 1, // an argument, or a combination of arguments, is invalid
    VN_BAD_FILE = 2,     // a file is corrupt, or has an unknown format or version
    VN_IO_FAILED = 3,    // a file could not be opened, read or written
    VN_OVER_LIMIT = 4,   // one of the limits stated in these headers was exceeded
    VN_NO_MEMORY = 5,    // an allocation failed
    VN_NO_DISK = 6,      // the disk is full
    VN_NO_DEVICE = 7,    // there is no OpenCL driver or device, or the device failed
    VN_STALE = 8,        // the level was edited after this planner or result was computed
} vn_status;

// A name that never changes, such as "bad_file", or "unknown" for a value that this library does not have.
VN_API const char *vn_status_name(vn_status status);

typedef struct vn_error {
    char message[1024]; // one null-terminated sentence; `FILE:LINE: cause` for an error in a text file
} vn_error;

// A custom allocator. `resize` works like realloc, but is also told the old size. `block` is NULL for a new allocation,
// and `new_bytes` is 0 to free one. It must return memory aligned as malloc's is, or return NULL and leave the old
// allocation intact. Objects keep a copy of this struct, and call it on whichever thread is using them.
typedef struct vn_allocator {
    void *(*resize)(void *context, void *block, size_t old_bytes, size_t new_bytes);
    void *context;
} vn_allocator;

// ---- Levels ----

// Voxel indices, or a size in voxels.
typedef struct vn_voxel {
    int64_t x, y, z;
} vn_voxel;

// A position or a direction in world units.
typedef struct vn_point {
    double x, y, z;
} vn_point;

// The shape of an agent's body.
typedef enum vn_shape {
    VN_SHAPE_SPHERE = 0,
    VN_SHAPE_BOX = 1, // an axis-aligned cube, whose half-side is the radius
} vn_shape;

// How the edge of the level's volume limits an agent.
typedef enum vn_boundary {
    VN_BOUNDARY_CLOSED = 0, // the whole agent stays inside the volume
    VN_BOUNDARY_OPEN = 1,   // only the agent's centre stays inside the volume
} vn_boundary;

// How an agent gets around. A kind that contradicts `max_wall` is refused with VN_BAD_ARGUMENT.
typedef enum vn_agent_kind {
    VN_AGENT_AUTO = 0,    // a walker if `height` is above 0, a crawler if `max_wall` is finite, otherwise a flier
    VN_AGENT_FLIER = 1,   // flies or swims anywhere that it fits; `max_wall` must be infinite
    VN_AGENT_CRAWLER = 2, // stays near walls, floors and ceilings; `max_wall` must be finite
    VN_AGENT_WALKER = 3,  // stands upright on the ground; it needs a `height`, and `max_wall` must be infinite
} vn_agent_kind;

typedef enum vn_up {
    VN_UP_PLUS_Y = 0,
    VN_UP_MINUS_Y = 1,
    VN_UP_PLUS_X = 2,
    VN_UP_MINUS_X = 3,
    VN_UP_PLUS_Z = 4,
    VN_UP_MINUS_Z = 5,
} vn_up;

// The size and kind of body that a level is baked for. Lengths are in world units. The default is a flier of radius 0,
// which these headers call a point agent.
typedef struct vn_agent {
    size_t size;
    double radius;   // finite, and 0 or more
    double max_wall; // the farthest that a crawler's centre may be from a solid, 0 or more; infinite for a flier
    vn_shape shape;
    vn_boundary boundary;
    vn_agent_kind kind;
    uint32_t reserved; // must be 0
    // The rest are for a walker; see docs/walkers.md. Its radius is measured along the ground, from walls and ledges.
    double height;    // 0 for any other agent
    double max_step;  // the most that it steps up or down, from 0 (the default) to its height
    double max_slope; // of a mesh's ground, in degrees; 45 by default
    double max_drop;  // the most that it drops off a ledge, which leads one way; 0 by default
    vn_up up;
    uint32_t reserved_too; // must be 0
} vn_agent;

VN_API void vn_agent_init(vn_agent *agent, size_t size);

// A level is a grid of solid and free voxels, together with the voxels that are passable for one agent. A new level is
// set up for a point agent, so every free voxel is passable until you bake it for another agent (see voxnav_build.h). A
// level has at most 16,384 voxels along each axis, and at most 2048^3 in total.
typedef struct vn_level vn_level;

typedef struct vn_level_options {
    size_t size;
    const vn_allocator *allocator; // NULL selects the system allocator
    double voxel_size;             // in world units, 1e-30 to 1e30; 0 selects the file's own size, or else 1
} vn_level_options;

VN_API void vn_level_options_init(vn_level_options *options, size_t size);

// Loads a level from a voxel file or a baked `.vnav` file. The file name's extension selects the format.
VN_API vn_status vn_level_load(const char *path, const vn_level_options *options, vn_level **level, vn_error *error);

// Creates a level from one byte per voxel, where any nonzero byte is solid. `solid` must hold size.x * size.y * size.z
// bytes, with x changing fastest and z slowest. The data is copied.
VN_API vn_status vn_level_from_bytes(vn_voxel size, const uint8_t *solid, const vn_level_options *options,
                                     vn_level **level, vn_error *error);
VN_API void vn_level_destroy(vn_level *level);

// The level's size in voxels, the world position of its lowest corner, and the length of a voxel's side in world units.
VN_API vn_voxel vn_level_size(const vn_level *level);
VN_API vn_point vn_level_origin(const vn_level *level);
VN_API double vn_level_voxel_size(const vn_level *level);

// A voxel's length along each axis. These differ only for a walker, whose voxels may be shorter than they are wide.
VN_API vn_point vn_level_voxel_sides(const vn_level *level);

// These return 1 or 0. A voxel outside the level is neither solid nor passable.
VN_API int vn_level_is_solid(const vn_level *level, vn_voxel voxel);
VN_API int vn_level_is_passable(const vn_level *level, vn_voxel voxel);

// Writes the agent that the level is baked for. Pass `sizeof *agent` as `size`. Its `kind` is set to VN_AGENT_AUTO, so
// you can change `max_wall` and bake with it again.
VN_API void vn_level_agent(const vn_level *level, vn_agent *agent, size_t size);
// The kind of agent that the level is baked for. It is never VN_AGENT_AUTO.
VN_API vn_agent_kind vn_level_agent_kind(const vn_level *level);

// ---- Baked files ----
//
// A `.vnav` file stores a level with its agent, passable voxels, regions and off-mesh links. Load it with
// vn_level_load. Loading fails with VN_BAD_FILE if the file is corrupt or needs a newer library, and with
// VN_BAD_ARGUMENT if the options give a voxel size that differs from the file's.

typedef struct vn_save_options {
    size_t size;
    // Any hash of the level's source data, so that you can tell later whether the file is out of date; 0 for none.
    uint64_t source_hash;
} vn_save_options;

VN_API void vn_save_options_init(vn_save_options *options, size_t size);

// Saves the level as a `.vnav` file. It writes to a temporary file and then renames it, so a failure leaves any
// existing file untouched. A level that has obstacles cannot be saved.
VN_API vn_status vn_level_save(const vn_level *level, const char *path, const vn_save_options *options,
                               vn_error *error);

// Loads a level from a complete `.vnav` file held in `count` bytes of memory. The bytes need no alignment, and may be
// freed after the call.
VN_API vn_status vn_level_load_memory(const void *bytes, size_t count, const vn_level_options *options,
                                      vn_level **level, vn_error *error);

// The source hash stored in the `.vnav` file that the level was loaded from, or 0 if there is none.
VN_API uint64_t vn_level_source_hash(const vn_level *level);

// ---- Preparing a level for fast searches ----

typedef struct vn_prepare_options {
    size_t size;
    // The most memory that the prepared data may take; 256 MB by default. It also never takes more than 64 bytes for
    // each passable voxel. With less memory, searches get less help. Working memory while preparing comes on top.
    uint64_t memory_bytes;
    // If not NULL, this is called with the fraction done, from 0 to 1. Calls come from any thread, but never overlap.
    void (*progress)(void *context, double fraction);
    void *progress_context;
    int32_t threads;   // at most 256, including the caller's; 0 (the default) uses every core
    uint32_t reserved; // leave it 0
} vn_prepare_options;

VN_API void vn_prepare_options_init(vn_prepare_options *options, size_t size);

// Precomputes the data that makes the variants "fastest" and "hierarchy" quick, and keeps it in the level. Call it
// after baking. vn_level_save stores the data, and loading restores it with no recomputation. It needs no OpenCL, and
// gives the same data on any number of threads. The level's allocator is called on all of those threads at once.
//
// The data outlasts obstacles and carving, and is used for as long as nothing else changes the level's voxels. For a
// planner that already exists, this call counts as an edit of the level. A call that fails changes nothing.
VN_API vn_status vn_level_prepare(vn_level *level, const vn_prepare_options *options, vn_error *error);

// The size of the level's prepared data. It is 0 if there is none, or if the level has been rebaked or pruned since.
VN_API uint64_t vn_level_prepared_bytes(const vn_level *level);

// ---- Planners: a search algorithm, set up for one level ----

typedef enum vn_heuristic {
    VN_HEURISTIC_VOXEL = 0, // 3D octile distance: the cost of the path if there were no walls
    VN_HEURISTIC_ZERO = 1,  // no heuristic, which makes A* into Dijkstra's algorithm
    VN_HEURISTIC_CHEBYSHEV = 2,
    VN_HEURISTIC_EUCLIDEAN = 3,
    VN_HEURISTIC_MANHATTAN = 4, // overestimates (is inadmissible) unless there are only 6 neighbours
    VN_HEURISTIC_LANDMARK = 5,  // ALT, also called the differential heuristic; takes set-up time and memory
    VN_HEURISTIC_FASTMAP = 6,   // FastMap; `landmarks` is its number of dimensions, up to 8 by default; not for walkers
} vn_heuristic;

typedef enum vn_direction {
    VN_DIRECTION_AUTO = 0,          // forward, except that the variant "fastest" chooses its own direction
    VN_DIRECTION_FORWARD = 1,       // from the start to the goal
    VN_DIRECTION_REVERSE = 2,       // from the goal to the start
    VN_DIRECTION_RACE = 3,          // independent searches from both ends; the first to finish gives the path
    VN_DIRECTION_BIDIRECTIONAL = 4, // searches from both ends that meet in the middle
} vn_direction;

// Tie-breaking: which voxel is expanded first when several in the open list have the lowest f.
typedef enum vn_ties {
    VN_TIES_LATEST = 0,   // the one added last
    VN_TIES_EARLIEST = 1, // the one added first
    VN_TIES_NEAREST = 2,  // the one with the lowest heuristic estimate to the goal
} vn_ties;

// Whether a diagonal move may cut the corner of an impassable voxel.
typedef enum vn_corners {
    VN_CORNERS_STRICT = 0, // every voxel in the move's bounding box must be passable
    VN_CORNERS_CUT = 1,    // only the two ends of the move must be passable
} vn_corners;

typedef struct vn_planner_options {
    size_t size;
    const char *variant; // the search algorithm, as named by `voxnav list`; NULL selects "fastest"
    vn_heuristic heuristic;
    vn_direction direction;
    vn_ties ties;
    vn_corners corners;
    int32_t neighbours;      // the moves from each voxel: 6, 18 or 26 (the default); for a walker 4, or else 8
    int32_t landmarks;       // ALT landmarks, at most 256; 0 selects as many as fit in `landmark_bytes`, up to 16
    uint64_t landmark_bytes; // the memory limit for landmark tables; 256 MB by default
    // The heuristic weight for weighted A*, from 1 (the default) to 1000. With an admissible heuristic, a path costs at
    // most this many times the optimal cost.
    double weight;
    // An optional custom heuristic, used in place of `heuristic`. It returns a distance in voxels. Paths are optimal if
    // it never overestimates; it does not have to be consistent. It is called on every thread that runs a query.
    double (*estimate)(void *context, vn_voxel from, vn_voxel to);
    void *estimate_context; // passed to `estimate` as `context`
} vn_planner_options;

// A planner holds a search algorithm and the data that it precomputes for one level. Searches only read it, so any
// number of threads may share one. The level must outlive the planner.
typedef struct vn_planner vn_planner;

VN_API void vn_planner_options_init(vn_planner_options *options, size_t size);
VN_API vn_status vn_planner_create(const vn_level *level, const vn_planner_options *options, vn_planner **planner,
                                   vn_error *error);
VN_API void vn_planner_destroy(vn_planner *planner);

// The bytes of precomputed data that the planner holds, not counting the level.
VN_API uint64_t vn_planner_bytes(const vn_planner *planner);

// The heuristic's estimate of the distance between two voxels, in world units and without the weight. Except for a
// walker, it ignores regions and off-mesh links. It is infinite if either voxel is impassable, or if the planner needs
// vn_planner_update.
VN_API double vn_planner_estimate(const vn_planner *planner, vn_voxel from, vn_voxel to);

// ---- Queries ----

// The result of a search. If several apply, the first in this order is reported: out of bounds, start blocked, goal
// blocked, unreachable, found.
typedef enum vn_outcome {
    VN_FOUND = 0,
    VN_OUT_OF_BOUNDS = 1,   // the start or the goal is outside the level
    VN_START_BLOCKED = 2,   // the start voxel is not passable
    VN_GOAL_BLOCKED = 3,    // the goal voxel is not passable
    VN_UNREACHABLE = 4,     // no path joins the start to the goal
    VN_OUT_OF_CAPACITY = 5, // the search needed more memory than the query's `capacity_bytes`
    // Only the functions in voxnav_nav.h and later headers give the outcomes below.
    VN_SEARCHING = 6,         // the search is not finished; call vn_query_advance
    VN_OVER_BUDGET = 7,       // the request's `max_expansions` ran out
    VN_CANCELLED = 8,         // the search was cancelled, failed, or was never started
    VN_PARTIAL = 9,           // the path stops short of the goal; vn_query_shortfall says why
    VN_BUFFER_TOO_SMALL = 10, // the path did not fit in the buffer given to vn_query_waypoints
    VN_PATH_BLOCKED = 11,     // an edit since the search has blocked the path, so it could not be smoothed
    VN_NEEDS_TILE = 12,       // in a tiled world, the way leads through a tile that is not loaded
} vn_outcome;

// Like vn_status_name. These are the names that the command prints, such as "start_blocked".
VN_API const char *vn_outcome_name(vn_outcome outcome);

// Statistics of one search. Their values may change between releases, as may the choice among paths of equal cost.
typedef enum vn_counter {
    VN_COUNTER_EXPANDED = 0,   // voxels taken from the open list and expanded
    VN_COUNTER_GENERATED = 1,  // successors generated
    VN_COUNTER_PUSHES = 2,     // successors that were added to the open list, or had their cost lowered in it
    VN_COUNTER_STALE_POPS = 3, // open list entries discarded because their voxel was already expanded
    VN_COUNTER_PEAK_QUEUE = 4, // the most entries in the open list at one time
    VN_COUNTER_PEAK_BYTES = 5, // the most bytes in use at one time for nodes and open list entries
} vn_counter;

// A query holds the working memory and the result of one search at a time. Create one for each thread and reuse it. The
// planner must outlive the query.
typedef struct vn_query vn_query;

typedef struct vn_query_options {
    size_t size;
    // Bytes to allocate up front, so that the first searches do not pause to allocate. More is allocated on demand.
    uint64_t reserve_bytes;
    // A fixed memory budget, or 0 for none. It must be at least 1,000,000 bytes. The query allocates this much for
    // nodes, the open list and the path when it is created, and never allocates again. Fixed-size tables are extra: 3
    // MB, plus 8 bytes for each brick of 8^3 voxels in the level and in a one-brick border around it.
    uint64_t capacity_bytes;
    const vn_allocator *allocator; // NULL selects the level's allocator
    // Any-angle movement ranges have memory of their own, and this much is allocated up front. A query with a fixed
    // capacity never gets more, so with 0 it cannot find one. Tables are extra: 4 bytes for each brick.
    uint64_t any_angle_range_bytes;
} vn_query_options;

VN_API void vn_query_options_init(vn_query_options *options, size_t size);
VN_API vn_status vn_query_create(const vn_planner *planner, const vn_query_options *options, vn_query **query,
                                 vn_error *error);
VN_API void vn_query_destroy(vn_query *query);

// Finds a path between two voxels. If there is none, it still returns VN_OK, and `*outcome` gives the reason. The query
// can be used again after a failure.
VN_API vn_status vn_query_find(vn_query *query, vn_voxel start, vn_voxel goal, vn_outcome *outcome, vn_error *error);

// These read the result of the latest search. vn_query_path returns `*count` voxels: every voxel on the path, including
// both ends, or only the corners for the variant "lazy-theta". The array belongs to the query, and is valid until its
// next search. The cost is in world units. If there is no path, the array is NULL, `*count` is 0 and the cost is
// infinite.
VN_API const vn_voxel *vn_query_path(const vn_query *query, size_t *count);
VN_API double vn_query_cost(const vn_query *query);
VN_API uint64_t vn_query_counter(const vn_query *query, vn_counter counter);

// ---- Batches: many queries, spread over threads ----

typedef struct vn_ends {
    vn_voxel start, goal;
} vn_ends;

// A batch holds a query for each of its threads, and the results of the latest vn_batch_find. Use it from one thread at
// a time, and reuse it. The planner must outlive the batch. Its threads call the level's allocator concurrently, so
// that allocator must be thread-safe.
typedef struct vn_batch vn_batch;

typedef struct vn_batch_options {
    size_t size;
    const vn_query_options *query; // the options for each thread's query; NULL selects the defaults
    int32_t threads;               // 1 (the default) to 256, including the calling thread
    int32_t keeps_paths;           // 1 by default; set it to 0 to save memory if you need only costs
} vn_batch_options;

VN_API void vn_batch_options_init(vn_batch_options *options, size_t size);
VN_API vn_status vn_batch_create(const vn_planner *planner, const vn_batch_options *options, vn_batch **batch,
                                 vn_error *error);
VN_API void vn_batch_destroy(vn_batch *batch);

// Runs a search for each of the `count` elements of `ends`, with the same results as vn_query_find. Its threads are
// started and joined within the call. After a failure there are no results, and the batch can be used again.
VN_API vn_status vn_batch_find(vn_batch *batch, const vn_ends *ends, size_t count, vn_error *error);

// These read the result for `ends[index]` of the latest vn_batch_find, like the vn_query functions of the same names.
// An index of `count` or more gives VN_OUT_OF_BOUNDS and no path.
VN_API vn_outcome vn_batch_outcome(const vn_batch *batch, size_t index);
VN_API const vn_voxel *vn_batch_path(const vn_batch *batch, size_t index, size_t *count);
VN_API double vn_batch_cost(const vn_batch *batch, size_t index);
VN_API uint64_t vn_batch_counter(const vn_batch *batch, size_t index, vn_counter counter);

#ifdef __cplusplus
}
#endif

#endif
