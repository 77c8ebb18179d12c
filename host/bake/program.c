#include "bake/program.h"

#include "bake/cache_file.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"

#include <string.h>

enum {
    LARGEST_GROUP = 128,
    LOCAL_RESERVE = 256, // the bytes of local memory that are left for a kernel's own variables and its driver
};

static const unsigned char cpu_source[] = {
#include "cpu_kernels.inc"
    0};

static const unsigned char gpu_source[] = {
#include "gpu_kernels.inc"
    0};

static const unsigned char cpu_flow_source[] = {
#include "cpu_flow_kernels.inc"
    0};

static const unsigned char gpu_flow_source[] = {
#include "gpu_flow_kernels.inc"
    0};

static const unsigned char walker_source[] = {
#include "walker_kernels.inc"
    0};

static const struct {
    const char *name;
    bool is_gpu_set;
} kernel_table[VN_KERNEL_COUNT] = {
    [VN_CPU_DILATE] = {"dilate_tiles", false},
    [VN_CPU_PACK] = {"pack_columns", false},
    [VN_CPU_TRANSFORM] = {"transform_slices", false},
    [VN_GPU_DILATE] = {"dilate_words", true},
    [VN_GPU_PACK] = {"pack_layers", true},
    [VN_GPU_SWEEP] = {"sweep_layers", true},
    [VN_GPU_BANDS] = {"envelope_bands", true},
    [VN_GPU_LINES] = {"transform_lines", true},
    [VN_GPU_TRANSPOSE] = {"transpose_slices", true},
    [VN_GPU_DISTANCES] = {"write_distances", true},
    [VN_GPU_THRESHOLD] = {"keep_by_threshold", true},
    [VN_CPU_VOXELISE] = {"voxelise_triangles", false},
    [VN_GPU_VOXELISE] = {"voxelise_triangles", true},
    [VN_CPU_FLOW] = {"flow_round", false},
    [VN_GPU_FLOW] = {"flow_round", true},
    [VN_WALKER_KEEP_STANDING] = {.name = "keep_standing"},
    [VN_WALKER_RANK] = {.name = "rank_standing"},
    [VN_WALKER_SIDES] = {.name = "find_sides"},
    [VN_WALKER_GAPS] = {.name = "find_gaps"},
    [VN_WALKER_KEEP_FITTING] = {.name = "keep_fitting"},
};

static const char *source_of(const vn_baker *baker, vn_program_name name) {
    if (name == VN_WALKER_PROGRAM) return (const char *)walker_source;
    if (name == VN_FLOW_PROGRAM) return (const char *)(baker->is_gpu_set ? gpu_flow_source : cpu_flow_source);
    return (const char *)(baker->is_gpu_set ? gpu_source : cpu_source);
}

// Without -w, some drivers print the number of compiler warnings.
static const char *options_of(const vn_baker *baker) {
    return baker->device.rounds_roots ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt" : "-cl-std=CL1.2 -w";
}

uint64_t vn_program_key(const vn_baker *baker, vn_program_name name) {
    const char *source = source_of(baker, name), *options = options_of(baker);
    return vn_hash(options, strlen(options), vn_hash(source, strlen(source), vn_device_key(&baker->device)));
}

static vn_cache_file binary_file(const vn_baker *baker, vn_program_name name) {
    return (vn_cache_file){baker->cache_folder, vn_program_key(baker, name), "program1"};
}

static cl_int build(vn_baker *baker, vn_program_name name) {
    return clBuildProgram(baker->programs[name].built, 1, &baker->device.id, options_of(baker), NULL, NULL);
}

static bool load_cached(vn_baker *baker, vn_program_name name) {
    unsigned char *stored = vn_cache_file_read(binary_file(baker, name), &baker->allocator);
    if (!stored) return false;
    const unsigned char *binary = stored;
    size_t bytes = vn_allocation_bytes(stored);
    baker->programs[name].built =
        clCreateProgramWithBinary(baker->context, 1, &baker->device.id, &bytes, &binary, NULL, NULL);
    vn_free(stored);
    if (!baker->programs[name].built) return false;
    if (build(baker, name) == CL_SUCCESS) return true;
    clReleaseProgram(baker->programs[name].built);
    baker->programs[name].built = NULL;
    return false;
}

static void store(const vn_baker *baker, vn_program_name name) {
    size_t bytes = 0;
    if (clGetProgramInfo(baker->programs[name].built, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, NULL) !=
        CL_SUCCESS)
        return;
    unsigned char *binary = bytes ? vn_allocate(&baker->allocator, bytes, 1) : NULL;
    if (binary &&
        clGetProgramInfo(baker->programs[name].built, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        vn_cache_file_write(binary_file(baker, name), binary, bytes);
    vn_free(binary);
}

static vn_status report_build_log(const vn_baker *baker, vn_program_name name, vn_error *error) {
    size_t bytes = 0;
    clGetProgramBuildInfo(baker->programs[name].built, baker->device.id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = vn_allocate_zeroed(&baker->allocator, bytes + 1, 1);
    if (log)
        clGetProgramBuildInfo(baker->programs[name].built, baker->device.id, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    vn_describe(error, "%s could not compile the kernels: %s", baker->device.name, log ? log : "");
    vn_free(log);
    return VN_NO_DEVICE;
}

static vn_status compile(vn_baker *baker, vn_program_name name, vn_error *error) {
    const char *source = source_of(baker, name);
    cl_int code;
    baker->programs[name].built = clCreateProgramWithSource(baker->context, 1, &source, NULL, &code);
    if (code == CL_SUCCESS) code = build(baker, name);
    if (code == CL_BUILD_PROGRAM_FAILURE) return report_build_log(baker, name, error);
    return vn_device_check(&baker->device, code, "compile the kernels", error);
}

static void limit_group(vn_program *program, size_t most) {
    while (program->group_size > most && program->group_size > 1) program->group_size /= 2;
}

static vn_status read_device_limits(const vn_device *device, vn_program *program, vn_error *error) {
    size_t most_items[16] = {0};
    cl_ulong local_bytes = 0;
    cl_int code = clGetDeviceInfo(device->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof most_items, most_items, NULL);
    if (code == CL_SUCCESS)
        code = clGetDeviceInfo(device->id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL);
    program->group_size = LARGEST_GROUP;
    limit_group(program, most_items[0]);
    program->local_bytes = local_bytes > LOCAL_RESERVE ? (size_t)local_bytes - LOCAL_RESERVE : 0;
    return vn_device_check(device, code, "state its limits", error);
}

static vn_status create_kernels(vn_baker *baker, vn_program_name name, vn_error *error) {
    vn_program *program = &baker->programs[name];
    VN_TRY(read_device_limits(&baker->device, program, error));
    for (vn_kernel i = 0; i < VN_KERNEL_COUNT; i++) {
        bool is_in_set = name == VN_WALKER_PROGRAM || kernel_table[i].is_gpu_set == baker->is_gpu_set;
        if (!is_in_set || vn_program_of(i) != name) continue;
        cl_int code;
        size_t most = 1;
        baker->kernels[i] = clCreateKernel(program->built, kernel_table[i].name, &code);
        if (code == CL_SUCCESS)
            code = clGetKernelWorkGroupInfo(baker->kernels[i], baker->device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                            &most, NULL);
        VN_TRY(vn_device_check(&baker->device, code, "create a kernel", error));
        limit_group(program, most);
    }
    return VN_OK;
}

vn_status vn_program_prepare(vn_baker *baker, vn_program_name name, vn_warm_up *warm_up, vn_error *error) {
    if (baker->programs[name].built) return VN_OK;
    int64_t began = vn_nanoseconds();
    bool was_cached = baker->cache_folder && load_cached(baker, name);
    vn_status status = was_cached ? VN_OK : compile(baker, name, error);
    if (status == VN_OK) status = create_kernels(baker, name, error);
    if (status == VN_OK) status = warm_up(baker, error);
    if (status != VN_OK) vn_program_release(baker, name);
    else if (baker->cache_folder && !was_cached) store(baker, name);
    baker->nanoseconds[VN_STAGE_COMPILE] += vn_start_timing(baker) - began;
    return status;
}

void vn_program_release(vn_baker *baker, vn_program_name name) {
    for (vn_kernel i = 0; i < VN_KERNEL_COUNT; i++) {
        if (vn_program_of(i) != name || !baker->kernels[i]) continue;
        clReleaseKernel(baker->kernels[i]);
        baker->kernels[i] = NULL;
    }
    if (baker->programs[name].built) clReleaseProgram(baker->programs[name].built);
    baker->programs[name].built = NULL;
}
