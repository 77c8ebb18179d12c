#include "bake/baker.h"

#include "bake/transform.h"
#include "bake/verdicts.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "level/level.h"

#include <string.h>

void vn_baker_options_init(vn_baker_options *options, size_t size) {
    const vn_baker_options defaults = {0};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

static vn_status open_device(vn_baker *baker, vn_error *error) {
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)baker->device.platform_id,
                                                0};
    cl_int code;
    baker->context = clCreateContext(properties, 1, &baker->device.id, NULL, NULL, &code);
    if (code == CL_SUCCESS) baker->queue = clCreateCommandQueue(baker->context, baker->device.id, 0, &code);
    if (code == CL_SUCCESS) baker->transfers = clCreateCommandQueue(baker->context, baker->device.id, 0, &code);
    return vn_device_check(&baker->device, code, "create a context and command queue", error);
}

// Some drivers, including PoCL, finish compiling a kernel only when it first runs. Running each kernel on one line of
// voxels keeps that time out of the first bake. The line is long enough to be cut into bands.
static vn_status warm_up(vn_baker *baker, vn_error *error) {
    vn_level_options options;
    vn_level_options_init(&options, sizeof options);
    options.allocator = &baker->allocator;
    vn_level *level;
    enum { LENGTH = 64 };
    VN_TRY(vn_level_from_bytes((vn_voxel){LENGTH, 1, 1}, (const uint8_t[LENGTH]){1}, &options, &level, error));
    float distances[LENGTH];
    vn_status status = vn_bake_level(baker, level, NULL, error);
    if (status == VN_OK) status = vn_transform_to_distances(baker, level, false, false, distances, error);
    if (status == VN_OK)
        status = vn_transform_to_bits(baker, &level->solid, (vn_ball){0}, VN_KEEP_FAR, &level->passable, error);
    vn_level_destroy(level);
    return status;
}

static vn_status prepare(vn_baker *baker, const vn_baker_options *options, vn_error *error) {
    if (options->cache_folder) {
        size_t bytes = strlen(options->cache_folder) + 1;
        baker->cache_folder = vn_allocate(&baker->allocator, bytes, 1);
        if (!baker->cache_folder) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a baker");
        memcpy(baker->cache_folder, options->cache_folder, bytes);
    }
    VN_TRY(vn_check_version(baker, error));
    // A device with no memory even for these is as good as absent, so that the next one is tried.
    bool runs_long_loops;
    if (open_device(baker, error) != VN_OK || vn_check_long_loops(baker, &runs_long_loops, error) != VN_OK)
        return VN_NO_DEVICE;
    // A work item of the CPU kernels loops over a whole core's share of the level.
    bool suits_cpu_set = baker->device.is_cpu && runs_long_loops;
    baker->is_gpu_set = options->kernels == VN_KERNELS_AUTO ? !suits_cpu_set : options->kernels == VN_KERNELS_GPU;
    VN_TRY(vn_prepare_tested(baker, VN_BAKE_PROGRAM, warm_up, error));
    baker->memory_limit = options->memory_limit;
    return VN_OK;
}

vn_status vn_baker_create_on(const vn_device *device, bool is_named, const vn_baker_options *options, vn_baker **baker,
                             vn_error *error) {
    *baker = NULL;
    vn_baker *made = vn_allocate_zeroed(options->allocator, 1, sizeof *made);
    if (!made) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a baker");
    if (options->allocator) made->allocator = *options->allocator;
    made->device = *device;
    made->is_named = is_named;
    made->note = options->note;
    made->note_context = options->note_context;
    vn_status status = vn_baker_has_device(made) ? prepare(made, options, error) : VN_OK;
    if (status == VN_OK) *baker = made;
    else vn_baker_destroy(made);
    return status;
}

static vn_status create_on_best(const vn_baker_options *options, vn_baker **baker, vn_error *error) {
    vn_devices devices;
    vn_device_choice choice;
    VN_TRY(vn_devices_find(&devices, error));
    VN_TRY(vn_devices_choose(&devices, options->device, &choice, error));
    if (choice.is_named) return vn_baker_create_on(&devices.items[choice.numbers[0]], true, options, baker, error);
    vn_error cause = {""}, note;
    for (int i = 0; i < choice.count; i++) {
        vn_status status = vn_baker_create_on(&devices.items[choice.numbers[i]], false, options, baker, &cause);
        if (status != VN_NO_DEVICE) return status == VN_OK ? VN_OK : VN_FAIL(error, status, "%s", cause.message);
        // A compiler's log may have many lines.
        vn_describe(&note, "OpenCL device %d is passed over: %.*s", choice.numbers[i],
                    (int)strcspn(cause.message, "\n"), cause.message);
        if (options->note) options->note(options->note_context, VN_NOTE_PASSED_OVER, note.message);
    }
    return VN_FAIL(error, VN_NO_DEVICE, "no suitable OpenCL device works: %s", cause.message);
}

vn_status vn_baker_create(const vn_baker_options *options, vn_baker **baker, vn_error *error) {
    if (!baker) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_baker_create was given a null pointer");
    *baker = NULL;
    vn_baker_options chosen;
    vn_baker_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_baker_options", error));
    if ((unsigned)chosen.kernels > VN_KERNELS_GPU)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "%d is not a valid choice of kernels", chosen.kernels);
    if (!vn_is_device_none(chosen.device)) return create_on_best(&chosen, baker, error);
    if (chosen.kernels != VN_KERNELS_AUTO)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the device 'none' runs no kernels, so a set of them cannot be chosen");
    const vn_device none = {.name = "libvoxnav", .platform = "none", .driver = "none", .type = "cpu", .is_cpu = true};
    return vn_baker_create_on(&none, false, &chosen, baker, error);
}

bool vn_baker_has_device(const vn_baker *baker) { return baker->device.id != NULL; }

void vn_baker_destroy(vn_baker *baker) {
    if (!baker) return;
    for (vn_program_name name = 0; name < VN_PROGRAM_COUNT; name++) vn_program_release(baker, name);
    if (baker->queue) clReleaseCommandQueue(baker->queue);
    if (baker->transfers) clReleaseCommandQueue(baker->transfers);
    if (baker->context) clReleaseContext(baker->context);
    vn_free(baker->cache_folder);
    vn_free(baker);
}

double vn_baker_milliseconds(const vn_baker *baker, vn_stage stage) {
    return (unsigned)stage < VN_STAGE_COUNT ? (double)baker->nanoseconds[stage] / 1e6 : 0;
}

const char *vn_baker_describe(const vn_baker *baker, vn_baker_fact fact) {
    switch (fact) {
    case VN_BAKER_DEVICE_NAME: return baker->device.name;
    case VN_BAKER_DEVICE_TYPE: return baker->device.type;
    case VN_BAKER_PLATFORM: return baker->device.platform;
    case VN_BAKER_DRIVER: return baker->device.driver;
    case VN_BAKER_KERNELS: return !vn_baker_has_device(baker) ? "none" : baker->is_gpu_set ? "gpu" : "cpu";
    case VN_BAKER_FAULT: return baker->fault.message;
    default: return "";
    }
}
