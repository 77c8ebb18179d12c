// Spatial queries, paths and ranges in any world, across its volumes and tiles. Part of libvoxnav; see voxnav.h for the
// conventions. Each works like its twin in voxnav_nav.h, and in a world of one whole volume it calls that twin.
//
// Any number of threads may read a world, each with its own query. Edits and loading are writes, which may come between
// the slices of a search.
#ifndef VOXNAV_WORLD_NAV_H
#define VOXNAV_WORLD_NAV_H

#include "voxnav_world.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Spatial queries ----
//
// None of these allocates. `hit` may be NULL; otherwise its init function must have filled it.

typedef enum vn_hit_result {
    VN_HIT_NONE = 0, // also if there is no such agent
    VN_HIT_FOUND = 1,
    VN_HIT_NEEDS_TILE = 2, // the answer depends on a tile that is not loaded, which `tile` names
} vn_hit_result;

typedef struct vn_world_hit {
    size_t size;
    vn_point position, normal; // the normal is zero unless a ray or the search for a wall hit a surface
    double distance;           // from the query point
    int64_t volume;            // -1 for free space between volumes
    vn_voxel voxel;            // in that volume
    int64_t tile;              // the tile that is needed, or -1
} vn_world_hit;

VN_API void vn_world_hit_init(vn_world_hit *hit, size_t size);

// With VN_HIT_NEEDS_TILE, the position is where the ray enters that tile.
VN_API vn_hit_result vn_world_raycast(const vn_world *world, int32_t agent, vn_point from, vn_point to,
                                      vn_barrier barrier, vn_world_hit *hit);
VN_API vn_hit_result vn_world_nearest_wall(const vn_world *world, vn_point point, double radius, vn_world_hit *hit);

// For a flier, a point in free space where it fits is its own nearest point.
VN_API vn_hit_result vn_world_nearest_passable(const vn_world *world, int32_t agent, vn_point point, double radius,
                                               vn_world_hit *hit);

// Every part of the passable space in the sphere is equally likely, whatever its voxel size. It picks from the loaded
// tiles and from free space, and needs a tile only if those have nothing.
VN_API vn_hit_result vn_world_random_point(const vn_world *world, int32_t agent, vn_point centre, double radius,
                                           uint64_t *seed, vn_world_hit *hit);

// See vn_level_check_path. Two waypoints make it a test of line of sight. A path ends at a tile that is not loaded.
VN_API size_t vn_world_check_path(const vn_world *world, int32_t agent, const vn_waypoint *waypoints, size_t count,
                                  uint32_t forbidden);

// ---- Paths and ranges ----

// The working memory and the result of one search at a time, for one agent. The world must outlive it.
typedef struct vn_world_query vn_world_query;

typedef struct vn_world_query_options {
    size_t size;
    const vn_allocator *allocator; // NULL selects the world's allocator
    // A fixed memory budget of at least 1,000,000 bytes, or 0 for none; see vn_query_options.
    uint64_t capacity_bytes;
    // By default a path is smooth, and in a tiled world its corners need not be voxel centres. If this is nonzero, it
    // goes from voxel to voxel, and within a volume it is optimal. In a tiled world that is far slower, except for a
    // walker, and free space takes time and memory as voxels do.
    int32_t follows_voxels;
    uint32_t reserved;              // must be 0
    uint64_t any_angle_range_bytes; // as in vn_query_options
} vn_world_query_options;

VN_API void vn_world_query_options_init(vn_world_query_options *options, size_t size);
VN_API vn_status vn_world_query_create(const vn_world *world, int32_t agent, const vn_world_query_options *options,
                                       vn_world_query **query, vn_error *error);
VN_API void vn_world_query_destroy(vn_world_query *query);

// If the way leads through a tile that is not loaded, the outcome is VN_NEEDS_TILE, and the path ends at that tile's
// edge. There is no path if the start is in one, or if an end would have to snap out of one. In a tiled world a
// `stretch` ends at the edge of a tile, so it may be longer than asked, and VN_PATH_BLOCKED means that edits or
// unloading kept disturbing the search. A walker's stretch ends as in a level.
VN_API vn_status vn_world_query_start(vn_world_query *query, const vn_request *request, vn_outcome *outcome,
                                      vn_error *error);
VN_API vn_status vn_world_query_advance(vn_world_query *query, uint64_t expansions, vn_outcome *outcome,
                                        vn_error *error);
VN_API vn_status vn_world_query_run(vn_world_query *query, const vn_request *request, vn_outcome *outcome,
                                    vn_error *error);

// These read the latest search. The arrays belong to the query, and last until its next search. With no path, the count
// is 0 and the cost is infinite.
VN_API const vn_waypoint *vn_world_query_path(const vn_world_query *query, size_t *count);
VN_API double vn_world_query_cost(const vn_world_query *query);
VN_API vn_outcome vn_world_query_shortfall(const vn_world_query *query);
VN_API uint64_t vn_world_query_expansions(const vn_world_query *query);

// The tiles on the way that are not loaded, nearest first, and at most 1,024. Loading them may show another way to be
// better, so a search can need tiles more than once. A walker's search sees only as far as the first unloaded tiles,
// and lists those that promise most, and the goal's.
VN_API const int64_t *vn_world_query_needed_tiles(const vn_world_query *query, size_t *count);

// Starts a flood; advance it to its end. In free space it goes on with the voxels of the volume nearest to the start.
// If it comes to a tile that is not loaded, the outcome is VN_NEEDS_TILE, and the rest of the range can be read. Where
// there is free space, an infinite allowance needs a `max_expansions` or a query of fixed capacity.
// A tiled world, or one of several volumes, refuses an any-angle range.
VN_API vn_status vn_world_query_start_range(vn_world_query *query, const vn_request *request, double allowance,
                                            vn_outcome *outcome, vn_error *error);

// Calls `visit` with the centre of each voxel in range. Where volumes overlap, each has its own. This and the next fail
// with VN_STALE once the world has been edited near the range.
VN_API vn_status vn_world_query_visit_range(const vn_world_query *query,
                                            void (*visit)(void *context, vn_point centre, double cost), void *context,
                                            vn_error *error);
VN_API vn_status vn_world_query_range_path(vn_world_query *query, vn_point to, vn_outcome *outcome, vn_error *error);

// As vn_query_range_mesh and vn_query_range_loops.
VN_API vn_status vn_world_query_range_mesh(const vn_world_query *query, double cost, vn_outline_triangle *triangles,
                                           size_t capacity, size_t *count, vn_error *error);
VN_API vn_status vn_world_query_range_loops(vn_world_query *query, double cost, vn_outline_point *points,
                                            size_t capacity, size_t *count, vn_error *error);

#ifdef __cplusplus
}
#endif

#endif
