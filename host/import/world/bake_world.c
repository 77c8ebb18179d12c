#include "import/world/bake_world.h"

#include "core/hash.h"
#include "core/memory.h"
#include "core/vector.h"
#include "import/agent.h"
#include "import/baking.h"
#include "import/mesh_file.h"
#include "import/mesh_level.h"
#include "import/pruning.h"
#include "level/crop.h"
#include "level/prune.h"
#include "voxelise/scene.h"
#include "world/world.h"

// ---- Reading the meshes ----

static vn_status add_triangles(vn_scene *scene, const vn_scene *from, const vn_described_mesh *mesh, vn_error *error) {
    for (size_t i = 0; i < from->triangle_count; i++) {
        vn_point corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = vn_plus_times(mesh->offset, from->triangles[i][corner], mesh->scale);
        if (!vn_scene_add_triangle(scene, corners))
            return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the world's meshes");
    }
    return scene->skipped ? VN_FAIL(error, VN_BAD_FILE, "its scale or offset makes a coordinate too large") : VN_OK;
}

static vn_status add_mesh(vn_scene *scene, const vn_described_mesh *mesh, const vn_import_options *given,
                          vn_error *error) {
    char path[VN_PATH_BYTES];
    if (!vn_mesh_path(mesh, path)) return VN_FAIL(error, VN_BAD_FILE, "the file's name is too long");
    if (!vn_is_mesh(path))
        return VN_FAIL(error, VN_BAD_FILE, "%s: a mesh's name must end in one of " VN_MESH_EXTENSIONS, path);
    vn_import_options options = *given;
    options.excluded = mesh->excluded;
    options.excluded_count = mesh->excluded_count;
    vn_model model;
    vn_status status = vn_read_mesh_file(path, &options, &model, error);
    if (status == VN_OK) status = add_triangles(scene, model.scene, mesh, error);
    vn_model_free(&model);
    return status;
}

vn_status vn_read_world_source(vn_world_source *source, const char *path, const vn_import_options *options,
                               vn_error *error) {
    *source = (vn_world_source){0};
    const vn_description *description = &source->description;
    VN_TRY(vn_read_description(&source->description, path, error));
    VN_TRY(vn_scene_create(NULL, &source->scene, error));
    for (const vn_described_mesh *mesh = description->meshes; mesh < description->meshes + description->mesh_count;
         mesh++)
        VN_TRY(vn_json_blame(add_mesh(source->scene, mesh, options, error), &mesh->place, error));
    uint64_t seed = vn_hash(VN_VERSION, sizeof VN_VERSION, description->hash);
    source->hash =
        vn_hash(source->scene->triangles, source->scene->triangle_count * sizeof *source->scene->triangles, seed);
    return VN_OK;
}

void vn_world_source_free(vn_world_source *source) {
    vn_description_free(&source->description);
    vn_scene_destroy(source->scene);
}

// ---- The grid ----

typedef struct world_grid {
    vn_build_options build;
    vn_agent widest; // the agent that needs the most padding
    vn_frame frame;
} world_grid;

static vn_status choose_grid(world_grid *grid, const vn_world_source *source, vn_error *error) {
    const vn_description *description = &source->description;
    const vn_described_volume *volume = &description->volume;
    *grid = (world_grid){0};
    vn_build_options *build = &grid->build;
    vn_build_options_init(build, sizeof *build);
    build->bounds = volume->has_bounds ? &volume->bounds : NULL;
    build->voxel_size = volume->voxel_size > 0
                            ? volume->voxel_size
                            : vn_usual_voxel_size(volume->has_bounds ? volume->bounds : source->scene->extent);
    for (const vn_described_agent *given = description->agents; given < description->agents + description->agent_count;
         given++) {
        vn_agent agent;
        vn_frame frame;
        VN_TRY(
            vn_json_blame(vn_requested_agent(&given->options, build->voxel_size, &agent, error), &given->place, error));
        build->agent = &agent;
        vn_status status = vn_scene_frame(source->scene, build, &frame, error);
        build->agent = &grid->widest;
        VN_TRY(vn_json_blame(status, &volume->place, error));
        if (vn_volume(frame.size) <= vn_volume(grid->frame.size)) continue;
        grid->frame = frame;
        grid->widest = agent;
    }
    return VN_OK;
}

vn_status vn_world_source_frame(const vn_world_source *source, vn_frame *frame, vn_error *error) {
    world_grid grid;
    vn_status status = choose_grid(&grid, source, error);
    *frame = grid.frame;
    return status;
}

// ---- The agents ----

// Puts the agent's name before each warning.
typedef struct agent_warnings {
    const vn_import_options *options;
    const char *name;
} agent_warnings;

static void warn_for_agent(void *context, const char *message) {
    const agent_warnings *self = context;
    vn_import_warn(self->options, "%s: %s", self->name, message);
}

// Pruning follows links, so for that long the level has those that its agent can use.
static vn_status prune(vn_level *level, const vn_description *description, const vn_import_options *options,
                       vn_error *error) {
    for (size_t i = 0; i < description->link_count; i++) {
        vn_status status = vn_level_add_link(level, &description->links[i].link, NULL, error);
        if (status == VN_NO_MEMORY) return status;
    }
    VN_TRY(vn_keep_chosen_space(level, options, error));
    while (vn_level_link_count(level)) VN_TRY(vn_level_remove(level, vn_level_link_at(level, 0, NULL), error));
    level->edits.last_id = 0; // so that the world's ids start from 1
    return VN_OK;
}

static vn_status bake_agent(vn_level *level, const vn_description *description, const vn_described_agent *given,
                            const vn_import_options *outer, vn_baker *baker, vn_error *error) {
    vn_import_options options = *outer;
    options.warn = warn_for_agent;
    options.warn_context = &(agent_warnings){outer, given->name};
    vn_agent agent;
    VN_TRY(vn_requested_agent(&given->options, level->voxel_size, &agent, error));
    vn_warn_of_thin_band(&options, &agent, level->voxel_size);
    VN_TRY(vn_bake_level(baker, level, &agent, error));
    if (!vn_bits_count(&level->passable)) return VN_FAIL(error, VN_BAD_FILE, "this agent fits nowhere in the world");
    return prune(level, description, &options, error);
}

static vn_status add_agent(vn_world *world, const vn_level *solids, const vn_description *description,
                           const vn_described_agent *given, const vn_import_options *options, vn_baker *baker,
                           vn_error *error) {
    vn_level *level;
    VN_TRY(vn_copy_solids(solids, NULL, &level, error));
    level->faces = solids->faces; // borrowed
    vn_status status = bake_agent(level, description, given, options, baker, error);
    level->faces = (vn_faces){0};
    if (status == VN_OK) status = vn_world_add_agent(world, given->name, level, error);
    if (status != VN_OK) vn_level_destroy(level);
    return vn_json_blame(status, &given->place, error);
}

// Pruning would find these faults too, but could not name the key.
static vn_status check_seeds(const vn_level *solids, const vn_described_volume *volume, vn_error *error) {
    vn_json_place list = vn_json_member(&volume->place, "keep_reachable");
    for (size_t i = 0; i < volume->reachable_count; i++) {
        vn_json_place item = vn_json_item(&list, i);
        VN_TRY(vn_json_blame(vn_seed_voxel(solids, volume->reachable_from[i], &(vn_voxel){0}, error), &item, error));
    }
    return VN_OK;
}

static vn_status add_agents(vn_world *world, vn_level *solids, const vn_description *description,
                            const vn_import_options *given, vn_baker *baker, vn_error *error) {
    const vn_described_volume *volume = &description->volume;
    vn_import_options options = *given;
    options.is_described = true;
    options.report_leak = NULL;
    options.plugs = volume->plugs;
    options.plug_count = volume->plug_count;
    options.keep_inside = volume->keep_inside;
    options.reachable_from = volume->reachable_from;
    options.reachable_count = volume->reachable_count;
    VN_TRY(vn_add_plugs(solids, &options, error));
    if (volume->fill) VN_TRY(vn_level_fill_enclosed(solids, error));
    VN_TRY(check_seeds(solids, volume, error));
    for (size_t i = 0; i < description->agent_count; i++)
        VN_TRY(add_agent(world, solids, description, &description->agents[i], &options, baker, error));
    return VN_OK;
}

// ---- Regions, links, rooms and portals ----

static vn_status find_room(const vn_world *world, const vn_json_place *portal, const char *key, const char *name,
                           vn_id *room, vn_error *error) {
    *room = vn_world_find_room(world, name, NULL);
    vn_json_place place = vn_json_member(portal, key);
    return *room ? VN_OK : VN_JSON_FAIL(&place, error, "there is no room named '%s'", name);
}

static vn_status add_portal(vn_world *world, const vn_described_portal *given, vn_error *error) {
    vn_portal portal = given->portal;
    VN_TRY(find_room(world, &given->place, "from", given->from, &portal.from, error));
    VN_TRY(find_room(world, &given->place, "to", given->to, &portal.to, error));
    return vn_json_blame(vn_world_add_portal(world, &portal, NULL, error), &given->place, error);
}

static vn_status add_edits(vn_world *world, const vn_description *given, vn_error *error) {
    for (const vn_described_region *item = given->regions; item < given->regions + given->region_count; item++)
        VN_TRY(vn_json_blame(vn_world_add_region(world, &item->region, NULL, error), &item->place, error));
    for (const vn_described_link *item = given->links; item < given->links + given->link_count; item++)
        VN_TRY(vn_json_blame(vn_world_add_link(world, &item->link, NULL, error), &item->place, error));
    for (const vn_described_room *item = given->rooms; item < given->rooms + given->room_count; item++)
        VN_TRY(vn_json_blame(vn_world_add_room(world, &item->room, NULL, error), &item->place, error));
    for (size_t i = 0; i < given->portal_count; i++) VN_TRY(add_portal(world, &given->portals[i], error));
    return VN_OK;
}

static void warn_of_idle_portals(const vn_world *world, const vn_description *given, const vn_import_options *options) {
    const vn_edits *edits = &world->agents[0].level->edits; // its barriers are in the order of the portals
    for (size_t i = 0; i < given->portal_count; i++)
        if (!edits->barriers[i].shape.bits.words)
            vn_import_warn(options, "%s: %s: the portal is outside the volume, so closing it stops no path",
                           given->portals[i].place.file, given->portals[i].place.key);
}

vn_status vn_bake_world(const vn_world_source *source, const vn_import_options *options, vn_baker **baker,
                        vn_world **world, vn_error *error) {
    *world = NULL;
    world_grid grid;
    vn_level *solids;
    VN_TRY(choose_grid(&grid, source, error));
    VN_TRY(vn_import_voxelise(source->scene, &grid.build, options, baker, &solids, error));
    solids->faces = (vn_faces){.corners = source->scene->triangles, .count = source->scene->triangle_count};
    vn_status status = vn_world_make(NULL, false, world, error);
    if (status == VN_OK) status = add_agents(*world, solids, &source->description, options, *baker, error);
    solids->faces.corners = NULL; // the scene's
    vn_level_destroy(solids);
    if (status == VN_OK) status = add_edits(*world, &source->description, error);
    if (status == VN_OK) warn_of_idle_portals(*world, &source->description, options);
    if (status == VN_OK) return VN_OK;
    vn_world_destroy(*world);
    *world = NULL;
    return status;
}
