#include "generate/generate.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "grid/components.h"
#include "level/access.h"

// Numbers the voxels of one connected component in memory order, so that they can be sampled by index.
typedef struct voxel_index {
    vn_components components;
    int64_t rows;
    int64_t component;
    int64_t *before_row; // how many of the voxels come before each row; one extra entry holds the total
} voxel_index;

static int64_t length_of(vn_run run) { return run.to - run.from; }

static bool choose_largest_component(voxel_index *voxels, const vn_allocator *allocator) {
    const vn_components *components = &voxels->components;
    int64_t *sizes = vn_allocate_zeroed(allocator, (size_t)components->count, sizeof *sizes);
    if (!sizes) return false;
    for (uint32_t run = 0; run < components->first_run[voxels->rows]; run++)
        sizes[components->runs[run].component] += length_of(components->runs[run]);
    for (int64_t component = 0; component < components->count; component++)
        if (sizes[component] > sizes[voxels->component]) voxels->component = component;
    vn_free(sizes);
    return true;
}

static bool count_rows(voxel_index *voxels, const vn_allocator *allocator) {
    const vn_components *components = &voxels->components;
    voxels->before_row = vn_allocate_zeroed(allocator, (size_t)voxels->rows + 1, sizeof *voxels->before_row);
    if (!voxels->before_row) return false;
    for (int64_t row = 0, total = 0; row < voxels->rows; row++) {
        for (uint32_t run = components->first_run[row]; run < components->first_run[row + 1]; run++)
            if (components->runs[run].component == voxels->component) total += length_of(components->runs[run]);
        voxels->before_row[row + 1] = total;
    }
    return true;
}

static vn_voxel voxel_numbered(const voxel_index *voxels, int64_t number) {
    int64_t row = 0;
    for (int64_t end = voxels->rows; end - row > 1;) {
        int64_t middle = (row + end) / 2;
        if (voxels->before_row[middle] <= number) row = middle;
        else end = middle;
    }
    int64_t along = number - voxels->before_row[row], height = voxels->components.size.y;
    for (const vn_run *run = voxels->components.runs + voxels->components.first_run[row];; run++) {
        if (run->component != voxels->component) continue;
        if (along < length_of(*run)) return (vn_voxel){run->from + along, row % height, row / height};
        along -= length_of(*run);
    }
}

static vn_status sample_queries(vn_scenario *scenario, voxel_index *voxels, int64_t count, uint64_t seed,
                                const vn_allocator *allocator, vn_error *error) {
    if (!choose_largest_component(voxels, allocator) || !count_rows(voxels, allocator))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to count the passable voxels");
    int64_t total = voxels->before_row[voxels->rows];
    if (!total)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "no voxel is passable for this agent, so no query can be generated");
    scenario->queries = vn_allocate(allocator, (size_t)count, sizeof *scenario->queries);
    if (!scenario->queries) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for this many queries");
    // Invert the seed, so that the queries are independent of a level generated from the same seed.
    vn_random random = {~seed};
    for (int64_t number = 0; number < count; number++) {
        int64_t start = vn_random_below(&random, total);
        int64_t goal = (start + 1 + vn_random_below(&random, vn_max(total - 1, 1))) % total;
        scenario->queries[scenario->count++] = (vn_scenario_query){
            .number = number, .start = voxel_numbered(voxels, start), .goal = voxel_numbered(voxels, goal)};
    }
    return VN_OK;
}

vn_status vn_generate_queries(vn_scenario *scenario, const vn_bits *passable, int64_t count, uint64_t seed,
                              const vn_allocator *allocator, vn_error *error) {
    *scenario = (vn_scenario){0};
    if (count <= 0) return VN_OK;
    voxel_index voxels = {.rows = passable->size.y * passable->size.z};
    VN_TRY(vn_components_create(&voxels.components, passable, allocator, error));
    vn_status status = sample_queries(scenario, &voxels, count, seed, allocator, error);
    vn_free(voxels.before_row);
    vn_components_free(&voxels.components);
    return status;
}

vn_status vn_generate_level_queries(vn_scenario *scenario, const vn_level *level, int64_t count, uint64_t seed,
                                    vn_playable *playable, vn_error *error) {
    *scenario = (vn_scenario){0};
    vn_playable found = {.kind = VN_PLAYABLE_ANYWHERE};
    vn_faces faces = vn_level_faces(level);
    vn_status status = faces.count ? vn_find_playable(&found, level, faces, error) : VN_OK;
    if (status == VN_OK)
        status = vn_generate_queries(scenario, faces.count ? &found.voxels : vn_level_passable_bits(level), count, seed,
                                     NULL, error);
    vn_bits_free(&found.voxels);
    if (playable) *playable = found;
    return status;
}
