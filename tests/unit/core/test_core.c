// Memory, option structs and bit volumes.
#include "core/memory.h"
#include "grid/transpose.h"
#include "support/support.h"

#include <string.h>

static vn_status grow_an_array(const vn_allocator *allocator, void *context) {
    (void)context;
    uint32_t *array = NULL, count = 0;
    for (; count < 3000000 && vn_reserve(allocator, &array, count + 1, sizeof *array); count++) array[count] = count;
    for (uint32_t i = 0; i < count; i += 997) assert_int_equal(array[i], i);
    assert_int_equal((uintptr_t)array % 64, 0);
    vn_free(array);
    return count == 3000000 ? VN_OK : VN_NO_MEMORY;
}

static void growing_keeps_content_and_alignment(void **state) {
    (void)state;
    assert_ok(grow_an_array(NULL, NULL));
    fail_each_allocation(grow_an_array, NULL);
    assert_null(vn_allocate(NULL, SIZE_MAX / 2, 4));
}

static void option_structs_may_be_older_or_newer(void **state) {
    (void)state;
    vn_agent older, read;
    memset(&older, 0xff, sizeof older);
    vn_agent_init(&older, offsetof(vn_agent, max_wall));
    older.radius = 2;
    assert_int_equal((int)older.shape, -1);
    assert_ok(vn_agent_read(&read, &older, NULL));
    assert_true(read.radius == 2 && read.max_wall > 1e300 && read.size == sizeof read);

    struct {
        vn_agent known;
        double added;
    } newer;
    vn_agent_init(&newer.known, sizeof newer);
    assert_ok(vn_agent_read(&read, &newer.known, NULL));
    newer.added = 1;
    assert_int_equal(vn_agent_read(&read, &newer.known, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_agent_read(&read, &(vn_agent){0}, NULL), VN_BAD_ARGUMENT);
}

static void voxel_sizes_that_would_overflow_are_refused(void **state) {
    (void)state;
    const double sizes[] = {-1, 1e-40, 1e308};
    for (size_t i = 0; i < VN_COUNT(sizes); i++) {
        vn_level_options given = {.size = sizeof given, .voxel_size = sizes[i]}, read;
        assert_int_equal(vn_level_options_read(&read, &given, NULL), VN_BAD_ARGUMENT);
    }
}

static void transposing_moves_every_bit(void **state) {
    (void)state;
    vn_random random = {1};
    const double shares[] = {0, 0.3, 1};
    for (int trial = 0; trial < 6; trial++) {
        vn_level *level = random_level(&random, (vn_voxel){130, 65, 67}, shares[trial / 2]);
        int axis = 1 + trial % 2;
        vn_bits transposed;
        assert_ok(vn_bits_transpose(&transposed, &level->solid, axis, NULL, NULL));
        assert_int_equal(vn_bits_count(&transposed), vn_bits_count(&level->solid));
        for (int probe = 0; probe < 5000; probe++) {
            vn_voxel at = random_voxel(&random, level->solid.size);
            vn_voxel to = axis == 1 ? (vn_voxel){at.y, at.x, at.z} : (vn_voxel){at.z, at.x, at.y};
            assert_int_equal(vn_bits_get(&transposed, to), vn_bits_get(&level->solid, at));
        }
        vn_bits_free(&transposed);
        vn_level_destroy(level);
    }
}

static void statuses_and_outcomes_have_names(void **state) {
    (void)state;
    assert_string_equal(vn_version(), VN_VERSION);
    assert_string_equal(vn_status_name(VN_OK), "ok");
    assert_string_equal(vn_status_name(VN_NO_MEMORY), "no_memory");
    assert_string_equal(vn_status_name(VN_STALE), "stale");
    assert_string_equal(vn_status_name((vn_status)-1), "unknown");
    assert_string_equal(vn_outcome_name(VN_GOAL_BLOCKED), "goal_blocked");
    assert_string_equal(vn_outcome_name(VN_PATH_BLOCKED), "path_blocked");
    assert_string_equal(vn_outcome_name(VN_NEEDS_TILE), "needs_tile");
    assert_string_equal(vn_outcome_name((vn_outcome)99), "unknown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_keeps_content_and_alignment),
        cmocka_unit_test(statuses_and_outcomes_have_names),
        cmocka_unit_test(option_structs_may_be_older_or_newer),
        cmocka_unit_test(voxel_sizes_that_would_overflow_are_refused),
        cmocka_unit_test(transposing_moves_every_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
