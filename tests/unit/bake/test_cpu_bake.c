// The bake in libvoxnav against the kernels. test_bake.c also compares it with the reference.
#include "support/bakers.h"
#include "support/edits.h"

#include "bake/state.h"
#include "core/memory.h"

#include <math.h>

static vn_agent random_agent(vn_random *random, double longest) {
    double radius = vn_random_below(random, 2) ? longest * vn_random_unit(random) : 2 * vn_random_unit(random);
    double max_wall = vn_random_below(random, 3) ? radius + longest * vn_random_unit(random) : INFINITY;
    vn_shape shape = (vn_shape)vn_random_below(random, 2);
    return (vn_agent){sizeof(vn_agent), radius, max_wall, shape, .boundary = (vn_boundary)vn_random_below(random, 2)};
}

static void expect_same_field(vn_baker *baker, const vn_level *level, vn_field field, const vn_agent *agent) {
    size_t count = (size_t)vn_volume(level->solid.size);
    float *here = vn_allocate(NULL, 2 * count, sizeof *here), *there = here + count;
    assert_ok(vn_level_field(level, field, agent, here, count, NULL));
    assert_ok(vn_bake_field(baker, level, field, agent, there, count, NULL));
    float tolerance = baker->device.rounds_roots ? 0 : 1e-6F;
    for (size_t i = 0; i < count; i++)
        if (here[i] != there[i] && !(fabsf(here[i] - there[i]) <= tolerance * there[i]))
            fail_msg("voxel %zu is %.9g, not %.9g", i, (double)here[i], (double)there[i]);
    vn_free(here);
}

static void bits_and_distances_are_the_kernels(void **state) {
    static const double shares[] = {0, 0.00005, 0.001, 0.03, 0.6};
    vn_random random = {1};
    int mixed = 0;
    for (int round = 0; round < 60; round++) {
        vn_voxel size = random_voxel(&random, round % 2 ? (vn_voxel){140, 50, 20} : (vn_voxel){20, 70, 70});
        vn_level *level = random_level(&random, (vn_voxel){size.x + 1, size.y + 1, size.z + 1}, shares[round % 5]);
        level->voxel_size = round % 3 ? 1 : 0.7;
        vn_agent agent = random_agent(&random, round % 5 == 1 ? 40 : 6);
        assert_ok(vn_bake_level(*state, level, &agent, NULL));
        uint64_t right = vn_bits_hash(&level->passable);
        mixed += vn_bits_count(&level->passable) > 0 && vn_bits_count(&level->solid) > 0;
        assert_ok(vn_level_bake(level, &agent, NULL));
        assert_int_equal(vn_bits_hash(&level->passable), right);
        expect_same_field(*state, level, round % 4 ? VN_FIELD_CLEARANCE : VN_FIELD_WALL_DISTANCE, &agent);
        vn_level_destroy(level);
    }
    assert_in_range(mixed, 20, 60);
}

static void a_bake_keeps_obstacles_and_links_and_undoes_pruning(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){2}, (vn_voxel){30, 9, 9}, 0);
    vn_bits_fill_box(&level->solid, (vn_voxel){20, 0, 0}, (vn_voxel){21, 9, 9}, true);
    const vn_agent agent = {sizeof agent, .radius = 1, .max_wall = INFINITY};
    assert_ok(vn_level_bake(level, &agent, NULL));
    uint64_t bare = vn_bits_hash(&level->passable);
    vn_id crate = add_cube(level, (vn_voxel){8, 3, 3}, 2);
    uint64_t furnished = vn_bits_hash(&level->passable);
    assert_ok(vn_level_keep_reachable(level, &(vn_point){3, 4, 4}, 1, NULL));
    assert_false(vn_level_is_passable(level, (vn_voxel){25, 4, 4}));
    vn_link link;
    vn_link_init(&link, sizeof link);
    link.from = (vn_point){3, 4, 4};
    link.to = (vn_point){15, 4, 4};
    assert_ok(vn_level_add_link(level, &link, NULL, NULL));

    uint64_t revision = vn_revision(&level->edits);
    assert_ok(vn_level_bake(level, &agent, NULL));
    assert_true(vn_revision(&level->edits) > revision);
    assert_int_equal(vn_level_link_count(level), 1);
    assert_int_equal(vn_bits_hash(&level->passable), furnished);
    assert_ok(vn_level_remove(level, crate, NULL));
    assert_int_equal(vn_bits_hash(&level->passable), bare);
    vn_level_destroy(level);
}

static vn_status bake_with(const vn_allocator *allocator, void *context) {
    (void)context;
    vn_level *level = random_level(&(vn_random){3}, (vn_voxel){9, 8, 7}, 0.02);
    level->allocator = *allocator;
    uint64_t before = vn_bits_hash(&level->passable);
    const vn_agent agent = {sizeof agent, .radius = 1, .max_wall = 50};
    float values[9 * 8 * 7];
    vn_status status = vn_level_field(level, VN_FIELD_CLEARANCE, &agent, values, VN_COUNT(values), NULL);
    if (status == VN_OK) status = vn_level_bake(level, &agent, NULL);
    assert_int_equal(vn_bits_hash(&level->passable) == before, status != VN_OK);
    assert_int_equal(level->agent.radius == 0, status != VN_OK);
    vn_level_destroy(level);
    return status;
}

static void a_failed_bake_leaves_the_level_alone(void **state) { fail_each_allocation(bake_with, *state); }

static void bad_arguments_are_refused(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){4}, (vn_voxel){2, 2, 2}, 0.5);
    float values[8];
    assert_int_equal(vn_level_bake(NULL, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_bake(level, &(vn_agent){sizeof(vn_agent), .radius = NAN}, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_field(level, VN_FIELD_CLEARANCE, NULL, NULL, 8, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_field(level, VN_FIELD_CLEARANCE, NULL, values, 7, NULL), VN_BAD_ARGUMENT);
    vn_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest compared[] = {cmocka_unit_test(bits_and_distances_are_the_kernels)};
    const struct CMUnitTest alone[] = {
        cmocka_unit_test(a_bake_keeps_obstacles_and_links_and_undoes_pruning),
        cmocka_unit_test(a_failed_bake_leaves_the_level_alone),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_with_each_baker(compared) | cmocka_run_group_tests(alone, NULL, NULL);
}
