// Edits of a world. Each is made on every agent's level or on none.
#include "world/world.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "level/barriers.h"
#include "level/regions_and_links.h"
#include "level/staging.h"
#include "nav/shapes.h"

#include <inttypes.h>

static vn_status check_editable(const vn_world *world, const void *argument, const char *function, vn_error *error) {
    if (!world || !argument) return VN_FAIL(error, VN_BAD_ARGUMENT, "%s was given a null pointer", function);
    return world->agent_count ? VN_OK : VN_FAIL(error, VN_BAD_ARGUMENT, "a world needs an agent before it is edited");
}

// Returns whether any level had it.
static bool remove_region_or_link(vn_world *world, vn_id id) {
    bool was_there = false;
    for (size_t i = 0; i < world->agent_count; i++) was_there |= vn_remove_region_or_link(world->agents[i].level, id);
    return was_there;
}

// Ends a call that has tried to add something under the next id.
static vn_status conclude_adding(vn_world *world, vn_status status, vn_id *id) {
    if (status != VN_OK) remove_region_or_link(world, world->last_id + 1);
    else world->last_id++;
    world->is_edited |= status == VN_OK;
    if (id) *id = status == VN_OK ? world->last_id : 0;
    return status;
}

// ---- Regions and links ----

vn_status vn_world_add_region(vn_world *world, const vn_region *region, vn_id *id, vn_error *error) {
    VN_TRY(check_editable(world, region, __func__, error));
    vn_region chosen;
    vn_region_init(&chosen, sizeof chosen);
    vn_status status = vn_options_read(&chosen, region, "vn_region", error);
    for (size_t i = 0; i < world->agent_count && status == VN_OK; i++)
        status = vn_place_region(world->agents[i].level, &chosen, &(vn_id){world->last_id + 1}, error);
    return conclude_adding(world, status, id);
}

// An end that cannot be snapped stays in its own voxel, where searches skip it. Returns whether both were snapped.
static bool snap_ends(const vn_level *level, const vn_link *link, vn_voxel ends[2]) {
    bool are_snapped = true;
    for (int end = 0; end < 2; end++) {
        vn_point point = end ? link->to : link->from, snapped;
        bool is_snapped = vn_level_nearest_passable(level, point, link->snap_distance, &snapped);
        ends[end] = vn_level_voxel_at(level, is_snapped ? snapped : point);
        are_snapped &= is_snapped;
    }
    return are_snapped;
}

static vn_status place_link(vn_world *world, const vn_link *link, vn_error *error) {
    bool is_usable = false;
    for (size_t i = 0; i < world->agent_count; i++) {
        vn_level *level = world->agents[i].level;
        vn_voxel ends[2];
        bool are_snapped = snap_ends(level, link, ends);
        // A large agent may find both ends in one voxel, or neither in the level. The link is then nothing to it.
        if (vn_same_voxel(ends[0], ends[1]) || !vn_inside(level->solid.size, ends[0]) ||
            !vn_inside(level->solid.size, ends[1]))
            continue;
        VN_TRY(vn_place_link(level, link, ends, &(vn_id){world->last_id + 1}, error));
        is_usable |= are_snapped;
    }
    if (is_usable) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "no agent can use the link from %g,%g,%g to %g,%g,%g: its endpoints need two different passable "
                   "voxels within its snap distance of %g",
                   link->from.x, link->from.y, link->from.z, link->to.x, link->to.y, link->to.z, link->snap_distance);
}

vn_status vn_world_add_link(vn_world *world, const vn_link *link, vn_id *id, vn_error *error) {
    VN_TRY(check_editable(world, link, __func__, error));
    vn_link chosen;
    vn_link_init(&chosen, sizeof chosen);
    vn_status status = vn_options_read(&chosen, link, "vn_link", error);
    return conclude_adding(world, status == VN_OK ? place_link(world, &chosen, error) : status, id);
}

vn_status vn_world_open_link(vn_world *world, vn_id link, int is_open, vn_error *error) {
    bool is_found = false;
    for (size_t i = 0; world && i < world->agent_count; i++)
        is_found |= vn_open_link(world->agents[i].level, link, is_open);
    return is_found ? VN_OK : VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no link with the id %" PRIu64, link);
}

// ---- Obstacles and carving ----

typedef enum solid_edit { ADD, MOVE, REMOVE, CARVE } solid_edit;

static vn_status stage(vn_staged_edit *edit, vn_level *level, solid_edit kind, vn_id id, const vn_patch *shape,
                       vn_error *error) {
    switch (kind) {
    case ADD: return vn_stage_add_obstacle(edit, level, id, shape, error);
    case MOVE: return vn_stage_move_obstacle(edit, level, id, shape, error);
    case REMOVE: return vn_stage_remove_obstacle(edit, level, id, error);
    default: return vn_stage_carve(edit, level, shape, error);
    }
}

static vn_status edit_solids(vn_world *world, solid_edit kind, vn_id id, const vn_patch *shape, vn_error *error) {
    vn_staged_edit *edits = vn_allocate_zeroed(&world->allocator, world->agent_count, sizeof *edits);
    if (!edits) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to edit the world");
    vn_status status = VN_OK;
    for (size_t i = 0; i < world->agent_count && status == VN_OK; i++)
        status = stage(&edits[i], world->agents[i].level, kind, id, shape, error);
    for (size_t i = 0; i < world->agent_count; i++) vn_conclude_edit(&edits[i], status);
    vn_free(edits);
    world->is_edited |= status == VN_OK;
    return status;
}

// The levels have one grid, so the scene is voxelised once.
static vn_status edit_with_scene(vn_world *world, solid_edit kind, vn_id id, const vn_scene *scene, vn_point offset,
                                 vn_error *error) {
    vn_patch shape;
    vn_status status =
        (kind == CARVE ? vn_carve_shape : vn_obstacle_shape)(&shape, world->agents[0].level, scene, offset, error);
    if (status == VN_OK) status = edit_solids(world, kind, id, &shape, error);
    vn_bits_free(&shape.bits);
    return status;
}

static bool has_obstacle(const vn_world *world, vn_id id) {
    return world->agent_count && vn_obstacle_with_id(&world->agents[0].level->edits, id);
}

vn_status vn_world_restore_obstacle(vn_world *world, vn_id id, const vn_patch *shape, vn_error *error) {
    return edit_solids(world, ADD, id, shape, error);
}

vn_status vn_world_add_obstacle(vn_world *world, const vn_scene *scene, vn_point offset, vn_id *id, vn_error *error) {
    VN_TRY(check_editable(world, scene, __func__, error));
    return conclude_adding(world, edit_with_scene(world, ADD, world->last_id + 1, scene, offset, error), id);
}

vn_status vn_world_move_obstacle(vn_world *world, vn_id id, const vn_scene *scene, vn_point offset, vn_error *error) {
    VN_TRY(check_editable(world, scene, __func__, error));
    if (has_obstacle(world, id)) return edit_with_scene(world, MOVE, id, scene, offset, error);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no obstacle with the id %" PRIu64, id);
}

vn_status vn_world_carve(vn_world *world, const vn_scene *scene, vn_point offset, vn_error *error) {
    VN_TRY(check_editable(world, scene, __func__, error));
    return edit_with_scene(world, CARVE, 0, scene, offset, error);
}

vn_status vn_world_remove(vn_world *world, vn_id id, vn_error *error) {
    if (!world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_remove was given a null pointer");
    if (has_obstacle(world, id)) return edit_solids(world, REMOVE, id, NULL, error);
    if (remove_region_or_link(world, id) || vn_world_remove_room_or_portal(world, id)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "the world has no region, link, obstacle, room or portal with the id %" PRIu64, id);
}

// ---- The barriers of portals ----

vn_status vn_world_add_barrier(vn_world *world, vn_id portal, vn_point centre, vn_point half_u, vn_point half_v,
                               vn_error *error) {
    VN_TRY(check_editable(world, world, __func__, error));
    vn_status status = VN_OK;
    for (size_t i = 0; i < world->agent_count && status == VN_OK; i++)
        status =
            vn_add_barrier(world->agents[i].level, portal, &(vn_barrier_rectangle){centre, {half_u, half_v}}, error);
    if (status == VN_OK) world->is_edited = true;
    else vn_world_remove_barrier(world, portal);
    return status;
}

void vn_world_set_barrier(vn_world *world, vn_id portal, bool is_closed) {
    for (size_t i = 0; i < world->agent_count; i++) vn_open_barrier(world->agents[i].level, portal, !is_closed);
}

void vn_world_remove_barrier(vn_world *world, vn_id portal) {
    for (size_t i = 0; i < world->agent_count; i++) vn_remove_barrier(world->agents[i].level, portal);
}
