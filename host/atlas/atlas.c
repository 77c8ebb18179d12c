#include "atlas/atlas.h"

#include "atlas/grids.h"
#include "core/error.h"
#include "core/memory.h"
#include "level/rebake.h"

#include <inttypes.h>

vn_status vn_atlas_create(const vn_allocator *allocator, vn_atlas **atlas, vn_error *error) {
    *atlas = vn_allocate_zeroed(allocator, 1, sizeof **atlas);
    if (!*atlas) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a tiled world");
    if (allocator) (*atlas)->allocator = *allocator;
    (*atlas)->store.owned.allocator = &(*atlas)->allocator;
    (*atlas)->finest_voxel = INFINITY;
    return VN_OK;
}

void vn_destroy_tile_levels(const vn_atlas *atlas, vn_level **levels) {
    for (size_t agent = 0; levels && agent < atlas->agent_count; agent++) vn_level_destroy(levels[agent]);
    vn_free(levels);
}

static void free_shapes(vn_atlas_shape *shapes, size_t count) {
    for (size_t at = 0; at < count; at++) vn_scene_destroy(shapes[at].scene);
    vn_free(shapes);
}

void vn_atlas_destroy(vn_atlas *atlas) {
    if (!atlas) return;
    for (int64_t tile = 0; tile < atlas->tile_count; tile++) {
        vn_destroy_tile_levels(atlas, atlas->tiles[tile].levels);
        vn_free(atlas->tiles[tile].learnt);
    }
    for (size_t at = 0; at < atlas->link_count; at++) vn_free(atlas->links[at].ends);
    free_shapes(atlas->obstacles, atlas->obstacle_count);
    free_shapes(atlas->carves, atlas->carve_count);
    vn_tile_store_free(&atlas->store);
    void *arrays[] = {atlas->volumes, atlas->tiles, atlas->openings, atlas->regions, atlas->links, atlas->barriers};
    for (size_t at = 0; at < VN_COUNT(arrays); at++) vn_free(arrays[at]);
    vn_free(atlas);
}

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

void vn_atlas_note_change(vn_atlas *atlas, vn_box box, bool is_edit) {
    atlas->changes[atlas->revision++ % VN_REMEMBERED_CHANGES] = (vn_atlas_change){box, is_edit};
}

bool vn_atlas_has_changed(const vn_atlas *atlas, uint64_t since, vn_box box) {
    if (atlas->revision - since > VN_REMEMBERED_CHANGES) return true;
    for (; since < atlas->revision; since++)
        if (vn_boxes_touch(atlas->changes[since % VN_REMEMBERED_CHANGES].box, box)) return true;
    return false;
}

int64_t vn_tile_walk_next(vn_tile_walk *walk) {
    while (walk->next.z > walk->places.high.z) {
        if (walk->next_volume == walk->atlas->volume_count) return VN_NO_TILE;
        const vn_atlas_volume *volume = &walk->atlas->volumes[walk->next_volume++];
        vn_ibox voxels = vn_grid_ibox(&volume->frame, walk->box);
        // One more voxel covers the voxelisers' rounding.
        walk->places = vn_places_in(volume, vn_ibox_grown(voxels, walk->counts_halos ? volume->halo + 1 : 0));
        walk->next = walk->places.low;
    }
    vn_voxel *next = &walk->next;
    int64_t tile = vn_tile_at(&walk->atlas->volumes[walk->next_volume - 1], *next);
    if (next->x++ < walk->places.high.x) return tile;
    next->x = walk->places.low.x;
    if (next->y++ < walk->places.high.y) return tile;
    next->y = walk->places.low.y;
    next->z++;
    return tile;
}
