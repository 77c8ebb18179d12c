#include "support/bakers.h"

#include <stdlib.h>
#include <string.h>

vn_baker_options baker_options(vn_kernels kernels) {
    vn_baker_options options;
    vn_baker_options_init(&options, sizeof options);
    options.device = getenv("VOXNAV_TEST_DEVICE");
    options.kernels = kernels;
    return options;
}

bool is_tested(vn_kernels kernels) {
    const char *only = getenv("VOXNAV_TEST_KERNELS");
    return !only || (kernels == VN_KERNELS_CPU) == !strcmp(only, "cpu");
}

static int make_baker(void **state, vn_kernels kernels) {
    vn_baker_options options = baker_options(kernels);
    vn_error error;
    if (vn_baker_create(&options, (vn_baker **)state, &error) != VN_OK) {
        print_error("%s\n", error.message);
        return -1;
    }
    print_message("On %s (%s)\n", vn_baker_describe(*state, VN_BAKER_DEVICE_NAME),
                  vn_baker_describe(*state, VN_BAKER_PLATFORM));
    return 0;
}

int make_cpu_baker(void **state) { return make_baker(state, VN_KERNELS_CPU); }
int make_gpu_baker(void **state) { return make_baker(state, VN_KERNELS_GPU); }

int destroy_baker(void **state) {
    vn_baker_destroy(*state);
    return 0;
}
