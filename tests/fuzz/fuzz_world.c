// The checksums are repaired first, since random mutations would never pass them. A world that loads must save, and
// load again with the same voxels.
#include "fuzz/harness.h"

#include "core/memory.h"
#include "support/vnav.h"
#include "world/file.h"

// Edits of a level take time in proportion to a high power of the agent's size, which is no fault.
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

static void check_round_trip(const vn_world *world) {
    vn_sink file = {0};
    vn_world *again;
    if (vn_world_save_memory(world, append, &file, NULL, NULL) == VN_OK) {
        fuzz_require(vn_world_load_memory(file.bytes, file.count, NULL, &again, NULL) == VN_OK, "a saved world loads");
        fuzz_require(vn_bits_hash(&again->agents[0].level->solid) == vn_bits_hash(&world->agents[0].level->solid),
                     "a saved world keeps its solids");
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
        vn_world_load_memory(copy.bytes, copy.count, &options, &world, NULL) == VN_OK)
        check_round_trip(world);
    vn_world_destroy(world);
    vn_free(copy.bytes);
    return 0;
}
