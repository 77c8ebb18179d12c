// Each input is loaded twice: unchanged, and with its checksums repaired, since random mutations would never pass them.
#include "fuzz/harness.h"

#include "core/memory.h"
#include "support/vnav.h"
#include "voxnav_nav.h"

enum { MOST_SEARCHED_VOXELS = 1 << 15, QUERIES = 6, LONGEST_CHECKED_PATH = 256 };

// The first uses no prepared data. Whatever the sections hold, the others must agree with it.
static const char *const variants[] = {"canonical", "hierarchy", "fastest"};
enum { VARIANTS = VN_COUNT(variants) };

static void compare_searches(vn_level *level, vn_query *queries[VARIANTS], uint64_t *seed) {
    vn_point ends[2];
    for (int end = 0; end < 2; end++)
        if (!vn_level_random_point(level, vn_level_origin(level), 100 * vn_level_voxel_size(level), seed, &ends[end]))
            return;
    vn_request request = {sizeof request, .from = ends[0], .to = ends[1]};
    vn_outcome outcomes[VARIANTS];
    for (int at = 0; at < VARIANTS; at++) {
        if (vn_query_run(queries[at], &request, &outcomes[at], NULL) != VN_OK) return;
        fuzz_require(outcomes[at] == outcomes[0], "every variant gives the same status");
        vn_waypoint path[LONGEST_CHECKED_PATH];
        size_t count;
        if (vn_query_waypoints(queries[at], VN_PATH_VOXELS, path, LONGEST_CHECKED_PATH, &count, NULL) == VN_FOUND)
            fuzz_require(vn_level_check_path(level, path, count, 0) == count, "a path is legal");
    }
}

// A section's content is only read when a planner is made, and the region makes the planner repair what it read.
static void search_level(const uint8_t *bytes, size_t count) {
    const vn_level_options options = {.size = sizeof options, .allocator = &fuzz_allocator};
    vn_level *level;
    if (vn_level_load_memory(bytes, count, &options, &level, NULL) != VN_OK) return;
    vn_planner *planners[VARIANTS] = {0};
    vn_query *queries[VARIANTS] = {0};
    bool is_ready = vn_volume(vn_level_size(level)) <= MOST_SEARCHED_VOXELS;
    for (int at = 0; at < VARIANTS; at++) {
        vn_planner_options search;
        vn_planner_options_init(&search, sizeof search);
        search.variant = !at && vn_level_agent_kind(level) == VN_AGENT_WALKER ? "lazy-heap" : variants[at];
        is_ready = is_ready && vn_planner_create(level, &search, &planners[at], NULL) == VN_OK &&
                   vn_query_create(planners[at], NULL, &queries[at], NULL) == VN_OK;
    }
    vn_region mud = {
        sizeof mud, {vn_level_origin(level), vn_level_origin(level)}, 10 * vn_level_voxel_size(level), .multiplier = 2};
    uint64_t seed = 1;
    for (int query = 0; is_ready && query < QUERIES; query++) {
        if (query == QUERIES / 2 && vn_level_add_region(level, &mud, NULL, NULL) == VN_OK)
            for (int at = 0; at < VARIANTS; at++) is_ready = is_ready && vn_planner_update(planners[at], NULL) == VN_OK;
        if (is_ready) compare_searches(level, queries, &seed);
    }
    for (int at = 0; at < VARIANTS; at++) {
        vn_query_destroy(queries[at]);
        vn_planner_destroy(planners[at]);
    }
    vn_level_destroy(level);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    fuzz_level(vn_vnav_load, bytes, count);
    vn_sink copy = {0};
    vn_sink_put(&copy, bytes, count);
    repair_vnav(copy.bytes, copy.count);
    fuzz_level(vn_vnav_load, copy.bytes, copy.count);
    search_level(copy.bytes, copy.count);
    vn_free(copy.bytes);
    return 0;
}
