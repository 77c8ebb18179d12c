// Run-time navigation in world units: spatial queries, level edits, time-sliced searches, path smoothing and movement
// ranges. Part of libvoxnav; see voxnav.h for the conventions.
//
// Any number of threads may read a level and its planners, as long as each uses its own query. Editing a level and
// updating a planner are writes, so do them only while no other thread is using either. It is fine to do them between
// the slices of a search.
#ifndef VOXNAV_NAV_H
#define VOXNAV_NAV_H

#include "voxnav_build.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Spatial queries ----
//
// None of these allocates. Those that return an int return 1 for yes or found, and otherwise 0.

// Convert between world positions and voxels. A point that is outside the level, NaN or infinite gives a voxel outside
// the level.
VN_API vn_voxel vn_level_voxel_at(const vn_level *level, vn_point point);
VN_API vn_point vn_level_centre_of(const vn_level *level, vn_voxel voxel);

// Whether the level's agent can move in a straight line from the centre of the voxel that holds `from` to the centre of
// the voxel that holds `to`. The test sweeps a voxel-sized cube along the line, which must overlap only passable
// voxels. A walker's line follows the ground: it crosses no gap, and stays within a step of the ground.
VN_API int vn_level_has_line_of_sight(const vn_level *level, vn_point from, vn_point to);

// What stops a ray.
typedef enum vn_barrier {
    VN_BARRIER_SOLID = 0,      // solid voxels
    VN_BARRIER_IMPASSABLE = 1, // voxels that are not passable, including everything outside the level
} vn_barrier;

// The result of a raycast or a nearest-wall query. The query point is the ray's start, or the point searched around.
typedef struct vn_hit {
    vn_point position; // on the surface of the voxel's cube, or the query point if that is inside the cube
    vn_point normal;   // a unit vector pointing away from the cube; zero if the query point is inside it
    double distance;   // from the query point to `position`
    vn_voxel voxel;    // the voxel that was hit
} vn_hit;

// Casts a ray with no thickness from `from` to `to`, and reports the first barrier that it hits. `hit` may be NULL.
VN_API int vn_level_raycast(const vn_level *level, vn_point from, vn_point to, vn_barrier barrier, vn_hit *hit);

// Finds the nearest point of any solid voxel within `radius` of `point`. `hit` may be NULL.
VN_API int vn_level_nearest_wall(const vn_level *level, vn_point point, double radius, vn_hit *hit);

// Snaps a point to passable space. If the point's own voxel is passable, the result is that voxel's centre. Otherwise
// it is the nearest centre of a passable voxel within `radius` that has no wall in between. If the point is inside a
// solid, the line to the result may leave that solid but may not enter another. A point inside a solid that is one
// voxel thick, such as a mesh's floor, counts as on its upper side; see docs/navigation.md.
VN_API int vn_level_nearest_passable(const vn_level *level, vn_point point, double radius, vn_point *nearest);

// Picks a passable voxel uniformly at random from those whose centres are in the sphere, and writes its centre to
// `*point`. `*seed` is the random generator's state; the call advances it, so repeated calls give different points.
VN_API int vn_level_random_point(const vn_level *level, vn_point centre, double radius, uint64_t *seed,
                                 vn_point *point);

// ---- Editing a level ----
//
// A call that fails leaves the level unchanged. After editing, call vn_planner_update on each of the level's planners.

// Identifies a region, an off-mesh link or an obstacle within one level. An id is never 0 and is never reused.
// Functions that return an id through a pointer accept NULL for it.
typedef uint64_t vn_id;

// Where a path or a mover names a link, this stands for a walker's drop.
#define VN_DROP (~(vn_id)0)

// A region applies an area cost and tags to the voxels whose centres are within `radius` of `box`. Use a radius of 0
// for a box, or make the two corners equal for a sphere.
typedef struct vn_region {
    size_t size;
    vn_box box;
    double radius;
    // The area cost, from 1/16 to 256 and rounded to a multiple of 1/16; 1 by default. Where regions overlap, a voxel
    // takes the largest multiplier. A move costs its length times the mean multiplier of its two voxels.
    double multiplier;
    uint32_t tags;     // flags for your own use, in the low 16 bits; a request can forbid them
    uint32_t reserved; // must be 0
} vn_region;

VN_API void vn_region_init(vn_region *region, size_t size);
VN_API vn_status vn_level_add_region(vn_level *level, const vn_region *region, vn_id *id, vn_error *error);

// An off-mesh link, such as a door, a lift or a teleporter. Its endpoints must be in two different voxels. A level
// holds at most 1,024 links. Searches skip a link while either endpoint is impassable.
typedef struct vn_link {
    size_t size;
    vn_point from, to;
    double snap_distance; // how far each endpoint may move to a passable voxel; see vn_level_nearest_passable
    // From 0 to 256; 1 by default. The link's cost is this times the distance between the centres of its endpoints'
    // voxels, rounded to a multiple of 1/32 voxel, with a minimum of 1/32 voxel.
    double multiplier;
    uint32_t tags;                 // flags for your own use, in the low 16 bits; a request can forbid them
    int32_t is_one_way, is_closed; // a one-way link leads only from `from` to `to`; a closed one is not used
    uint32_t reserved;             // must be 0
} vn_link;

VN_API void vn_link_init(vn_link *link, size_t size);
VN_API vn_status vn_level_add_link(vn_level *level, const vn_link *link, vn_id *id, vn_error *error);
// Opens or closes a link. Unlike other edits, this needs no vn_planner_update.
VN_API vn_status vn_level_open_link(vn_level *level, vn_id link, int is_open, vn_error *error);

// Adds a dynamic obstacle: the scene, translated by `offset`, becomes solid. The voxels around it are rebaked on the
// CPU, with the same result as a full bake. The level's own solids are restored when the obstacle moves or is removed.
// The level does not keep the scene, so pass it again to move the obstacle, or pass a different scene to rotate or
// reshape it.
//
// The agent's radius, and a crawler's maximum wall distance, must be at most 64 voxels. While a level has obstacles,
// vn_level_save and vn_level_fill_enclosed refuse it.
VN_API vn_status vn_level_add_obstacle(vn_level *level, const vn_scene *scene, vn_point offset, vn_id *id,
                                       vn_error *error);
VN_API vn_status vn_level_move_obstacle(vn_level *level, vn_id id, const vn_scene *scene, vn_point offset,
                                        vn_error *error);

typedef struct vn_carve_options {
    size_t size;
    // If nonzero, space that was pruned stays impassable, even if the hole leads into it. Otherwise it comes back,
    // which takes time in proportion to its bounding box: a hole in an outer wall brings back all of the outdoors.
    // A walker's pruned ground never comes back.
    int32_t keeps_pruned;
    uint32_t reserved; // must be 0
} vn_carve_options;

VN_API void vn_carve_options_init(vn_carve_options *options, size_t size);

// Carves a hole: removes the level's own solids, for good, from the voxels that the scene would fill as an obstacle at
// `offset`, and from those that its meshes enclose. A mesh encloses the voxels that have no way out past its surface's
// voxels, so an open one may remove only its surface. Obstacles are not carved.
//
// The voxels around the hole are rebaked on the CPU, with the same result as a full bake, and the same limit on the
// agent's size as for obstacles. Prepared data stays in use, but is not saved until the level has been prepared again.
VN_API vn_status vn_level_carve(vn_level *level, const vn_scene *scene, vn_point offset,
                                const vn_carve_options *options, vn_error *error);

// Removes a region, an off-mesh link or an obstacle.
VN_API vn_status vn_level_remove(vn_level *level, vn_id id, vn_error *error);

// Enumerate the level's regions or links in the order that they were added. They return the id of number `index`, or 0
// if there is none, and write its values as they were after rounding and snapping. The struct may be NULL; otherwise it
// must have been filled by its init function.
VN_API vn_id vn_level_region_at(const vn_level *level, size_t index, vn_region *region);
VN_API vn_id vn_level_link_at(const vn_level *level, size_t index, vn_link *link);

// Brings a planner up to date with the edits to its level. Until you call it, searches fail with VN_STALE. It takes
// time in proportion to the size of the edits, and keeps the landmarks and prepared data. Call it on every frame, even
// with no edits: after an obstacle cuts the level in two, each call relabels a slice of its connected components.
// Except for a walker, only the variants "fastest", "hierarchy", "canonical", "jps" and "corridor" support regions and
// links. With any other, the call fails if the level has some.
VN_API vn_status vn_planner_update(vn_planner *planner, vn_error *error);

// ---- Paths ----

// A path request. The path runs between the centres of the voxels that hold `from` and `to`.
typedef struct vn_request {
    size_t size;
    vn_point from, to;
    double snap_distance;    // how far an impassable start or goal may move; see vn_level_nearest_passable
    uint64_t max_expansions; // the most node expansions over the whole search; 0 for no limit
    uint32_t forbidden;      // regions and links that have any of these tags are treated as impassable
    // If nonzero, a search that does not reach the goal gives VN_PARTIAL, and a path to the closest voxel that it did
    // reach.
    int32_t allow_partial;
    // If above 0, only the next stretch of the path is wanted: it ends at the first voxel that costs at least this much
    // to reach. A path that is cut short gives VN_PARTIAL, with the shortfall VN_FOUND. The variant "hierarchy" saves
    // the time and memory of refining the rest.
    double stretch;
    int32_t any_angle_range; // if nonzero, vn_query_start_range measures along straight lines; paths ignore it
    uint32_t reserved;       // must be 0
} vn_request;

VN_API void vn_request_init(vn_request *request, size_t size);

typedef enum vn_reachability {
    VN_REACH_NO = 0, // no path exists, or an end is impassable or outside the level
    VN_REACH_YES = 1,
    VN_REACH_UNKNOWN = 2, // only a search can tell
} vn_reachability;

// Tells whether a path exists, from the planner's connected component labels and the level's links. It neither searches
// nor allocates, and reads only the request's `from`, `to`, `snap_distance` and `forbidden`. The variants "fastest" and
// "hierarchy" have labels; docs/navigation.md lists when the answer is unknown. Like a search, it fails with VN_STALE
// if the planner needs an update.
VN_API vn_status vn_planner_can_reach(const vn_planner *planner, const vn_request *request, vn_reachability *answer,
                                      vn_error *error);

// Starts a time-sliced search, cancelling any that the query was running. `*outcome` is VN_SEARCHING unless the result
// is known immediately. It is VN_CANCELLED if the call fails.
VN_API vn_status vn_query_start(vn_query *query, const vn_request *request, vn_outcome *outcome, vn_error *error);

// Continues the search for at most `expansions` node expansions; pass UINT64_MAX to finish it. The result does not
// depend on how the search is sliced. If a level edit may have invalidated the work so far, the search restarts
// automatically. Once it has finished, further calls just report the same outcome.
VN_API vn_status vn_query_advance(vn_query *query, uint64_t expansions, vn_outcome *outcome, vn_error *error);
VN_API void vn_query_cancel(vn_query *query);

// Runs a whole search in one call: vn_query_start, then vn_query_advance to the end.
VN_API vn_status vn_query_run(vn_query *query, const vn_request *request, vn_outcome *outcome, vn_error *error);

// After VN_PARTIAL, the reason that the goal was not reached: the outcome that the search would otherwise have had.
VN_API vn_outcome vn_query_shortfall(const vn_query *query);

typedef struct vn_waypoint {
    vn_point position; // the centre of a voxel
    vn_id link;        // the off-mesh link that leads to the next waypoint, VN_DROP, or 0 for a straight line
} vn_waypoint;

typedef enum vn_path_style {
    VN_PATH_VOXELS = 0, // a waypoint for every voxel on the path
    // String pulling: runs of moves are replaced by straight lines that have line of sight. A line never costs more
    // than the moves that it replaces, never enters a forbidden region, and never skips a link.
    VN_PATH_SMOOTH = 1,
} vn_path_style;

// Writes the latest path to `waypoints`, which has room for `capacity` elements, and returns the search's outcome.
// `*count` is set to the number of waypoints in the whole path, which is never more than the count from vn_query_path.
// If that exceeds `capacity`, the first `capacity` are written and the result is VN_BUFFER_TOO_SMALL. `cost` may be
// NULL.
//
// If the level has been edited since the search, VN_PATH_SMOOTH smooths the path in the level as it is now. If the edit
// has blocked the path, it is written unsmoothed, and the result is VN_PATH_BLOCKED whatever the capacity.
VN_API vn_outcome vn_query_waypoints(const vn_query *query, vn_path_style style, vn_waypoint *waypoints,
                                     size_t capacity, size_t *count, double *cost);

// Checks a path of `count` waypoints against the level's current state. Returns how many of them, starting from the
// first, can still be followed, so the path is valid if the result equals `count`.
VN_API size_t vn_level_check_path(const vn_level *level, const vn_waypoint *waypoints, size_t count,
                                  uint32_t forbidden);

// ---- Movement range ----

// Starts a Dijkstra flood that finds every voxel reachable from `request->from` at a cost of at most `allowance`. Call
// vn_query_advance until the outcome is VN_FOUND. The request's `to`, `allow_partial` and `stretch` are ignored. Once
// the level is edited near the range, the functions below fail with VN_STALE.
//
// With `request->any_angle_range`, a voxel's cost is that of a path of straight lines between voxel centres, each with
// line of sight, and of links and drops. The range is then round in the open. That path always exists, and never costs
// more than the best path of moves; docs/range.md says how close it is to the shortest. The planner must not cut
// corners.
VN_API vn_status vn_query_start_range(vn_query *query, const vn_request *request, double allowance, vn_outcome *outcome,
                                      vn_error *error);

// Calls `visit` for each voxel in range, in no particular order. Each cost has a relative error of at most 1e-7,
// or 3e-5 for a walker.
VN_API vn_status vn_query_visit_range(const vn_query *query, void (*visit)(void *context, vn_voxel voxel, double cost),
                                      void *context, vn_error *error);

// Extracts the path to a point in range without searching again; read it with vn_query_waypoints or vn_query_path. The
// outcome is VN_UNREACHABLE if the point is passable but out of range. In an any-angle range the path holds only its
// corners, in either style, and costs no more than vn_query_visit_range says.
VN_API vn_status vn_query_range_path(vn_query *query, vn_point to, vn_outcome *outcome, vn_error *error);

// Like vn_level_random_point, but picks only from the voxels in range. The outcome is VN_UNREACHABLE if the sphere
// holds none of them.
VN_API vn_status vn_query_random_in_range(const vn_query *query, vn_point centre, double radius, uint64_t *seed,
                                          vn_point *point, vn_outcome *outcome, vn_error *error);

// The outline of the voxels of an any-angle range that cost at most `cost`, or of all of them if that is above the
// allowance. It follows the voxels' faces at walls, ledges and forbidden regions. Elsewhere it passes between the
// centres of a voxel inside and of one outside, where the interpolated cost is `cost`. So it strays at most half a
// voxel, along each axis, from the voxels that it stands for; docs/range.md says how to keep it within them.
//
// Both functions set `*count` to the number of elements in the whole outline, and write the first `capacity` of them.
// Pass a capacity of 0 to learn the size. Neither allocates, and neither is sliced.

typedef struct vn_outline_triangle {
    vn_point corners[3]; // anticlockwise from outside; triangles that share a corner have the same bits for it
} vn_outline_triangle;

// For a flier or a crawler: a closed triangle mesh.
VN_API vn_status vn_query_range_mesh(const vn_query *query, double cost, vn_outline_triangle *triangles,
                                     size_t capacity, size_t *count, vn_error *error);

typedef struct vn_outline_point {
    vn_point position; // at the height of the standing voxels' centres
    uint64_t loop;     // counted from 0; a loop's points follow one another, and its last joins its first
} vn_outline_point;

// For a walker: closed loops, with the range on their left as seen from above. They follow the ground, so floors that
// overlap are outlined apart.
VN_API vn_status vn_query_range_loops(vn_query *query, double cost, vn_outline_point *points, size_t capacity,
                                      size_t *count, vn_error *error);

#ifdef __cplusplus
}
#endif

#endif
