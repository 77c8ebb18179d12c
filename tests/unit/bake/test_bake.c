// Both sets of kernels against the reference, on seeded random volumes.
#include "support/bakers.h"
#include "support/workloads.h"

#include "bake/state.h"
#include "core/memory.h"
#include "oracle/fields.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 500 };

static vn_agent make_agent(double radius, double max_wall, int64_t kind) {
    return (vn_agent){sizeof(vn_agent), radius, max_wall, (vn_shape)(kind & 1),
                      .boundary = (vn_boundary)(kind >> 1 & 1)};
}

static float *bake_field(vn_baker *baker, const vn_level *level, vn_field field, const vn_agent *agent) {
    size_t count = (size_t)vn_volume(level->solid.size);
    float *values = vn_allocate(NULL, count, sizeof *values);
    assert_ok(vn_bake_field(baker, level, field, agent, values, count, NULL));
    return values;
}

static bool agrees(double baked, double right) {
    return isinf(right) ? baked == right : fabs(baked - right) <= 1e-6 * right;
}

// Checks every voxel of a small level, or a sample of a larger one.
static void check_bake(vn_baker *baker, vn_level *level, vn_agent agent, vn_random *random) {
    vary_device(baker, vn_random_below(random, 1000));
    vn_voxel size = level->solid.size;
    float *wall = bake_field(baker, level, VN_FIELD_WALL_DISTANCE, &agent);
    float *clearance = bake_field(baker, level, VN_FIELD_CLEARANCE, &agent);
    assert_ok(vn_bake_level(baker, level, &agent, NULL));
    int64_t voxels = vn_volume(size), passable = 0;
    for (int64_t i = 0; i < voxels; i++) {
        vn_voxel at = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        bool is_passable = vn_bits_get(&level->passable, at);
        passable += is_passable;
        // The fields and the bits come from different kernels, so each checks the other at every voxel.
        bool fits = wall[i] > 0 && clearance[i] >= agent.radius && wall[i] <= agent.max_wall;
        bool is_borderline = agrees(clearance[i], agent.radius) || agrees(wall[i], agent.max_wall);
        if (fits == is_passable && !is_borderline && vn_random_below(random, voxels) >= SAMPLES) continue;
        if (!agrees(wall[i], vn_reference_wall_distance(level, at)) ||
            !agrees(clearance[i], vn_reference_clearance(level, &agent, at)) ||
            is_passable != vn_reference_passable(level, &agent, at))
            fail_msg("voxel (%d, %d, %d) of %d x %d x %d is wrong for radius %g, wall %g, shape %d, boundary %d",
                     (int)at.x, (int)at.y, (int)at.z, (int)size.x, (int)size.y, (int)size.z, agent.radius,
                     agent.max_wall, agent.shape, agent.boundary);
    }
    assert_int_equal(vn_bits_count(&level->passable), passable); // so no bit is set past a row's end
    vn_free(wall);
    vn_free(clearance);
}

static void small_volumes_match_the_reference(void **state) {
    static const double shares[] = {0, 0.002, 0.02, 0.3, 0.9, 1};
    vn_random random = {1};
    for (int64_t round = 0; round < 72; round++) {
        vn_voxel size = random_voxel(&random, (vn_voxel){round % 5 ? 12 : 70, 12, round % 7 ? 9 : 35});
        vn_level *level = random_level(&random, (vn_voxel){size.x + 1, size.y + 1, size.z + 1}, shares[round / 4 % 6]);
        level->voxel_size = round % 3 ? 1 : 0.1;
        double radius = 2.5 * vn_random_unit(&random), wall = round % 5 == 1 ? INFINITY : 6 * vn_random_unit(&random);
        check_bake(*state, level, make_agent(radius * level->voxel_size, wall * level->voxel_size, round), &random);
        vn_level_destroy(level);
    }
}

// Lone voxels, rods and plates, so that neighbouring lines have very different nearest solids.
static vn_level *debris_level(vn_random *random, vn_voxel size) {
    vn_level *level = random_level(random, size, 0);
    for (int64_t shape = 0; shape < 14; shape++) {
        vn_voxel low = random_voxel(random, size);
        vn_voxel high = {low.x + (shape == 0 ? 150 : 1), low.y + (shape == 1 ? 150 : 1), low.z + (shape == 2 ? 40 : 1)};
        vn_bits_fill_box(&level->solid, low, high, true);
    }
    return level;
}

static void wide_agents_among_debris_match_the_reference(void **state) {
    static const vn_voxel sizes[] = {{450, 40, 9}, {21, 330, 18}, {193, 170, 3}, {64, 61, 67}};
    // Try radii on both sides of the one at which the distance transform replaces dilation.
    static const double limits[][2] = {{1.3, 9.1}, {7.7, 19.9}, {2.1, 41.3}, {26.2, 60.1}, {33.3, INFINITY}};
    vn_random random = {2};
    for (size_t round = 0; round < VN_COUNT(sizes) * VN_COUNT(limits); round++) {
        vn_level *level = debris_level(&random, sizes[round % VN_COUNT(sizes)]);
        const double *limit = limits[round % VN_COUNT(limits)];
        check_bake(*state, level, make_agent(limit[0], limit[1], (int64_t)round / 2), &random);
        vn_level_destroy(level);
    }
}

// Inside a ring, every site along a line competes for its middle, so one band's envelope draws on all the others.
static void long_lines_through_a_ring_match_the_reference(void **state) {
    vn_random random = {8};
    for (int64_t round = 0; round < 4; round++) {
        vn_voxel size = round % 2 ? (vn_voxel){2, 300, 300} : (vn_voxel){300, 300, 1};
        vn_level *level = random_level(&random, size, 0);
        for (int turn = 0; turn < 1000; turn++) {
            int64_t a = lround(150 + 140 * cos(turn * M_PI / 500)), b = lround(150 + 140 * sin(turn * M_PI / 500));
            vn_bits_set(&level->solid, round % 2 ? (vn_voxel){0, a, b} : (vn_voxel){a, b, 0});
        }
        check_bake(*state, level, make_agent(19.3, 138.1, 2 + round / 2), &random);
        vn_level_destroy(level);
    }
}

static void the_longest_axes_do_not_overflow(void **state) {
    static const vn_voxel sizes[] = {{VN_MAX_AXIS, 2, 1}, {1, VN_MAX_AXIS, 2}, {2, 1, VN_MAX_AXIS}};
    vn_random random = {3};
    for (int64_t round = 0; round < 6; round++) {
        vn_voxel size = sizes[round % 3], last = {size.x - 1, size.y - 1, size.z - 1};
        vn_level *level = random_level(&random, size, 0);
        vn_bits_set(&level->solid, round < 3 ? (vn_voxel){0, 0, 0} : last);
        check_bake(*state, level, make_agent(16000.2, 16380.2, 2 + round % 2), &random);
        vn_level_destroy(level);
    }
}

static int64_t count_passable(vn_baker *baker, vn_level *level, vn_agent agent) {
    assert_ok(vn_bake_level(baker, level, &agent, NULL));
    return vn_bits_count(&level->passable);
}

static void limits_have_a_tolerance_of_a_millionth(void **state) {
    vn_random random = {4};
    vn_level *level = random_level(&random, (vn_voxel){3, 3, 3}, 0);
    assert_int_equal(count_passable(*state, level, make_agent(1e300, INFINITY, 2)), 27);
    assert_int_equal(count_passable(*state, level, make_agent(1e300, INFINITY, 0)), 0);
    assert_int_equal(count_passable(*state, level, make_agent(0, 1e300, 0)), 0);
    vn_bits_set(&level->solid, (vn_voxel){1, 1, 1});
    double edge = sqrt(0.5); // the distance of 12 of the neighbours; 6 are nearer, and 8 are farther
    assert_int_equal(count_passable(*state, level, make_agent(edge * (1 + 9e-7), INFINITY, 2)), 20);
    assert_int_equal(count_passable(*state, level, make_agent(edge * (1 + 11e-7), INFINITY, 2)), 8);
    assert_int_equal(count_passable(*state, level, make_agent(0, edge * (1 - 9e-7), 2)), 18);
    assert_int_equal(count_passable(*state, level, make_agent(0, edge * (1 - 11e-7), 2)), 6);
    vn_level_destroy(level);
}

// Halves the limit until not even one slice fits.
static void check_slabs(vn_baker *baker, vn_level *level, vn_agent agent) {
    size_t count = (size_t)vn_volume(level->solid.size);
    float *whole = bake_field(baker, level, VN_FIELD_CLEARANCE, &agent), *cut = vn_allocate(NULL, count, sizeof *cut);
    assert_ok(vn_bake_level(baker, level, &agent, NULL));
    uint64_t hash = vn_bits_hash(&level->passable);
    for (baker->memory_limit = 8 * count;; baker->memory_limit /= 2) {
        memset(cut, 0xff, count * sizeof *cut);
        vn_status field_status = vn_bake_field(baker, level, VN_FIELD_CLEARANCE, &agent, cut, count, NULL);
        if (field_status == VN_OK) assert_memory_equal(cut, whole, count * sizeof *cut);
        else assert_int_equal(field_status, VN_NO_MEMORY);
        vn_status status = vn_bake_level(baker, level, &agent, NULL);
        assert_true(vn_bits_hash(&level->passable) == hash);
        if (status != VN_OK && field_status != VN_OK) break;
    }
    assert_true(baker->memory_limit < count / 2); // so each bake did succeed with less than the volume needs
    baker->memory_limit = 0;
    vn_free(whole);
    vn_free(cut);
}

static void slabs_change_nothing(void **state) {
    // This takes thousands of launches, which are slow on rusticl. The self-test in test_baker.c has a few slabs.
    if (!strcmp(vn_baker_describe(*state, VN_BAKER_PLATFORM), "rusticl")) skip();
    vn_random random = {5};
    for (int64_t round = 0; round < 4; round++) {
        vn_voxel size = {70, 19, 301};
        vn_level *level = round % 2 ? debris_level(&random, size) : random_level(&random, size, 0.01);
        ((vn_baker *)*state)->device.shares_memory = round / 2 == round % 2;
        check_slabs(*state, level, make_agent(1.7, round < 2 ? 4.2 : 37, round + 1));
        vn_level_destroy(level);
    }
}

static vn_status bake_in_slabs(const vn_allocator *allocator, void *context) {
    vn_baker baker = *(vn_baker *)context;
    baker.allocator = *allocator;
    baker.memory_limit = 20000;
    vn_random random = {6};
    vn_level *level = random_level(&random, (vn_voxel){20, 20, 90}, 0.01);
    level->allocator = *allocator;
    uint64_t before = vn_bits_hash(&level->passable);
    vn_agent agent = make_agent(1, 1000, 0);
    vn_status status = vn_bake_level(&baker, level, &agent, NULL);
    assert_int_equal(vn_bits_hash(&level->passable) == before, status != VN_OK);
    assert_int_equal(level->agent.radius == 0, status != VN_OK);
    vn_level_destroy(level);
    return status;
}

static void a_failed_bake_leaves_the_level_alone(void **state) { fail_each_allocation(bake_in_slabs, *state); }

static void bad_arguments_are_refused(void **state) {
    vn_random random = {7};
    vn_level *level = random_level(&random, (vn_voxel){2, 2, 2}, 0.5);
    vn_agent negative = make_agent(-1, 1, 0);
    float values[8];
    assert_int_equal(vn_bake_level(*state, level, &negative, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_bake_level(*state, NULL, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_bake_field(*state, level, VN_FIELD_CLEARANCE, NULL, values, 7, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_bake_field(*state, level, (vn_field)9, NULL, values, 8, NULL), VN_BAD_ARGUMENT);
    level->voxel_size = 1e60;
    assert_int_equal(vn_bake_field(*state, level, VN_FIELD_CLEARANCE, NULL, values, 8, NULL), VN_OVER_LIMIT);
    vn_level_destroy(level);
}

static int make_library_baker(void **state) {
    const vn_baker_options options = {.size = sizeof options, .device = "none"};
    return vn_baker_create(&options, (vn_baker **)state, NULL) != VN_OK;
}

int main(void) {
    const struct CMUnitTest kernels[] = {
        cmocka_unit_test(small_volumes_match_the_reference),
        cmocka_unit_test(wide_agents_among_debris_match_the_reference),
        cmocka_unit_test(long_lines_through_a_ring_match_the_reference),
        cmocka_unit_test(the_longest_axes_do_not_overflow),
        cmocka_unit_test(limits_have_a_tolerance_of_a_millionth),
        cmocka_unit_test(slabs_change_nothing),
        cmocka_unit_test(a_failed_bake_leaves_the_level_alone),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    const struct CMUnitTest library[] = {
        cmocka_unit_test(small_volumes_match_the_reference),
        cmocka_unit_test(wide_agents_among_debris_match_the_reference),
        cmocka_unit_test(the_longest_axes_do_not_overflow),
        cmocka_unit_test(limits_have_a_tolerance_of_a_millionth),
    };
    return run_with_each_baker(kernels) | cmocka_run_group_tests(library, make_library_baker, destroy_baker);
}
