#include "nav/shapes.h"

#include "core/box.h"
#include "core/error.h"
#include "grid/selection.h"
#include "level/barriers.h"
#include "voxelise/scene.h"
#include "voxelise/voxelise.h"

// The most voxels in the bounding box of a carve's meshes, which takes a bit for each.
#define MOST_MESH_VOXELS 0x1p30

// Creates an empty patch of the level's voxels that geometry within `extent` may touch, if there are any.
static vn_status create_shape(vn_patch *shape, const vn_level *level, vn_box extent, vn_error *error) {
    // A margin for the voxeliser's rounding of coordinates, which is much smaller than this.
    double slack = level->voxel_size / 256;
    vn_ibox whole = vn_whole_ibox(level->solid.size);
    vn_ibox box = vn_ibox_overlap(whole, (vn_ibox){vn_level_voxel_at(level, vn_plus(extent.low, vn_all_axes(-slack))),
                                                   vn_level_voxel_at(level, vn_plus(extent.high, vn_all_axes(slack)))});
    return vn_ibox_is_empty(box) ? VN_OK : vn_patch_create(shape, box, &level->allocator, error);
}

static void voxelise_triangles(const vn_window *window, const vn_scene *scene, vn_point by) {
    for (size_t i = 0; i < scene->triangle_count; i++) {
        const vn_point *corners = scene->triangles[i];
        vn_voxelise_triangle(window,
                             (vn_point[3]){vn_plus(corners[0], by), vn_plus(corners[1], by), vn_plus(corners[2], by)});
    }
}

// `what` names the scene's use in a message.
static vn_status check_scene(const vn_scene *scene, vn_point by, const char *what, vn_error *error) {
    if (scene->extent.low.x > scene->extent.high.x) return VN_FAIL(error, VN_BAD_ARGUMENT, "%s's scene is empty", what);
    return vn_check_box(vn_box_moved(scene->extent, by), what, error);
}

static vn_status voxelise(vn_patch *shape, const vn_level *level, const vn_scene *scene, vn_point by, const char *what,
                          vn_error *error) {
    *shape = (vn_patch){0};
    VN_TRY(check_scene(scene, by, what, error));
    VN_TRY(create_shape(shape, level, vn_box_moved(scene->extent, by), error));
    if (!shape->bits.words) return VN_OK;
    const vn_window window = {vn_frame_of(level), shape->corner, &shape->bits};
    voxelise_triangles(&window, scene, by);
    for (size_t i = 0; i < scene->box_count; i++) vn_voxelise_box(&window, vn_box_moved(scene->boxes[i], by));
    for (size_t i = 0; i < scene->capsule_count; i++)
        vn_voxelise_capsule(&window, vn_plus(scene->capsules[i].a, by), vn_plus(scene->capsules[i].b, by),
                            scene->capsules[i].radius);
    return VN_OK;
}

vn_status vn_obstacle_shape(vn_patch *shape, const vn_level *level, const vn_scene *scene, vn_point offset,
                            vn_error *error) {
    return voxelise(shape, level, scene, offset, "the obstacle", error);
}

static vn_box extent_with(vn_box extent, vn_point at) { return vn_box_union(extent, (vn_box){at, at}); }

static vn_box extent_of_triangles(const vn_scene *scene) {
    vn_box extent = {scene->triangles[0][0], scene->triangles[0][0]};
    for (size_t i = 0; i < 3 * scene->triangle_count; i++) extent = extent_with(extent, scene->triangles[i / 3][i % 3]);
    return extent;
}

static vn_status check_mesh_size(vn_point voxels, vn_error *error) {
    if (fmax(voxels.x, fmax(voxels.y, voxels.z)) <= VN_MAX_AXIS && voxels.x * voxels.y * voxels.z <= MOST_MESH_VOXELS)
        return VN_OK;
    return VN_FAIL(error, VN_OVER_LIMIT,
                   "the meshes of a carve must fit in a box of %.0f voxels, with at most %d along an axis",
                   MOST_MESH_VOXELS, (int)VN_MAX_AXIS);
}

vn_status vn_check_obstacle(const vn_scene *scene, vn_point offset, vn_error *error) {
    return check_scene(scene, offset, "the obstacle", error);
}

vn_status vn_check_carve(const vn_scene *scene, vn_point offset, double voxel_size, vn_error *error) {
    enum { MOST_PADDING = 7 }; // that box_around_triangles adds, with its rounding
    VN_TRY(check_scene(scene, offset, "the carve", error));
    if (!scene->triangle_count) return VN_OK;
    vn_box extent = extent_of_triangles(scene);
    return check_mesh_size(vn_plus_times(vn_all_axes(MOST_PADDING), vn_minus(extent.high, extent.low), 1 / voxel_size),
                           error);
}

// Finds the box of voxels that holds the scene's triangles with a free layer all round. It may extend beyond the level,
// and is left empty if it misses the level.
static vn_status box_around_triangles(vn_ibox *box, const vn_frame *frame, const vn_scene *scene, vn_point by,
                                      vn_error *error) {
    vn_box extent = extent_of_triangles(scene);
    const int64_t size[3] = {frame->size.x, frame->size.y, frame->size.z};
    double low[3], high[3];
    vn_frame_locate(frame, vn_plus(extent.low, by), low);
    vn_frame_locate(frame, vn_plus(extent.high, by), high);
    *box = (vn_ibox){.low = {1, 1, 1}};
    for (int axis = 0; axis < 3; axis++) {
        if (high[axis] < 0 || low[axis] > (double)size[axis]) return VN_OK;
        low[axis] = floor(low[axis]) - 2;
        high[axis] = floor(high[axis]) + 2;
    }
    VN_TRY(check_mesh_size((vn_point){high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1}, error));
    *box = (vn_ibox){{(int64_t)low[0], (int64_t)low[1], (int64_t)low[2]},
                     {(int64_t)high[0], (int64_t)high[1], (int64_t)high[2]}};
    return VN_OK;
}

// Turns a surface into every voxel that has no way through free faces to the volume's boundary.
static vn_status fill(vn_bits *bits, const vn_allocator *allocator, vn_error *error) {
    vn_bits_invert(bits, bits);
    vn_selection outside;
    vn_status status = vn_selection_create(&outside, bits, allocator, error);
    if (status == VN_OK) {
        vn_select_beyond(&outside, vn_away_from_boundary(bits->size, 1));
        vn_clear_unselected(&outside, bits);
        vn_bits_invert(bits, bits);
    }
    vn_selection_free(&outside);
    return status;
}

// The parts of a mesh that are outside the level enclose space too, so such a mesh is voxelised in a frame of its own.
static vn_status add_enclosed(vn_patch shape, const vn_level *level, const vn_scene *scene, vn_point by,
                              vn_error *error) {
    vn_frame frame = vn_frame_of(level);
    vn_ibox box;
    VN_TRY(box_around_triangles(&box, &frame, scene, by, error));
    if (vn_ibox_is_empty(box)) return VN_OK;
    vn_patch filled;
    VN_TRY(vn_patch_create(&filled, box, &level->allocator, error));
    vn_window window = {frame, box.low, &filled.bits};
    if (!vn_inside(frame.size, box.low) || !vn_inside(frame.size, box.high)) {
        vn_point low = {(double)box.low.x, (double)box.low.y, (double)box.low.z};
        window.frame.origin = vn_plus(frame.origin, vn_scaled(low, vn_frame_sides(&frame)));
        window.frame.size = filled.bits.size;
        window.offset = (vn_voxel){0};
    }
    voxelise_triangles(&window, scene, by);
    vn_status status = fill(&filled.bits, &level->allocator, error);
    if (status == VN_OK) vn_blit(shape, filled, box, VN_OR);
    vn_bits_free(&filled.bits);
    return status;
}

vn_status vn_carve_shape(vn_patch *shape, const vn_level *level, const vn_scene *scene, vn_point offset,
                         vn_error *error) {
    VN_TRY(voxelise(shape, level, scene, offset, "the carve", error));
    return shape->bits.words && scene->triangle_count ? add_enclosed(*shape, level, scene, offset, error) : VN_OK;
}

// A walker is stopped wherever any of its height would touch the barrier.
static void spread_to_feet(vn_patch shape, const vn_walker_job *job) {
    vn_walker_job own = *job;
    vn_set_job_volume(&own, &shape.bits);
    for (int32_t v = 0; v < own.size[own.axes[1]]; v++)
        for (int32_t u = 0; u < own.size[own.axes[0]]; u++)
            for (int32_t w = own.size[own.axes[2]] - 1, left = 0; w >= 0; w--, left--) {
                vn_voxel at = vn_voxel_of_foothold(&own, (vn_foothold){u, v, w});
                if (vn_bits_get(&shape.bits, at)) left = own.height;
                if (left > 0) vn_bits_set(&shape.bits, at);
            }
}

vn_status vn_add_barrier(vn_level *level, vn_id id, const vn_barrier_rectangle *rectangle, vn_error *error) {
    vn_point u = rectangle->half_axes[0], v = rectangle->half_axes[1], corners[5];
    vn_box extent = {rectangle->centre, rectangle->centre};
    for (int at = 0; at < 5; at++) {
        corners[at] =
            vn_plus_times(vn_plus_times(rectangle->centre, u, at == 1 || at == 2 ? 1 : -1), v, at & 2 ? 1 : -1);
        if (!vn_is_finite_point(corners[at]))
            return VN_FAIL(error, VN_BAD_ARGUMENT, "a barrier's centre and half-axes must be finite");
        extent = extent_with(extent, corners[at]);
    }
    double area = vn_magnitude(vn_cross(u, v));
    if (!(area > 0 && area < 1e70))
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a barrier's half-axes must not be zero, parallel or longer than 1e35");
    vn_patch shape = {0};
    vn_point head = vn_times(vn_up_vector(level->agent.up), level->agent.height);
    VN_TRY(create_shape(&shape, level, vn_box_union(extent, vn_box_moved(extent, vn_times(head, -1))), error));
    if (shape.bits.words) {
        const vn_window window = {vn_frame_of(level), shape.corner, &shape.bits};
        vn_voxelise_triangle(&window, corners);
        vn_voxelise_triangle(&window, corners + 2); // the fifth corner is the first again
        if (vn_is_walker(level)) spread_to_feet(shape, &level->ground.job);
    }
    return vn_place_barrier(level, id, rectangle, &shape, error);
}
