// The checksums are repaired first, since random mutations would never pass them. A world that loads must save, and
// load again with the same voxels.
#include "fuzz/harness.h"

#include "core/memory.h"
#include "level/rebake.h"
#include "support/vnav.h"
#include "voxnav_tiles.h"
#include "voxnav_world_nav.h"
#include "world/file.h"

// Edits take time in proportion to a high power of the agent's size, which is no fault.
static bool has_small_tiles(const vn_world *world) {
    vn_volume_info volume;
    for (size_t at = 0; vn_world_volume_at(world, at, &volume, sizeof volume); at++)
        if (vn_volume(volume.voxels) > 1 << 16) return false;
    for (size_t at = 0; at < world->agent_count; at++)
        if (vn_agent_reach(vn_world_body(world, at), world->atlas->finest_voxel) > 8 ||
            vn_world_body(world, at)->height > 32 * world->atlas->finest_voxel)
            return false;
    return true;
}

static bool is_quick_to_load(vn_vnav_file file) {
    if (vn_vnav_check(file, NULL) != VN_OK) return true;
    for (uint32_t agent = 0; agent < VN_MOST_AGENTS; agent++) {
        vn_level *level;
        bool is_read = vn_vnav_read_level(file, agent, &fuzz_allocator, &level, NULL) == VN_OK;
        bool is_quick = !is_read || vn_volume(level->solid.size) <= 1 << 16;
        vn_level_destroy(level);
        if (!is_read || !is_quick) return is_quick;
    }
    return true;
}

static int append(void *sink, const void *bytes, size_t count) {
    vn_sink_put(sink, bytes, count);
    return 1;
}

static uint64_t solids_hash(const vn_world *world) {
    if (!world->atlas) return vn_bits_hash(&world->agents[0].level->solid);
    uint64_t hash = 0;
    for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++)
        hash += vn_bits_hash(&world->atlas->tiles[tile].levels[0]->solid);
    return hash;
}

// The coarse graph and the links' ends come from the file too.
static void search_across(const vn_world *world) {
    vn_world_query *query;
    vn_box first = vn_world_tile_box(world, 0), last = vn_world_tile_box(world, vn_world_tile_count(world) - 1);
    vn_request request = {sizeof request,
                          vn_between(first.low, first.high, 0.5),
                          vn_between(last.low, last.high, 0.5),
                          4 * world->atlas->finest_voxel,
                          .max_expansions = 3000,
                          .allow_partial = 1};
    for (int32_t agent = 0; vn_world_query_create(world, agent, NULL, &query, NULL) == VN_OK; agent++) {
        vn_world_query_run(query, &request, NULL, NULL);
        vn_world_query_destroy(query);
    }
}

static bool load_tiles(vn_world *world) {
    if (!has_small_tiles(world) || vn_world_load_tile(world, 0, NULL) != VN_OK) return false;
    search_across(world);
    if (vn_world_load_all_tiles(world, NULL) != VN_OK) return false;
    search_across(world);
    return true;
}

static void check_round_trip(const vn_world *world) {
    vn_sink file = {0};
    vn_world *again;
    if (vn_world_save_memory(world, append, &file, NULL, NULL) == VN_OK) {
        fuzz_require(vn_world_load_memory(file.bytes, file.count, NULL, &again, NULL) == VN_OK, "a saved world loads");
        fuzz_require(solids_hash(again) == solids_hash(world), "a saved world keeps its solids");
        vn_world_destroy(again);
    }
    vn_free(file.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    vn_sink copy = {0};
    vn_sink_put(&copy, bytes, count);
    repair_vnav(copy.bytes, copy.count);
    const vn_world_options options = {.size = sizeof options, .allocator = &fuzz_allocator};
    vn_world *world = NULL;
    if (is_quick_to_load((vn_vnav_file){copy.bytes, copy.count}) &&
        vn_world_open_memory(copy.bytes, copy.count, &options, &world, NULL) == VN_OK &&
        (!world->atlas || load_tiles(world)))
        check_round_trip(world);
    vn_world_destroy(world);
    vn_free(copy.bytes);
    return 0;
}
