// Making levels: bounds, callbacks, bits, cropping, filling and pruning.
#include "level/frame.h"
#include "support/scenes.h"

#include "level/crop.h"

#include <math.h>
#include <string.h>

static void assert_frame(vn_frame frame, vn_point origin, vn_voxel size) {
    assert_true(vn_same_voxel(frame.size, size));
    assert_true(hypot(frame.origin.x - origin.x, hypot(frame.origin.y - origin.y, frame.origin.z - origin.z)) < 1e-9);
}

static void bounds_snap_outward_or_are_padded_for_the_agent(void **state) {
    (void)state;
    vn_scene *scene = empty_scene();
    add_hollow_box(scene, (vn_box){{0, 0, 0}, {10, 4, 2}});
    vn_agent agent = {sizeof agent, .radius = 1.2, .max_wall = INFINITY};
    vn_build_options options = {.size = sizeof options, .voxel_size = 1, .agent = &agent};
    vn_frame frame;
    assert_ok(vn_scene_frame(scene, &options, &frame, NULL));
    assert_frame(frame, (vn_point){-3, -3, -3}, (vn_voxel){17, 11, 9});
    agent.max_wall = 4.6;
    assert_ok(vn_scene_frame(scene, &options, &frame, NULL));
    assert_frame(frame, (vn_point){-6, -6, -6}, (vn_voxel){23, 17, 15});
    options.voxel_size = 0.1;
    options.bounds = &(vn_box){{-0.31, 0.3, 0.7}, {0.01, 0.6, 0.7}};
    assert_ok(vn_scene_frame(scene, &options, &frame, NULL));
    assert_frame(frame, (vn_point){-0.4, 0.3, 0.7}, (vn_voxel){5, 3, 1});
    assert_ok(vn_scene_frame(scene, NULL, &frame, NULL));
    assert_true(frame.voxel_size == 0.039);
    vn_scene_destroy(scene);
}

static void bad_geometry_is_refused(void **state) {
    (void)state;
    vn_scene *scene = empty_scene();
    vn_level *level;
    const float vertices[9] = {0};
    const vn_mesh meshes[] = {{sizeof(vn_mesh), vertices, 3, .triangle_count = 2},
                              {sizeof(vn_mesh), vertices, 3, .indices = (uint32_t[]){0, 1, 3}, .triangle_count = 1},
                              {sizeof(vn_mesh), vertices, 3, .vertex_stride = 8, .triangle_count = 1},
                              {sizeof(vn_mesh), NULL, 3, .triangle_count = 1}};
    for (size_t i = 0; i < VN_COUNT(meshes); i++)
        assert_int_equal(vn_scene_add_mesh(scene, &meshes[i], NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_scene_add_box(scene, (vn_box){{0, 1, 0}, {1, 0, 1}}, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_scene_add_sphere(scene, (vn_point){0, NAN, 0}, 1, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_scene_add_sphere(scene, (vn_point){0, 0, 0}, -1, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_from_scene(scene, NULL, &level, NULL), VN_BAD_ARGUMENT); // it is still empty
    assert_ok(vn_scene_add_sphere(scene, (vn_point){1e15, 0, 0}, 1, NULL));
    assert_int_equal(vn_level_from_scene(scene, NULL, &level, NULL), VN_OVER_LIMIT);
    assert_ok(vn_scene_add_sphere(scene, (vn_point){1e308, 0, 0}, 1e308, NULL));
    assert_int_equal(vn_level_from_scene(scene, NULL, &level, NULL), VN_OVER_LIMIT);
    vn_scene_destroy(scene);
}

static void vertices_may_be_interleaved_and_indexed(void **state) {
    (void)state;
    const float vertices[] = {1, 2, 3, NAN, 99, 99, 99, NAN, 4, 5, 6, NAN, 7, 8, 9};
    const vn_mesh mesh = {sizeof mesh, vertices, 4, 16, (uint32_t[]){3, 0, 2}, 1, NULL};
    vn_scene *scene = empty_scene();
    assert_ok(vn_scene_add_mesh(scene, &mesh, NULL));
    assert_memory_equal(scene->triangles, ((vn_point[]){{7, 8, 9}, {1, 2, 3}, {4, 5, 6}}), sizeof(vn_point[3]));
    vn_scene_destroy(scene);
}

static int holds_point(void *context, vn_box cube) {
    vn_point at = *(vn_point *)context;
    return cube.low.x <= at.x && at.x < cube.high.x && cube.low.y <= at.y && at.y < cube.high.y && cube.low.z <= at.z &&
           at.z < cube.high.z;
}

static void a_callback_and_bits_place_a_voxel_alike(void **state) {
    (void)state;
    const vn_build_options options = {sizeof options, NULL, 0.5, &(vn_box){{-1, 0, 1}, {0.4, 2.5, 2}}, NULL, 0};
    const vn_level_options halves = {.size = sizeof halves, .voxel_size = 0.5};
    vn_level *asked, *given;
    assert_int_equal(vn_level_from_callback(holds_point, NULL, NULL, &asked, NULL), VN_BAD_ARGUMENT);
    assert_ok(vn_level_from_callback(holds_point, &(vn_point){0.2, 0.7, 1.6}, &options, &asked, NULL));
    const uint8_t bits[] = {0, 0, 1 << 4, 0}; // number 2 + 3 * (1 + 5 * 1)
    assert_ok(vn_level_from_bits((vn_voxel){3, 5, 2}, (vn_point){-1, 0, 1}, bits, &halves, &given, NULL));
    assert_true(vn_level_is_solid(given, (vn_voxel){2, 1, 1}));
    assert_int_equal(vn_bits_hash(&asked->solid), vn_bits_hash(&given->solid));
    assert_frame(vn_frame_of(asked), given->origin, given->solid.size);
    vn_level_destroy(asked);
    vn_level_destroy(given);
}

static void cropping_keeps_solids_in_place(void **state) {
    (void)state;
    vn_random random = {5};
    vn_level *level = random_level(&random, (vn_voxel){130, 4, 3}, 0.5), *cropped;
    for (int from = -200; from < 200; from += 4) {
        int width = 1 + (int)vn_random_below(&random, 300);
        assert_ok(vn_level_crop(level, (vn_box){{from + 0.5, -1, 1}, {from + width, 2.5, 5}}, &cropped, NULL));
        assert_frame(vn_frame_of(cropped), (vn_point){from, -1, 1}, (vn_voxel){width, 4, 4});
        int64_t count = 0;
        for (int i = 0; i < width * 16; i++) {
            vn_voxel at = {i / 16, i % 4, i / 4 % 4};
            int is_solid = vn_level_is_solid(level, (vn_voxel){at.x + from, at.y - 1, at.z + 1});
            assert_int_equal(vn_level_is_solid(cropped, at), is_solid);
            count += is_solid;
        }
        assert_int_equal(vn_bits_count(&cropped->solid), count);
        vn_level_destroy(cropped);
    }
    vn_level_destroy(level);
}

static void filling_takes_what_is_enclosed_however_deep(void **state) {
    (void)state;
    vn_scene *scene = empty_scene();
    add_hollow_box(scene, (vn_box){{0, 0, 0}, {69, 9, 9}});
    add_hollow_box(scene, (vn_box){{3, 3, 3}, {6, 6, 6}});
    const vn_box slice = {{-1, -1, 4}, {72, 12, 5}}, cut_open = {{-1, -1, -1}, {50, 12, 12}};
    const struct {
        const vn_box *bounds;
        int64_t solid;
    } cases[] = {{NULL, 7000}, {&slice, 700}, {&cut_open, 5000 - 49 * 64 + 64}};
    for (size_t i = 0; i < VN_COUNT(cases); i++) {
        vn_level *level = level_of(scene, 1, cases[i].bounds);
        assert_ok(vn_level_fill_enclosed(level, NULL));
        assert_int_equal(vn_bits_count(&level->solid), cases[i].solid);
        assert_int_equal(vn_bits_count(&level->passable), vn_volume(level->solid.size) - cases[i].solid);
        vn_level_destroy(level);
    }
    vn_scene_destroy(scene);
}

// A row of voxels: `#` is solid, `.` passable, and `-` neither. `after` is NULL for a refusal.
static void check_pruning(const char *before, const vn_point *points, size_t count, const char *after) {
    uint8_t solid[32] = {0};
    int64_t length = (int64_t)strlen(before);
    for (int64_t x = 0; x < length; x++) solid[x] = before[x] == '#';
    vn_level *level;
    assert_ok(vn_level_from_bytes((vn_voxel){length, 1, 1}, solid, NULL, &level, NULL));
    for (int64_t x = 0; x < length; x++)
        if (before[x] == '-') vn_bits_clear(&level->passable, (vn_voxel){x, 0, 0});
    assert_int_equal(vn_level_keep_reachable(level, points, count, NULL), after ? VN_OK : VN_BAD_ARGUMENT);
    for (int64_t x = 0; x < length; x++)
        assert_int_equal(vn_level_is_passable(level, (vn_voxel){x, 0, 0}), (after ? after : before)[x] == '.');
    vn_level_destroy(level);
}

static void pruning_keeps_what_the_agent_reaches(void **state) {
    (void)state;
    check_pruning("..-..#.", (vn_point[]){{3.5, 0, 0}}, 1, "---..#-");
    check_pruning("..-..#.", (vn_point[]){{0, 0, 0}, {6.9, 0, 0}}, 2, "..---#.");
    check_pruning(".#----..-.", (vn_point[]){{2.5, 0, 0}}, 1, "-#----..--"); // not through the wall
    check_pruning(".#--#.", (vn_point[]){{2.5, 0, 0}}, 1, NULL);
    check_pruning(".#.", (vn_point[]){{0, 0, 0}, {1.5, 0, 0}}, 2, NULL);
    check_pruning(".#.", (vn_point[]){{-0.5, 0, 0}}, 1, NULL);
    check_pruning(".#.", (vn_point[]){{0, NAN, 0}}, 1, NULL);
}

static vn_status use_everything(const vn_allocator *allocator, void *context) {
    (void)context;
    const vn_mesh mesh = {sizeof mesh, (float[]){0, 0, 0, 3, 0, 0, 0, 3, 0}, 3, .triangle_count = 1};
    const vn_build_options options = {sizeof options, allocator, .voxel_size = 1};
    vn_scene *scene;
    vn_level *level = NULL, *cropped = NULL;
    vn_status status = vn_scene_create(allocator, &scene, NULL);
    if (status == VN_OK) status = vn_scene_add_mesh(scene, &mesh, NULL);
    if (status == VN_OK) status = vn_scene_add_box(scene, (vn_box){{0, 0, 0}, {1, 1, 1}}, NULL);
    if (status == VN_OK) status = vn_scene_add_sphere(scene, (vn_point){5, 5, 5}, 1, NULL);
    if (status == VN_OK) status = vn_level_from_scene(scene, &options, &level, NULL);
    if (status == VN_OK) status = vn_level_crop(level, (vn_box){{-2, -2, -2}, {4, 4, 4}}, &cropped, NULL);
    if (status == VN_OK) status = vn_level_fill_enclosed(cropped, NULL);
    if (status == VN_OK) {
        vn_bits_fill_box(&cropped->passable, (vn_voxel){0, 0, 0}, (vn_voxel){3, 3, 3}, false);
        status = vn_level_keep_reachable(cropped, &cropped->origin, 1, NULL);
    }
    vn_level_destroy(cropped);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
    return status;
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    fail_each_allocation(use_everything, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_snap_outward_or_are_padded_for_the_agent),
        cmocka_unit_test(bad_geometry_is_refused),
        cmocka_unit_test(vertices_may_be_interleaved_and_indexed),
        cmocka_unit_test(a_callback_and_bits_place_a_voxel_alike),
        cmocka_unit_test(cropping_keeps_solids_in_place),
        cmocka_unit_test(filling_takes_what_is_enclosed_however_deep),
        cmocka_unit_test(pruning_keeps_what_the_agent_reaches),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
