#include "support/workloads.h"

#include "support/flows.h"
#include "support/scenes.h"

#include "bake/state.h"
#include "core/hash.h"
#include "core/memory.h"

#include <math.h>

static vn_status bake_agent(vn_baker *baker, vn_level *level, double radius, double max_wall, uint64_t *hash) {
    const vn_agent agent = {sizeof agent, radius, max_wall, .boundary = VN_BOUNDARY_OPEN};
    vn_status status = vn_bake_level(baker, level, &agent, NULL);
    *hash = vn_bits_hash(&level->passable);
    return status;
}

static vn_status bake_distances(vn_baker *baker, const vn_level *level, uint64_t *hash) {
    size_t count = (size_t)vn_volume(level->solid.size);
    float *values = vn_allocate_zeroed(NULL, count, sizeof *values);
    vn_status status = vn_bake_field(baker, level, VN_FIELD_CLEARANCE, NULL, values, count, NULL);
    *hash = vn_hash(values, count * sizeof *values, 0);
    vn_free(values);
    return status;
}

static vn_status bake_triangles(vn_baker *baker, vn_voxel size, bool is_huge, uint64_t *hash) {
    const vn_box bounds = {{0, 0, 0}, {(double)size.x, (double)size.y, (double)size.z}};
    vn_point far = bounds.high;
    vn_scene *scene = empty_scene();
    if (is_huge) add_triangle(scene, (vn_point[]){{-far.x, 0, 0}, {far.x, far.y, 0}, {far.x, far.y / 3, far.z}});
    vn_random random = {1};
    for (int64_t i = 0; !is_huge && i < vn_volume(size) / 64; i++) {
        vn_voxel voxel = random_voxel(&random, size);
        vn_point at = {(double)voxel.x, (double)voxel.y, (double)voxel.z};
        add_triangle(scene, (vn_point[]){at, {at.x + 2.5, at.y + 1.5, at.z}, {at.x, at.y + 0.5, at.z + 2.5}});
    }
    const vn_build_options options = {.size = sizeof options, .voxel_size = 1, .bounds = &bounds};
    vn_level *level;
    vn_status status = vn_bake_scene(baker, scene, &options, &level, NULL);
    if (status == VN_OK) *hash = vn_bits_hash(&level->solid);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
    return status;
}

static vn_status bake_flow(vn_baker *baker, const vn_level *level, uint64_t *hash) {
    vn_voxel size = level->solid.size;
    flow_goals goals = one_goal((vn_voxel){size.x / 2, size.y / 2, size.z / 2});
    while (vn_bits_get(&level->solid, goals.voxels[0])) goals.voxels[0].x--;
    vn_point points[MOST_TEST_GOALS];
    vn_flow_request request = flow_request(level, &goals, points);
    vn_flow *flow = flow_of(level);
    vn_status status = vn_bake_flow(baker, flow, &request, &(vn_outcome){0}, NULL);
    *hash = 0;
    for (int64_t i = 0; status == VN_OK && i < vn_volume(size); i++) {
        vn_flow_step step;
        if (vn_flow_at_voxel(flow, (vn_voxel){i % size.x, i / size.x % size.y, i / size.x / size.y}, &step) == VN_FOUND)
            *hash = vn_hash(&step.cost, sizeof step.cost, *hash);
    }
    vn_flow_destroy(flow);
    return status;
}

vn_status try_workload(vn_baker *baker, workload kind, vn_voxel size, uint64_t *hash) {
    if (kind == HUGE_TRIANGLE || kind == SMALL_TRIANGLES)
        return bake_triangles(baker, size, kind == HUGE_TRIANGLE, hash);
    // The wider an agent's ball, the fewer the solids, so that the result is neither all 0 nor all 1.
    static const double shares[WORKLOAD_COUNT] = {[NARROW_DILATION] = 0.004,
                                                  [WIDE_DILATION] = 0.0002,
                                                  [THRESHOLD] = 0.0001,
                                                  [DISTANCE_FIELD] = 0.1,
                                                  [FLOW_FIELD] = 0.2};
    vn_level *level = random_level(&(vn_random){1}, size, shares[kind]);
    vn_status status = kind == DISTANCE_FIELD    ? bake_distances(baker, level, hash)
                       : kind == FLOW_FIELD      ? bake_flow(baker, level, hash)
                       : kind == NARROW_DILATION ? bake_agent(baker, level, 1.5, 4, hash)
                       : kind == WIDE_DILATION   ? bake_agent(baker, level, 7, 14, hash)
                                                 : bake_agent(baker, level, 21, INFINITY, hash);
    vn_level_destroy(level);
    return status;
}

uint64_t run_workload(vn_baker *baker, workload kind, vn_voxel size) {
    uint64_t hash = 0;
    assert_ok(try_workload(baker, kind, size, &hash));
    return hash;
}

void vary_device(vn_baker *baker, int64_t turn) {
    if (!baker->is_gpu_set) return;
    // Mixing the turn keeps the kind from following the other things that a test varies.
    uint64_t bits = vn_hash(&turn, sizeof turn, 0);
    baker->device.shares_memory = bits & 1;
    baker->device.compute_units = bits & 2 ? 1 : 16;
    baker->launch_steps = bits & 4 ? 0 : 2000000;
}
