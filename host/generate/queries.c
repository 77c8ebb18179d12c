#include "generate/generate.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "grid/components.h"
#include "level/access.h"
#include "level/ground/graph.h"

// Numbers the voxels of one connected component in memory order, so that they can be sampled by index.
typedef struct voxel_index {
    vn_components components;
    int64_t rows;
    int64_t component;   // or ALL_COMPONENTS
    int64_t *before_row; // how many of the voxels come before each row; one extra entry holds the total
} voxel_index;

enum { ALL_COMPONENTS = -1 };

static bool is_chosen(const voxel_index *voxels, vn_run run) {
    return voxels->component == ALL_COMPONENTS || run.component == voxels->component;
}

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
            if (is_chosen(voxels, components->runs[run])) total += length_of(components->runs[run]);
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
        if (!is_chosen(voxels, *run)) continue;
        if (along < length_of(*run)) return (vn_voxel){run->from + along, row % height, row / height};
        along -= length_of(*run);
    }
}

static vn_status sample_queries(vn_scenario *scenario, voxel_index *voxels, int64_t count, uint64_t seed,
                                const vn_allocator *allocator, vn_error *error) {
    if ((voxels->component != ALL_COMPONENTS && !choose_largest_component(voxels, allocator)) ||
        !count_rows(voxels, allocator))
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

static vn_status generate(vn_scenario *scenario, const vn_bits *passable, bool uses_all, int64_t count, uint64_t seed,
                          const vn_allocator *allocator, vn_error *error) {
    *scenario = (vn_scenario){0};
    if (count <= 0) return VN_OK;
    voxel_index voxels = {.rows = passable->size.y * passable->size.z, .component = uses_all ? ALL_COMPONENTS : 0};
    VN_TRY(vn_components_create(&voxels.components, passable, allocator, error));
    vn_status status = sample_queries(scenario, &voxels, count, seed, allocator, error);
    vn_free(voxels.before_row);
    vn_components_free(&voxels.components);
    return status;
}

vn_status vn_generate_queries(vn_scenario *scenario, const vn_bits *passable, int64_t count, uint64_t seed,
                              const vn_allocator *allocator, vn_error *error) {
    return generate(scenario, passable, false, count, seed, allocator, error);
}

// Marks the largest set of nodes that steps join, so that every query has a path both ways. Each set in turn is
// appended to one queue.
static vn_status mark_largest_ground(vn_bits *marks, const vn_level *level, vn_error *error) {
    const vn_ground *ground = vn_level_ground(level);
    VN_TRY(vn_bits_create(marks, vn_level_size(level), NULL, error));
    vn_ground_id *queue = vn_allocate(NULL, ground->count, sizeof *queue);
    bool *is_queued = vn_allocate_zeroed(NULL, ground->count, sizeof *is_queued), has_memory = queue && is_queued;
    size_t end = 0, best_first = 0, best_count = 0;
    for (vn_ground_id seed = 1; has_memory && seed < ground->count; seed++) {
        if (is_queued[seed] || ground->nodes[seed].flags & VN_IS_UNUSED) continue;
        size_t first = end;
        is_queued[queue[end++] = seed] = true;
        for (size_t at = first; at < end; at++)
            for (int side = 0; side < VN_GROUND_SIDES; side++) {
                vn_ground_id next = vn_step_from(&ground->nodes[queue[at]], side);
                if (next && !is_queued[next]) is_queued[queue[end++] = next] = true;
            }
        if (end - first <= best_count) continue;
        best_first = first;
        best_count = end - first;
    }
    for (size_t at = 0; at < best_count; at++) vn_bits_set(marks, vn_ground_voxel(ground, queue[best_first + at]));
    vn_free(queue);
    vn_free(is_queued);
    return has_memory ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to find the largest stretch of ground");
}

vn_status vn_generate_level_queries(vn_scenario *scenario, const vn_level *level, int64_t count, uint64_t seed,
                                    vn_playable *playable, vn_error *error) {
    *scenario = (vn_scenario){0};
    vn_playable found = {.kind = VN_PLAYABLE_ANYWHERE};
    vn_faces faces = vn_level_faces(level);
    bool walks = vn_level_ground(level) != NULL;
    vn_status status = walks         ? mark_largest_ground(&found.voxels, level, error)
                       : faces.count ? vn_find_playable(&found, level, faces, error)
                                     : VN_OK;
    if (status == VN_OK)
        status = generate(scenario, walks || faces.count ? &found.voxels : vn_level_passable_bits(level), walks, count,
                          seed, NULL, error);
    vn_bits_free(&found.voxels);
    if (playable) *playable = found;
    return status;
}
