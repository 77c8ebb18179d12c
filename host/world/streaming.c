// Listing a world's volumes and tiles, and loading and unloading the tiles.
#include "atlas/tiles/streaming.h"
#include "atlas/grids.h"
#include "atlas/tiles/codec.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "voxnav_tiles.h"
#include "world/world.h"

#include <inttypes.h>

size_t vn_world_volume_count(const vn_world *world) {
    if (!world) return 0;
    return world->atlas ? world->atlas->volume_count : world->agent_count > 0;
}

int vn_world_volume_at(const vn_world *world, size_t index, vn_volume_info *info, size_t size) {
    if (index >= vn_world_volume_count(world)) return 0;
    const vn_atlas_volume *volume =
        world->atlas ? &world->atlas->volumes[index] : &(vn_atlas_volume){.frame = vn_frame_of(world->agents[0].level)};
    vn_volume_info known = {
        sizeof known,      volume->frame.origin, volume->frame.voxel_size, volume->frame.size,
        volume->tile_size, volume->first_tile,   vn_volume(volume->tiles), volume->frame.voxel_height.length};
    vn_options_init(info, size, &known, sizeof known);
    return 1;
}

int64_t vn_world_tile_count(const vn_world *world) { return world && world->atlas ? world->atlas->tile_count : 0; }

static bool has_tile(const vn_world *world, int64_t tile) { return tile >= 0 && tile < vn_world_tile_count(world); }

int vn_world_is_tile_loaded(const vn_world *world, int64_t tile) {
    return has_tile(world, tile) && world->atlas->tiles[tile].levels;
}

vn_box vn_world_tile_box(const vn_world *world, int64_t tile) {
    return has_tile(world, tile) ? vn_tile_box(world->atlas, tile) : (vn_box){0};
}

size_t vn_world_tiles_in(const vn_world *world, vn_box box, int64_t *tiles, size_t capacity) {
    if (!vn_world_tile_count(world) || !vn_boxes_touch(box, box)) return 0;
    size_t count = 0;
    vn_tile_walk walk = vn_tile_walk_start(world->atlas, box, false);
    VN_FOR_EACH_TILE (tile, walk)
        if (count++ < capacity && tiles) tiles[count - 1] = tile;
    return count;
}

static vn_status check_tile(const vn_world *world, int64_t tile, vn_error *error) {
    if (has_tile(world, tile)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "there is no tile %" PRId64 ", as the world has %" PRId64, tile,
                   vn_world_tile_count(world));
}

vn_status vn_world_load_tile(vn_world *world, int64_t tile, vn_error *error) {
    VN_TRY(check_tile(world, tile, error));
    return vn_atlas_load(world->atlas, tile, error);
}

vn_status vn_world_load_all_tiles(vn_world *world, vn_error *error) {
    if (!world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_load_all_tiles was given a null pointer");
    for (int64_t tile = 0; tile < vn_world_tile_count(world); tile++) VN_TRY(vn_atlas_load(world->atlas, tile, error));
    return VN_OK;
}

vn_status vn_world_unload_tile(vn_world *world, int64_t tile, vn_error *error) {
    VN_TRY(check_tile(world, tile, error));
    vn_atlas_unload(world->atlas, tile);
    return VN_OK;
}

struct vn_tile_loader {
    vn_world *world;
    vn_tile_reader reader;
};

vn_status vn_tile_loader_create(vn_world *world, vn_tile_loader **loader, vn_error *error) {
    if (loader) *loader = NULL;
    if (!world || !loader) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_tile_loader_create was given a null pointer");
    *loader = vn_allocate_zeroed(&world->allocator, 1, sizeof **loader);
    if (!*loader) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a tile loader");
    (*loader)->world = world;
    return VN_OK;
}

void vn_tile_loader_destroy(vn_tile_loader *loader) {
    if (loader) vn_tile_reader_free(&loader->reader);
    vn_free(loader);
}

vn_status vn_tile_loader_start(vn_tile_loader *loader, int64_t tile, vn_error *error) {
    if (!loader) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_tile_loader_start was given a null pointer");
    VN_TRY(check_tile(loader->world, tile, error));
    vn_tile_reader_start(&loader->reader, loader->world->atlas, tile);
    return VN_OK;
}

vn_status vn_tile_loader_advance(vn_tile_loader *loader, uint64_t bytes, int *is_ready, vn_error *error) {
    if (is_ready) *is_ready = 0;
    if (!loader || !loader->reader.atlas)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the loader has no tile; call vn_tile_loader_start first");
    vn_status status = vn_tile_reader_advance(&loader->reader, bytes, error);
    if (status != VN_OK) vn_tile_reader_free(&loader->reader);
    if (is_ready) *is_ready = vn_tile_reader_is_done(&loader->reader);
    return status;
}

vn_status vn_tile_loader_install(vn_tile_loader *loader, vn_error *error) {
    if (!loader || !vn_tile_reader_is_done(&loader->reader))
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "the loader has no tile ready; call vn_tile_loader_advance until it has");
    vn_status status = vn_atlas_install(loader->world->atlas, loader->reader.tile, loader->reader.levels, error);
    loader->reader.levels = NULL;
    vn_tile_reader_free(&loader->reader);
    return status;
}
