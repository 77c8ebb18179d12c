#include "import/world/open_world.h"

#include "core/memory.h"
#include "formats/readers.h"
#include "formats/whole_file.h"
#include "import/world/bake_world.h"
#include "tools/files.h"
#include "world/file.h"

#include <string.h>

// A world's file begins with its own section, so a large level need not be read twice to tell.
bool vn_is_world(const char *path) {
    if (!vn_is_vnav(path)) return vn_is_description(path);
    struct {
        vn_vnav_header header;
        uint64_t checksum;
        vn_vnav_section_header first;
    } start;
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    bool is_read = fread(&start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_read && !memcmp(start.first.tag, VN_VNAV_WORLD_TAG, sizeof start.first.tag);
}

bool vn_is_source_of(const char *level, const char *file) {
    bool is_source = vn_is_same_file(level, file);
    if (!vn_is_description(level)) return is_source;
    vn_description description;
    if (vn_read_description(&description, level, NULL) == VN_OK)
        for (size_t i = 0; i < description.mesh_count; i++) {
            char path[VN_PATH_BYTES];
            is_source |= vn_mesh_path(&description.meshes[i], path) && vn_is_same_file(path, file);
        }
    vn_description_free(&description);
    return is_source;
}

static const char *agent_option(const vn_import_options *options) {
    if (options->preset) return "--preset";
    if (options->given.radius) return "--radius";
    if (options->given.max_wall) return "--max-wall";
    if (options->given.shape) return "--shape";
    return options->given.boundary ? "--boundary" : NULL;
}

vn_status vn_check_world_options(const vn_import_options *options, vn_error *error) {
    VN_TRY(vn_refuse_reshaping(options, "a world; set it in the world's description", error));
    if (options->voxel_size > 0)
        return VN_FAIL(error, VN_BAD_ARGUMENT,
                       "--voxel-size does not apply to a world; set it in the world's description");
    if (!agent_option(options)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s does not apply to a world; choose one of its agents with --for NAME",
                   agent_option(options));
}

vn_status vn_open_world(const char *path, const vn_import_options *options, vn_baker **baker, vn_world **world,
                        vn_error *error) {
    *world = NULL;
    VN_TRY(vn_check_world_options(options, error));
    if (vn_is_description(path)) {
        vn_world_source source;
        vn_status status = vn_read_world_source(&source, path, options, error);
        if (status == VN_OK) status = vn_bake_world(&source, options, baker, world, error);
        vn_world_source_free(&source);
        return status;
    }
    uint8_t *bytes;
    size_t count;
    VN_TRY(vn_read_whole_file(path, NULL, &bytes, &count, error));
    vn_status status = vn_world_decode(path, (vn_vnav_file){bytes, count}, NULL, false, world, error);
    vn_free(bytes);
    return status;
}

vn_level *vn_world_level_to_prepare(vn_world *world, int32_t agent) { return world->agents[agent].level; }
size_t vn_world_obstacle_count(const vn_world *world) { return world->agents[0].level->edits.obstacle_count; }

size_t vn_usable_link_count(const vn_level *level) {
    size_t count = 0;
    for (size_t i = 0; i < level->edits.link_count; i++) {
        const vn_voxel *ends = level->edits.links[i].ends;
        count += vn_level_is_passable(level, ends[0]) && vn_level_is_passable(level, ends[1]);
    }
    return count;
}

static vn_status choose_agent(const vn_world *world, const char *path, const char *name, int32_t *agent,
                              vn_error *error) {
    *agent = name ? vn_world_find_agent(world, name) : world->agent_count == 1 ? 0 : -1;
    if (*agent >= 0) return VN_OK;
    char names[512] = "";
    for (size_t i = 0; i < world->agent_count; i++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", world->agents[i].name);
    }
    if (name) return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: no agent is named '%s'; the world has %s", path, name, names);
    return VN_FAIL(error, VN_BAD_ARGUMENT, "%s: choose an agent with --for NAME; the world has %s", path, names);
}

vn_status vn_read_world_level(const char *path, const vn_import_options *options, vn_baker **baker, vn_level **level,
                              vn_error *error) {
    vn_world *world;
    int32_t agent;
    VN_TRY(vn_open_world(path, options, baker, &world, error));
    vn_status status = choose_agent(world, path, options->agent_name, &agent, error);
    if (status == VN_OK) {
        *level = vn_world_take_level(world, (size_t)agent);
        (*level)->is_stored = true;
    }
    if (status == VN_OK && options->rooms) *options->rooms = world;
    else vn_world_destroy(world);
    return status;
}
