// The OpenCL voxeliser against the CPU's, with both sets of kernels.
#include "support/bakers.h"
#include "support/scenes.h"
#include "support/workloads.h"

#include "bake/state.h"
#include "core/clock.h"

#include <math.h>

static vn_level *bake_scene(vn_baker *baker, const vn_scene *scene, double voxel_size, const vn_box *bounds) {
    const vn_build_options options = {.size = sizeof options, .voxel_size = voxel_size, .bounds = bounds};
    vn_level *level;
    assert_ok(vn_bake_scene(baker, scene, &options, &level, NULL));
    return level;
}

// A low limit makes many slabs, and many batches in each.
static void check_random_scenes(vn_baker *baker) {
    vn_random random = {4};
    for (int round = 0; round < 150; round++) {
        vn_voxel size = random_voxel(&random, (vn_voxel){140, round % 10 ? 30 : 1200, 30});
        size = (vn_voxel){size.x + 1, size.y + 1, size.z + 1};
        const vn_box bounds = {{0, 0, 0}, {(double)size.x, (double)size.y, (double)size.z}};
        vn_scene *scene = empty_scene();
        for (int i = 0; i <= round; i++) {
            vn_point corners[3];
            random_triangle(&random, size, round % 2 ? 1 << 17 : 1 << 24, corners);
            add_triangle(scene, corners);
        }
        assert_ok(vn_scene_add_sphere(scene, (vn_point){3, 2, 1}, 2, NULL));
        vary_device(baker, round);
        baker->memory_limit = round % 3 ? 0 : (uint64_t)(64 * size.y + 2000);
        double voxel_size = round % 4 ? 1 : 1.3;
        vn_level *baked = bake_scene(baker, scene, voxel_size, &bounds), *built = level_of(scene, voxel_size, &bounds);
        assert_int_equal(vn_bits_hash(&baked->solid), vn_bits_hash(&built->solid));
        vn_level_destroy(baked);
        vn_level_destroy(built);
        vn_scene_destroy(scene);
    }
    baker->memory_limit = 0;
}

// These voxels have indices above 2^32.
static void check_large_indices(vn_baker *baker) {
    const vn_box bounds = {{0, 0, 0}, {2048, 2048, 1030}};
    vn_scene *scene = empty_scene();
    add_hollow_box(scene, (vn_box){{2000, 2040, 1026}, {2002, 2042, 1028}});
    for (int is_baked = 0; is_baked < 2; is_baked++) {
        vn_level *level = is_baked ? bake_scene(baker, scene, 1, &bounds) : level_of(scene, 1, &bounds);
        assert_int_equal(vn_bits_count(&level->solid), 26);
        assert_true(vn_level_is_solid(level, (vn_voxel){2002, 2042, 1028}));
        vn_level_destroy(level);
    }
    vn_scene_destroy(scene);
}

// The time limit is far above the usual time, and far below the time to test every voxel of each bounding box.
static void check_speed(vn_baker *baker, vn_scene *scene, const char *name) {
    int64_t began = vn_nanoseconds();
    vn_level *built = level_of(scene, 1, NULL);
    int64_t between = vn_nanoseconds();
    vn_level *baked = bake_scene(baker, scene, 1, NULL);
    double here = (double)(between - began) / 1e9, there = (double)(vn_nanoseconds() - between) / 1e9;
    print_message("%s: %.2f s on one thread, %.2f s with OpenCL\n", name, here, there);
    assert_true(here < 10 && there < 10);
    assert_int_equal(vn_bits_hash(&baked->solid), vn_bits_hash(&built->solid));
    vn_level_destroy(baked);
    vn_level_destroy(built);
    vn_scene_destroy(scene);
}

static vn_point hill(int x, int z) { return (vn_point){x * 0.7, 60 * sin(x * 0.01) * cos(z * 0.013), z * 0.7}; }

static void check_large_scenes(vn_baker *baker) {
    const vn_point tips[] = {{0, 0, 0}, {1021, 1021, 0}, {1021, 0, 1021}, {0, 1021, 1021}};
    vn_scene *tetrahedron = empty_scene(), *terrain = empty_scene();
    for (int i = 0; i < 4; i++) add_triangle(tetrahedron, (vn_point[]){tips[i], tips[(i + 1) % 4], tips[(i + 2) % 4]});
    check_speed(baker, tetrahedron, "4 triangles across 1024^3 voxels");
    for (int z = 0; z < 1000; z++)
        for (int x = 0; x < 1000; x++) {
            add_triangle(terrain, (vn_point[]){hill(x, z), hill(x + 1, z), hill(x + 1, z + 1)});
            add_triangle(terrain, (vn_point[]){hill(x, z), hill(x, z + 1), hill(x + 1, z + 1)});
        }
    check_speed(baker, terrain, "2 million triangles of about a voxel");
}

static vn_status bake_a_box(const vn_allocator *allocator, void *context) {
    vn_baker *baker = context;
    vn_scene *scene = empty_scene();
    add_hollow_box(scene, (vn_box){{0, 0, 0}, {3, 4, 5}});
    const vn_build_options options = {sizeof options, allocator, .voxel_size = 1};
    baker->allocator = *allocator;
    vn_level *level;
    vn_status status = vn_bake_scene(baker, scene, &options, &level, NULL);
    baker->allocator = (vn_allocator){0};
    vn_level_destroy(level);
    vn_scene_destroy(scene);
    return status;
}

static void check_kernels(vn_kernels kernels) {
    if (!is_tested(kernels)) skip();
    const vn_baker_options options = baker_options(kernels);
    vn_baker *baker;
    assert_ok(vn_baker_create(&options, &baker, NULL));
    check_random_scenes(baker);
    fail_each_allocation(bake_a_box, baker);
    if (!VN_IS_SANITISED && kernels == VN_KERNELS_CPU) {
        check_large_indices(baker);
        check_large_scenes(baker);
    }
    vn_baker_destroy(baker);
}

static void the_cpu_kernels_give_the_librarys_bits(void **state) {
    (void)state;
    check_kernels(VN_KERNELS_CPU);
}

static void the_gpu_kernels_give_the_librarys_bits(void **state) {
    (void)state;
    check_kernels(VN_KERNELS_GPU);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_kernels_give_the_librarys_bits),
        cmocka_unit_test(the_gpu_kernels_give_the_librarys_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
