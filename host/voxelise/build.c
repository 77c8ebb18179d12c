// Builds levels from scenes, callbacks and bit arrays.
#include "voxelise/scene.h"

#include "core/error.h"
#include "core/memory.h"
#include "level/level.h"
#include "voxelise/slope.h"
#include "voxelise/voxelise.h"

#include <string.h>

vn_status vn_scene_frame(const vn_scene *scene, const vn_build_options *options, vn_frame *frame, vn_error *error) {
    vn_build_options chosen;
    VN_TRY(vn_build_options_read(&chosen, options, error));
    bool is_empty = scene->extent.low.x > scene->extent.high.x;
    return vn_frame_choose(frame, is_empty ? NULL : &scene->extent, &chosen, false, error);
}

// The ground goes into the window first. The steep voxels are those that the other triangles add to it.
static vn_status voxelise_for_walker(const vn_scene *scene, const vn_agent *agent, vn_triangle_voxeliser *voxelise,
                                     void *context, vn_window window, const vn_allocator *allocator, vn_bits *steep,
                                     vn_error *error) {
    vn_scene parts[2] = {*scene, *scene};
    vn_point(*sorted)[3] = vn_allocate(allocator, scene->triangle_count, sizeof *sorted);
    if (!sorted) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to sort the triangles by slope");
    size_t grounds = 0, first_steep = scene->triangle_count;
    for (size_t i = 0; i < scene->triangle_count; i++)
        memcpy(sorted[vn_is_ground_triangle(scene->triangles[i], agent) ? grounds++ : --first_steep],
               scene->triangles[i], sizeof *sorted);
    parts[0].triangles = sorted;
    parts[0].triangle_count = grounds;
    parts[1].triangles = sorted + grounds;
    parts[1].triangle_count -= grounds;
    vn_bits *solid = window.bits;
    vn_status status = voxelise(context, &parts[0], &window, error);
    window.bits = steep;
    if (status == VN_OK && parts[1].triangle_count) status = vn_bits_create(steep, solid->size, allocator, error);
    if (status == VN_OK && parts[1].triangle_count) status = voxelise(context, &parts[1], &window, error);
    for (int64_t at = 0, count = steep->words ? vn_bits_word_count(steep) : 0; at < count; at++) {
        if (!steep->words[at]) continue;
        steep->words[at] &= ~solid->words[at];
        solid->words[at] |= steep->words[at];
    }
    vn_free(sorted);
    return status;
}

vn_status vn_scene_build(const vn_scene *scene, const vn_build_options *options, vn_triangle_voxeliser *voxelise,
                         void *context, vn_level **level, vn_error *error) {
    if (level) *level = NULL;
    if (!scene || !level) return VN_FAIL(error, VN_BAD_ARGUMENT, "the scene or the level is a null pointer");
    vn_build_options chosen;
    vn_bits solid;
    vn_window window = {.bits = &solid};
    VN_TRY(vn_build_options_read(&chosen, options, error));
    vn_agent agent;
    VN_TRY(vn_agent_read(&agent, chosen.agent, error));
    VN_TRY(vn_scene_frame(scene, &chosen, &window.frame, error));
    VN_TRY(vn_bits_create(&solid, window.frame.size, chosen.allocator, error));
    for (size_t i = 0; i < scene->box_count; i++) vn_voxelise_box(&window, scene->boxes[i]);
    for (size_t i = 0; i < scene->capsule_count; i++)
        vn_voxelise_capsule(&window, scene->capsules[i].a, scene->capsules[i].b, scene->capsules[i].radius);
    vn_footing footing = {.has_triangles = scene->triangle_count > 0, .max_slope = agent.max_slope, .up = agent.up};
    footing.has_slopes = footing.has_triangles && agent.kind == VN_AGENT_WALKER;
    vn_status status = footing.has_slopes ? voxelise_for_walker(scene, &agent, voxelise, context, window,
                                                                chosen.allocator, &footing.steep, error)
                                          : voxelise(context, scene, &window, error);
    if (status == VN_OK) status = vn_level_adopt_in(&window.frame, &solid, chosen.allocator, level, error);
    if (status == VN_OK) (*level)->footing = footing;
    else vn_bits_free(&footing.steep);
    vn_bits_free(&solid);
    return status;
}

static vn_status voxelise_here(void *context, const vn_scene *scene, const vn_window *window, vn_error *error) {
    (void)context, (void)error;
    for (size_t i = 0; i < scene->triangle_count; i++) vn_voxelise_triangle(window, scene->triangles[i]);
    return VN_OK;
}

vn_status vn_level_from_scene(const vn_scene *scene, const vn_build_options *options, vn_level **level,
                              vn_error *error) {
    return vn_scene_build(scene, options, voxelise_here, NULL, level, error);
}

static vn_point corner_at(const vn_frame *frame, int64_t x, int64_t y, int64_t z) {
    return vn_plus(frame->origin, vn_scaled((vn_point){(double)x, (double)y, (double)z}, vn_frame_sides(frame)));
}

vn_status vn_level_from_callback(int (*is_solid)(void *context, vn_box cube), void *context,
                                 const vn_build_options *options, vn_level **level, vn_error *error) {
    if (level) *level = NULL;
    if (!is_solid || !level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_from_callback was given a null pointer");
    vn_build_options chosen;
    vn_frame frame;
    vn_bits bits;
    VN_TRY(vn_build_options_read(&chosen, options, error));
    VN_TRY(vn_frame_choose(&frame, NULL, &chosen, false, error));
    VN_TRY(vn_bits_create(&bits, frame.size, chosen.allocator, error));
    for (int64_t z = 0; z < frame.size.z; z++)
        for (int64_t y = 0; y < frame.size.y; y++)
            for (int64_t x = 0; x < frame.size.x; x++)
                if (is_solid(context, (vn_box){corner_at(&frame, x, y, z), corner_at(&frame, x + 1, y + 1, z + 1)}))
                    vn_bits_set(&bits, (vn_voxel){x, y, z});
    return vn_level_adopt_in(&frame, &bits, chosen.allocator, level, error);
}

vn_status vn_level_from_bits(vn_voxel size, vn_point origin, const uint8_t *solid, const vn_level_options *options,
                             vn_level **level, vn_error *error) {
    if (level) *level = NULL;
    if (!solid || !level) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_level_from_bits was given a null pointer");
    if (!vn_is_finite_point(origin)) return VN_FAIL(error, VN_BAD_ARGUMENT, "the origin is not finite");
    vn_level_options chosen;
    vn_bits bits;
    VN_TRY(vn_level_options_read(&chosen, options, error));
    VN_TRY(vn_bits_create(&bits, size, chosen.allocator, error));
    for (int64_t z = 0, i = 0; z < size.z; z++)
        for (int64_t y = 0; y < size.y; y++)
            for (int64_t x = 0; x < size.x; x++, i++)
                if (solid[i >> 3] >> (i & 7) & 1) vn_bits_set(&bits, (vn_voxel){x, y, z});
    return vn_level_adopt_in(&(vn_frame){origin, chosen.voxel_size, .size = size}, &bits, chosen.allocator, level,
                             error);
}
