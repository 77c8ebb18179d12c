#include "import/world/overview.h"

#include "atlas/edits.h"
#include "atlas/grids.h"
#include "atlas/tiles/build.h"
#include "atlas/tiles/codec.h"
#include "core/error.h"
#include "level/ground/update.h"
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

// The last voxel, along each axis, that is in the core and in the same cell as `at`.
static vn_voxel last_in_cell(const vn_frame *cells, const vn_frame *own, vn_ibox core, vn_voxel at) {
    vn_point corner = vn_grid_point(cells, vn_grid_voxel(cells, vn_grid_centre(own, at)), 1);
    vn_voxel last = vn_grid_voxel(own, vn_minus(corner, vn_times(vn_frame_sides(own), 0.5)));
    return (vn_voxel){vn_max(vn_min(last.x, core.high.x), at.x), vn_max(vn_min(last.y, core.high.y), at.y),
                      vn_max(vn_min(last.z, core.high.z), at.z)};
}

static void merge_rows(uint64_t *merged, const vn_bits *voxels, vn_voxel first, vn_voxel last) {
    for (int64_t word = 0; word < voxels->row_words; word++) {
        uint64_t any = 0;
        for (int64_t z = first.z; z <= last.z && ~any; z++)
            for (int64_t y = first.y; y <= last.y; y++) any |= vn_bits_row(voxels, y, z)[word];
        merged[word] = any;
    }
}

// It works on a row of cells at a time, since a large world has too many voxels to visit each.
static void mark_core(vn_bits *cells, const vn_frame *frame, const vn_bits *voxels, const vn_atlas *atlas,
                      int64_t tile) {
    vn_frame own = vn_tile_frame(atlas, tile);
    vn_ibox core = vn_ibox_from(vn_tile_voxels(atlas, tile).low, vn_tile_core(atlas, tile));
    uint64_t row[VN_MAX_AXIS / 64] = {0};
    for (vn_voxel at = core.low, last = at; at.z <= core.high.z; at.z = last.z + 1)
        for (at.y = core.low.y; at.y <= core.high.y; at.y = last.y + 1) {
            last = last_in_cell(frame, &own, core, at);
            merge_rows(row, voxels, at, last);
            vn_voxel set = {next_set(row, core.low.x, core.high.x), at.y, at.z};
            for (; set.x <= core.high.x;
                 set.x = next_set(row, last_in_cell(frame, &own, core, set).x + 1, core.high.x)) {
                vn_voxel cell = vn_grid_voxel(frame, vn_grid_centre(&own, set));
                if (vn_inside(cells->size, cell)) vn_bits_set(cells, cell);
            }
        }
}

// The latest tile that was read. Identical tiles share their data, so it may serve for the next one too.
typedef struct read_tile {
    vn_level **levels;
    uint64_t offset;
    bool has_solids;
} read_tile;

static vn_status read_unless_same(read_tile *read, const vn_atlas *atlas, int32_t agent, int64_t tile,
                                  vn_error *error) {
    bool is_edited = atlas->obstacle_count || atlas->carve_count || atlas->barrier_count;
    if (read->levels && !is_edited && read->offset == atlas->tiles[tile].stored.offset) return VN_OK;
    vn_destroy_tile_levels(atlas, read->levels);
    VN_TRY(vn_read_tile(atlas, tile, &read->levels, error));
    if (is_edited) VN_TRY(vn_replay_edits(atlas, &read->levels[agent], 1, error));
    read->offset = atlas->tiles[tile].stored.offset;
    read->has_solids = vn_bits_count(&read->levels[agent]->solid) > 0;
    return VN_OK;
}

static vn_status mark_tiles(vn_level *overview, const vn_atlas *atlas, int32_t agent, vn_error *error) {
    vn_frame frame = vn_frame_of(overview);
    read_tile read = {0};
    vn_status status = VN_OK;
    for (int64_t tile = 0; tile < atlas->tile_count; tile++) {
        status = read_unless_same(&read, atlas, agent, tile, error);
        if (status != VN_OK) break;
        if (read.has_solids) mark_core(&overview->solid, &frame, &read.levels[agent]->solid, atlas, tile);
        mark_core(&overview->passable, &frame, &read.levels[agent]->passable, atlas, tile);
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

// A cell may hold both a floor and the voxels that stand on it, and then the cell above stands for those.
static vn_status lift_ground(vn_level *overview, vn_error *error) {
    vn_patch buried;
    vn_ibox whole = vn_whole_ibox(overview->solid.size);
    VN_TRY(vn_patch_create(&buried, whole, NULL, error));
    vn_blend_whole(&buried.bits, &overview->passable, VN_COPY);
    vn_blend_whole(&buried.bits, &overview->solid, VN_AND);
    *vn_voxel_axis(&buried.corner, vn_up_axis(overview->agent.up)) = vn_is_upside_down(overview->agent.up) ? -1 : 1;
    vn_blit(vn_whole_patch(&overview->passable), buried, whole, VN_OR);
    vn_bits_free(&buried.bits);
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
    if (vn_is_walker(level)) VN_TRY(lift_ground(level, error));
    vn_blend_whole(&level->passable, &level->solid, VN_AND_NOT);
    VN_TRY(vn_build_ground(level, error));
    return add_regions_and_links(level, world->atlas, agent, error);
}
