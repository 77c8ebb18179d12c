// What vn_level_prepare stores: its bounds, its size, and how damage to it is met.
#include "support/edits.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "search/planner/level_kind.h"
#include "search/planner/planner.h"
#include "search/prepare/codebook.h"

#include <math.h>
#include <stdlib.h>

static vn_level *cave(void) { return generated_level("cave", (vn_voxel){40, 33, 20}, 3, "width", 4); }

static vn_prepare_options default_options(void) {
    vn_prepare_options options;
    vn_prepare_options_init(&options, sizeof options);
    return options;
}

static uint64_t hash_of_sections(const vn_level *level) {
    uint64_t hash = 0;
    for (int kind = 0; kind < VN_PREPARED_KINDS; kind++) {
        const vn_prepared_section *section = &level->prepared.sections[kind];
        if (section->count) hash = vn_hash(section->bytes, section->count, hash);
    }
    return hash;
}

static void every_offset_has_a_code_that_holds_it(void **state) {
    (void)state;
    static vn_codebook codebook;
    vn_codebook_fill(&codebook);
    for (uint64_t offset = 0; offset <= UINT32_MAX; offset += offset < 2 * VN_LOOKED_UP_OFFSETS ? 1 : offset / 50) {
        vn_offset_range range = codebook.ranges[vn_code_of(&codebook, (uint32_t)offset)];
        assert_true(range.low <= offset && offset <= range.high);
    }
    vn_offset_range common = codebook.ranges[vn_code_of(&codebook, VN_COST_CORNER + VN_COST_EDGE - VN_COST_STRAIGHT)];
    assert_int_equal(common.low, common.high);
}

// Returns the estimates' share of the true costs.
static double expect_admissible(const vn_level *level, uint32_t offset_bytes) {
    vn_random random = {1};
    vn_voxel size = level->solid.size;
    vn_landmark_table table;
    vn_landmark_table_open(&table, &level->prepared.sections[VN_PREPARED_LANDMARKS], size);
    assert_int_equal(table.header.offset_bytes, offset_bytes);
    double estimated = 0, truth = 0;
    for (int turn = 0; turn < turns(10); turn++) {
        vn_voxel goal = random_end(&random, level);
        vn_table_entry entry = vn_table_entry_of(&table, vn_cell_of(goal));
        if (!entry.rough) continue;
        double *costs = costs_from(level, goal, 0);
        VN_FOR_EACH_VOXEL (at, vn_whole_ibox(size)) {
            double cost = costs[index_of(size, at)];
            if (isinf(cost)) continue;
            double estimate = (double)vn_table_estimate(&table, vn_cell_of(at), entry) / VN_COST_STRAIGHT;
            assert_true(estimate <= cost * (1 + 2e-7));
            estimated += estimate;
            truth += cost;
        }
        free(costs);
    }
    return estimated / truth;
}

static void no_estimate_is_above_the_true_cost(void **state) {
    (void)state;
    vn_level *levels[2] = {cave(), random_level(&(vn_random){1}, (vn_voxel){32, 24, 24}, 0)};
    add_cube(levels[1], (vn_voxel){12, 0, 0}, 9);
    for (int index = 0; index < 2; index++) {
        assert_ok(vn_level_prepare(levels[index], NULL, NULL));
        double share = expect_admissible(levels[index], index ? VN_EXACT_OFFSET_BYTES : 1);
        assert_true(share > (index ? 0.5 : 0.9));
        vn_level_destroy(levels[index]);
    }
}

static void the_data_is_the_same_on_any_number_of_threads(void **state) {
    (void)state;
    vn_level *level = cave();
    vn_prepare_options options = default_options();
    for (options.memory_bytes = 150000; options.memory_bytes < 10000000; options.memory_bytes *= 20) {
        uint64_t alone = 0;
        for (options.threads = 1; options.threads < 8; options.threads += 3) {
            assert_ok(vn_level_prepare(level, &options, NULL));
            if (options.threads == 1) alone = hash_of_sections(level);
            assert_true(alone && hash_of_sections(level) == alone);
        }
    }
    vn_level_destroy(level);
}

static void any_budget_is_kept_and_none_is_refused(void **state) {
    (void)state;
    vn_level *level = cave();
    vn_prepare_options options = default_options();
    for (options.memory_bytes = 1; options.memory_bytes < 100000000; options.memory_bytes *= 5) {
        assert_ok(vn_level_prepare(level, &options, NULL));
        assert_true(vn_level_prepared_bytes(level) <= options.memory_bytes);
        assert_true(vn_level_prepared_bytes(level) <= 64 * (uint64_t)vn_bits_count(&level->passable));
    }
    assert_true(vn_level_prepared_bytes(level) > 0);
    options.threads = -1;
    assert_int_equal(vn_level_prepare(level, &options, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_prepare(NULL, NULL, NULL), VN_BAD_ARGUMENT);
    vn_level_destroy(level);
}

static void levels_with_nothing_in_them_can_be_prepared(void **state) {
    (void)state;
    vn_random random = {2};
    for (int turn = 0; turn < 4; turn++) {
        vn_level *level = random_level(&random, turn / 2 ? (vn_voxel){1, 1, 1} : (vn_voxel){17, 16, 9}, turn % 2);
        assert_ok(vn_level_prepare(level, NULL, NULL));
        vn_planner_options options = options_for("fastest");
        searcher with = searcher_create(level, &options);
        assert_int_equal(find(&with, (vn_voxel){0, 0, 0}, (vn_voxel){0, 0, 0}), turn % 2 ? VN_START_BLOCKED : VN_FOUND);
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
}

static void scattered_solids_get_no_landmarks(void **state) {
    (void)state;
    vn_level *level = random_level(&(vn_random){1}, (vn_voxel){48, 48, 48}, 0.1);
    assert_ok(vn_level_prepare(level, NULL, NULL));
    assert_int_equal(level->prepared.sections[VN_PREPARED_LANDMARKS].count, 0);
    vn_level_destroy(level);
}

// Sixteen cluttered rooms, far apart in solid rock. A wall with a gap at one end makes paths in each go round.
static void separate_parts_are_each_judged_by_their_own_paths(void **state) {
    (void)state;
    enum { ROOM = 24, SPACING = 128, LENGTH = 16 * SPACING };
    static uint8_t solid[ROOM][ROOM][LENGTH];
    vn_random random = {1};
    for (int z = 0; z < ROOM; z++)
        for (int y = 0; y < ROOM; y++)
            for (int x = 0; x < LENGTH; x++)
                solid[z][y][x] = x % SPACING >= ROOM || (z == ROOM / 2 && y > 3) || !vn_random_below(&random, 10);
    vn_level *level;
    assert_ok(vn_level_from_bytes((vn_voxel){LENGTH, ROOM, ROOM}, &solid[0][0][0], NULL, &level, NULL));
    assert_int_equal(vn_level_kind_of(level), VN_LEVEL_SPECKLED);
    assert_ok(vn_level_prepare(level, NULL, NULL));
    assert_true(level->prepared.sections[VN_PREPARED_LANDMARKS].count > 0);
    vn_level_destroy(level);
}

static void note_progress(void *context, double fraction) {
    double *latest = context;
    *latest = fraction >= *latest && fraction <= 1 ? fraction : NAN;
}

static void progress_only_rises_and_ends_at_one(void **state) {
    (void)state;
    vn_level *level = cave();
    double latest = 0;
    vn_prepare_options options = default_options();
    options.progress = note_progress;
    options.progress_context = &latest;
    assert_ok(vn_level_prepare(level, &options, NULL));
    assert_true(latest == 1);
    vn_level_destroy(level);
}

// The level is a hall with a long dead end, so that it gets every section.
static vn_status prepare_a_hall(const vn_allocator *allocator, void *context) {
    (void)context;
    enum { X = 96, Y = 8, Z = 8 };
    uint8_t solid[X * Y * Z];
    for (int at = 0; at < X * Y * Z; at++) solid[at] = at % X >= 72 && at >= X;
    vn_level_options level_options;
    vn_level_options_init(&level_options, sizeof level_options);
    level_options.allocator = allocator;
    vn_level *level;
    VN_TRY(vn_level_from_bytes((vn_voxel){X, Y, Z}, solid, &level_options, &level, NULL));
    vn_prepare_options options = default_options();
    options.threads = 1;
    options.memory_bytes = 16000;
    vn_status status = vn_level_prepare(level, &options, NULL);
    assert_int_equal(level->prepared.sections[VN_PREPARED_LANDMARKS].count != 0, status == VN_OK);
    assert_int_equal(vn_level_prepared_bytes(level) != 0, status == VN_OK);
    vn_level_destroy(level);
    return status;
}

static void a_failed_allocation_changes_nothing(void **state) {
    (void)state;
    fail_each_allocation(prepare_a_hall, NULL);
}

static void data_outlasts_obstacles_but_is_not_used_for_other_voxels(void **state) {
    (void)state;
    vn_random random = {3};
    vn_level *level = cave();
    vn_id crate = add_cube(level, random_end(&random, level), 6);
    assert_ok(vn_level_prepare(level, NULL, NULL));
    uint64_t bytes = vn_level_prepared_bytes(level);
    assert_ok(vn_level_remove(level, crate, NULL));
    assert_true(bytes && vn_level_prepared_bytes(level) == bytes);
    vn_bits_clear(&level->passable, random_end(&random, level));
    assert_int_equal(vn_level_prepared_bytes(level), 0);
    vn_planner_options options = options_for("fastest");
    searcher with = searcher_create(level, &options);
    assert_int_equal(with.planner->landmark_table.header.landmark_count, 0);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void expect_legal_paths(vn_random *random, const vn_level *level) {
    vn_planner_options options = options_for("fastest");
    searcher with = searcher_create(level, &options);
    for (int query = 0; query < 3; query++) {
        vn_voxel start = random_end(random, level);
        if (find(&with, start, random_end(random, level)) == VN_FOUND)
            assert_true(fabs(checked_path_cost(level, with.query, 0) - vn_query_cost(with.query)) < 1e-6);
    }
    searcher_destroy(&with);
}

// A file's checksums catch accidental damage. This is what is left if someone repairs them.
static void a_malformed_section_never_gives_an_illegal_path(void **state) {
    (void)state;
    vn_random random = {4};
    for (int kind = VN_PREPARED_TREES; kind <= VN_PREPARED_LANDMARKS; kind++) {
        vn_level *level =
            generated_level("maze", (vn_voxel){17, 15, 13}, 1, "width", kind == VN_PREPARED_TREES ? 1 : 3);
        assert_ok(vn_level_prepare(level, NULL, NULL));
        vn_prepared_section *section = &level->prepared.sections[kind];
        size_t whole = section->count;
        assert_true(whole > 4000);
        for (int turn = 0; turn < turns(300); turn++) {
            uint8_t *byte = section->bytes + vn_random_below(&random, turn % 3 ? (int64_t)whole : turn % 2 ? 32 : 4000);
            uint8_t change = (uint8_t)(1 + vn_random_below(&random, 255));
            *byte ^= change;
            if (turn % 20 == 0) section->count = (size_t)vn_random_below(&random, turn % 40 ? (int64_t)whole : 30);
            expect_legal_paths(&random, level);
            *byte ^= change;
            section->count = whole;
        }
        vn_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_offset_has_a_code_that_holds_it),
        cmocka_unit_test(no_estimate_is_above_the_true_cost),
        cmocka_unit_test(the_data_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(any_budget_is_kept_and_none_is_refused),
        cmocka_unit_test(levels_with_nothing_in_them_can_be_prepared),
        cmocka_unit_test(scattered_solids_get_no_landmarks),
        cmocka_unit_test(separate_parts_are_each_judged_by_their_own_paths),
        cmocka_unit_test(progress_only_rises_and_ends_at_one),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
        cmocka_unit_test(data_outlasts_obstacles_but_is_not_used_for_other_voxels),
        cmocka_unit_test(a_malformed_section_never_gives_an_illegal_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
