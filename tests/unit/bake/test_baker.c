// Choosing a device, and creating a baker on it. tests/cli/test_devices.py tries faulty devices.
#include "support/bakers.h"

#include "bake/baker.h"
#include "bake/self_test.h"

#include <stdlib.h>

static void devices_are_ranked(void **state) {
    (void)state;
    const vn_devices devices = {4,
                                {{.name = "Host", .platform = "Portable", .type = "cpu", .shares_memory = true},
                                 {.name = "Built-in", .type = "gpu", .shares_memory = true},
                                 {.name = "Card 4090", .platform = "Old", .type = "gpu", .is_too_old = true},
                                 {.name = "Card 4090", .type = "gpu"}}};
    static const struct {
        const char *wanted;
        vn_device_choice choice;
    } cases[] = {
        {NULL, {false, 4, {2, 3, 1, 0}}},
        {"", {false, 4, {2, 3, 1, 0}}},
        {"gpu", {false, 3, {2, 3, 1}}},
        {"cpu", {false, 1, {0}}},
        {"1", {true, 1, {1}}},
        {"BUILT", {true, 1, {1}}},
        {"4090", {true, 1, {3}}},
        {"old", {true, 1, {2}}},
        {"portable", {true, 1, {0}}},
        {"4", {true, 0, {0}}},
    };
    for (size_t i = 0; i < VN_COUNT(cases); i++) {
        vn_device_choice choice, right = cases[i].choice;
        assert_int_equal(vn_devices_choose(&devices, cases[i].wanted, &choice, NULL),
                         right.count ? VN_OK : VN_NO_DEVICE);
        assert_int_equal(choice.is_named, right.is_named);
        assert_int_equal(choice.count, right.count);
        assert_memory_equal(choice.numbers, right.numbers, (size_t)right.count * sizeof *right.numbers);
    }
}

// A device that is named is used even if it fails, so this is what holds it to the self-tests.
static void the_kernels_pass_their_self_tests(void **state) {
    vn_baker *baker = *state;
    assert_ok(vn_baker_prepare_flow(baker, NULL));
    assert_ok(vn_baker_prepare_walker(baker, NULL));
    for (vn_program_name name = 0; name < VN_PROGRAM_COUNT; name++) {
        vn_error fault = {""};
        assert_true(baker->verdicts[name].is_known);
        assert_ok(vn_test_of(name)(baker, &fault, NULL));
        assert_string_equal(fault.message, "");
    }
}

static vn_status run_self_tests(const vn_allocator *allocator, void *context) {
    vn_baker baker = *(vn_baker *)context;
    baker.allocator = *allocator;
    vn_error fault = {""};
    vn_status status = vn_test_bake_kernels(&baker, &fault, NULL);
    if (status == VN_OK) status = vn_test_flow_kernels(&baker, &fault, NULL);
    if (status == VN_OK) status = vn_test_walker_kernels(&baker, &fault, NULL);
    assert_string_equal(fault.message, "");
    return status;
}

// A baker with no device makes the same allocations in the self-tests themselves, and is much quicker.
static void a_lack_of_memory_is_no_fault(void **state) {
    (void)state;
    const vn_baker_options options = {.size = sizeof options, .device = "none"};
    vn_baker *baker;
    assert_ok(vn_baker_create(&options, &baker, NULL));
    fail_each_allocation(run_self_tests, baker);
    vn_baker_destroy(baker);
}

typedef struct allocation_count {
    int before_failure, held;
} allocation_count;

static void *counted_resize(void *context, void *allocation, size_t old_bytes, size_t new_bytes) {
    allocation_count *count = context;
    if (new_bytes && count->before_failure-- == 0) return NULL;
    count->held += (new_bytes > 0) - (old_bytes > 0);
    if (new_bytes) return realloc(allocation, new_bytes);
    free(allocation);
    return NULL;
}

// Each attempt compiles the kernels, so only some of the allocations are made to fail.
static void creation_survives_failed_allocations(void **state) {
    (void)state;
    vn_baker_options options = baker_options(is_tested(VN_KERNELS_CPU) ? VN_KERNELS_CPU : VN_KERNELS_GPU);
    for (int allowed = 0;; allowed += 1 + allowed / 3) {
        allocation_count count = {allowed, 0};
        const vn_allocator allocator = {counted_resize, &count};
        options.allocator = &allocator;
        vn_baker *baker;
        vn_status status = vn_baker_create(&options, &baker, NULL);
        assert_int_equal(status, count.before_failure < 0 ? VN_NO_MEMORY : VN_OK);
        assert_int_equal(baker != NULL, status == VN_OK);
        vn_baker_destroy(baker);
        assert_int_equal(count.held, 0);
        if (status == VN_OK) return;
    }
}

int main(void) {
    const struct CMUnitTest kernels[] = {cmocka_unit_test(the_kernels_pass_their_self_tests)};
    const struct CMUnitTest others[] = {
        cmocka_unit_test(devices_are_ranked),
        cmocka_unit_test(a_lack_of_memory_is_no_fault),
        cmocka_unit_test(creation_survives_failed_allocations),
    };
    return run_with_each_baker(kernels) | cmocka_run_group_tests(others, NULL, NULL);
}
