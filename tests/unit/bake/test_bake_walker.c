// A walker's bake on a device, against libvoxnav's.
#include "opencl_spy.h"
#include "support/bakers.h"
#include "support/scenes.h"
#include "support/workloads.h"

#include "bake/baker.h"

#include <math.h>

static vn_agent make_walker(double radius, double height, double max_step, vn_up up) {
    return (vn_agent){sizeof(vn_agent),     radius,          INFINITY,      .height = height,
                      .max_step = max_step, .max_slope = 45, .max_drop = 3, .up = up};
}

// Rough ground with pillars, under rough slabs that make more floors.
static vn_level *rough_ground(vn_random *random, vn_voxel size, const vn_agent *walker) {
    vn_level *level = random_level(random, size, 0.001);
    vn_walker_job job;
    assert_ok(vn_walker_job_for(&job, level, walker, NULL));
    int top = job.size[job.axes[2]];
    for (int v = 0; v < job.size[job.axes[1]]; v++)
        for (int u = 0; u < job.size[job.axes[0]]; u++)
            for (int floor = 0; floor < top; floor += 11) {
                if (floor && (u / 9 + v / 7 + floor) % 3 == 0) continue;
                int64_t luck = vn_random_below(random, 150);
                int thickness = 1 + (u + v) / 5 % 3 + (luck < 9) + 5 * (luck == 0);
                for (int w = floor; w < floor + thickness && w < top; w++)
                    vn_bits_set(&level->solid, vn_voxel_of_foothold(&job, (vn_foothold){u, v, w}));
            }
    return level;
}

// Returns how many voxels are passable. The two levels may be the same one.
static int64_t expect_the_librarys_bake(vn_baker *baker, vn_level *baked, vn_level *right, const vn_agent *walker) {
    assert_ok(vn_level_bake(right, walker, NULL));
    uint64_t hash = vn_bits_hash(&right->passable);
    vn_ground_counts counts = vn_count_ground(&right->ground);
    assert_ok(vn_bake_level(baker, baked, walker, NULL));
    assert_int_equal(vn_bits_hash(&baked->passable), hash);
    vn_ground_counts baked_counts = vn_count_ground(&baked->ground);
    assert_memory_equal(&baked_counts, &counts, sizeof counts);
    return counts.nodes;
}

static vn_baker *usual_baker(void **state) {
    vn_baker *baker = *state;
    assert_ok(vn_baker_prepare_walker(baker, NULL));
    baker->most_slices = 0;
    baker->memory_limit = 0;
    baker->launch_steps = 0;
    return baker;
}

static void rough_ground_matches_for_every_up_and_in_slabs(void **state) {
    enum { TRIALS = 72 };
    vn_baker *baker = usual_baker(state);
    vn_random random = {1};
    int with_ground = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        static const double radii[] = {0, 0.8, 1.6, 2.7};
        vn_agent walker = make_walker(radii[trial / 6 % 4], (double)(2 + vn_random_below(&random, 3)),
                                      (double)(1 + vn_random_below(&random, 2)), (vn_up)(trial % 6));
        walker.shape = (vn_shape)vn_random_below(&random, 2);
        walker.boundary = (vn_boundary)vn_random_below(&random, 2);
        vn_voxel size = {trial % 5 ? 50 + vn_random_below(&random, 90) : 64, 24, 45};
        vn_level *level = rough_ground(&random, size, &walker);
        if (vn_random_below(&random, 2))
            assert_ok(vn_level_mark_ground(level, (vn_box){{0, 0, 0}, {20, 9, 14}}, VN_MARK_OBSTACLE, NULL));
        vary_device(baker, trial);
        baker->most_slices = trial / 24 * 6;
        with_ground += expect_the_librarys_bake(baker, level, level, &walker) > 50;
        vn_level_destroy(level);
    }
    assert_true(with_ground > TRIALS * 9 / 10);
}

static void a_level_with_no_floor_has_no_ground(void **state) {
    vn_level *level = random_level(&(vn_random){1}, (vn_voxel){9, 9, 9}, 0);
    vn_agent walker = make_walker(1, 2, 1, VN_UP_PLUS_Y);
    assert_int_equal(expect_the_librarys_bake(usual_baker(state), level, level, &walker), 0);
    vn_level_destroy(level);
}

// Hills with sides both gentler and steeper than the walker's limit.
static vn_scene *hills(vn_up up) {
    vn_scene *scene = empty_scene();
    int axis = vn_up_axis(up);
    for (int cell = 0; cell < 2 * 12 * 12; cell++) {
        vn_point corners[3];
        for (int corner = 0; corner < 3; corner++) {
            int u = cell / 2 % 12 + (corner == 1 || (!corner && cell % 2));
            int v = cell / 24 + (corner == 2 || (!corner && cell % 2));
            *vn_point_axis(&corners[corner], axis) = 0.25 * u * sin(0.7 * v);
            *vn_point_axis(&corners[corner], (axis + 1) % 3) = u;
            *vn_point_axis(&corners[corner], (axis + 2) % 3) = v;
        }
        add_triangle(scene, corners);
    }
    return scene;
}

static void a_mesh_with_short_voxels_has_the_same_slopes_and_ground(void **state) {
    vn_baker *baker = usual_baker(state);
    for (vn_up up = 0; up <= VN_UP_MINUS_Z; up++) {
        vn_scene *scene = hills(up);
        vn_agent walker = make_walker(0.3, 1.8, 0.4, up);
        const vn_build_options options = {sizeof options, .voxel_size = 0.25, .agent = &walker, .voxel_height = 0.1};
        vn_level *right, *baked;
        assert_ok(vn_level_from_scene(scene, &options, &right, NULL));
        assert_ok(vn_bake_scene(baker, scene, &options, &baked, NULL));
        assert_int_equal(vn_bits_hash(&baked->solid), vn_bits_hash(&right->solid));
        assert_true(vn_bits_count(&right->footing.steep) > 100);
        assert_int_equal(vn_bits_hash(&baked->footing.steep), vn_bits_hash(&right->footing.steep));
        assert_true(expect_the_librarys_bake(baker, baked, right, &walker) > 500);
        vn_level_destroy(baked);
        vn_level_destroy(right);
        vn_scene_destroy(scene);
    }
}

static void a_level_that_does_not_suit_the_agent_is_refused(void **state) {
    vn_baker *baker = usual_baker(state);
    vn_scene *scene = hills(VN_UP_PLUS_Y);
    vn_agent walker = make_walker(0, 2, 1, VN_UP_PLUS_Y), climber = walker;
    climber.max_slope = 60;
    vn_build_options options = {sizeof options, .voxel_size = 1};
    vn_level *level;
    assert_ok(vn_bake_scene(baker, scene, &options, &level, NULL));
    assert_int_equal(vn_bake_level(baker, level, &walker, NULL), VN_BAD_ARGUMENT);
    vn_level_destroy(level);
    options.agent = &walker;
    options.voxel_height = 0.5;
    assert_ok(vn_bake_scene(baker, scene, &options, &level, NULL));
    assert_int_equal(vn_bake_level(baker, level, &climber, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_bake_level(baker, level, NULL, NULL), VN_BAD_ARGUMENT);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
}

static void the_kernels_do_the_work_within_the_limits(void **state) {
    vn_baker *baker = usual_baker(state);
    vn_agent walker = make_walker(1.2, 3, 1, VN_UP_PLUS_Y);
    vn_level *level = rough_ground(&(vn_random){2}, (vn_voxel){64, 24, 90}, &walker);
    baker->memory_limit = 200000;
    start_spying(baker);
    expect_the_librarys_bake(baker, level, level, &walker);
    assert_in_range(spy.peak_bytes, 1, baker->memory_limit);
    int64_t slabs = spy.kernels[VN_WALKER_RANK].launches;
    assert_true(slabs > 1);
    baker->launch_steps = 1;
    start_spying(baker);
    expect_the_librarys_bake(baker, level, level, &walker);
    for (vn_kernel kernel = VN_WALKER_RANK; kernel <= VN_WALKER_KEEP_FITTING; kernel++)
        assert_true(baker->is_gpu_set ? spy.kernels[kernel].launches > slabs : spy.kernels[kernel].launches == slabs);
    baker->memory_limit = 1000;
    assert_int_equal(vn_bake_level(baker, level, &walker, NULL), VN_NO_MEMORY);
    vn_level_destroy(level);
}

static void a_failed_call_leaves_the_level_alone_and_nothing_running(void **state) {
    vn_baker *baker = usual_baker(state);
    vn_agent walker = make_walker(1.2, 2, 1, VN_UP_PLUS_Y);
    vn_level *level = rough_ground(&(vn_random){3}, (vn_voxel){20, 9, 20}, &walker);
    uint64_t before = vn_bits_hash(&level->passable);
    baker->most_slices = 10;
    for (int64_t call = 1;; call++) {
        start_spying(baker);
        spy.failing_call = call;
        vn_status status = vn_bake_level(baker, level, &walker, NULL);
        assert_int_equal(status != VN_OK, spy.calls >= call);
        assert_int_equal(vn_bits_hash(&level->passable) == before, status != VN_OK);
        assert_null(spy.running);
        assert_int_equal(spy.live_buffers, 0);
        assert_int_equal(spy.live_events, 0);
        if (status == VN_OK) break;
    }
    start_spying(NULL); // the next group of tests outlives this baker
    vn_level_destroy(level);
}

static vn_status bake_with(const vn_allocator *allocator, void *context) {
    vn_baker baker = *(vn_baker *)context;
    baker.allocator = *allocator;
    vn_agent walker = make_walker(1.2, 2, 1, VN_UP_PLUS_Y);
    vn_level *level = rough_ground(&(vn_random){4}, (vn_voxel){20, 9, 20}, &walker);
    level->allocator = *allocator;
    vn_status status = vn_bake_level(&baker, level, &walker, NULL);
    assert_int_equal(vn_is_walker(level), status == VN_OK);
    vn_level_destroy(level);
    return status;
}

static void any_allocation_may_fail(void **state) { fail_each_allocation(bake_with, usual_baker(state)); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_with_no_floor_has_no_ground),
        cmocka_unit_test(a_mesh_with_short_voxels_has_the_same_slopes_and_ground),
        cmocka_unit_test(a_level_that_does_not_suit_the_agent_is_refused),
        cmocka_unit_test(the_kernels_do_the_work_within_the_limits),
        cmocka_unit_test(a_failed_call_leaves_the_level_alone_and_nothing_running),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(rough_ground_matches_for_every_up_and_in_slabs),
    };
    return run_with_each_baker(tests);
}
