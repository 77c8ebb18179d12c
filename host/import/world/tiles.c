#include "import/world/tiles.h"

#include "atlas/grids.h"
#include "core/error.h"
#include "core/maths.h"
#include "world/world.h"

#include <inttypes.h>

vn_status vn_check_tile_size(int64_t tile_size, vn_error *error) {
    if (tile_size >= VN_SMALLEST_TILE && tile_size <= VN_LARGEST_TILE) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "expected a tile size from %d to %d voxels, not %" PRId64, VN_SMALLEST_TILE,
                   VN_LARGEST_TILE, tile_size);
}

bool vn_needs_whole_volume(const vn_import_options *options) {
    return options->plug_count || options->fill || options->keep_inside || options->reachable_count ||
           options->mark_count;
}

vn_volume_info vn_planned_volume(const vn_frame *frame, int64_t tile_size) {
    vn_voxel size = frame->size;
    vn_volume_info volume = {sizeof volume,
                             frame->origin,
                             frame->voxel_size,
                             size,
                             tile_size,
                             .tile_count = 1,
                             .voxel_height = frame->voxel_height.length};
    if (tile_size)
        volume.tile_count =
            vn_divide_up(size.x, tile_size) * vn_divide_up(size.y, tile_size) * vn_divide_up(size.z, tile_size);
    return volume;
}

vn_status vn_bake_in_tiles(vn_tile_bake *bake, vn_tile_progress *progress, vn_world **world, vn_error *error) {
    int64_t baked;
    bake->previous = progress->previous;
    VN_TRY(vn_world_bake_tiles(bake, NULL, world, &baked, error));
    progress->baked += baked;
    return VN_OK;
}

vn_status vn_cut_into_tiles(vn_world **world, int64_t tile_size, vn_error *error) {
    vn_world *whole = *world;
    vn_status status = vn_world_cut(whole, tile_size, NULL, world, error);
    vn_world_destroy(whole);
    return status;
}

static vn_status load_tiles_near(vn_world *world, vn_point point, double distance, vn_error *error) {
    if (!world->atlas) return VN_OK;
    vn_tile_walk walk = vn_tile_walk_start(world->atlas, vn_box_around(point, vn_all_axes(distance)), true);
    VN_FOR_EACH_TILE (tile, walk) VN_TRY(vn_world_load_tile(world, tile, error));
    return VN_OK;
}

vn_status vn_add_checked_link(vn_world *world, const vn_link *link, vn_error *error) {
    VN_TRY(load_tiles_near(world, link->from, link->snap_distance, error));
    VN_TRY(load_tiles_near(world, link->to, link->snap_distance, error));
    return vn_world_add_link(world, link, NULL, error);
}

vn_status vn_add_regions_and_links(vn_world *world, const vn_import_options *options, vn_error *error) {
    char buffer[VN_LABEL_BYTES];
    vn_error cause;
    for (size_t i = 0; i < options->region_count; i++) {
        const vn_region *region = &options->regions[i].region;
        const char *label = vn_label_or_index(options->regions[i].label, i, buffer);
        vn_status status = vn_world_add_region(world, region, NULL, &cause);
        if (status != VN_OK) return VN_FAIL(error, status, "--region %s: %s", label, cause.message);
        if (!vn_world_tiles_in(world, vn_box_grown(region->box, region->radius), NULL, 0))
            vn_import_warn(options, "--region %s has no effect, because it is outside every volume", label);
    }
    for (size_t i = 0; i < options->link_count; i++) {
        const char *label = vn_label_or_index(options->links[i].label, i, buffer);
        vn_status status = vn_add_checked_link(world, &options->links[i].link, &cause);
        if (status != VN_OK) return VN_FAIL(error, status, "--link %s: %s", label, cause.message);
    }
    return VN_OK;
}

vn_status vn_cut_level(vn_level *level, vn_world **tiled, vn_error *error) {
    vn_tile_bake defaults;
    vn_tile_bake_init(&defaults, sizeof defaults);
    vn_world *whole;
    VN_TRY(vn_world_make(NULL, false, &whole, error));
    vn_status status = vn_world_adopt(whole, "default", level, error);
    if (status == VN_OK) {
        status = vn_world_cut(whole, defaults.tile_size, NULL, tiled, error);
        vn_world_take_level(whole, 0);
    }
    vn_world_destroy(whole);
    return status;
}
