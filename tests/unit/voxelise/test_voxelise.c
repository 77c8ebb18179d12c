// The CPU voxelisers against slow references, and against the faults that users report of others.
#include "support/scenes.h"

#include "grid/components.h"
#include "voxelise/voxelise.h"

#include <math.h>

__extension__ typedef __int128 wide;

#define FOR_EACH_VOXEL(at, size)                                                                                       \
    for (vn_voxel at = {0, 0, 0}; (at).z < (size).z; (at).z++)                                                         \
        for ((at).y = 0; (at).y < (size).y; (at).y++)                                                                  \
            for ((at).x = 0; (at).x < (size).x; (at).x++)

static vn_window whole_window(vn_bits *bits, vn_voxel size) {
    assert_ok(vn_bits_create(bits, size, NULL, NULL));
    return (vn_window){.frame = {.voxel_size = 1, .size = size}, .bits = bits};
}

static void cross(const wide a[3], const wide b[3], wide product[3]) {
    for (int i = 0; i < 3; i++) product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

// The corners are measured from the voxel's centre.
static bool separates(const wide axis[3], wide corners[3][3]) {
    wide radius = 0;
    int above = 0, below = 0;
    for (int i = 0; i < 3; i++) radius += (axis[i] < 0 ? -axis[i] : axis[i]) * (VN_FIXED_ONE / 2);
    for (int i = 0; i < 3; i++) {
        wide along = axis[0] * corners[i][0] + axis[1] * corners[i][1] + axis[2] * corners[i][2];
        above += along > radius;
        below += along < -radius;
    }
    return above == 3 || below == 3;
}

// The 13 separating axes of Akenine-Möller (2001). A voxel's upper faces belong to the next, if there is one.
static bool touches(const vn_point triangle[3], vn_voxel at, vn_voxel size) {
    const bool is_last[3] = {at.x == size.x - 1, at.y == size.y - 1, at.z == size.z - 1};
    wide corners[3][3], edges[3][3], axis[3];
    for (int i = 0; i < 3; i++) {
        corners[i][0] = (int64_t)((triangle[i].x - (double)at.x - 0.5) * VN_FIXED_ONE);
        corners[i][1] = (int64_t)((triangle[i].y - (double)at.y - 0.5) * VN_FIXED_ONE);
        corners[i][2] = (int64_t)((triangle[i].z - (double)at.z - 0.5) * VN_FIXED_ONE);
    }
    for (int i = 0; i < 9; i++) edges[i / 3][i % 3] = corners[(i / 3 + 1) % 3][i % 3] - corners[i / 3][i % 3];
    for (int i = 0; i < 3; i++) {
        const wide unit[3] = {i == 0, i == 1, i == 2}, top = VN_FIXED_ONE / 2;
        if (separates(unit, corners)) return false;
        if (!is_last[i] && corners[0][i] >= top && corners[1][i] >= top && corners[2][i] >= top) return false;
        for (int edge = 0; edge < 3; edge++) {
            cross(unit, edges[edge], axis);
            if (separates(axis, corners)) return false;
        }
    }
    cross(edges[0], edges[1], axis);
    return !separates(axis, corners);
}

static void triangles_match_the_separating_axis_test(void **state) {
    (void)state;
    vn_random random = {1};
    int64_t touched = 0;
    for (int round = 0; round < (VN_IS_SANITISED ? 400 : 4000); round++) {
        const vn_voxel sizes[] = {{70, 4, 3}, {5, 13, 9}, {1, 1, 1}, {9, 1, 30}}, size = sizes[round % 4];
        vn_point corners[3];
        random_triangle(&random, size, VN_FIXED_LIMIT / VN_FIXED_ONE, corners);
        vn_bits bits;
        vn_window window = whole_window(&bits, size);
        vn_voxelise_triangle(&window, corners);
        int64_t count = 0;
        FOR_EACH_VOXEL(at, size) {
            assert_int_equal(vn_bits_get(&bits, at), touches(corners, at, size));
            count += vn_bits_get(&bits, at);
        }
        assert_int_equal(vn_bits_count(&bits), count); // nothing past a row's end
        touched += count;
        vn_bits_free(&bits);
    }
    assert_true(touched > 2000);
}

static double gap_at(double from, double to, double t, int64_t voxel) {
    return fmax(fabs(from + t * (to - from) - (double)voxel - 0.5) - 0.5, 0);
}

static double distance_at(vn_point a, vn_point b, double t, vn_voxel at) {
    double x = gap_at(a.x, b.x, t, at.x), y = gap_at(a.y, b.y, t, at.y), z = gap_at(a.z, b.z, t, at.z);
    return sqrt(x * x + y * y + z * z);
}

// Uses ternary search, because the distance is convex.
static double distance_to_segment(vn_point a, vn_point b, vn_voxel at) {
    double low = 0, high = 1;
    for (int step = 0; step < 70; step++) {
        double third = (high - low) / 3;
        if (distance_at(a, b, low + third, at) < distance_at(a, b, high - third, at)) high -= third;
        else low += third;
    }
    return distance_at(a, b, low, at);
}

static void capsules_hold_the_voxels_within_their_radius(void **state) {
    (void)state;
    vn_random random = {2};
    const vn_voxel size = {11, 6, 7};
    for (int round = 0; round < (VN_IS_SANITISED ? 40 : 200); round++) {
        vn_point ends[3];
        random_triangle(&random, size, VN_MAX_AXIS + 20, ends);
        double radius = (double)vn_random_below(&random, 64) / 16;
        vn_bits bits;
        vn_window window = whole_window(&bits, size);
        vn_voxelise_capsule(&window, ends[0], ends[1], radius);
        FOR_EACH_VOXEL(at, size) {
            double beyond = distance_to_segment(ends[0], ends[1], at) - radius;
            if (fabs(beyond) > 1e-4) assert_int_equal(vn_bits_get(&bits, at), beyond < 0);
        }
        vn_bits_free(&bits);
    }
}

static void voxelise_kind(const vn_window *window, int kind, const vn_point at[3]) {
    if (kind == 0) vn_voxelise_triangle(window, at);
    if (kind == 1) vn_voxelise_capsule(window, at[0], at[1], 1.7);
    if (kind == 2) vn_voxelise_box(window, (vn_box){at[0], {at[0].x + 9, at[0].y, at[0].z + 1.5}});
}

static void a_window_gets_the_bits_of_the_whole_level(void **state) {
    (void)state;
    vn_random random = {3};
    const vn_voxel size = {150, 12, 10};
    for (int round = 0; round < 900; round++) {
        vn_bits all, some;
        vn_window whole = whole_window(&all, size), part = whole_window(&some, (vn_voxel){1 + round % 90, 7, 6});
        part.frame = whole.frame = (vn_frame){{-0.7, 0.3, 0.1}, 0.9, .size = size};
        vn_voxel offset = random_voxel(&random, size);
        part.offset = offset = (vn_voxel){offset.x - 30, offset.y - 3, offset.z - 3};
        vn_point points[3];
        random_triangle(&random, size, 1 << 24, points);
        voxelise_kind(&whole, round % 3, points);
        voxelise_kind(&part, round % 3, points);
        FOR_EACH_VOXEL(at, some.size) {
            vn_voxel in_level = {at.x + offset.x, at.y + offset.y, at.z + offset.z};
            assert_int_equal(vn_bits_get(&some, at), vn_bits_has(&all, in_level));
        }
        vn_bits_free(&all);
        vn_bits_free(&some);
    }
}

// Destroys the scene.
static void check_scene(vn_scene *scene, double voxel_size, const vn_box *bounds, int64_t solid,
                        int64_t free_components) {
    vn_level *level = level_of(scene, voxel_size, bounds);
    vn_components components;
    assert_ok(vn_components_create(&components, &level->passable, NULL, NULL));
    assert_int_equal(vn_bits_count(&level->solid), solid);
    assert_int_equal(components.count, free_components);
    vn_components_free(&components);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
}

static void check_hollow_box(vn_box box, double voxel_size, const vn_box *bounds, int64_t solid,
                             int64_t free_components) {
    vn_scene *scene = empty_scene();
    add_hollow_box(scene, box);
    check_scene(scene, voxel_size, bounds, solid, free_components);
}

static void faces_on_voxel_planes_stay(void **state) {
    (void)state;
    const vn_box box = {{-4, -4, -4}, {0, 0, 0}};
    check_hollow_box(box, 1, NULL, 125 - 27, 2);
    check_hollow_box(box, 1, &box, 64 - 8, 1); // even on the level's own boundary
}

static void thin_walls_and_flat_meshes_stay(void **state) {
    (void)state;
    const vn_box bounds = {{0, 0, 0}, {5, 3, 4}};
    const vn_box walls[] = {{{2.5, 0, 0}, {2.500001, 3, 4}}, {{2, 0, 0}, {2, 3, 4}}, {{1.9999, 0, 0}, {2, 3, 4}}};
    for (size_t i = 0; i < VN_COUNT(walls); i++) {
        check_hollow_box(walls[i], 1, &bounds, 12, 2);
        vn_scene *scene = empty_scene();
        assert_ok(vn_scene_add_box(scene, walls[i], NULL));
        check_scene(scene, 1, &bounds, 12, 2);
    }
    check_hollow_box(walls[1], 1, NULL, 20, 1);
    check_hollow_box(walls[1], 1, &walls[1], 12, 0);
}

static void a_size_of_a_tenth_leaks_nowhere_near_or_far(void **state) {
    (void)state;
    for (int step = -300; step < 300; step++) {
        double at = step / 10.0 + (step % 3) * 6.4e6;
        check_hollow_box((vn_box){{at, -at, at}, {at + 0.3, -at + 0.4, at + 0.7}}, 0.1, NULL, 4 * 5 * 8 - 2 * 3 * 6, 2);
    }
}

static void a_vast_floor_is_whole_within_small_bounds(void **state) {
    (void)state;
    const double reaches[] = {1e4, 1e9, 1e30, 1e308};
    for (size_t i = 0; i < VN_COUNT(reaches); i++) {
        double far = reaches[i];
        check_hollow_box((vn_box){{-far, -far, -far}, {far, 1.3, far}}, 0.5, &(vn_box){{-2, 0, -3}, {3, 4, 3}}, 120, 2);
    }
}

static void degenerate_triangles_count_and_broken_ones_do_not(void **state) {
    (void)state;
    vn_scene *scene = empty_scene();
    add_triangle(scene, (vn_point[]){{0.5, 0.5, 0.5}, {6.5, 0.5, 0.5}, {2.5, 0.5, 0.5}});
    add_triangle(scene, (vn_point[]){{3, 3, 3}, {3, 3, 3}, {3, 3, 3}});
    add_triangle(scene, (vn_point[]){{NAN, 0, 0}, {50, 0, 0}, {0, 50, 0}});
    add_triangle(scene, (vn_point[]){{0, 0, 0}, {50, 0, 0}, {0, 50, -INFINITY}});
    assert_int_equal(vn_scene_skipped(scene), 2);
    assert_true(scene->extent.high.x == 6.5);
    check_scene(scene, 1, NULL, 8, 1);
}

static void solids_on_voxel_planes_take_no_more(void **state) {
    (void)state;
    vn_scene *scene = empty_scene();
    assert_ok(vn_scene_add_box(scene, (vn_box){{0.1, 0.2, 0.3}, {0.3, 0.5, 0.7}}, NULL));
    assert_ok(vn_scene_add_sphere(scene, (vn_point){2, 2, 2}, 0.1, NULL));
    assert_ok(vn_scene_add_sphere(scene, (vn_point){1.05, 1.05, 1.05}, 0, NULL));
    assert_ok(vn_scene_add_capsule(scene, (vn_point){-1, 0, 0}, (vn_point){-1, 0, 0.5}, 0.1, NULL));
    check_scene(scene, 0.1, NULL, 24 + 8 + 1 + 28, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_match_the_separating_axis_test),
        cmocka_unit_test(capsules_hold_the_voxels_within_their_radius),
        cmocka_unit_test(a_window_gets_the_bits_of_the_whole_level),
        cmocka_unit_test(faces_on_voxel_planes_stay),
        cmocka_unit_test(thin_walls_and_flat_meshes_stay),
        cmocka_unit_test(a_size_of_a_tenth_leaks_nowhere_near_or_far),
        cmocka_unit_test(a_vast_floor_is_whole_within_small_bounds),
        cmocka_unit_test(degenerate_triangles_count_and_broken_ones_do_not),
        cmocka_unit_test(solids_on_voxel_planes_take_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
