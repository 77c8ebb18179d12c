// Creating a world, and adding and finding its agents.
#include "world/world.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/options.h"
#include "crowd/crowd.h"
#include "level/crop.h"
#include "search/settings.h"

#include <string.h>

void vn_world_options_init(vn_world_options *options, size_t size) {
    const vn_world_options defaults = {0};
    vn_options_init(options, size, &defaults, sizeof defaults);
}

vn_status vn_world_make(const vn_world_options *options, bool has_planners, vn_world **world, vn_error *error) {
    *world = NULL;
    vn_world_options chosen;
    vn_planner_options search;
    vn_world_options_init(&chosen, sizeof chosen);
    VN_TRY(vn_options_read(&chosen, options, "vn_world_options", error));
    VN_TRY(vn_planner_options_read(&search, chosen.planner, error));
    vn_world *made = vn_allocate_zeroed(chosen.allocator, 1, sizeof *made);
    if (!made) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a world");
    if (chosen.allocator) made->allocator = *chosen.allocator;
    made->search = search;
    made->has_planners = has_planners;
    *world = made;
    return VN_OK;
}

vn_status vn_world_create(const vn_world_options *options, vn_world **world, vn_error *error) {
    if (!world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_create was given a null pointer");
    return vn_world_make(options, true, world, error);
}

static void drop_agents(vn_world *world) {
    for (size_t i = 0; i < world->agent_count; i++) {
        vn_planner_destroy(world->agents[i].planner);
        vn_level_destroy(world->agents[i].level);
    }
    world->agent_count = 0;
}

void vn_world_destroy(vn_world *world) {
    if (!world) return;
    drop_agents(world);
    vn_atlas_destroy(world->atlas);
    vn_floor_plan_free(&world->plan);
    vn_free(world);
}

vn_status vn_world_keep_if_made(vn_status status, vn_world **world) {
    if (status == VN_OK) return VN_OK;
    vn_world_destroy(*world);
    *world = NULL;
    return status;
}

vn_level *vn_world_take_level(vn_world *world, size_t agent) {
    vn_level *level = world->agents[agent].level;
    world->agents[agent].level = NULL;
    drop_agents(world);
    return level;
}

static vn_status check_room_for(const vn_world *world, const char *name, vn_error *error) {
    if (!*name) return VN_FAIL(error, VN_BAD_ARGUMENT, "an agent needs a name");
    VN_TRY(vn_registry_check(&(vn_registry){0}, name, "world agent", error));
    if (vn_world_find_agent(world, name) >= 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "the world already has an agent named '%s'", name);
    if (world->is_edited || (world->atlas && world->atlas->volume_count))
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "the agent '%s' comes too late: add every agent before editing, joining or cutting the world",
                       name);
    if (world->agent_count < VN_MOST_AGENTS) return VN_OK;
    return VN_FAIL(error, VN_OVER_LIMIT, "a world can hold at most %d agents", VN_MOST_AGENTS);
}

static vn_status check_same_place(const vn_world *world, const char *name, const vn_level *level, vn_error *error) {
    if (!world->agent_count) return VN_OK;
    const vn_level *first = world->agents[0].level;
    for (size_t i = 0; i < world->agent_count; i++)
        if (level == world->agents[i].level)
            return VN_FAIL(error, VN_BAD_ARGUMENT, "the level for '%s' is already that of '%s'", name,
                           world->agents[i].name);
    if (!vn_same_voxel(level->solid.size, first->solid.size) ||
        vn_distance(vn_level_voxel_sides(level), vn_level_voxel_sides(first)) != 0 ||
        level->origin.x != first->origin.x || level->origin.y != first->origin.y || level->origin.z != first->origin.z)
        return VN_FAIL(
            error, VN_BAD_ARGUMENT,
            "the level for '%s' has another grid than that for '%s'; give them the same bounds and voxel size", name,
            world->agents[0].name);
    if (!memcmp(level->solid.words, first->solid.words, (size_t)vn_bits_word_count(&first->solid) * sizeof(uint64_t)))
        return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "the level for '%s' has other solid voxels than that for '%s'", name,
                   world->agents[0].name);
}

vn_status vn_world_adopt(vn_world *world, const char *name, vn_level *level, vn_error *error) {
    VN_TRY(check_room_for(world, name, error));
    VN_TRY(check_same_place(world, name, level, error));
    vn_world_agent *agent = &world->agents[world->agent_count++];
    *agent = (vn_world_agent){.level = level};
    memcpy(agent->name, name, strlen(name) + 1);
    if (level->edits.last_id > world->last_id) world->last_id = level->edits.last_id;
    return VN_OK;
}

vn_status vn_world_make_tiled(const vn_world_options *options, vn_world **world, vn_error *error) {
    VN_TRY(vn_world_make(options, false, world, error));
    return vn_atlas_create(&(*world)->allocator, &(*world)->atlas, error);
}

vn_status vn_world_add_tiled_agent(vn_world *world, const char *name, const vn_agent *body, vn_error *error) {
    VN_TRY(check_room_for(world, name, error));
    VN_TRY(vn_agent_read(&world->atlas->agents[world->agent_count], body, error));
    memcpy(world->agents[world->agent_count].name, name, strlen(name) + 1);
    world->atlas->agent_count = ++world->agent_count;
    return VN_OK;
}

vn_status vn_world_add_agent(vn_world *world, const char *name, vn_level *level, vn_error *error) {
    if (!world || !name || !level)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_add_agent was given a null pointer");
    if (vn_level_has_regions_or_links(level) || level->edits.obstacle_count)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "an agent's level must have no regions, links or obstacles; add those to the world");
    VN_TRY(vn_world_adopt(world, name, level, error));
    if (!world->has_planners) return VN_OK;
    vn_status status = vn_planner_create(level, &world->search, &world->agents[world->agent_count - 1].planner, error);
    world->agent_count -= status != VN_OK;
    return status;
}

vn_status vn_world_bake_agent(vn_world *world, const char *name, const vn_level *solids, const vn_agent *agent,
                              vn_error *error) {
    if (!world || !name || !solids)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_bake_agent was given a null pointer");
    VN_TRY(check_room_for(world, name, error));
    vn_level *level;
    vn_status status = vn_copy_solids_for(agent, solids, &world->allocator, &level, error);
    if (status == VN_OK) status = vn_level_bake(level, agent, error);
    if (status == VN_OK) status = vn_world_add_agent(world, name, level, error);
    if (status != VN_OK) vn_level_destroy(level);
    return status;
}

size_t vn_world_agent_count(const vn_world *world) { return world->agent_count; }
uint64_t vn_world_source_hash(const vn_world *world) { return world->source_hash; }

int32_t vn_world_find_agent(const vn_world *world, const char *name) {
    for (size_t i = 0; name && i < world->agent_count; i++)
        if (!strcmp(world->agents[i].name, name)) return (int32_t)i;
    return -1;
}

int vn_world_get_agent(const vn_world *world, int32_t agent, vn_agent *body, size_t size) {
    if (!vn_world_has_agent(world, agent)) return 0;
    vn_agent copy = *vn_world_body(world, (size_t)agent);
    copy.kind = VN_AGENT_AUTO;
    vn_options_init(body, size, &copy, sizeof copy);
    return 1;
}

const char *vn_world_agent_name(const vn_world *world, int32_t agent) {
    return vn_world_has_agent(world, agent) ? world->agents[agent].name : NULL;
}

const vn_level *vn_world_level(const vn_world *world, int32_t agent) {
    return vn_world_has_agent(world, agent) ? world->agents[agent].level : NULL;
}

const vn_planner *vn_world_planner(const vn_world *world, int32_t agent) {
    return vn_world_has_agent(world, agent) ? world->agents[agent].planner : NULL;
}

vn_status vn_world_create_crowd(const vn_world *world, const vn_crowd_options *options, vn_crowd **crowd,
                                vn_error *error) {
    if (!world || !crowd) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_create_crowd was given a null pointer");
    *crowd = NULL;
    if (!world->agent_count)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a world needs an agent before it can have a crowd");
    if (world->atlas) return vn_crowd_create_in(world->atlas, options, crowd, error);
    const vn_planner *planners[VN_MOST_AGENTS];
    for (size_t i = 0; i < world->agent_count; i++) planners[i] = world->agents[i].planner;
    return vn_crowd_create_for(planners, world->agent_count, options, crowd, error);
}

vn_status vn_world_prepare(vn_world *world, const vn_prepare_options *options, vn_error *error) {
    if (!world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_prepare was given a null pointer");
    if (world->atlas)
        return VN_FAIL(error, VN_BAD_ARGUMENT, "a tiled world cannot be prepared; its search needs no such data");
    for (size_t i = 0; i < world->agent_count; i++) VN_TRY(vn_level_prepare(world->agents[i].level, options, error));
    return VN_OK;
}

vn_status vn_world_update(vn_world *world, vn_error *error) {
    if (!world) return VN_FAIL(error, VN_BAD_ARGUMENT, "vn_world_update was given a null pointer");
    for (size_t i = 0; !world->atlas && i < world->agent_count; i++)
        VN_TRY(vn_planner_update(world->agents[i].planner, error));
    return VN_OK;
}
