// Making a tiled world: by joining worlds, by cutting one, or by baking one tile at a time.
#include "atlas/edits.h"
#include "atlas/grids.h"
#include "atlas/links.h"
#include "atlas/tiles/bake.h"
#include "atlas/tiles/convert.h"
#include "atlas/volumes.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/threads.h"
#include "level/bare.h"
#include "voxelise/scene.h"
#include "voxnav_tiles.h"
#include "world/world.h"

#include <string.h>

// ---- Copying a world's volumes and edits ----

static vn_status copy_levels(vn_world *to, const vn_world *from, int64_t tile_size, vn_error *error) {
    vn_bare_level *bare = vn_allocate_zeroed(&to->allocator, from->agent_count, sizeof *bare);
    if (!bare) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to copy a world");
    const vn_level *levels[VN_MOST_AGENTS];
    vn_status status = VN_OK;
    for (size_t i = 0; i < from->agent_count && status == VN_OK; i++) {
        status = vn_bare_level_create(&bare[i], from->agents[i].level, error);
        levels[i] = &bare[i].level;
    }
    if (status == VN_OK) status = vn_add_levels_as_volume(to->atlas, levels, tile_size, error);
    for (size_t i = 0; i < from->agent_count; i++) vn_bare_level_free(&bare[i]);
    vn_free(bare);
    return status;
}

static vn_status copy_volumes(vn_world *to, const vn_world *from, int64_t tile_size, vn_error *error) {
    if (from->atlas ? from->atlas->obstacle_count + from->atlas->carve_count
                    : from->agents[0].level->edits.obstacle_count)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a world with %s cannot be joined or cut; make those edits afterwards",
                       from->atlas && from->atlas->carve_count ? "carved tiles" : "obstacles");
    if (!from->atlas) return copy_levels(to, from, tile_size, error);
    for (size_t at = 0; at < from->atlas->volume_count; at++) VN_TRY(vn_copy_volume(to->atlas, from->atlas, at, error));
    return VN_OK;
}

// In the next three, `first_tile` is the new number of the first tile of `from`, and its ids are raised by `id_offset`.
static vn_status copy_atlas_edits(vn_world *to, const vn_atlas *from, int64_t first_tile, vn_id id_offset,
                                  vn_error *error) {
    for (size_t at = 0; at < from->region_count; at++)
        VN_TRY(vn_atlas_add_region(to->atlas, id_offset + from->regions[at].id, &from->regions[at].given, error));
    for (size_t at = 0; at < from->link_count; at++) {
        const vn_atlas_link *link = &from->links[at];
        vn_link_end ends[VN_MOST_AGENTS][2];
        memcpy(ends, link->ends, from->agent_count * sizeof *ends);
        for (size_t end = 0; end < 2 * from->agent_count; end++)
            if (ends[end / 2][end % 2].tile != VN_NO_TILE) ends[end / 2][end % 2].tile += (int32_t)first_tile;
        VN_TRY(vn_atlas_restore_link(to->atlas, id_offset + link->id, &link->given, ends, error));
    }
    return VN_OK;
}

// A link may be missing from some agents' levels. Returns NULL after the last.
static const vn_placed_link *link_after(const vn_world *world, vn_id id) {
    const vn_placed_link *next = NULL;
    for (size_t i = 0; i < world->agent_count; i++) {
        const vn_edits *edits = &world->agents[i].level->edits;
        for (size_t at = 0; at < edits->link_count; at++)
            if (edits->links[at].id > id && (!next || edits->links[at].id < next->id)) next = &edits->links[at];
    }
    return next;
}

static vn_status copy_level_edits(vn_world *to, const vn_world *from, int64_t first_tile, vn_id id_offset,
                                  vn_error *error) {
    const vn_edits *first = &from->agents[0].level->edits;
    const vn_atlas_volume *volume = vn_volume_of_tile(to->atlas, first_tile);
    for (size_t at = 0; at < first->region_count; at++)
        VN_TRY(vn_atlas_add_region(to->atlas, id_offset + first->regions[at].id, &first->regions[at].given, error));
    for (const vn_placed_link *link = link_after(from, 0); link; link = link_after(from, link->id)) {
        vn_link_end ends[VN_MOST_AGENTS][2];
        for (size_t at = 0; at < 2 * from->agent_count; at++) {
            const vn_placed_link *own = vn_link_with_id(&from->agents[at / 2].level->edits, link->id);
            vn_link_end *end = &ends[at / 2][at % 2];
            *end = (vn_link_end){.tile = VN_NO_TILE};
            if (!own) continue;
            end->at = vn_grid_centre(&volume->frame, own->ends[at % 2]);
            end->tile = (int32_t)vn_tile_at(volume, vn_place_of_voxel(volume, own->ends[at % 2]));
        }
        VN_TRY(vn_atlas_restore_link(to->atlas, id_offset + link->id, &link->given, ends, error));
    }
    return VN_OK;
}

// The world gives each the next id, so that is set first. Rooms come before portals, and each kind is in order of id.
static vn_status copy_rooms(vn_world *to, const vn_world *from, vn_id id_offset, vn_error *error) {
    for (size_t at = 0; at < vn_world_room_count(from); at++) {
        vn_room room;
        vn_room_init(&room, sizeof room);
        to->last_id = id_offset + vn_world_room_at(from, at, &room) - 1;
        VN_TRY(vn_world_add_room(to, &room, NULL, error));
    }
    for (size_t at = 0; at < vn_world_portal_count(from); at++) {
        vn_portal portal;
        vn_portal_init(&portal, sizeof portal);
        to->last_id = id_offset + vn_world_portal_at(from, at, &portal) - 1;
        portal.from += id_offset;
        portal.to += id_offset;
        VN_TRY(vn_world_add_portal(to, &portal, NULL, error));
    }
    return VN_OK;
}

static vn_status copy_world(vn_world *to, const vn_world *from, int64_t tile_size, vn_error *error) {
    int64_t first_tile = to->atlas->tile_count;
    vn_id id_offset = to->last_id;
    if (from->last_id > INT64_MAX - id_offset)
        return VN_FAIL(error, VN_OVER_LIMIT, "the worlds have used up their ids");
    VN_TRY(copy_volumes(to, from, tile_size, error));
    VN_TRY(from->atlas ? copy_atlas_edits(to, from->atlas, first_tile, id_offset, error)
                       : copy_level_edits(to, from, first_tile, id_offset, error));
    VN_TRY(copy_rooms(to, from, id_offset, error));
    to->last_id = id_offset + from->last_id;
    return VN_OK;
}

static vn_status copy_agents(vn_world *to, const vn_world *from, bool opens_boundary, vn_error *error) {
    if (!from->agent_count) return VN_FAIL(error, VN_BAD_ARGUMENT, "a world needs an agent before it is joined or cut");
    for (size_t i = 0; i < from->agent_count; i++) {
        vn_agent body = *vn_world_body(from, i);
        if (opens_boundary) body.boundary = VN_BOUNDARY_OPEN;
        VN_TRY(vn_world_add_tiled_agent(to, from->agents[i].name, &body, error));
    }
    return VN_OK;
}

// ---- Joining and cutting ----

static vn_status check_same_body(const vn_agent *a, const vn_agent *b, const char *name, vn_error *error) {
    enum { SHARED_MEASURES = 3 }; // the rest are a walker's, which its height tells from the others
    const struct {
        const char *name;
        double first, own;
    } measures[] = {{"radius", a->radius, b->radius},
                    {"maximum wall distance", a->max_wall, b->max_wall},
                    {"height", a->height, b->height},
                    {"maximum step", a->max_step, b->max_step},
                    {"maximum slope", a->max_slope, b->max_slope},
                    {"maximum drop", a->max_drop, b->max_drop}};
    for (size_t at = 0; at < (a->kind == VN_AGENT_WALKER ? VN_COUNT(measures) : SHARED_MEASURES); at++)
        if (!vn_same_length(measures[at].first, measures[at].own))
            return VN_FAIL(error, VN_BAD_ARGUMENT, "its agent '%s' has %s %.12g, and the first's has %.12g", name,
                           measures[at].name, measures[at].own, measures[at].first);
    if (a->shape == b->shape && a->up == b->up) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "its agent '%s' has another %s than the first's", name,
                   a->shape != b->shape ? "shape" : "up axis");
}

vn_status vn_check_same_agents(const vn_world *first, const vn_world *other, vn_error *error) {
    if (other->agent_count != first->agent_count)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "it has %zu agents, and the first has %zu", other->agent_count,
                       first->agent_count);
    for (size_t i = 0; i < first->agent_count; i++) {
        const char *name = first->agents[i].name;
        const vn_agent *a = vn_world_body(first, i), *b = vn_world_body(other, i);
        if (strcmp(name, other->agents[i].name) != 0)
            return VN_FAIL(error, VN_BAD_ARGUMENT, "it has the agent '%s' where the first has '%s'",
                           other->agents[i].name, name);
        VN_TRY(check_same_body(a, b, name, error));
    }
    return VN_OK;
}

static vn_status join(vn_world *joined, const vn_world *const *parts, size_t count, vn_error *error) {
    VN_TRY(copy_agents(joined, parts[0], count > 1, error));
    for (size_t at = 0; at < count; at++) {
        vn_error cause;
        vn_status status = vn_check_same_agents(parts[0], parts[at], &cause);
        if (status == VN_OK) status = copy_world(joined, parts[at], 0, &cause);
        if (status != VN_OK)
            return VN_FAIL(error, status, "cannot join world %zu of %zu: %s", at + 1, count, cause.message);
    }
    vn_atlas_find_neighbours(joined->atlas);
    vn_unsnap_links_in_overlaps(joined->atlas);
    return VN_OK;
}

vn_status vn_world_join(const vn_world *const *parts, size_t count, const vn_world_options *options, vn_world **joined,
                        vn_error *error) {
    if (joined) *joined = NULL;
    bool has_null = !parts || !joined;
    for (size_t at = 0; at < count && !has_null; at++) has_null = !parts[at];
    if (has_null) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_join was given a null pointer");
    if (!count) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_join needs at least one world");
    vn_status status = vn_world_make_tiled(options, joined, error);
    return vn_world_keep_if_made(status == VN_OK ? join(*joined, parts, count, error) : status, joined);
}

// The atlas checks the rest of the range, and takes 0 to mean one tile.
static vn_status check_tile_size(int64_t tile_size, vn_error *error) {
    if (tile_size) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "the tile size must be from %d to %d voxels, not 0", VN_SMALLEST_TILE,
                   VN_LARGEST_TILE);
}

vn_status vn_world_cut(const vn_world *whole, int64_t tile_size, const vn_world_options *options, vn_world **tiled,
                       vn_error *error) {
    if (tiled) *tiled = NULL;
    if (!whole || !tiled) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_cut was given a null pointer");
    if (whole->atlas)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "a world that is tiled already cannot be cut; cut its parts before joining them");
    VN_TRY(check_tile_size(tile_size, error));
    vn_status status = vn_world_make_tiled(options, tiled, error);
    if (status == VN_OK) status = copy_agents(*tiled, whole, false, error);
    return vn_world_keep_if_made(status == VN_OK ? copy_world(*tiled, whole, tile_size, error) : status, tiled);
}

// ---- Baking ----

void vn_tile_bake_init(vn_tile_bake *bake, size_t size) {
    const vn_tile_bake defaults = {.tile_size = 112}; // with the usual halo, a row then fills two words
    vn_options_init(bake, size, &defaults, sizeof defaults);
}

// The two must have one grid. A walker needs headroom where the others need a margin, so neither need hold the other.
static vn_frame frame_around_both(vn_frame frame, const vn_frame *other) {
    vn_box box =
        vn_box_union(vn_grid_box(&frame, vn_whole_ibox(frame.size)), vn_grid_box(other, vn_whole_ibox(other->size)));
    frame.origin = box.low;
    frame.size = vn_grid_voxel(&frame, vn_plus_times(box.high, vn_frame_sides(&frame), 0.5));
    return frame;
}

static vn_status choose_frame(vn_frame *frame, const vn_tile_bake *bake, const vn_atlas *atlas, vn_error *error) {
    *frame = bake->solids ? vn_frame_of(bake->solids) : (vn_frame){0};
    if (bake->solids) return VN_OK;
    vn_build_options build;
    VN_TRY(vn_build_options_read(&build, bake->build, error));
    const vn_box *extent = bake->scene->extent.low.x > bake->scene->extent.high.x ? NULL : &bake->scene->extent;
    for (size_t agent = 0; agent < atlas->agent_count; agent++) {
        vn_frame own;
        build.agent = &atlas->agents[agent];
        VN_TRY(vn_frame_choose(&own, extent, &build, true, error));
        *frame = agent ? frame_around_both(*frame, &own) : own;
    }
    return VN_OK;
}

static vn_status bake_tiles(vn_world *world, const vn_tile_bake *bake, int64_t *baked, vn_error *error) {
    for (size_t at = 0; at < bake->agent_count; at++) {
        if (!bake->agent_names[at]) return VN_FAIL(error, VN_BAD_ARGUMENT, "an agent needs a name");
        VN_TRY(vn_world_add_tiled_agent(world, bake->agent_names[at], bake->agents[at], error));
    }
    vn_volume_bake volume = {.scene = bake->scene,
                             .solids = bake->solids,
                             .tile_size = bake->tile_size,
                             .previous = bake->previous ? bake->previous->atlas : NULL,
                             .threads = bake->threads ? bake->threads : vn_core_count()};
    VN_TRY(choose_frame(&volume.frame, bake, world->atlas, error));
    return vn_bake_volume(world->atlas, &volume, baked, error);
}

vn_status vn_world_bake_tiles(const vn_tile_bake *bake, const vn_world_options *options, vn_world **world,
                              int64_t *baked, vn_error *error) {
    if (world) *world = NULL;
    if (!bake || !world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_bake_tiles was given a null pointer");
    vn_tile_bake chosen;
    vn_tile_bake_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, bake, "vn_tile_bake", error));
    if (!chosen.scene == !chosen.solids)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a tile bake needs either a scene or a level's solids, and not both");
    if (!chosen.agent_count || !chosen.agents || !chosen.agent_names)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a tile bake needs at least one agent, with its name");
    if (chosen.threads < 0 || chosen.threads > VN_MOST_THREADS)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a tile bake's threads must be from 0 to %d, not %d", VN_MOST_THREADS,
                       chosen.threads);
    VN_TRY(check_tile_size(chosen.tile_size, error));
    vn_status status = vn_world_make_tiled(options, world, error);
    return vn_world_keep_if_made(status == VN_OK ? bake_tiles(*world, &chosen, baked, error) : status, world);
}
