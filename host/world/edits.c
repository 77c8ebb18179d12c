// Edits of a world. Each is made on every agent's level or on none. A tiled world leaves that to its atlas.
#include "world/world.h"

#include "atlas/edits.h"
#include "atlas/links.h"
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
    if (world->atlas) return vn_atlas_remove_region(world->atlas, id) || vn_atlas_remove_link(world->atlas, id);
    bool was_there = false;
    for (size_t i = 0; i < world->agent_count; i++) was_there |= vn_remove_region_or_link(world->agents[i].level, id);
    return was_there;
}

// Ends a call that has tried to add something under the next id.
static vn_status conclude_adding(vn_world *world, vn_status status, vn_id *id) {
    world->last_id += status == VN_OK;
    world->is_edited |= status == VN_OK;
    if (id) *id = status == VN_OK ? world->last_id : 0;
    return status;
}

// ---- Regions and links. Once there is room in every level, placing one fails in the first level or in none. ----

static vn_status place_region(vn_world *world, const vn_region *region, vn_error *error) {
    if (world->atlas) return vn_atlas_add_region(world->atlas, world->last_id + 1, region, error);
    for (size_t i = 0; i < world->agent_count; i++) VN_TRY(vn_reserve_region(world->agents[i].level, error));
    for (size_t i = 0; i < world->agent_count; i++)
        VN_TRY(vn_place_region(world->agents[i].level, region, &(vn_id){world->last_id + 1}, error));
    return VN_OK;
}

vn_status vn_world_add_region(vn_world *world, const vn_region *region, vn_id *id, vn_error *error) {
    VN_TRY(check_editable(world, region, __func__, error));
    vn_region chosen;
    vn_region_init(&chosen, sizeof chosen);
    vn_status status = vn_options_read(&chosen, region, "vn_region", error);
    return conclude_adding(world, status == VN_OK ? place_region(world, &chosen, error) : status, id);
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

// A large agent may find both ends in one voxel, or neither in the level. The link is then nothing to it.
static bool can_be_placed(const vn_level *level, const vn_voxel ends[2]) {
    return !vn_same_voxel(ends[0], ends[1]) && vn_inside(level->solid.size, ends[0]) &&
           vn_inside(level->solid.size, ends[1]);
}

static vn_status place_link(vn_world *world, const vn_link *link, vn_error *error) {
    if (world->atlas) return vn_atlas_add_link(world->atlas, world->last_id + 1, link, error);
    vn_voxel ends[VN_MOST_AGENTS][2];
    bool is_usable = false;
    size_t count = world->agent_count;
    for (size_t i = 0; i < count; i++) {
        is_usable |= snap_ends(world->agents[i].level, link, ends[i]) && can_be_placed(world->agents[i].level, ends[i]);
        VN_TRY(vn_reserve_link(world->agents[i].level, error));
    }
    if (!is_usable) return vn_refuse_unusable_link(link, error);
    for (size_t i = 0; i < count; i++)
        if (can_be_placed(world->agents[i].level, ends[i]))
            VN_TRY(vn_place_link(world->agents[i].level, link, ends[i], &(vn_id){world->last_id + 1}, error));
    return VN_OK;
}

vn_status vn_world_add_link(vn_world *world, const vn_link *link, vn_id *id, vn_error *error) {
    VN_TRY(check_editable(world, link, __func__, error));
    vn_link chosen;
    vn_link_init(&chosen, sizeof chosen);
    vn_status status = vn_options_read(&chosen, link, "vn_link", error);
    return conclude_adding(world, status == VN_OK ? place_link(world, &chosen, error) : status, id);
}

vn_status vn_world_open_link(vn_world *world, vn_id link, int is_open, vn_error *error) {
    bool is_found = world && world->atlas && vn_atlas_open_link(world->atlas, link, is_open);
    for (size_t i = 0; world && !world->atlas && i < world->agent_count; i++)
        is_found |= vn_open_link(world->agents[i].level, link, is_open);
    return is_found ? VN_OK : VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no link with the id %" PRIu64, link);
}

// ---- Obstacles and carving ----

typedef struct solid_edit {
    enum { ADD, MOVE, REMOVE, CARVE } kind;
    vn_id id; // of an obstacle
    const vn_carve_options *carving;
} solid_edit;

static vn_status stage(vn_staged_edit *staged, vn_level *level, solid_edit edit, const vn_patch *shape,
                       vn_error *error) {
    switch (edit.kind) {
    case ADD: return vn_stage_add_obstacle(staged, level, edit.id, shape, error);
    case MOVE: return vn_stage_move_obstacle(staged, level, edit.id, shape, error);
    case REMOVE: return vn_stage_remove_obstacle(staged, level, edit.id, error);
    default: return vn_stage_carve(staged, level, shape, edit.carving, error);
    }
}

static vn_status edit_solids(vn_world *world, solid_edit edit, const vn_patch *shape, vn_error *error) {
    vn_staged_edit *staged = vn_allocate_zeroed(&world->allocator, world->agent_count, sizeof *staged);
    if (!staged) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to edit the world");
    vn_status status = VN_OK;
    for (size_t i = 0; i < world->agent_count && status == VN_OK; i++)
        status = stage(&staged[i], world->agents[i].level, edit, shape, error);
    for (size_t i = 0; i < world->agent_count; i++) vn_conclude_edit(&staged[i], status);
    vn_free(staged);
    world->is_edited |= status == VN_OK;
    return status;
}

static vn_status edit_atlas(vn_atlas *atlas, solid_edit edit, const vn_scene *scene, vn_point offset, vn_error *error) {
    if (edit.kind != CARVE) return vn_atlas_set_obstacle(atlas, edit.id, scene, offset, error);
    vn_carve_options checked;
    vn_carve_options_init(&checked, sizeof checked);
    VN_TRY(vn_options_read(&checked, edit.carving, "vn_carve_options", error));
    return vn_atlas_carve(atlas, scene, offset, error);
}

// The levels have one grid, so the scene is voxelised once.
static vn_status edit_with_scene(vn_world *world, solid_edit edit, const vn_scene *scene, vn_point offset,
                                 vn_error *error) {
    if (world->atlas) return edit_atlas(world->atlas, edit, scene, offset, error);
    vn_patch shape;
    vn_status status =
        (edit.kind == CARVE ? vn_carve_shape : vn_obstacle_shape)(&shape, world->agents[0].level, scene, offset, error);
    if (status == VN_OK) status = edit_solids(world, edit, &shape, error);
    vn_bits_free(&shape.bits);
    return status;
}

static bool has_obstacle(const vn_world *world, vn_id id) {
    if (world->atlas) return vn_atlas_has_obstacle(world->atlas, id);
    return world->agent_count && vn_obstacle_with_id(&world->agents[0].level->edits, id);
}

vn_status vn_world_restore_obstacle(vn_world *world, vn_id id, const vn_patch *shape, vn_error *error) {
    return edit_solids(world, (solid_edit){ADD, .id = id}, shape, error);
}

vn_status vn_world_add_obstacle(vn_world *world, const vn_scene *scene, vn_point offset, vn_id *id, vn_error *error) {
    VN_TRY(check_editable(world, scene, __func__, error));
    return conclude_adding(
        world, edit_with_scene(world, (solid_edit){ADD, .id = world->last_id + 1}, scene, offset, error), id);
}

vn_status vn_world_move_obstacle(vn_world *world, vn_id id, const vn_scene *scene, vn_point offset, vn_error *error) {
    VN_TRY(check_editable(world, scene, __func__, error));
    if (has_obstacle(world, id)) return edit_with_scene(world, (solid_edit){MOVE, .id = id}, scene, offset, error);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "the world has no obstacle with the id %" PRIu64, id);
}

vn_status vn_world_carve(vn_world *world, const vn_scene *scene, vn_point offset, const vn_carve_options *options,
                         vn_error *error) {
    VN_TRY(check_editable(world, scene, __func__, error));
    return edit_with_scene(world, (solid_edit){CARVE, .carving = options}, scene, offset, error);
}

vn_status vn_world_remove(vn_world *world, vn_id id, vn_error *error) {
    if (!world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_remove was given a null pointer");
    if (has_obstacle(world, id))
        return world->atlas ? vn_atlas_remove_obstacle(world->atlas, id, error)
                            : edit_solids(world, (solid_edit){REMOVE, .id = id}, NULL, error);
    if (remove_region_or_link(world, id) || vn_world_remove_room_or_portal(world, id)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT,
                   "the world has no region, link, obstacle, room or portal with the id %" PRIu64, id);
}

// ---- The barriers of portals ----

vn_status vn_world_add_barrier(vn_world *world, vn_id portal, vn_point centre, vn_point half_u, vn_point half_v,
                               vn_error *error) {
    VN_TRY(check_editable(world, world, __func__, error));
    const vn_barrier_rectangle rectangle = {centre, {half_u, half_v}};
    if (world->atlas) return vn_atlas_add_barrier(world->atlas, portal, &rectangle, error);
    vn_status status = VN_OK;
    for (size_t i = 0; i < world->agent_count && status == VN_OK; i++)
        status = vn_add_barrier(world->agents[i].level, portal, &rectangle, error);
    if (status == VN_OK) world->is_edited = true;
    else vn_world_remove_barrier(world, portal);
    return status;
}

void vn_world_set_barrier(vn_world *world, vn_id portal, bool is_closed) {
    if (world->atlas) vn_atlas_open_barrier(world->atlas, portal, !is_closed);
    else
        for (size_t i = 0; i < world->agent_count; i++) vn_open_barrier(world->agents[i].level, portal, !is_closed);
}

void vn_world_remove_barrier(vn_world *world, vn_id portal) {
    if (world->atlas) vn_atlas_remove_barrier(world->atlas, portal);
    else
        for (size_t i = 0; i < world->agent_count; i++) vn_remove_barrier(world->agents[i].level, portal);
}
