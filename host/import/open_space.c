#include "import/open_space.h"

#include "core/error.h"
#include "import/open_level.h"
#include "import/world/open_world.h"
#include "import/world/tiles.h"
#include "world/world.h"

vn_status vn_open_space(const char *path, const vn_import_options *options, vn_agent_space *space, vn_error *error) {
    *space = (vn_agent_space){0};
    if (!vn_is_world(path)) return vn_open_level(path, options, &space->level, error);
    vn_baker *baker = NULL;
    vn_status status = vn_open_world(path, options, &baker, &space->world, error);
    vn_baker_destroy(baker);
    VN_TRY(status);
    bool is_one_level =
        vn_world_volume_count(space->world) == 1 && vn_check_volume_fits(space->world, path, 0, NULL) == VN_OK;
    if (is_one_level || options->has_volume) {
        VN_TRY(vn_take_chosen_level(space->world, path, options, &space->level, error));
        return vn_finish_level(space->level, options, error);
    }
    VN_TRY(vn_choose_agent(space->world, path, options->agent_name, &space->agent, error));
    return vn_add_regions_and_links(space->world, options, error);
}

void vn_agent_space_free(vn_agent_space *space) {
    vn_level_destroy(space->level);
    vn_world_destroy(space->world);
}

const vn_agent *vn_space_agent(const vn_agent_space *space) {
    return space->level ? &space->level->agent : vn_world_body(space->world, (size_t)space->agent);
}
