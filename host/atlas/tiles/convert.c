#include "atlas/tiles/convert.h"

#include "atlas/edits.h"
#include "atlas/grids.h"
#include "atlas/tiles/build.h"
#include "atlas/tiles/codec.h"
#include "atlas/tiles/footing.h"
#include "atlas/volumes.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "level/ball.h"
#include "level/ground/update.h"
#include "level/rebake.h"
#include "level/regions_and_links.h"

// ---- Opening the margins ----

// A walker keeps no margin from the top or the bottom.
static vn_voxel margin_widths(const vn_atlas *atlas, int64_t tile, size_t agent) {
    const vn_agent *body = &atlas->agents[agent];
    int64_t width = vn_ball_reach(vn_blocking_ball(body, vn_volume_of_tile(atlas, tile)->frame.voxel_size));
    vn_voxel widths = {width, width, width};
    if (body->kind == VN_AGENT_WALKER) *vn_voxel_axis(&widths, vn_up_axis(body->up)) = 0;
    return widths;
}

// The part of one face's margin that a tile's levels hold, in their voxels. It is empty if there is none to open.
static vn_ibox margin_in(const vn_atlas *atlas, int64_t tile, size_t agent, vn_boundary before, int face) {
    const vn_atlas_volume *volume = vn_volume_of_tile(atlas, tile);
    int64_t width = vn_voxel_along(margin_widths(atlas, tile, agent), face / 2);
    vn_ibox margin = vn_voxels_of(volume), held = vn_tile_voxels(atlas, tile);
    if (face % 2) *vn_voxel_axis(&margin.low, face / 2) = vn_voxel_along(volume->frame.size, face / 2) - width;
    else *vn_voxel_axis(&margin.high, face / 2) = width - 1;
    margin = vn_ibox_from(held.low, vn_ibox_overlap(margin, held));
    return before == atlas->agents[agent].boundary || vn_ibox_is_empty(margin) ? (vn_ibox){.low = {1, 1, 1}} : margin;
}

static uint64_t hash_margins(const vn_atlas *atlas, int64_t tile, size_t agent, vn_boundary before, uint64_t hash) {
    for (int face = 0; face < 6; face++) {
        vn_ibox margin = margin_in(atlas, tile, agent, before, face);
        if (!vn_ibox_is_empty(margin)) hash = vn_hash(&margin, sizeof margin, hash + agent);
    }
    return hash;
}

// Beside space that was pruned, the margin stays impassable too.
static void open_margin(vn_level *level, vn_ibox margin, vn_ibox inner, vn_patch fitting) {
    VN_FOR_EACH_VOXEL (at, margin) {
        if (!vn_bits_get(&fitting.bits, vn_voxel_minus(at, fitting.corner))) continue;
        vn_voxel beside = vn_ibox_clamp(inner, at);
        if (vn_ibox_is_empty(inner) || vn_bits_has(&level->passable, beside) ||
            !vn_bits_has(&fitting.bits, vn_voxel_minus(beside, fitting.corner)))
            vn_bits_set(&level->passable, at);
    }
}

static vn_status open_margins(const vn_atlas *atlas, int64_t tile, size_t agent, vn_boundary before, vn_level *level,
                              vn_error *error) {
    vn_voxel widths = margin_widths(atlas, tile, agent);
    vn_ibox inner =
        vn_ibox_from(vn_tile_voxels(atlas, tile).low, vn_ibox_widened(vn_voxels_of(vn_volume_of_tile(atlas, tile)),
                                                                      vn_voxel_minus((vn_voxel){0}, widths)));
    level->agent = atlas->agents[agent];
    if (vn_is_walker(level)) VN_TRY(vn_walker_job_for(&level->ground.job, level, &level->agent, error));
    for (int face = 0; face < 6; face++) {
        vn_ibox margin = margin_in(atlas, tile, agent, before, face);
        if (vn_ibox_is_empty(margin)) continue;
        vn_patch fitting;
        vn_ibox around = vn_ibox_overlap(vn_ibox_widened(margin, widths), vn_whole_ibox(level->solid.size));
        vn_status status = vn_fitting_voxels(&fitting, level, around, (vn_patch){0}, error);
        if (status == VN_OK) open_margin(level, margin, inner, fitting);
        vn_bits_free(&fitting.bits);
        VN_TRY(status);
    }
    return VN_OK;
}

// ---- From whole levels ----

static vn_status hash_cut(const void *context, const vn_atlas *atlas, int64_t tile, uint64_t *hash, vn_error *error) {
    const vn_level *const *whole = context;
    *hash = vn_tile_seed(atlas, tile);
    VN_TRY(vn_hash_tile_of(&whole[0]->solid, atlas, tile, hash, error));
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        VN_TRY(vn_hash_tile_of(&whole[agent]->passable, atlas, tile, hash, error));
        if (vn_agent_walks(atlas, agent)) VN_TRY(vn_hash_footing_of(whole[agent], atlas, tile, hash, error));
        *hash = hash_margins(atlas, tile, agent, whole[agent]->agent.boundary, *hash);
    }
    return VN_OK;
}

// The voxels of the lowest layer stood on solids that the tile does not hold.
static void clear_lowest_layer(vn_bits *passable, vn_up up) {
    vn_voxel low = {0}, end = passable->size;
    if (vn_is_upside_down(up)) *vn_voxel_axis(&low, vn_up_axis(up)) = vn_voxel_along(end, vn_up_axis(up)) - 1;
    else *vn_voxel_axis(&end, vn_up_axis(up)) = 1;
    vn_bits_fill_box(passable, low, end, false);
}

static vn_status make_cut(const void *context, const vn_atlas *atlas, int64_t tile, vn_level **levels,
                          vn_error *error) {
    const vn_level *const *whole = context;
    vn_frame frame = vn_tile_frame(atlas, tile);
    vn_ibox held = vn_tile_voxels(atlas, tile);
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        vn_bits solid;
        VN_TRY(vn_cut_out_tile(&solid, &whole[agent]->solid, atlas, tile, error));
        VN_TRY(vn_level_adopt_in(&frame, &solid, &atlas->allocator, &levels[agent], error));
        vn_blit((vn_patch){held.low, levels[agent]->passable}, vn_whole_patch(&whole[agent]->passable), held, VN_COPY);
        if (vn_agent_walks(atlas, agent)) {
            clear_lowest_layer(&levels[agent]->passable, atlas->agents[agent].up);
            VN_TRY(vn_cut_out_footing(levels[agent], whole[agent], atlas, tile, error));
        }
        VN_TRY(open_margins(atlas, tile, agent, whole[agent]->agent.boundary, levels[agent], error));
    }
    return VN_OK;
}

vn_status vn_add_levels_as_volume(vn_atlas *atlas, const vn_level *const *levels, int64_t tile_size, vn_error *error) {
    vn_frame frame = vn_frame_of(levels[0]);
    VN_TRY(vn_atlas_add_volume(atlas, &frame, tile_size, error));
    return vn_fill_last_volume(atlas, &(vn_tile_source){hash_cut, make_cut, .context = levels}, NULL, error);
}

// ---- From another atlas ----

typedef struct original {
    const vn_atlas *atlas;
    int64_t tile_offset; // from a new tile's number to the original's
} original;

// A tile with no margin to open keeps its hash, and so is copied as it is.
static vn_status hash_copy(const void *context, const vn_atlas *atlas, int64_t tile, uint64_t *hash, vn_error *error) {
    (void)error;
    const original *from = context;
    *hash = from->atlas->tiles[tile + from->tile_offset].stored.source_hash;
    for (size_t agent = 0; agent < atlas->agent_count; agent++)
        *hash = hash_margins(atlas, tile, agent, from->atlas->agents[agent].boundary, *hash);
    return VN_OK;
}

static vn_status make_copy(const void *context, const vn_atlas *atlas, int64_t tile, vn_level **levels,
                           vn_error *error) {
    const original *from = context;
    vn_level **read;
    VN_TRY(vn_read_tile(from->atlas, tile + from->tile_offset, &read, error));
    for (size_t agent = 0; agent < atlas->agent_count; agent++) levels[agent] = read[agent];
    vn_free(read);
    for (size_t agent = 0; agent < atlas->agent_count; agent++)
        VN_TRY(open_margins(atlas, tile, agent, from->atlas->agents[agent].boundary, levels[agent], error));
    return VN_OK;
}

vn_status vn_copy_volume(vn_atlas *atlas, const vn_atlas *from, size_t volume, vn_error *error) {
    const vn_atlas_volume *old = &from->volumes[volume];
    original context = {from, old->first_tile - atlas->tile_count};
    VN_TRY(vn_atlas_add_volume(atlas, &old->frame, old->tile_size, error));
    return vn_fill_last_volume(atlas, &(vn_tile_source){hash_copy, make_copy, &context, .previous = from}, NULL, error);
}

// ---- To a whole level ----

static vn_status copy_core(const vn_atlas *atlas, int64_t tile, size_t agent, vn_level *whole, vn_error *error) {
    vn_level **levels;
    VN_TRY(vn_read_tile(atlas, tile, &levels, error));
    vn_voxel corner = vn_tile_voxels(atlas, tile).low;
    vn_ibox core = vn_tile_core(atlas, tile);
    vn_blit(vn_whole_patch(&whole->solid), (vn_patch){corner, levels[agent]->solid}, core, VN_COPY);
    vn_blit(vn_whole_patch(&whole->passable), (vn_patch){corner, levels[agent]->passable}, core, VN_COPY);
    vn_status status = vn_is_walker(whole) ? vn_paste_footing(whole, levels[agent], atlas, tile, error) : VN_OK;
    vn_destroy_tile_levels(atlas, levels);
    return status;
}

static vn_status copy_link(const vn_atlas *atlas, const vn_atlas_link *link, size_t volume, size_t agent,
                           vn_level *level, vn_error *error) {
    vn_voxel ends[2];
    for (int at = 0; at < 2; at++) {
        vn_link_end end = link->ends[agent][at];
        if (end.tile == VN_NO_TILE || atlas->tiles[end.tile].volume != volume) return VN_OK;
        if (end.is_pending) vn_level_nearest_passable(level, end.at, link->given.snap_distance, &end.at);
        ends[at] = vn_level_voxel_at(level, end.at);
        if (!vn_inside(level->solid.size, ends[at])) return VN_OK;
    }
    return vn_same_voxel(ends[0], ends[1]) ? VN_OK
                                           : vn_place_link(level, &link->given, ends, &(vn_id){link->id}, error);
}

vn_status vn_assemble_level(const vn_atlas *atlas, size_t volume, size_t agent, vn_level **level, vn_error *error) {
    const vn_atlas_volume *own = &atlas->volumes[volume];
    vn_bits solid;
    *level = NULL;
    VN_TRY(vn_bits_create(&solid, own->frame.size, &atlas->allocator, error));
    VN_TRY(vn_level_adopt_in(&own->frame, &solid, &atlas->allocator, level, error));
    (*level)->agent = atlas->agents[agent];
    for (int64_t tile = own->first_tile; tile < own->first_tile + vn_volume(own->tiles); tile++)
        VN_TRY(copy_core(atlas, tile, agent, *level, error));
    VN_TRY(vn_build_ground(*level, error));
    VN_TRY(vn_replay_edits(atlas, level, 1, error));
    for (size_t at = 0; at < atlas->link_count; at++)
        VN_TRY(copy_link(atlas, &atlas->links[at], volume, agent, *level, error));
    return VN_OK;
}
