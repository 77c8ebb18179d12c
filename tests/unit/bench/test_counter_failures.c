// Each reason for having no hardware counters gets its own explanation.
#include "support/support.h"

#include "bench/common/hardware_counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Explains the failure on a machine whose perf_event_paranoid file holds `paranoid`.
static const char *explain(int failure, const char *paranoid) {
    static char text[256];
    char path[64];
    int file = memfd_create("paranoid", 0);
    assert_int_equal(write(file, paranoid, strlen(paranoid)), strlen(paranoid));
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    vn_explain_counter_failure(failure, path, text, sizeof text);
    close(file);
    return text;
}

static void a_denial_gives_the_setting_and_what_to_set(void **state) {
    (void)state;
    assert_string_equal(explain(EACCES, "3\n"), "access was denied, because kernel.perf_event_paranoid is 3; "
                                                "allow it with `sudo sysctl kernel.perf_event_paranoid=2`");
    assert_non_null(strstr(explain(EPERM, "4\n"), "because kernel.perf_event_paranoid is 4"));
    assert_non_null(strstr(explain(EPERM, "2\n"), "although kernel.perf_event_paranoid is 2"));
    assert_non_null(strstr(explain(EPERM, "-1\n"), "although kernel.perf_event_paranoid is -1"));
    assert_non_null(strstr(explain(EACCES, ""), "perf_event_paranoid cannot be read; it must be 2 or less"));
}

static void other_failures_do_not_blame_the_setting(void **state) {
    (void)state;
    assert_non_null(strstr(explain(ENOENT, "4\n"), "this machine does not offer them"));
    assert_string_equal(explain(ENOSYS, "4\n"), "this kernel has no perf events");
    assert_non_null(strstr(explain(EMFILE, "4\n"), strerror(EMFILE)));
}

static void an_event_that_no_machine_has_leaves_its_cause(void **state) {
    (void)state;
    const vn_hardware_event unknown = {"", PERF_TYPE_SOFTWARE, UINT32_MAX};
    vn_event_counters counters;
    assert_false(vn_event_counters_open(&counters, (vn_hardware_event[]){unknown, unknown, unknown, unknown}));
    if (vn_is_counting_denied(counters.failure) || counters.failure == ENOSYS) skip();
    assert_int_equal(counters.failure, ENOENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_denial_gives_the_setting_and_what_to_set),
        cmocka_unit_test(other_failures_do_not_blame_the_setting),
        cmocka_unit_test(an_event_that_no_machine_has_leaves_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
