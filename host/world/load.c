// Reads the sections of a world's .vnav file, which may also be that of a single level.
#include "world/file.h"

#include "atlas/storage.h"
#include "core/error.h"
#include "formats/packed_bits.h"
#include "level/staging.h"
#include "world/rooms/storage.h"

#include <inttypes.h>
#include <string.h>

static bool is_known(const char tag[4], uint32_t agent, uint32_t agent_count) {
    bool is_worlds_own = !memcmp(tag, VN_VNAV_WORLD_TAG, 4) || !memcmp(tag, VN_VNAV_OBSTACLES_TAG, 4) ||
                         !memcmp(tag, VN_VNAV_ROOMS_TAG, 4);
    return is_worlds_own ? agent == 0 : vn_vnav_is_level_section(tag, agent, agent_count);
}

static bool is_known_if_tiled(const char tag[4], uint32_t agent, uint32_t agent_count) {
    static const char OWN[][5] = {VN_VNAV_WORLD_TAG, VN_VNAV_TILES_TAG,     VN_VNAV_EDITS_TAG,
                                  VN_VNAV_ROOMS_TAG, VN_VNAV_TILE_DATA_TAG, "SRCE"};
    for (size_t i = 0; i < VN_COUNT(OWN); i++)
        if (!memcmp(tag, OWN[i], 4)) return agent == 0;
    return !memcmp(tag, "AGNT", 4) && agent < agent_count;
}

static vn_status read_tiled_agent(vn_world *world, vn_vnav_file file, const char *name, vn_error *error) {
    vn_cursor payload;
    vn_agent body;
    VN_TRY(vn_vnav_find(file, "AGNT", (uint32_t)world->agent_count, &payload, error));
    if (!payload.at) return VN_FAIL(error, VN_BAD_FILE, "the section AGNT is missing");
    VN_TRY(vn_vnav_verdict(vn_vnav_read_agent(&payload, &body, error), &payload, "AGNT", error));
    return vn_world_add_tiled_agent(world, name, &body, error);
}

static vn_status read_agent(vn_world *world, vn_vnav_file file, const char *name, vn_error *error) {
    vn_level *level;
    vn_status status = vn_vnav_read_level(file, (uint32_t)world->agent_count, &world->allocator, &level, error);
    if (status == VN_OK) status = vn_world_adopt(world, name, level, error);
    if (status != VN_OK) vn_level_destroy(level);
    return status;
}

static vn_status read_agents(vn_world *world, vn_vnav_file file, vn_cursor *payload, vn_error *error) {
    vn_stored_world stored;
    vn_cursor_take(payload, &stored, sizeof stored);
    if (!stored.agent_count || !stored.volume_count || stored.last_id > INT64_MAX)
        return VN_FAIL(error, VN_BAD_FILE, "the world has no agent or no volume, or its highest id is out of range");
    if (stored.agent_count > VN_MOST_AGENTS || stored.volume_count > (world->atlas ? VN_MOST_VOLUMES : 1))
        return VN_FAIL(error, VN_BAD_FILE,
                       "the world has %" PRIu32 " agents and %" PRIu32 " volumes" VN_VNAV_NEEDS_NEWER,
                       stored.agent_count, stored.volume_count);
    VN_TRY(vn_vnav_check_required(file, world->atlas ? is_known_if_tiled : is_known, stored.agent_count, error));
    world->last_id = stored.last_id;
    for (uint32_t i = 0; i < stored.agent_count; i++) {
        char name[VN_AGENT_NAME_BYTES] = "";
        uint8_t length;
        vn_cursor_take(payload, &length, sizeof length);
        vn_cursor_take(payload, name, length);
        if (strlen(name) != length) return VN_FAIL(error, VN_BAD_FILE, "an agent's name has a zero byte");
        VN_TRY((world->atlas ? read_tiled_agent : read_agent)(world, file, name, error));
    }
    if (!world->atlas) return VN_OK;
    vn_cursor tiles;
    VN_TRY(vn_vnav_find(file, VN_VNAV_TILES_TAG, 0, &tiles, error));
    if (!tiles.at) return VN_FAIL(error, VN_BAD_FILE, "the section " VN_VNAV_TILES_TAG " is missing");
    return vn_vnav_verdict(vn_read_tile_directory(&tiles, world->atlas, stored.volume_count, error), &tiles,
                           VN_VNAV_TILES_TAG, error);
}

static bool is_in_a_level(const vn_world *world, vn_id id) {
    if (world->atlas) return vn_atlas_uses_id(world->atlas, id);
    for (size_t i = 0; i < world->agent_count; i++) {
        const vn_edits *edits = &world->agents[i].level->edits;
        if (vn_region_with_id(edits, id) || vn_link_with_id(edits, id) || vn_obstacle_with_id(edits, id)) return true;
    }
    return false;
}

static vn_status read_shape(const vn_world *world, const vn_stored_obstacle *stored, vn_cursor packed, vn_patch *shape,
                            vn_error *error) {
    if (!(stored->size[0] | stored->size[1] | stored->size[2])) return VN_OK;
    vn_voxel low = {stored->corner[0], stored->corner[1], stored->corner[2]};
    vn_ibox box = {low, {low.x + stored->size[0] - 1, low.y + stored->size[1] - 1, low.z + stored->size[2] - 1}};
    if (vn_ibox_is_empty(box) || !vn_inside(world->agents[0].level->solid.size, box.high))
        return VN_FAIL(error, VN_BAD_FILE, "an obstacle does not fit the volume");
    VN_TRY(vn_patch_create(shape, box, &world->allocator, error));
    return vn_unpack_bits(&packed, &shape->bits)
               ? VN_OK
               : VN_FAIL(error, VN_BAD_FILE, "an obstacle's packed voxels do not fit its box");
}

static vn_status read_obstacles(vn_world *world, vn_cursor *payload, vn_error *error) {
    uint64_t count;
    vn_cursor_take(payload, &count, sizeof count);
    for (uint64_t i = 0; i < count; i++) {
        vn_stored_obstacle stored;
        vn_cursor_take(payload, &stored, sizeof stored);
        if (!stored.id || stored.id > world->last_id || is_in_a_level(world, stored.id))
            return VN_FAIL(error, VN_BAD_FILE, "the obstacle id %" PRIu64 " is out of range or in use", stored.id);
        if (stored.packed_bytes > payload->left)
            return VN_FAIL(error, VN_BAD_FILE, "an obstacle does not fit its section");
        vn_cursor packed = vn_cursor_split(payload, stored.packed_bytes);
        vn_patch shape = {0};
        vn_status status = read_shape(world, &stored, packed, &shape, error);
        if (status == VN_OK) status = vn_world_restore_obstacle(world, stored.id, &shape, error);
        vn_bits_free(&shape.bits);
        VN_TRY(status);
    }
    return VN_OK;
}

static vn_status check_unused(const vn_world *world, vn_id id, vn_error *error) {
    if (!is_in_a_level(world, id)) return VN_OK;
    return VN_FAIL(error, VN_BAD_FILE, "a room or a portal shares the id %" PRIu64 " with an edit", id);
}

static vn_status read_rooms(vn_world *world, vn_cursor *payload, vn_error *error) {
    VN_TRY(vn_floor_plan_read(payload, &world->plan, world->last_id, &world->allocator, error));
    for (size_t i = 0; i < vn_world_room_count(world); i++)
        VN_TRY(check_unused(world, vn_world_room_at(world, i, NULL), error));
    for (size_t i = 0; i < vn_world_portal_count(world); i++) {
        vn_portal portal;
        vn_portal_init(&portal, sizeof portal);
        vn_id id = vn_world_portal_at(world, i, &portal);
        VN_TRY(check_unused(world, id, error));
        VN_TRY(vn_world_add_barrier(world, id, portal.centre, portal.half_u, portal.half_v, error));
        vn_world_set_barrier(world, id, portal.is_closed);
    }
    return VN_OK;
}

static vn_status read_section(vn_world *world, vn_vnav_file file, const char *tag,
                              vn_status (*read)(vn_world *, vn_cursor *, vn_error *), vn_error *error) {
    vn_cursor payload;
    VN_TRY(vn_vnav_find(file, tag, 0, &payload, error));
    return payload.at ? vn_vnav_verdict(read(world, &payload, error), &payload, tag, error) : VN_OK;
}

static vn_status read_edits(vn_world *world, vn_cursor *payload, vn_error *error) {
    return vn_read_atlas_edits(payload, world->atlas, world->last_id, error);
}

static vn_status read_source(vn_world *world, vn_cursor *payload, vn_error *error) {
    (void)error;
    vn_cursor_take(payload, &world->source_hash, sizeof world->source_hash);
    return VN_OK;
}

vn_status vn_world_read_sections(vn_world *world, vn_vnav_file file, vn_error *error) {
    vn_cursor names;
    VN_TRY(vn_vnav_find(file, VN_VNAV_WORLD_TAG, 0, &names, error));
    if (names.at) {
        VN_TRY(vn_vnav_verdict(read_agents(world, file, &names, error), &names, VN_VNAV_WORLD_TAG, error));
        VN_TRY(world->atlas ? read_section(world, file, VN_VNAV_EDITS_TAG, read_edits, error)
                            : read_section(world, file, VN_VNAV_OBSTACLES_TAG, read_obstacles, error));
        VN_TRY(read_section(world, file, VN_VNAV_ROOMS_TAG, read_rooms, error));
    } else if (world->atlas) {
        return VN_FAIL(error, VN_BAD_FILE, "the section " VN_VNAV_WORLD_TAG " is missing");
    } else {
        VN_TRY(vn_vnav_check_required(file, vn_vnav_is_level_section, 1, error));
        VN_TRY(read_agent(world, file, "default", error));
    }
    VN_TRY(read_section(world, file, "SRCE", read_source, error));
    for (size_t i = 0; !world->atlas && i < world->agent_count; i++) {
        vn_world_agent *agent = &world->agents[i];
        world->is_edited |= vn_level_has_regions_or_links(agent->level);
        if (world->has_planners) VN_TRY(vn_planner_create(agent->level, &world->search, &agent->planner, error));
    }
    return VN_OK;
}
