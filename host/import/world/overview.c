#include "import/world/overview.h"

#include "atlas/edits.h"
#include "atlas/grids.h"
#include "atlas/tiles/build.h"
#include "atlas/tiles/codec.h"
#include "core/error.h"
#include "level/regions_and_links.h"
#include "world/world.h"

#include <math.h>

enum { LONGEST_SIDE = 1024, MOST_VOXELS = 32 << 20 };

vn_box vn_tiled_world_box(const vn_world *world) {
    vn_box box = world->atlas->volumes[0].box;
    for (size_t i = 1; i < world->atlas->volume_count; i++) box = vn_box_union(box, world->atlas->volumes[i].box);
    return box;
}

double vn_coarsest_voxel_size(const vn_world *world) { return world->atlas->coarsest_voxel; }

static vn_status choose_frame(vn_frame *frame, const vn_atlas *atlas, vn_box box, vn_error *error) {
    vn_point sides = vn_minus(box.high, box.low);
    double least =
        fmax(fmax(sides.x, fmax(sides.y, sides.z)) / LONGEST_SIDE, cbrt(sides.x * sides.y * sides.z / MOST_VOXELS));
    double voxel_size = atlas->coarsest_voxel * ceil(least / atlas->coarsest_voxel);
    return vn_frame_around(frame, box, 1, atlas->volumes[0].frame.origin, voxel_size, error);
}

// The first set voxel of a row from `x` on, or one beyond `last`.
static int64_t next_set(const uint64_t *row, int64_t x, int64_t last) {
    for (; x <= last; x = (x | 63) + 1)
        if (row[x / 64] >> x % 64) return x + __builtin_ctzll(row[x / 64] >> x % 64);
    return x;
}

static void mark_core(vn_bits *cells, const vn_frame *frame, const vn_bits *voxels, const vn_atlas *atlas,
                      int64_t tile) {
    vn_frame own = vn_tile_frame(atlas, tile);
    vn_ibox core = vn_ibox_from(vn_tile_voxels(atlas, tile).low, vn_tile_core(atlas, tile));
    for (int64_t z = core.low.z; z <= core.high.z; z++)
        for (int64_t y = core.low.y; y <= core.high.y; y++) {
            const uint64_t *row = vn_bits_row(voxels, y, z);
            for (int64_t x = next_set(row, core.low.x, core.high.x); x <= core.high.x;) {
                vn_voxel cell = vn_grid_voxel(frame, vn_grid_centre(&own, (vn_voxel){x, y, z}));
                if (vn_inside(cells->size, cell)) vn_bits_set(cells, cell);
                // The other voxels in this cell can add nothing.
                int64_t beyond = vn_grid_index(vn_in_grid(&own, vn_grid_point(frame, cell, 1)).x + 0.5);
                x = next_set(row, vn_max(beyond, x + 1), core.high.x);
            }
        }
}

// Most tiles of a large world are empty space.
static void mark_plane(vn_bits *cells, const vn_frame *frame, const vn_bits *voxels, int64_t count,
                       const vn_atlas *atlas, int64_t tile) {
    if (count == vn_volume(voxels->size)) {
        vn_box centres = vn_grid_hull(&vn_volume_of_tile(atlas, tile)->frame, vn_tile_core(atlas, tile));
        vn_ibox box = vn_ibox_overlap(vn_grid_ibox(frame, centres), vn_whole_ibox(cells->size));
        VN_FOR_EACH_VOXEL (cell, box) vn_bits_set(cells, cell);
    } else if (count) {
        mark_core(cells, frame, voxels, atlas, tile);
    }
}

// The latest tile that was read. Identical tiles share their data, so it may serve for the next one too.
typedef struct read_tile {
    vn_level **levels;
    uint64_t offset;
    int64_t solid, passable;
} read_tile;

static vn_status read_unless_same(read_tile *read, const vn_atlas *atlas, int32_t agent, int64_t tile,
                                  vn_error *error) {
    bool is_edited = atlas->obstacle_count || atlas->carve_count || atlas->barrier_count;
    if (read->levels && !is_edited && read->offset == atlas->tiles[tile].stored.offset) return VN_OK;
    vn_destroy_tile_levels(atlas, read->levels);
    VN_TRY(vn_read_tile(atlas, tile, &read->levels, error));
    if (is_edited) VN_TRY(vn_replay_edits(atlas, &read->levels[agent], 1, error));
    read->offset = atlas->tiles[tile].stored.offset;
    read->solid = vn_bits_count(&read->levels[agent]->solid);
    read->passable = vn_bits_count(&read->levels[agent]->passable);
    return VN_OK;
}

static vn_status mark_tiles(vn_level *overview, const vn_atlas *atlas, int32_t agent, vn_error *error) {
    vn_frame frame = vn_frame_of(overview);
    read_tile read = {0};
    vn_status status = VN_OK;
    for (int64_t tile = 0; tile < atlas->tile_count; tile++) {
        status = read_unless_same(&read, atlas, agent, tile, error);
        if (status != VN_OK) break;
        mark_plane(&overview->solid, &frame, &read.levels[agent]->solid, read.solid, atlas, tile);
        mark_plane(&overview->passable, &frame, &read.levels[agent]->passable, read.passable, atlas, tile);
    }
    vn_destroy_tile_levels(atlas, read.levels);
    return status;
}

static vn_status add_regions_and_links(vn_level *overview, const vn_atlas *atlas, int32_t agent, vn_error *error) {
    for (size_t i = 0; i < atlas->region_count; i++)
        VN_TRY(vn_level_add_region(overview, &atlas->regions[i].given, NULL, error));
    for (const vn_atlas_link *link = atlas->links; link < atlas->links + atlas->link_count; link++) {
        const vn_link_end *own = link->ends[agent];
        vn_voxel ends[2] = {vn_level_voxel_at(overview, own[0].at), vn_level_voxel_at(overview, own[1].at)};
        if (own[0].tile != VN_NO_TILE && own[1].tile != VN_NO_TILE && !vn_same_voxel(ends[0], ends[1]) &&
            vn_inside(overview->solid.size, ends[0]) && vn_inside(overview->solid.size, ends[1]))
            VN_TRY(vn_place_link(overview, &link->given, ends, &(vn_id){0}, error));
    }
    return VN_OK;
}

vn_status vn_make_overview(const vn_world *world, int32_t agent, vn_box box, vn_level **overview, vn_error *error) {
    *overview = NULL;
    vn_frame frame;
    vn_bits solid;
    VN_TRY(choose_frame(&frame, world->atlas, box, error));
    VN_TRY(vn_bits_create(&solid, frame.size, NULL, error));
    VN_TRY(vn_level_adopt_in(&frame, &solid, NULL, overview, error));
    vn_level *level = *overview;
    level->agent = *vn_world_body(world, (size_t)agent);
    vn_blend_whole(&level->passable, &level->solid, VN_COPY); // both start empty
    VN_TRY(mark_tiles(level, world->atlas, agent, error));
    vn_blend_whole(&level->passable, &level->solid, VN_AND_NOT);
    return add_regions_and_links(level, world->atlas, agent, error);
}
