#include "import/world/bake_world.h"

#include "core/hash.h"
#include "core/vector.h"
#include "import/mesh_file.h"
#include "import/mesh_level.h"
#include "import/world/bake_volume.h"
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

// ---- The volumes ----

static vn_volume_source volume_source(const vn_world_source *source, size_t index) {
    return (vn_volume_source){&source->description, &source->description.volumes[index], source->scene};
}

vn_status vn_world_source_volume(const vn_world_source *source, size_t index, vn_volume_info *volume, vn_error *error) {
    return vn_measure_described_volume(volume_source(source, index), volume, error);
}

// A bake in tiles takes all the agents at once, and so could not name the one at fault.
static vn_status check_agent_names(const vn_description *description, vn_error *error) {
    vn_world *trial;
    vn_status status = vn_world_make_tiled(NULL, &trial, error);
    for (size_t i = 0; i < description->agent_count && status == VN_OK; i++)
        status = vn_json_blame(vn_world_add_tiled_agent(trial, description->agents[i].name, NULL, error),
                               &description->agents[i].place, error);
    vn_world_destroy(trial);
    return status;
}

static vn_status bake_volumes(const vn_world_source *source, const vn_import_options *options,
                              vn_tile_progress *progress, vn_baker **baker, vn_world **world, vn_error *error) {
    const vn_description *description = &source->description;
    size_t count = description->volume_count;
    VN_TRY(check_agent_names(description, error));
    if (count == 1) return vn_bake_described_volume(volume_source(source, 0), options, progress, baker, world, error);
    vn_world *parts[VN_MOST_VOLUMES] = {0};
    vn_status status = VN_OK;
    for (size_t i = 0; i < count && status == VN_OK; i++)
        status = vn_bake_described_volume(volume_source(source, i), options, progress, baker, &parts[i], error);
    if (status == VN_OK)
        status = vn_json_blame(vn_world_join((const vn_world *const *)parts, count, NULL, world, error),
                               &(vn_json_place){description->volumes[0].place.file, NULL, "volumes"}, error);
    for (size_t i = 0; i < count; i++) vn_world_destroy(parts[i]);
    return status;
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
        VN_TRY(vn_json_blame(vn_add_checked_link(world, &item->link, error), &item->place, error));
    for (const vn_described_room *item = given->rooms; item < given->rooms + given->room_count; item++)
        VN_TRY(vn_json_blame(vn_world_add_room(world, &item->room, NULL, error), &item->place, error));
    for (size_t i = 0; i < given->portal_count; i++) VN_TRY(add_portal(world, &given->portals[i], error));
    return VN_OK;
}

static bool is_idle(const vn_world *world, const vn_description *given, size_t index) {
    // A level's barriers are in the order of the portals.
    if (!world->atlas) return !world->agents[0].level->edits.barriers[index].shape.bits.words;
    const vn_portal *portal = &given->portals[index].portal;
    vn_point reach = vn_plus(vn_box_between(portal->half_u, vn_times(portal->half_u, -1)).high,
                             vn_box_between(portal->half_v, vn_times(portal->half_v, -1)).high);
    return !vn_world_tiles_in(world, vn_box_around(portal->centre, reach), NULL, 0);
}

static void warn_of_idle_portals(const vn_world *world, const vn_description *given, const vn_import_options *options) {
    for (size_t i = 0; i < given->portal_count; i++)
        if (is_idle(world, given, i))
            vn_import_warn(options, "%s: %s: the portal is outside %s volume, so closing it stops no path",
                           given->portals[i].place.file, given->portals[i].place.key,
                           given->volume_count == 1 ? "the" : "every");
}

vn_status vn_bake_world(const vn_world_source *source, const vn_import_options *options, vn_tile_progress *progress,
                        vn_baker **baker, vn_world **world, vn_error *error) {
    *world = NULL;
    vn_status status = bake_volumes(source, options, progress, baker, world, error);
    if (status == VN_OK) status = add_edits(*world, &source->description, error);
    if (status == VN_OK) warn_of_idle_portals(*world, &source->description, options);
    return vn_world_keep_if_made(status, world);
}
