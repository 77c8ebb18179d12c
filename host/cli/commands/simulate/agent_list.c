#include "cli/commands/simulate/agent_list.h"

#include "core/error.h"
#include "import/world/open_world.h"
#include "import/world/tiles.h"

#include <math.h>
#include <stdio.h>

static vn_listed_agent *add_agent(vn_agent_list *agents, const char *name) {
    vn_listed_agent *agent = &agents->items[agents->count++];
    snprintf(agent->name, sizeof agent->name, "%s", name);
    return agent;
}

static void give_space(vn_listed_agent *agent, vn_agent_space space) {
    agent->space = space;
    agent->body = *vn_space_agent(&space);
}

static vn_status list_world(vn_agent_list *agents, const char *path, const vn_import_options *options,
                            vn_error *error) {
    vn_world *world = agents->opened.world;
    int32_t count = (int32_t)vn_world_agent_count(world);
    if (count > 1 && !vn_world_part_option(options)) {
        for (int32_t at = 0; at < count && at < VN_MOST_LISTED_AGENTS; at++)
            give_space(add_agent(agents, vn_world_agent_name(world, at)),
                       (vn_agent_space){vn_world_level_to_prepare(world, at), world, at});
        return vn_add_regions_and_links(world, options, error);
    }
    vn_listed_agent *only =
        add_agent(agents, options->agent_name ? options->agent_name : vn_world_agent_name(world, 0));
    VN_TRY(vn_choose_space(path, options, &agents->opened, error));
    give_space(only, agents->opened);
    return VN_OK;
}

vn_status vn_open_agent_list(vn_agent_list *agents, const char *path, const vn_import_options *options,
                             vn_error *error) {
    *agents = (vn_agent_list){0};
    if (!vn_is_world(path)) {
        VN_TRY(vn_open_space(path, options, &agents->opened, error));
        give_space(add_agent(agents, VN_LEVEL_AGENT_NAME), agents->opened);
        return VN_OK;
    }
    vn_baker *baker = NULL;
    vn_status status = vn_open_world(path, options, &baker, &agents->opened.world, error);
    vn_baker_destroy(baker);
    VN_TRY(status);
    return list_world(agents, path, options, error);
}

size_t vn_agent_of_turn(const vn_agent_list *agents, size_t turn) { return turn % agents->count; }

const vn_listed_agent *vn_agent_to_draw(const vn_agent_list *agents) {
    for (size_t at = 0; at < agents->count; at++)
        if (agents->items[at].body.kind == VN_AGENT_WALKER) return &agents->items[at];
    return agents->items;
}
