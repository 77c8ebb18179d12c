// Measures the GPU kernels' real work with Oclgrind, which counts each launch's instructions, and checks them for races
// and bounds on the way. The program runs itself under Oclgrind, with the argument "simulate".
#include "support/bakers.h"
#include "support/workloads.h"

#include "bake/baker.h"
#include "bake/launch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The limits are a few work-groups' work, or one brick's, so that the simulation is short.
static const struct {
    vn_voxel size;
    int64_t launch_steps;
} trials[WORKLOAD_COUNT] = {
    [NARROW_DILATION] = {{64, 32, 24}, 60000}, [WIDE_DILATION] = {{64, 40, 4}, 60000},
    [THRESHOLD] = {{32, 70, 5}, 60000},        [DISTANCE_FIELD] = {{32, 130, 2}, 60000},
    [HUGE_TRIANGLE] = {{200, 60, 40}, 150000}, [SMALL_TRIANGLES] = {{40, 30, 16}, 100000},
    [FLOW_FIELD] = {{22, 8, 3}, 750000},
};

// The empty level is the size of the narrow dilation's.
enum { EMPTY_DILATION = WORKLOAD_COUNT, WALKER, TRIAL_COUNT };

enum { WALKER_LAUNCH_STEPS = 150000 };

static void begin_trial(void) {
    puts("begin");
    fflush(stdout);
}

// Floors as close as they can be, with holes, so that most words are full of standing voxels.
static void bake_walker(vn_baker *baker) {
    vn_level *level = random_level(&(vn_random){1}, (vn_voxel){64, 9, 14}, 0.02);
    for (int64_t y = 0; y < 9; y += 3)
        vn_bits_fill_box(&level->solid, (vn_voxel){0, y, 0}, (vn_voxel){64, y + 1, 14}, true);
    baker->launch_steps = WALKER_LAUNCH_STEPS;
    for (int radius = 0; radius < 3; radius += 2)
        assert_ok(vn_bake_level(baker, level,
                                &(vn_agent){sizeof(vn_agent), radius, INFINITY, .height = 2, .max_step = 1}, NULL));
    vn_level_destroy(level);
}

static int simulate(void) {
    vn_baker *baker;
    if (make_gpu_baker((void **)&baker) != 0) return 1;
    baker->device.shares_memory = true;
    run_workload(baker, FLOW_FIELD, (vn_voxel){2, 2, 2}); // so that its warm-up is not counted
    assert_ok(vn_baker_prepare_walker(baker, NULL));
    for (workload kind = 0; kind < WORKLOAD_COUNT; kind++) {
        begin_trial();
        baker->launch_steps = trials[kind].launch_steps;
        run_workload(baker, kind, trials[kind].size);
    }
    begin_trial();
    vn_level *level = random_level(&(vn_random){1}, trials[NARROW_DILATION].size, 0);
    assert_ok(vn_bake_level(baker, level, &(vn_agent){sizeof(vn_agent), 1.5, 4, .shape = VN_SHAPE_SPHERE}, NULL));
    vn_level_destroy(level);
    begin_trial();
    bake_walker(baker);
    vn_baker_destroy(baker);
    return 0;
}

typedef struct counted_work {
    int64_t launches, most_steps, global_loads, local_loads;
} counted_work;

// Each launch prints a heading, and then a line such as "128 - load global (512 bytes)" for each kind of instruction.
static void read_counts(FILE *output, counted_work counts[TRIAL_COUNT]) {
    counted_work *work = NULL;
    int64_t instructions = 0;
    for (char line[1000]; fgets(line, sizeof line, output);) {
        char *name;
        int64_t count = strtoll(line, &name, 10);
        if (!strcmp(line, "begin\n")) {
            work = work ? work + 1 : counts;
        } else if (!work) {
            continue;
        } else if (strstr(line, "Instructions executed for kernel")) {
            work->launches++;
            instructions = 0;
        } else if (count) {
            bool is_global = strstr(name, " global ") || (strstr(name, "atomic") && strstr(name, "AS1"));
            instructions += count * (is_global ? VN_STEP_INSTRUCTIONS : 1);
            work->most_steps = vn_max(work->most_steps, instructions / VN_STEP_INSTRUCTIONS);
            if (strstr(name, "load global")) work->global_loads += count;
            if (strstr(name, "load local")) work->local_loads += count;
        } else if (line[0] != '\n') {
            fail_msg("Oclgrind reports: %s", line);
        }
    }
}

// The state is the counts for each trial, or NULL if Oclgrind cannot run.
static int count_work(void **state) {
    static counted_work counts[TRIAL_COUNT];
    // Oclgrind and ASan each want to be loaded first, and Oclgrind hides any other device.
    if (VN_IS_SANITISED || getenv("VOXNAV_TEST_DEVICE") || system("command -v oclgrind >/dev/null") != 0) return 0;
    FILE *output = popen("oclgrind --inst-counts --data-races --uniform-writes --check-api --max-wgsize 32 "
                         "\"$TEST_PROGRAM\" simulate 2>&1",
                         "r");
    if (!output) return -1;
    read_counts(output, counts);
    *state = counts;
    return pclose(output);
}

static counted_work work_of(void **state, int trial) {
    if (!*state) skip();
    return *state ? ((const counted_work *)*state)[trial] : (counted_work){0};
}

static void no_launch_exceeds_the_limit(void **state) {
    for (int kind = 0; kind < WORKLOAD_COUNT; kind++) {
        counted_work work = work_of(state, kind);
        print_message("workload %d: %d launches, of at most %d steps of the %d allowed\n", kind, (int)work.launches,
                      (int)work.most_steps, (int)trials[kind].launch_steps);
        assert_true(work.launches >= 3);
        // The lower bound shows that the estimates are not so high that launches are needlessly small.
        assert_in_range(work.most_steps, trials[kind].launch_steps / 20, trials[kind].launch_steps);
    }
}

static void no_launch_for_a_walker_exceeds_the_limit(void **state) {
    counted_work work = work_of(state, WALKER);
    assert_true(work.launches > 5); // there are five kernels
    assert_in_range(work.most_steps, WALKER_LAUNCH_STEPS / 20, WALKER_LAUNCH_STEPS);
}

static void dilation_reads_a_local_tile_and_skips_empty_ones(void **state) {
    int64_t words = vn_volume(trials[NARROW_DILATION].size) / 32;
    counted_work busy = work_of(state, NARROW_DILATION), empty = work_of(state, EMPTY_DILATION);
    assert_in_range(busy.global_loads, words, 16 * words);
    assert_true(busy.local_loads > 100 * words);
    assert_in_range(empty.local_loads, 1, 4 * words);
}

int main(int count, char **words) {
    if (count > 1) return simulate();
    if (setenv("TEST_PROGRAM", words[0], 1) != 0) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_launch_exceeds_the_limit),
        cmocka_unit_test(no_launch_for_a_walker_exceeds_the_limit),
        cmocka_unit_test(dilation_reads_a_local_tile_and_skips_empty_ones),
    };
    return cmocka_run_group_tests(tests, count_work, NULL);
}
