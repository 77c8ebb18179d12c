// voxnav devices: the SIMD level, and the OpenCL devices with the verdicts of their tests.
#include "bake/baker.h"
#include "cli/command.h"
#include "core/simd_level.h"
#include "import/baking.h"
#include "search/settings.h"

#include <stdio.h>

typedef struct devices_flags {
    const char *device;
} devices_flags;

static const vn_flag own_flags[] = {
    {VN_FLAG("device", "WHICH", vn_read_text, devices_flags, device),
     .help = "show which device --device WHICH would select in the other commands: gpu, cpu, none, a number, or part "
             "of a name"},
    {0},
};

static const vn_flag_group own_group = {"Flags", own_flags, NULL};

typedef struct device_verdict {
    bool bakes, floods, walks;
    vn_error cause; // of the first that is false
} device_verdict;

static device_verdict test_device(const vn_device *device) {
    vn_import_options import;
    vn_import_options_init(&import);
    import.use_user_cache = true;
    char folder[VN_PATH_BYTES];
    vn_baker_options options = vn_import_baker_options(&import, folder);
    device_verdict verdict = {0};
    vn_baker *baker;
    verdict.bakes = vn_baker_create_on(device, false, &options, &baker, &verdict.cause) == VN_OK;
    verdict.floods = verdict.bakes && vn_baker_prepare_flow(baker, &verdict.cause) == VN_OK;
    verdict.walks = verdict.bakes && vn_baker_prepare_walker(baker, verdict.floods ? &verdict.cause : NULL) == VN_OK;
    vn_baker_destroy(baker);
    return verdict;
}

// Returns -1 if no device would be used.
static int chosen_device(const vn_device_choice *choice, const device_verdict *verdicts) {
    for (int i = 0; i < choice->count; i++)
        if (choice->is_named || verdicts[choice->numbers[i]].bakes) return choice->numbers[i];
    return -1;
}

static void print_device(const vn_device *device, int number, bool is_chosen, const device_verdict *verdict) {
    printf("%c %d  %s  %s\n       %s, driver %s; %d compute units, %.1f GB\n", is_chosen ? '*' : ' ', number,
           device->type, device->name, device->platform, device->driver, device->compute_units,
           (double)device->memory / 1e9);
    const char *scope = !verdict->bakes   ? ""
                        : verdict->floods ? " for walkers only"
                        : verdict->walks  ? " for flow fields only"
                                          : " for flow fields and walkers only";
    if (verdict->floods && verdict->walks) puts("       passes its tests");
    else printf("       fails%s: %s\n", scope, verdict->cause.message);
}

static vn_status run(vn_call *call, vn_error *error) {
    const devices_flags *flags = call->flags;
    printf("SIMD level: %s\n", vn_simd_level());
    if (vn_is_device_none(flags->device)) {
        puts("With --device none, a bake runs on one CPU core, without OpenCL.");
        return VN_OK;
    }
    vn_devices devices;
    VN_TRY(vn_devices_find(&devices, error));
    vn_device_choice choice;
    vn_status status = vn_devices_choose(&devices, flags->device, &choice, error);
    puts("OpenCL devices (* marks the one that a bake would use):");
    fflush(stdout); // the first tests take some seconds
    device_verdict verdicts[VN_MAX_DEVICES] = {0};
    for (int i = 0; i < devices.count; i++) verdicts[i] = test_device(&devices.items[i]);
    int chosen = chosen_device(&choice, verdicts);
    for (int i = 0; i < devices.count; i++) print_device(&devices.items[i], i, i == chosen, &verdicts[i]);
    if (status != VN_OK || chosen >= 0) return status;
    return VN_FAIL(error, VN_NO_DEVICE,
                   "no suitable OpenCL device passes its tests. Update your GPU's OpenCL driver, or install PoCL for "
                   "the CPU (on Debian or Ubuntu: sudo apt install pocl-opencl-icd)");
}

const vn_command vn_devices_command = {
    .name = "devices",
    .usage = "[FLAGS]",
    .summary = "List and test the OpenCL devices for baking, and show the SIMD level that searches use.",
    .details =
        "Each device's kernels are tested against known answers, and the verdict is cached. The exit status is 3\n"
        "if no device would be used; the other commands then bake on one CPU core, with the same results.",
    .example = "voxnav devices",
    .flags_size = sizeof(devices_flags),
    .groups = {{&own_group, 0}},
    .run = run,
};
