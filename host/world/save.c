// Writes a world as a .vnav file. Each level or tile is stored bare, and loading puts the obstacles and the portals
// back.
#include "world/file.h"

#include "atlas/storage.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "formats/packed_bits.h"
#include "level/bare.h"
#include "voxnav_tiles.h"
#include "world/rooms/storage.h"

#include <string.h>

static void put_names(vn_sink *file, const vn_world *world) {
    vn_stored_world stored = {world->last_id, (uint32_t)world->agent_count, (uint32_t)vn_world_volume_count(world)};
    vn_sink_put(file, &stored, sizeof stored);
    for (size_t i = 0; i < world->agent_count; i++) {
        uint8_t length = (uint8_t)strlen(world->agents[i].name);
        vn_sink_put(file, &length, sizeof length);
        vn_sink_put(file, world->agents[i].name, length);
    }
}

static void put_obstacles(vn_sink *file, const vn_world *world) {
    const vn_edits *edits = &world->agents[0].level->edits;
    uint64_t count = edits->obstacle_count;
    if (count) vn_sink_put(file, &count, sizeof count);
    for (size_t i = 0; i < count; i++) {
        const vn_obstacle *obstacle = &edits->obstacles[edits->obstacle_slots[i].index];
        vn_voxel corner = obstacle->shape.corner, size = obstacle->shape.bits.size;
        vn_stored_obstacle stored = {obstacle->id,
                                     {(uint32_t)corner.x, (uint32_t)corner.y, (uint32_t)corner.z},
                                     {(uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z},
                                     0};
        size_t begin = file->count;
        vn_sink_put(file, &stored, sizeof stored);
        if (obstacle->shape.bits.words) vn_pack_bits(file, &obstacle->shape.bits);
        if (file->has_failed) return;
        stored.packed_bytes = file->count - begin - sizeof stored;
        memcpy(file->bytes + begin, &stored, sizeof stored);
    }
}

static void put_rooms(vn_sink *file, const vn_world *world) { vn_floor_plan_write(file, &world->plan); }

static void put_section(vn_sink *file, const char *tag, void (*put)(vn_sink *, const vn_world *),
                        const vn_world *world) {
    size_t begin = vn_vnav_begin_section(file);
    put(file, world);
    vn_vnav_end_section(file, begin, tag, 0, true);
}

static vn_status put_levels(vn_sink *file, const vn_world *world, uint64_t source_hash, vn_error *error) {
    for (size_t i = 0; i < world->agent_count; i++) {
        vn_bare_level bare;
        vn_status status = vn_bare_level_create(&bare, world->agents[i].level, error);
        bare.level.source_hash = source_hash;
        bare.level.edits.last_id = world->last_id;
        if (status == VN_OK) vn_vnav_put_level(file, &bare.level, (uint32_t)i);
        vn_bare_level_free(&bare);
        VN_TRY(status);
    }
    put_section(file, VN_VNAV_OBSTACLES_TAG, put_obstacles, world);
    put_section(file, VN_VNAV_ROOMS_TAG, put_rooms, world);
    return VN_OK;
}

static void put_directory(vn_sink *file, const vn_world *world) { vn_write_tile_directory(file, world->atlas); }
static void put_edits(vn_sink *file, const vn_world *world) { vn_write_atlas_edits(file, world->atlas); }

// The tiles' voxels come last, so that opening the file need not read them.
static vn_status put_tiles(vn_sink *file, const vn_world *world, uint64_t source_hash, vn_error *error) {
    for (size_t i = 0; i < world->agent_count; i++) {
        size_t begin = vn_vnav_begin_section(file);
        vn_vnav_write_agent(file, vn_world_body(world, i));
        vn_vnav_end_section(file, begin, "AGNT", (uint32_t)i, true);
    }
    size_t begin = vn_vnav_begin_section(file);
    if (source_hash) vn_sink_put(file, &source_hash, sizeof source_hash);
    vn_vnav_end_section(file, begin, "SRCE", 0, false);
    put_section(file, VN_VNAV_TILES_TAG, put_directory, world);
    put_section(file, VN_VNAV_EDITS_TAG, put_edits, world);
    put_section(file, VN_VNAV_ROOMS_TAG, put_rooms, world);
    const vn_tile_store *store = &world->atlas->store;
    begin = vn_vnav_begin_section(file);
    // Room for the checksum too, or that would double the file's memory.
    file->has_failed |= !vn_reserve_exactly(file->allocator, &file->bytes,
                                            file->count + (size_t)vn_tile_store_bytes(store) + sizeof(uint64_t), 1);
    if (!file->has_failed) VN_TRY(vn_tile_store_copy(store, 0, vn_tile_store_bytes(store), file, error));
    vn_vnav_end_section(file, begin, VN_VNAV_TILE_DATA_TAG, 0, true);
    return VN_OK;
}

// Free the file's bytes even if this fails.
static vn_status encode(vn_sink *file, const vn_world *world, const vn_save_options *options, vn_error *error) {
    *file = (vn_sink){.allocator = &world->allocator};
    if (!world->agent_count) return VN_FAIL(error, VN_BAD_ARGUMENT, "a world needs an agent before it is saved");
    vn_save_options chosen;
    vn_save_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_save_options", error));
    vn_vnav_begin(file);
    put_section(file, VN_VNAV_WORLD_TAG, put_names, world);
    VN_TRY((world->atlas ? put_tiles : put_levels)(file, world, chosen.source_hash, error));
    vn_vnav_finish(file);
    return file->has_failed ? VN_FAIL(error, VN_NO_MEMORY, "not enough memory to save the world") : VN_OK;
}

vn_status vn_world_save(const vn_world *world, const char *path, const vn_save_options *options, vn_error *error) {
    if (!world || !path) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_save was given a null pointer");
    vn_sink file;
    vn_status status = encode(&file, world, options, error);
    if (status == VN_OK) status = vn_vnav_write_file(&file, path, error);
    vn_free(file.bytes);
    return status;
}

vn_status vn_world_save_memory(const vn_world *world, int (*write)(void *context, const void *bytes, size_t count),
                               void *context, const vn_save_options *options, vn_error *error) {
    if (!world || !write) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_save_memory was given a null pointer");
    vn_sink file;
    vn_status status = encode(&file, world, options, error);
    if (status == VN_OK && !write(context, file.bytes, file.count))
        status = VN_FAIL(error, VN_IO_FAILED, "the write function did not take the saved world");
    vn_free(file.bytes);
    return status;
}
