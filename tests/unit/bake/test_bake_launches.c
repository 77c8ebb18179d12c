// What the GPU kernels ask of a driver: how their work is launched, what is copied, and what a failure leaves behind.
#include "opencl_spy.h"
#include "support/bakers.h"
#include "support/workloads.h"

#include "core/memory.h"

static const vn_voxel usual_size = {70, 66, 40};

static vn_baker *as_device(void **state, int compute_units, bool shares_memory) {
    vn_baker *baker = *state;
    baker->device.compute_units = compute_units;
    baker->device.shares_memory = shares_memory;
    baker->launch_steps = 0;
    baker->memory_limit = 0;
    return baker;
}

static uint64_t spy_on(vn_baker *baker, workload kind, vn_voxel size) {
    start_spying(baker);
    return run_workload(baker, kind, size);
}

// test_bake_work.c checks that the launches keep to the limit.
static void every_kernel_is_split_with_the_same_result(void **state) {
    vn_baker *baker = as_device(state, 64, true);
    run_workload(baker, FLOW_FIELD, (vn_voxel){4, 4, 4}); // so that its warm-up is not counted
    bool was_split[VN_KERNEL_COUNT] = {0};
    for (workload kind = 0; kind < WORKLOAD_COUNT; kind++) {
        baker->launch_steps = 0;
        uint64_t whole = spy_on(baker, kind, usual_size);
        opencl_spy before = spy;
        baker->launch_steps = 100000;
        assert_int_equal(spy_on(baker, kind, usual_size), whole);
        assert_int_equal(spy.unflushed_launches, 0);
        for (int kernel = 0; kernel < VN_KERNEL_COUNT; kernel++)
            was_split[kernel] |= spy.kernels[kernel].launches > 2 * before.kernels[kernel].launches;
    }
    for (int kernel = 0; kernel < VN_KERNEL_COUNT; kernel++)
        assert_int_equal(was_split[kernel], baker->kernels[kernel] != NULL);
}

static void the_host_does_not_wait_between_launches(void **state) {
    for (workload kind = 0; kind < WORKLOAD_COUNT; kind++) {
        vn_baker *baker = as_device(state, 1, kind % 2);
        baker->launch_steps = 1000000;
        spy_on(baker, kind, usual_size);
        assert_int_equal(spy.idle_launches, kind == THRESHOLD ? 2 : 1); // that one dilates before it transforms
    }
}

static void flat_and_thin_levels_fill_a_large_gpu(void **state) {
    static const vn_voxel sizes[] = {{64, 64, 64}, {512, 512, 1}, {512, 1, 512},
                                     {4096, 8, 8}, {8, 4096, 8},  {4, 4, 16384}};
    vn_baker *baker = as_device(state, 128, false);
    for (size_t i = 0; i < VN_COUNT(sizes); i++) {
        spy_on(baker, DISTANCE_FIELD, sizes[i]);
        // Each pass along an axis has a work item for every 64 voxels.
        assert_true(spy.kernels[VN_GPU_SWEEP].items >= vn_volume(sizes[i]) / 64);
        assert_true(spy.kernels[VN_GPU_LINES].items >= 2 * vn_volume(sizes[i]) / 64);
        spy_on(baker, NARROW_DILATION, sizes[i]);
        assert_true(spy.kernels[VN_GPU_DILATE].items >= vn_volume(sizes[i]) / 32);
    }
    spy_on(baker, HUGE_TRIANGLE, (vn_voxel){64, 256, 256});
    assert_true(spy.kernels[VN_GPU_VOXELISE].items >= 256 * 256 / 16);
}

static void an_integrated_gpu_copies_only_the_ends_of_arrays(void **state) {
    int64_t page = sysconf(_SC_PAGESIZE);
    for (workload kind = 0; kind < WORKLOAD_COUNT; kind++) {
        vn_voxel size = kind == FLOW_FIELD ? usual_size : (vn_voxel){40, 150, 150};
        uint64_t copied = spy_on(as_device(state, 64, false), kind, size);
        int64_t all_bytes = spy.copied_bytes;
        assert_int_equal(spy.wrapped_bytes, 0);
        assert_int_equal(spy_on(as_device(state, 64, true), kind, size), copied);
        assert_int_equal(spy.misaligned_buffers, 0);
        // What is left is the small tables, and under two pages for each array.
        assert_true(spy.copied_bytes < all_bytes / 8 + 8 * page && spy.wrapped_bytes > 0);
    }
}

static void a_field_is_written_in_place_at_any_address(void **state) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE) / sizeof(float);
    for (int64_t extra = 0; extra < 2; extra++) {
        vn_level *level = random_level(&(vn_random){1}, (vn_voxel){(int64_t)page / 8 + extra, 8, 3}, 0.01);
        size_t count = (size_t)vn_volume(level->solid.size), room = count + 3 * page;
        float *right = vn_allocate(NULL, count, sizeof *right), *memory = vn_allocate(NULL, room, sizeof *memory);
        assert_ok(vn_bake_field(as_device(state, 1, false), level, VN_FIELD_CLEARANCE, NULL, right, count, NULL));
        const size_t offsets[] = {0, 1, page - 1};
        for (size_t i = 0; i < VN_COUNT(offsets); i++) {
            float *values = memory + page - (uintptr_t)memory / sizeof(float) % page + offsets[i];
            for (size_t at = 0; at < room; at++) memory[at] = -1;
            start_spying(*state);
            assert_ok(vn_bake_field(as_device(state, 1, true), level, VN_FIELD_CLEARANCE, NULL, values, count, NULL));
            assert_true(spy.wrapped_bytes >= (int64_t)(2 * page * sizeof(float)) && !spy.misaligned_buffers);
            assert_memory_equal(values, right, count * sizeof *right);
            assert_true(values[-1] == -1 && values[count] == -1);
        }
        vn_free(right);
        vn_free(memory);
        vn_level_destroy(level);
    }
}

static void transfers_overlap_kernels_within_the_memory_limit(void **state) {
    static const struct {
        workload kind;
        uint64_t limit;
    } cases[] = {{NARROW_DILATION, 0}, {NARROW_DILATION, 60000}, {DISTANCE_FIELD, 0}, {DISTANCE_FIELD, 2000000}};
    const vn_voxel size = {64, 64, 256};
    for (size_t i = 0; i < VN_COUNT(cases); i++) {
        uint64_t whole = spy_on(as_device(state, 64, false), cases[i].kind, size);
        assert_int_equal(spy.downloads, 1); // thinner slabs would not fill so large a device
        vn_baker *baker = as_device(state, 1, false);
        baker->memory_limit = cases[i].limit;
        assert_int_equal(spy_on(baker, cases[i].kind, size), whole);
        assert_true(spy.downloads >= (cases[i].limit ? 10 : 4));
        assert_int_equal(spy.overlapped_downloads, spy.downloads - 1);
        assert_in_range(spy.uploads - spy.overlapped_uploads, 1, 2); // the first slab's
        assert_in_range(spy.buffers_made, 1, 9);                     // two slabs' buffers serve for all
        if (cases[i].limit) assert_in_range(spy.peak_bytes, 1, cases[i].limit);
    }
}

static void triangles_are_sent_while_earlier_ones_are_voxelised(void **state) {
    vn_baker *baker = as_device(state, 1, false);
    uint64_t whole = spy_on(baker, SMALL_TRIANGLES, usual_size);
    baker->memory_limit = 100000;
    assert_int_equal(spy_on(baker, SMALL_TRIANGLES, usual_size), whole);
    assert_true(spy.overlapped_uploads > 10);
    assert_int_equal(spy.idle_launches, 1);
    assert_int_equal(spy.downloads, 1); // the solid bits stay on the device
    assert_in_range(spy.peak_bytes, 1, baker->memory_limit);
}

static void fail_each_call(vn_baker *baker, workload kind, vn_voxel size) {
    uint64_t right = spy_on(baker, kind, size), hash;
    // A flow field repeats the same few calls hundreds of times, so only its first and last are tried.
    for (int64_t calls = spy.calls, call = 1; call <= calls;
         call += kind == FLOW_FIELD && call == 50 ? vn_max(calls - 60, 1) : 1) {
        start_spying(baker);
        spy.failing_call = call;
        vn_status status = try_workload(baker, kind, size, &hash);
        assert_int_equal(status != VN_OK, spy.calls >= call);
        assert_null(spy.running);
        assert_int_equal(spy.live_buffers, 0);
        assert_int_equal(spy.live_events, 0);
    }
    assert_int_equal(spy_on(baker, kind, size), right);
}

static void a_failed_call_leaves_nothing_running_or_allocated(void **state) {
    for (int shares_memory = 0; shares_memory < 2; shares_memory++) {
        vn_baker *baker = as_device(state, 1, shares_memory);
        fail_each_call(baker, FLOW_FIELD, (vn_voxel){20, 12, 8});
        baker->memory_limit = 120000;
        fail_each_call(baker, DISTANCE_FIELD, (vn_voxel){32, 32, 9});
        baker->memory_limit = 24000;
        fail_each_call(baker, NARROW_DILATION, (vn_voxel){8, 40, 60});
        fail_each_call(baker, SMALL_TRIANGLES, (vn_voxel){8, 40, 30});
    }
}

// The distance transform takes over from dilation where no tile fits.
static void little_local_memory_changes_no_result(void **state) {
    vn_baker *baker = as_device(state, 1, true);
    vn_program *program = &baker->programs[VN_BAKE_PROGRAM], real = *program;
    uint64_t right = spy_on(baker, WIDE_DILATION, usual_size);
    for (size_t bytes = 16000; bytes >= 1000; bytes /= 4) {
        program->local_bytes = bytes;
        assert_int_equal(spy_on(baker, WIDE_DILATION, usual_size), right);
        assert_int_equal(spy.kernels[VN_GPU_THRESHOLD].launches > 0, bytes < 16000);
    }
    *program = real;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_is_split_with_the_same_result),
        cmocka_unit_test(the_host_does_not_wait_between_launches),
        cmocka_unit_test(flat_and_thin_levels_fill_a_large_gpu),
        cmocka_unit_test(an_integrated_gpu_copies_only_the_ends_of_arrays),
        cmocka_unit_test(a_field_is_written_in_place_at_any_address),
        cmocka_unit_test(transfers_overlap_kernels_within_the_memory_limit),
        cmocka_unit_test(triangles_are_sent_while_earlier_ones_are_voxelised),
        cmocka_unit_test(a_failed_call_leaves_nothing_running_or_allocated),
        cmocka_unit_test(little_local_memory_changes_no_result),
    };
    return cmocka_run_group_tests(tests, make_gpu_baker, destroy_baker);
}
