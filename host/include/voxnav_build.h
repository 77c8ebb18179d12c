// Voxelising geometry and baking a level on the CPU. Part of libvoxnav; see voxnav.h for the conventions.
#ifndef VOXNAV_BUILD_H
#define VOXNAV_BUILD_H

#include "voxnav.h"

#ifdef __cplusplus
extern "C" {
#endif

// An axis-aligned bounding box in world units. `low` must not exceed `high` on any axis.
typedef struct vn_box {
    vn_point low, high;
} vn_box;

// ---- Scenes: geometry to be voxelised ----

// A scene collects meshes and simple shapes. It copies what you add, at 72 bytes per triangle. A call that fails leaves
// the scene unchanged.
typedef struct vn_scene vn_scene;

// Creates an empty scene. Pass NULL as `allocator` for the system allocator.
VN_API vn_status vn_scene_create(const vn_allocator *allocator, vn_scene **scene, vn_error *error);
VN_API void vn_scene_destroy(vn_scene *scene);

// A triangle mesh in the caller's memory.
typedef struct vn_mesh {
    size_t size;
    const float *vertices; // `vertex_count` vertices, each starting with the floats x, y and z
    size_t vertex_count;
    size_t vertex_stride; // bytes from one vertex to the next, at least 12; 0 means tightly packed
    // 3 * `triangle_count` indices, each less than `vertex_count`. If it is NULL, every three vertices in order form a
    // triangle, so there must be at least 3 * `triangle_count` vertices.
    const uint32_t *indices;
    size_t triangle_count;
    const double *transform; // a row-major 3x4 matrix (12 doubles) from mesh to world space; NULL for none
} vn_mesh;

VN_API void vn_mesh_init(vn_mesh *mesh, size_t size);

// Adds a mesh as a hollow surface; winding order does not matter. A degenerate triangle is voxelised as a line segment
// or a point. A triangle with a NaN or infinite coordinate is skipped, and vn_scene_skipped counts those.
VN_API vn_status vn_scene_add_mesh(vn_scene *scene, const vn_mesh *mesh, vn_error *error);
VN_API size_t vn_scene_skipped(const vn_scene *scene);

// These add shapes that are solid throughout. A capsule is every point within `radius` of the segment from `a` to `b`.
// Coordinates must be finite, and a radius must be 0 or more.
VN_API vn_status vn_scene_add_box(vn_scene *scene, vn_box box, vn_error *error);
VN_API vn_status vn_scene_add_sphere(vn_scene *scene, vn_point centre, double radius, vn_error *error);
VN_API vn_status vn_scene_add_capsule(vn_scene *scene, vn_point a, vn_point b, double radius, vn_error *error);

// ---- Creating levels ----

typedef struct vn_build_options {
    size_t size;
    const vn_allocator *allocator; // NULL selects the system allocator
    double voxel_size;             // in world units; 0 gives about 256 voxels along the longest side
    // The level's bounds, which are rounded outward to multiples of the voxel size. NULL selects the scene's bounds
    // plus padding.
    const vn_box *bounds;
    // The padding leaves room for this agent to travel around the outside of the scene. NULL selects a point agent.
    // This does not bake the level for the agent.
    // A level of triangles can be baked for a walker only if it was made for one with the same slope and up axis.
    const vn_agent *agent;
    double voxel_height; // for a walker, along its up axis: from 1/16 of the voxel size up to that; 0 gives cubes
} vn_build_options;

VN_API void vn_build_options_init(vn_build_options *options, size_t size);

// Voxelises a scene conservatively: every point of the scene lies in a solid voxel, and every solid voxel touches the
// scene. Coordinates are first rounded to 1/4096 of a voxel. vn_bake_scene (voxnav_bake.h) gives an identical result
// with OpenCL.
VN_API vn_status vn_level_from_scene(const vn_scene *scene, const vn_build_options *options, vn_level **level,
                                     vn_error *error);

// Creates a level by calling `is_solid` with the cube of each voxel, for example to run a physics overlap test. The
// calls are made on the calling thread, with x changing fastest. `options->bounds` is required.
VN_API vn_status vn_level_from_callback(int (*is_solid)(void *context, vn_box cube), void *context,
                                        const vn_build_options *options, vn_level **level, vn_error *error);

// Creates a level from one bit per voxel. Voxel number i = x + size.x * (y + size.y * z) is solid if bit i % 8 of
// `solid[i / 8]` is set. Rows are not padded, so `solid` must hold (size.x * size.y * size.z + 7) / 8 bytes.
VN_API vn_status vn_level_from_bits(vn_voxel size, vn_point origin, const uint8_t *solid,
                                    const vn_level_options *options, vn_level **level, vn_error *error);

// ---- Baking for an agent ----
//
// These run on the calling thread and need no OpenCL. voxnav_bake.h gives the same results on an OpenCL device. A
// distance field, or an agent whose radius or `max_wall` is over 20 voxels, takes 8 bytes of working memory for each
// voxel of one z slice.

// Bakes the level for `agent`: recomputes which voxels are passable, and stores the agent in the level. NULL selects a
// point agent. Obstacles count as solid, regions and links stay, and vn_level_keep_reachable is undone. Call
// vn_planner_update (voxnav_nav.h) on the level's planners afterwards. A call that fails leaves the level unchanged.
VN_API vn_status vn_level_bake(vn_level *level, const vn_agent *agent, vn_error *error);

typedef enum vn_ground_mark {
    VN_MARK_WALKABLE = 0, // the solids in the box are ground, however steep
    VN_MARK_OBSTACLE = 1, // they are not, however flat or low
    VN_MARK_DROPS = 2,    // once any box has this mark, a walker drops only from the voxels in such boxes
} vn_ground_mark;

// Marks the voxels that the box touches, for the next bake for a walker. Later marks win. A level holds at most 4,096.
VN_API vn_status vn_level_mark_ground(vn_level *level, vn_box box, vn_ground_mark mark, vn_error *error);

typedef enum vn_field {
    VN_FIELD_WALL_DISTANCE = 0, // from a voxel's centre to the nearest solid voxel's cube; infinite if there is none
    VN_FIELD_CLEARANCE = 1,     // the radius of the largest agent of the given shape and boundary that fits there
} vn_field;

// Computes a distance field in world units, and writes one float per voxel, with x changing fastest. `count` is the
// number of floats that `values` holds, and must be at least size.x * size.y * size.z. Only the shape and boundary of
// `agent` matter, and only for clearance.
VN_API vn_status vn_level_field(const vn_level *level, vn_field field, const vn_agent *agent, float *values,
                                size_t count, vn_error *error);

// ---- Removing unusable space ----
//
// These edit the level, so call vn_planner_update (voxnav_nav.h) on its planners afterwards. A call that fails leaves
// the level unchanged.

// Fills enclosed cavities: every free voxel that has no route through free voxels to the level's boundary becomes
// solid. An axis that is one voxel long does not count as a boundary. The level must have no obstacles.
VN_API vn_status vn_level_fill_enclosed(vn_level *level, vn_error *error);

// Makes every voxel impassable unless the level's agent can reach it from one of the `count` seed `points`. Call it
// after baking, with at least one point. Off-mesh links are followed, even closed ones, and one-way links only in their
// own direction, so add links first.
//
// A point in a voxel that is free but not passable is moved to the passable voxel that is the fewest steps away through
// free voxels. The call fails with VN_BAD_ARGUMENT if there is none, or if a point is in a solid voxel or outside the
// level.
VN_API vn_status vn_level_keep_reachable(vn_level *level, const vn_point *points, size_t count, vn_error *error);

// Like vn_level_keep_reachable, but keeps the connected space that most of the scene's triangles face, and so needs no
// point. A triangle's corners run counter-clockwise when seen from its front. The level must have been made from this
// scene. The call fails with VN_BAD_ARGUMENT if no triangle faces space that the agent fits in.
VN_API vn_status vn_level_keep_inside(vn_level *level, const vn_scene *scene, vn_error *error);

#ifdef __cplusplus
}
#endif

#endif
