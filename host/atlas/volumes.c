#include "atlas/volumes.h"

#include "atlas/grids.h"
#include "core/error.h"
#include "core/memory.h"
#include "level/rebake.h"

#include <inttypes.h>

// Openings look one voxel beyond the core, so the halo is that much wider than the reach. Its last layer is spare,
// because a level's voxeliser also marks that layer for geometry that only touches it.
static vn_status choose_halo(const vn_atlas *atlas, vn_atlas_volume *volume, vn_error *error) {
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        int64_t reach = vn_agent_reach(&atlas->agents[agent], volume->frame.voxel_size);
        if (reach > VN_LONGEST_REACH)
            return VN_FAIL(error, VN_OVER_LIMIT,
                           "to cut or join volumes, each agent's radius and maximum wall distance must be at most %d "
                           "voxels",
                           VN_LONGEST_REACH);
        if (volume->tile_size) volume->halo = vn_max(volume->halo, reach + 2);
    }
    return VN_OK;
}

static vn_status check_volume(const vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error) {
    if (atlas->volume_count == VN_MOST_VOLUMES)
        return VN_FAIL(error, VN_OVER_LIMIT, "a world can hold at most %d volumes", VN_MOST_VOLUMES);
    if (!tile_size) return vn_check_size(frame->size, error);
    if (tile_size < VN_SMALLEST_TILE || tile_size > VN_LARGEST_TILE)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the tile size must be from %d to %d voxels, not %" PRId64,
                       VN_SMALLEST_TILE, VN_LARGEST_TILE, tile_size);
    for (int axis = 0; axis < 3; axis++)
        if (vn_voxel_along(frame->size, axis) < 1 || vn_voxel_along(frame->size, axis) > VN_MAX_TILED_AXIS)
            return VN_FAIL(error, VN_OVER_LIMIT, "a tiled volume must have 1 to %" PRId64 " voxels along each axis",
                           VN_MAX_TILED_AXIS);
    return VN_OK;
}

vn_status vn_atlas_add_volume(vn_atlas *atlas, const vn_frame *frame, int64_t tile_size, vn_error *error) {
    VN_TRY(check_volume(atlas, frame, tile_size, error));
    vn_voxel size = frame->size, span = tile_size ? (vn_voxel){tile_size, tile_size, tile_size} : size;
    vn_atlas_volume volume = {
        .frame = *frame,
        .box = vn_grid_box(frame, vn_whole_ibox(size)),
        .tile_size = tile_size,
        .tile_span = span,
        .tiles = {vn_divide_up(size.x, span.x), vn_divide_up(size.y, span.y), vn_divide_up(size.z, span.z)},
        .first_tile = atlas->tile_count};
    VN_TRY(choose_halo(atlas, &volume, error));
    int64_t total = atlas->tile_count + vn_volume(volume.tiles);
    if (total > VN_MOST_TILES)
        return VN_FAIL(error, VN_OVER_LIMIT,
                       "the world would have %" PRId64 " tiles, over the limit of %d; use larger tiles", total,
                       VN_MOST_TILES);
    if (!vn_reserve(&atlas->allocator, &atlas->volumes, atlas->volume_count + 1, sizeof volume) ||
        !vn_reserve(&atlas->allocator, &atlas->tiles, (size_t)total, sizeof *atlas->tiles))
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the world's tiles");
    while (atlas->tile_count < total)
        atlas->tiles[atlas->tile_count++] = (vn_tile){.volume = (uint16_t)atlas->volume_count};
    atlas->volumes[atlas->volume_count++] = volume;
    atlas->finest_voxel = fmin(atlas->finest_voxel, frame->voxel_size);
    atlas->coarsest_voxel = fmax(atlas->coarsest_voxel, frame->voxel_size);
    return VN_OK;
}

void vn_atlas_find_neighbours(vn_atlas *atlas) {
    double radius = 0;
    for (size_t agent = 0; agent < atlas->agent_count; agent++) radius = fmax(radius, atlas->agents[agent].radius);
    const vn_atlas_volume *end = atlas->volumes + atlas->volume_count;
    for (const vn_atlas_volume *volume = atlas->volumes; volume < end; volume++)
        for (const vn_atlas_volume *other = atlas->volumes; other < end; other++) {
            if (other == volume) continue;
            vn_box near = vn_box_grown(other->box, radius + other->frame.voxel_size + volume->frame.voxel_size);
            vn_ibox places = vn_places_in(volume, vn_grid_ibox(&volume->frame, near));
            VN_FOR_EACH_VOXEL (place, places) atlas->tiles[vn_tile_at(volume, place)].is_near_others = true;
        }
}
