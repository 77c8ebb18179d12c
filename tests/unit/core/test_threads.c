// Work on several threads. `make test-threads` runs this under ThreadSanitizer.
#include "support/files.h"
#include "support/searches.h"
#include "support/worlds.h"

#include "core/error.h"
#include "core/threads.h"
#include "oracle/batch.h"

#include <math.h>
#include <stdatomic.h>
#include <time.h>

enum { TASKS = 2000, QUERIES = 60, THREADS = 4 };

// Nothing here is locked, so ThreadSanitizer checks the synchronisation of vn_run_tasks itself.
typedef struct ledger {
    int runs[TASKS], by_thread[THREADS];
    size_t collected, failing_run, failing_collect;
} ledger;

static vn_status run_task(void *context, int thread, size_t task, vn_error *error) {
    ledger *all = context;
    all->runs[task]++;
    all->by_thread[thread]++;
    return task == all->failing_run ? VN_FAIL(error, VN_OVER_LIMIT, "task %zu", task) : VN_OK;
}

static vn_status collect_task(void *context, size_t task, vn_error *error) {
    ledger *all = context;
    if (task != all->collected++ || all->runs[task] != 1) return VN_FAIL(error, VN_BAD_FILE, "out of order");
    return task == all->failing_collect ? VN_FAIL(error, VN_NO_DISK, "collecting %zu", task) : VN_OK;
}

static vn_status run_all(ledger *all, vn_error *error) {
    return vn_run_tasks(&(vn_tasks){TASKS, THREADS, run_task, collect_task, .context = all}, error);
}

static void tasks_run_once_and_are_collected_in_order_until_one_fails(void **state) {
    (void)state;
    vn_error error;
    ledger all = {.failing_run = TASKS, .failing_collect = TASKS};
    assert_ok(run_all(&all, NULL));
    assert_int_equal(all.collected, TASKS);
    all = (ledger){.failing_run = 70, .failing_collect = TASKS};
    assert_int_equal(run_all(&all, &error), VN_OVER_LIMIT);
    assert_string_equal(error.message, "task 70");
    assert_true(all.collected <= 70);
    all = (ledger){.failing_run = TASKS, .failing_collect = 90};
    assert_int_equal(run_all(&all, &error), VN_NO_DISK);
    assert_int_equal(all.collected, 91);
}

static vn_status wait_for_the_others(void *arrived, int thread, size_t task, vn_error *error) {
    (void)thread, (void)task;
    const struct timespec moment = {.tv_nsec = 1000000};
    atomic_fetch_add((atomic_int *)arrived, 1);
    for (int waits = 0; waits < 20000; waits++) {
        if (atomic_load((atomic_int *)arrived) == THREADS) return VN_OK;
        nanosleep(&moment, NULL);
    }
    return VN_FAIL(error, VN_OVER_LIMIT, "the others never came");
}

static void tasks_do_run_at_once(void **state) {
    (void)state;
    atomic_int arrived = 0;
    assert_ok(vn_run_tasks(&(vn_tasks){THREADS, THREADS, wait_for_the_others, .context = &arrived}, NULL));
}

static vn_level *level_and_ends(vn_ends ends[QUERIES]) {
    vn_random random = {1};
    vn_level *level = random_level(&random, (vn_voxel){20, 12, 12}, 0.5);
    for (int i = 0; i < QUERIES; i++) ends[i] = (vn_ends){random_end(&random, level), random_end(&random, level)};
    ends[1].goal.x = -1;
    return level;
}

static vn_batch *batch_for(const vn_planner *planner, int32_t keeps_paths) {
    vn_batch_options options;
    vn_batch_options_init(&options, sizeof options);
    options.threads = THREADS;
    options.keeps_paths = keeps_paths;
    vn_batch *batch;
    assert_ok(vn_batch_create(planner, &options, &batch, NULL));
    return batch;
}

static void expect_as_alone(const vn_batch *batch, size_t index, searcher *alone, vn_ends ends) {
    assert_int_equal(vn_batch_outcome(batch, index), find(alone, ends.start, ends.goal));
    assert_true(vn_batch_cost(batch, index) == vn_query_cost(alone->query));
    size_t count, expected_count;
    const vn_voxel *path = vn_batch_path(batch, index, &count),
                   *expected = vn_query_path(alone->query, &expected_count);
    assert_int_equal(count, expected_count);
    if (count) assert_memory_equal(path, expected, count * sizeof *path);
    for (vn_counter counter = 0; counter <= (vn_counter)VN_COUNTERS; counter++)
        assert_int_equal(vn_batch_counter(batch, index, counter), vn_query_counter(alone->query, counter));
}

static void a_batch_answers_as_one_query_object_does(void **state) {
    (void)state;
    vn_ends ends[QUERIES];
    vn_level *level = level_and_ends(ends);
    for (int trial = 0; vn_choice_at(VN_AXIS_VARIANT, trial / 2); trial++) {
        vn_planner_options options = options_for(vn_choice_at(VN_AXIS_VARIANT, trial / 2)->name);
        if (trial % 2) options.heuristic = VN_HEURISTIC_LANDMARK;
        searcher alone = searcher_create(level, &options);
        vn_batch *batch = batch_for(alone.planner, 1);
        assert_ok(vn_batch_find(batch, ends + 2, 3, NULL));
        assert_ok(vn_batch_find(batch, ends, QUERIES, NULL));
        for (size_t i = 0; i < QUERIES; i++) expect_as_alone(batch, i, &alone, ends[i]);
        vn_batch_destroy(batch);
        searcher_destroy(&alone);
    }
    vn_level_destroy(level);
}

static void the_oracle_agrees_with_a_batch_that_keeps_no_paths(void **state) {
    (void)state;
    vn_ends ends[QUERIES];
    vn_answer answers[QUERIES];
    vn_level *level = level_and_ends(ends);
    assert_ok(vn_answer_batch(&(vn_oracle_batch){&level->passable, VN_DEFAULT_RULE, ends, QUERIES, .threads = THREADS},
                              answers, NULL));
    searcher alone = searcher_create(level, NULL);
    vn_batch *batch = batch_for(alone.planner, 0);
    assert_ok(vn_batch_find(batch, ends, QUERIES, NULL));
    size_t count, found = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        assert_int_equal(vn_batch_outcome(batch, i), answers[i].outcome);
        assert_null(vn_batch_path(batch, i, &count));
        if (answers[i].outcome != VN_FOUND) continue;
        assert_true(fabs(vn_batch_cost(batch, i) - vn_length_value(answers[i].length)) < 1e-9);
        found++;
    }
    assert_true(found > QUERIES / 2);
    vn_batch_destroy(batch);
    searcher_destroy(&alone);
    vn_level_destroy(level);
}

static void a_batch_refuses_nonsense(void **state) {
    (void)state;
    vn_ends ends[QUERIES];
    vn_level *level = level_and_ends(ends);
    searcher alone = searcher_create(level, NULL);
    vn_batch *batch;
    vn_batch_options options;
    vn_batch_options_init(&options, sizeof options);
    for (options.threads = 0; options.threads <= VN_MOST_THREADS + 1; options.threads += VN_MOST_THREADS + 1)
        assert_int_equal(vn_batch_create(alone.planner, &options, &batch, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_batch_create(NULL, NULL, &batch, NULL), VN_BAD_ARGUMENT);
    batch = batch_for(alone.planner, 1);
    assert_ok(vn_batch_find(batch, NULL, 0, NULL));
    assert_ok(vn_batch_find(batch, ends, 1, NULL));
    assert_int_equal(vn_batch_find(batch, NULL, 1, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_batch_outcome(batch, 0), VN_OUT_OF_BOUNDS);
    assert_true(isinf(vn_batch_cost(batch, 0)));
    vn_batch_destroy(batch);
    searcher_destroy(&alone);
    vn_level_destroy(level);
}

static vn_status attempt_batch(const vn_allocator *allocator, void *context) {
    (void)context;
    const uint8_t solid[27] = {0};
    const vn_ends ends[] = {{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {0, 1, 2}}};
    vn_level_options options;
    vn_level_options_init(&options, sizeof options);
    options.allocator = allocator;
    vn_level *level = NULL;
    vn_planner *planner = NULL;
    vn_batch *batch = NULL;
    vn_status status = vn_level_from_bytes((vn_voxel){3, 3, 3}, solid, &options, &level, NULL);
    if (status == VN_OK) status = vn_planner_create(level, NULL, &planner, NULL);
    if (status == VN_OK) status = vn_batch_create(planner, NULL, &batch, NULL);
    if (status == VN_OK) status = vn_batch_find(batch, ends, VN_COUNT(ends), NULL);
    vn_batch_destroy(batch);
    vn_planner_destroy(planner);
    vn_level_destroy(level);
    return status;
}

static void a_batch_survives_any_failed_allocation(void **state) {
    (void)state;
    fail_each_allocation(attempt_batch, NULL);
}

// The budget runs out while other threads are still flooding.
static void preparing_on_several_threads_gives_as_much_as_on_one(void **state) {
    (void)state;
    vn_level *level = generated_level("rooms", (vn_voxel){32, 24, 16}, 1, "width", 6);
    vn_prepare_options options;
    vn_prepare_options_init(&options, sizeof options);
    options.memory_bytes = 150000;
    options.threads = THREADS;
    assert_ok(vn_level_prepare(level, &options, NULL));
    assert_true(level->prepared.sections[VN_PREPARED_LANDMARKS].count > 0);
    uint64_t together = vn_level_prepared_bytes(level);
    options.threads = 1;
    assert_ok(vn_level_prepare(level, &options, NULL));
    assert_int_equal(vn_level_prepared_bytes(level), together);
    vn_level_destroy(level);
}

typedef struct streamer {
    vn_world *world;
    vn_tile_loader *loaders[4];
    atomic_int ready[4];
} streamer;

// Task 0 edits, searches and installs, while each of the others reads a tile from the one file.
static vn_status stream(void *context, int thread, size_t task, vn_error *error) {
    (void)thread;
    streamer *self = context;
    if (task) {
        VN_TRY(vn_tile_loader_start(self->loaders[task], (int64_t)task, error));
        for (int is_ready = 0; !is_ready;) VN_TRY(vn_tile_loader_advance(self->loaders[task], 64, &is_ready, error));
        self->ready[task] = 1;
        return VN_OK;
    }
    vn_region region = {sizeof region, HALL_BOUNDS, .multiplier = 2};
    VN_TRY(vn_world_add_region(self->world, &region, NULL, error));
    VN_TRY(vn_world_load_tile(self->world, 0, error));
    for (size_t at = 1; at < VN_COUNT(self->loaders); at++) {
        while (!self->ready[at]) cost_between(self->world, BAT, (vn_point){5, 5, 5}, (vn_point){60, 5, 5});
        VN_TRY(vn_tile_loader_install(self->loaders[at], error));
    }
    return VN_OK;
}

static void tiles_load_on_other_threads_while_the_world_is_used(void **state) {
    (void)state;
    vn_world *hall = unloaded_hall();
    assert_ok(vn_world_save(hall, "hall.vnav", NULL, NULL));
    vn_world_destroy(hall);
    streamer self = {0};
    assert_ok(vn_world_open("hall.vnav", NULL, &self.world, NULL));
    for (size_t at = 0; at < VN_COUNT(self.loaders); at++)
        assert_ok(vn_tile_loader_create(self.world, &self.loaders[at], NULL));
    assert_ok(
        vn_run_tasks(&(vn_tasks){VN_COUNT(self.loaders), VN_COUNT(self.loaders), stream, .context = &self}, NULL));
    assert_true(fabs(cost_between(self.world, BAT, (vn_point){5, 5, 5}, (vn_point){60, 5, 5}) - 110) < 1e-9);
    for (size_t at = 0; at < VN_COUNT(self.loaders); at++) vn_tile_loader_destroy(self.loaders[at]);
    vn_world_destroy(self.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_run_once_and_are_collected_in_order_until_one_fails),
        cmocka_unit_test(tasks_do_run_at_once),
        cmocka_unit_test(a_batch_answers_as_one_query_object_does),
        cmocka_unit_test(the_oracle_agrees_with_a_batch_that_keeps_no_paths),
        cmocka_unit_test(a_batch_refuses_nonsense),
        cmocka_unit_test(a_batch_survives_any_failed_allocation),
        cmocka_unit_test(preparing_on_several_threads_gives_as_much_as_on_one),
        scratch_test(tiles_load_on_other_threads_while_the_world_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
