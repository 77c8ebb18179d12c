#include "bake/self_test.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "level/level.h"
#include "voxelise/scene.h"

#include <math.h>
#include <string.h>

typedef struct test_run {
    vn_baker *baker;
    vn_random random;
    vn_error *fault, *error;
} test_run;

static void expect(const test_run *run, bool holds, const char *results) {
    if (!holds && !*run->fault->message) vn_describe(run->fault, "computes wrong %s", results);
}

static vn_status out_of_memory(const test_run *run) {
    return VN_FAIL(run->error, VN_NO_MEMORY, "not enough memory to test the device");
}

static vn_voxel random_voxel(test_run *run, vn_voxel size) {
    int64_t at = vn_random_below(&run->random, vn_volume(size));
    return (vn_voxel){at % size.x, at / size.x % size.y, at / size.x / size.y};
}

// The solids are scattered over the part of the level that starts at its origin and has the size `filled`.
static vn_status scatter(test_run *run, vn_voxel size, vn_voxel filled, int64_t solids, vn_level **level) {
    vn_level_options options;
    vn_level_options_init(&options, sizeof options);
    options.allocator = &run->baker->allocator;
    vn_bits solid;
    VN_TRY(vn_bits_create(&solid, size, options.allocator, run->error));
    while (solids--) vn_bits_set(&solid, random_voxel(run, filled));
    return vn_level_adopt(&solid, &options, level, run->error);
}

// ---- Voxelising ----

static vn_point random_point(test_run *run, vn_point middle, double reach) {
    double along[3];
    for (int axis = 0; axis < 3; axis++) along[axis] = reach * (2 * vn_random_unit(&run->random) - 1);
    return (vn_point){middle.x + along[0], middle.y + along[1], middle.z + along[2]};
}

// Slanted triangles of several voxels have rows that differ. The largest need all the bits of the fixed-point sums.
static vn_status add_triangles(test_run *run, vn_scene *scene, vn_voxel size) {
    static const double reaches[] = {0.4, 0.4, 2, 2, 2, 2, 5, 5, 5, 5, 12, 12, 40, 100000};
    for (size_t i = 0; i < VN_COUNT(reaches); i++) {
        vn_voxel at = random_voxel(run, size);
        vn_point middle = {(double)at.x, (double)at.y, (double)at.z};
        vn_point a = random_point(run, middle, reaches[i]), b = random_point(run, middle, reaches[i]);
        vn_point c = {3 * middle.x - a.x - b.x, 3 * middle.y - a.y - b.y, 3 * middle.z - a.z - b.z};
        if (!vn_scene_add_triangle(scene, (const vn_point[]){a, b, c})) return out_of_memory(run);
    }
    const vn_point floor[3] = {{1, 2, 1}, {69, 2, 1}, {1, 2, 4}}; // its rows span several words
    return vn_scene_add_triangle(scene, floor) ? VN_OK : out_of_memory(run);
}

static vn_status test_voxelising(test_run *run) {
    const vn_box bounds = {{0, 0, 0}, {70, 13, 11}};
    const vn_build_options options = {sizeof options, &run->baker->allocator, .voxel_size = 1, .bounds = &bounds};
    vn_scene *scene;
    VN_TRY(vn_scene_create(options.allocator, &scene, run->error));
    vn_level *right = NULL, *baked = NULL;
    vn_status status = add_triangles(run, scene, (vn_voxel){70, 13, 11});
    if (status == VN_OK) status = vn_level_from_scene(scene, &options, &right, run->error);
    if (status == VN_OK) status = vn_bake_scene(run->baker, scene, &options, &baked, run->error);
    if (status == VN_OK) expect(run, vn_bits_hash(&baked->solid) == vn_bits_hash(&right->solid), "voxels for a mesh");
    vn_level_destroy(baked);
    vn_level_destroy(right);
    vn_scene_destroy(scene);
    return status;
}

// ---- Passable voxels and distance fields ----

typedef struct bake_trial {
    vn_voxel size, filled;
    int64_t solids;
    double radius, max_wall;
    vn_shape shape;
    vn_boundary boundary;
    bool has_field; // whether clearance is tested too
    bool has_slabs; // whether that is baked in slabs
} bake_trial;

// Each axis is somewhere longer than the kernels' words, tiles and bands. Limits over VN_MOST_REACH need a distance
// transform, and lower ones a dilation. Each finite limit rules out some voxels and leaves
// others.
static const bake_trial bake_trials[] = {
    {{203, 5, 4}, {203, 5, 4}, 14, 1.2, 5.6, VN_SHAPE_SPHERE, VN_BOUNDARY_CLOSED, false, false},
    {{7, 19, 18}, {7, 19, 18}, 9, 0.8, 2.7, VN_SHAPE_BOX, VN_BOUNDARY_OPEN, false, false},
    {{131, 4, 3}, {60, 4, 3}, 9, 33.5, 50, VN_SHAPE_BOX, VN_BOUNDARY_OPEN, true, false},
    {{5, 83, 3}, {5, 40, 3}, 12, 1.6, 34, VN_SHAPE_SPHERE, VN_BOUNDARY_OPEN, true, false},
    {{18, 5, 5}, {18, 5, 5}, 10, 0.9, INFINITY, VN_SHAPE_SPHERE, VN_BOUNDARY_CLOSED, true, false},
    {{4, 3, 37}, {4, 3, 37}, 4, 1.5, INFINITY, VN_SHAPE_SPHERE, VN_BOUNDARY_OPEN, true, true},
};

static vn_status test_passable(test_run *run, vn_level *level, const vn_agent *agent) {
    VN_TRY(vn_level_bake(level, agent, run->error));
    uint64_t right = vn_bits_hash(&level->passable);
    VN_TRY(vn_bake_level(run->baker, level, agent, run->error));
    expect(run, vn_bits_hash(&level->passable) == right, agent->height > 0 ? "ground for a walker" : "passable voxels");
    return VN_OK;
}

// OpenCL allows a square root to be 3 units in the last place out.
static bool agree(const float *baked, const float *right, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (baked[i] != right[i] && !(isfinite(right[i]) && fabsf(baked[i] - right[i]) <= 1e-6F * right[i]))
            return false;
    return true;
}

static vn_status test_clearance(test_run *run, const vn_level *level, const vn_agent *agent) {
    size_t count = (size_t)vn_volume(level->solid.size);
    float *right = vn_allocate_zeroed(&run->baker->allocator, 2 * count, sizeof *right);
    if (!right) return out_of_memory(run);
    vn_status status = vn_level_field(level, VN_FIELD_CLEARANCE, agent, right, count, run->error);
    if (status == VN_OK)
        status = vn_bake_field(run->baker, level, VN_FIELD_CLEARANCE, agent, right + count, count, run->error);
    if (status == VN_OK) expect(run, agree(right + count, right, count), "distances");
    vn_free(right);
    return status;
}

static vn_status test_bake(test_run *run, const bake_trial *trial) {
    const vn_agent agent = {sizeof agent, trial->radius, trial->max_wall, trial->shape, .boundary = trial->boundary};
    vn_level *level;
    VN_TRY(scatter(run, trial->size, trial->filled, trial->solids, &level));
    run->baker->most_slices = trial->has_slabs ? (int)trial->size.z / 2 : 0;
    vn_status status = test_passable(run, level, &agent);
    if (status == VN_OK && trial->has_field) status = test_clearance(run, level, &agent);
    run->baker->most_slices = 0;
    vn_level_destroy(level);
    return status;
}

vn_status vn_test_bake_kernels(vn_baker *baker, vn_error *fault, vn_error *error) {
    test_run run = {baker, {1}, fault, error};
    VN_TRY(test_voxelising(&run));
    for (size_t i = 0; i < VN_COUNT(bake_trials) && !*fault->message; i++) VN_TRY(test_bake(&run, &bake_trials[i]));
    return VN_OK;
}

// ---- A walker's ground ----

typedef struct walker_trial {
    vn_voxel size;
    double radius;
    vn_up up;
    vn_shape shape;
    vn_boundary boundary;
} walker_trial;

// With x up, a column crosses from one word to the next.
static const walker_trial walker_trials[] = {
    {{70, 7, 9}, 0, VN_UP_PLUS_Y, VN_SHAPE_SPHERE, VN_BOUNDARY_CLOSED},
    {{70, 7, 14}, 1.7, VN_UP_PLUS_Y, VN_SHAPE_SPHERE, VN_BOUNDARY_CLOSED},
    {{67, 13, 12}, 0.8, VN_UP_MINUS_X, VN_SHAPE_SPHERE, VN_BOUNDARY_OPEN},
    {{19, 16, 7}, 1.6, VN_UP_PLUS_Z, VN_SHAPE_BOX, VN_BOUNDARY_OPEN},
};

// A floor with steps and a few pillars. A mark makes a corner of it no ground.
static vn_status add_rough_floor(test_run *run, vn_level *level, const vn_agent *walker) {
    vn_walker_job job;
    VN_TRY(vn_walker_job_for(&job, level, walker, run->error));
    for (int v = 0; v < job.size[job.axes[1]]; v++)
        for (int u = 0; u < job.size[job.axes[0]]; u++) {
            int64_t luck = vn_random_below(&run->random, 50);
            for (int w = luck == 0 ? 6 : luck < 15 ? 2 : 1; w >= 0; w--)
                vn_bits_set(&level->solid, vn_voxel_of_foothold(&job, (vn_foothold){u, v, w}));
        }
    vn_box corner = {{0, 0, 0}, {2, 2, 2}};
    *vn_point_axis(&corner.high, job.axes[2]) = job.size[job.axes[2]];
    return vn_level_mark_ground(level, corner, VN_MARK_OBSTACLE, run->error);
}

static vn_status test_walker(test_run *run, const walker_trial *trial) {
    const vn_agent walker = {sizeof walker,   trial->radius, INFINITY,      trial->shape,
                             trial->boundary, .height = 3,   .max_step = 1, .up = trial->up};
    vn_level *level;
    VN_TRY(scatter(run, trial->size, trial->size, 4, &level));
    vn_status status = add_rough_floor(run, level, &walker);
    if (status == VN_OK) status = test_passable(run, level, &walker);
    vn_level_destroy(level);
    return status;
}

vn_status vn_test_walker_kernels(vn_baker *baker, vn_error *fault, vn_error *error) {
    test_run run = {baker, {3}, fault, error};
    for (size_t i = 0; i < VN_COUNT(walker_trials) && !*fault->message; i++)
        VN_TRY(test_walker(&run, &walker_trials[i]));
    return VN_OK;
}

// ---- Flow fields ----

enum { MOST_GOALS = 40 };

// The region gives some bricks weights, and the link is a short cut between two corners.
static vn_status add_region_and_link(test_run *run, vn_level *level) {
    vn_region region;
    vn_region_init(&region, sizeof region);
    region.box = (vn_box){{3, 2, 0}, {9, 6, 5}};
    region.multiplier = 2.5;
    VN_TRY(vn_level_add_region(level, &region, NULL, run->error));
    vn_voxel size = level->solid.size;
    vn_link link;
    vn_link_init(&link, sizeof link);
    link.to = (vn_point){(double)size.x - 1, (double)size.y - 1, (double)size.z - 1};
    link.snap_distance = 2;
    link.multiplier = 0.1;
    return vn_level_add_link(level, &link, NULL, run->error);
}

static vn_status compare_floods(test_run *run, vn_flow *flow, const vn_flow_request *request, size_t count) {
    float *right = vn_allocate(&run->baker->allocator, 2 * count, sizeof *right);
    if (!right) return out_of_memory(run);
    vn_outcome outcome;
    vn_status status = vn_flow_start(flow, request, &outcome, run->error);
    if (status == VN_OK) status = vn_flow_advance(flow, UINT64_MAX, &outcome, run->error);
    if (status == VN_OK) status = vn_flow_costs(flow, right, count, run->error);
    if (status == VN_OK) status = vn_bake_flow(run->baker, flow, request, &outcome, run->error);
    if (status == VN_OK) status = vn_flow_costs(flow, right + count, count, run->error);
    if (status == VN_OK) expect(run, !memcmp(right + count, right, count * sizeof *right), "flow fields");
    vn_free(right);
    return status;
}

static vn_status test_flow(test_run *run, vn_voxel size, size_t goal_count) {
    vn_point goals[MOST_GOALS];
    vn_flow_request request;
    vn_flow_request_init(&request, sizeof request);
    request.goals = goals;
    request.goal_count = goal_count;
    vn_level *level;
    VN_TRY(scatter(run, size, (vn_voxel){size.x - 6, size.y, size.z}, vn_volume(size) / 20, &level));
    for (size_t i = 0; i < goal_count;) {
        vn_voxel at = random_voxel(run, size);
        if (vn_level_is_passable(level, at)) goals[i++] = vn_level_centre_of(level, at);
    }
    vn_flow *flow = NULL;
    vn_status status = add_region_and_link(run, level);
    if (status == VN_OK) status = vn_flow_create(level, NULL, &flow, run->error);
    if (status == VN_OK) status = compare_floods(run, flow, &request, (size_t)vn_volume(size));
    vn_flow_destroy(flow);
    vn_level_destroy(level);
    return status;
}

vn_status vn_test_flow_kernels(vn_baker *baker, vn_error *fault, vn_error *error) {
    test_run run = {baker, {2}, fault, error};
    VN_TRY(test_flow(&run, (vn_voxel){14, 10, 9}, 1));
    // The CPU kernels use more than one worker only while many bricks are waiting.
    return baker->is_gpu_set ? VN_OK : test_flow(&run, (vn_voxel){56, 49, 2}, MOST_GOALS);
}

// ---- Long loops ----

static const unsigned char long_loop_source[] = {
#include "long_loop_kernels.inc"
    0};

static cl_int run_long_loop(const vn_baker *baker, cl_kernel kernel, cl_uint turns, cl_uint *value) {
    cl_int code;
    cl_mem result = clCreateBuffer(baker->context, CL_MEM_WRITE_ONLY, sizeof *value, NULL, &code);
    if (code != CL_SUCCESS) return code;
    const size_t one = 1;
    code = clSetKernelArg(kernel, 0, sizeof turns, &turns);
    if (code == CL_SUCCESS) code = clSetKernelArg(kernel, 1, sizeof(cl_mem), &result);
    if (code == CL_SUCCESS) code = clEnqueueNDRangeKernel(baker->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
    if (code == CL_SUCCESS)
        code = clEnqueueReadBuffer(baker->queue, result, CL_TRUE, 0, sizeof *value, value, 0, NULL, NULL);
    clReleaseMemObject(result);
    return code;
}

vn_status vn_test_long_loop(vn_baker *baker, vn_error *fault, vn_error *error) {
    enum { TURNS = 70000 };
    const char *source = (const char *)long_loop_source;
    cl_int code;
    cl_program program = clCreateProgramWithSource(baker->context, 1, &source, NULL, &code);
    if (code == CL_SUCCESS) code = clBuildProgram(program, 1, &baker->device.id, "-w", NULL, NULL);
    cl_kernel kernel = code == CL_SUCCESS ? clCreateKernel(program, "long_loop", &code) : NULL;
    cl_uint value = 0, right = 1;
    if (code == CL_SUCCESS) code = run_long_loop(baker, kernel, TURNS, &value);
    if (kernel) clReleaseKernel(kernel);
    if (program) clReleaseProgram(program);
    VN_TRY(vn_device_check(&baker->device, code, "compile and run a small kernel", error));
    for (cl_uint turn = 0; turn < TURNS; turn++) right = right * right + turn;
    if (value != right) vn_describe(fault, "does not run long loops correctly");
    return VN_OK;
}
