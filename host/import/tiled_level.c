#include "import/tiled_level.h"

#include "core/error.h"
#include "formats/readers.h"
#include "import/framed_mesh.h"
#include "import/open_level.h"
#include "import/world/open_world.h"
#include "level/flatten.h"
#include "world/world.h"

typedef struct tiled_level {
    const char *path;
    const vn_import_options *options;
    int64_t tile_size;
    vn_tile_progress *progress;
    vn_baker **baker;
} tiled_level;

static const char *agent_name(const tiled_level *self) {
    return self->options->agent_name ? self->options->agent_name : VN_LEVEL_AGENT_NAME;
}

static vn_status bake_geometry(const tiled_level *self, const vn_tile_bake *geometry, double voxel_size,
                               vn_world **world, vn_error *error) {
    vn_agent agent;
    VN_TRY(vn_requested_agent(self->options, voxel_size, &agent, error));
    vn_warn_of_thin_band(self->options, &agent, voxel_size);
    vn_tile_bake bake = *geometry;
    bake.agent_names = &(const char *){agent_name(self)};
    bake.agents = &(const vn_agent *){&agent};
    bake.agent_count = 1;
    bake.tile_size = self->tile_size;
    VN_TRY(vn_bake_in_tiles(&bake, self->progress, world, error));
    return vn_add_regions_and_links(*world, self->options, error);
}

static vn_status bake_mesh(const tiled_level *self, vn_world **world, vn_error *error) {
    VN_TRY(vn_refuse_world_part(self->path, self->options, error));
    vn_framed_mesh mesh;
    vn_status status = vn_read_framed_mesh(&mesh, self->path, self->options, true, error);
    vn_tile_bake bake;
    vn_tile_bake_init(&bake, sizeof bake);
    bake.scene = mesh.model.scene;
    bake.build = &mesh.build;
    if (status == VN_OK) status = bake_geometry(self, &bake, mesh.frame.voxel_size, world, error);
    vn_model_free(&mesh.model);
    return status;
}

static vn_status bake_voxels(const tiled_level *self, vn_world **world, vn_error *error) {
    vn_level *solids;
    VN_TRY(vn_read_level(self->path, self->options, &solids, error));
    vn_tile_bake bake;
    vn_tile_bake_init(&bake, sizeof bake);
    bake.solids = solids;
    vn_status status = bake_geometry(self, &bake, vn_level_voxel_size(solids), world, error);
    vn_level_destroy(solids);
    return status;
}

static vn_status bake_and_cut(const tiled_level *self, vn_world **world, vn_error *error) {
    vn_level *level;
    VN_TRY(vn_read_level_on(self->path, self->options, self->baker, &level, error));
    bool was_baked = vn_level_is_from_vnav(level);
    vn_status status = vn_bake_for_agent_on(level, self->options, self->baker, error);
    if (status == VN_OK && vn_flatten_level(level))
        vn_import_warn(self->options, "the tiles will have the world's obstacles and closed portals baked in for good");
    if (status == VN_OK) status = vn_world_make(NULL, false, world, error);
    if (status == VN_OK) status = vn_world_adopt(*world, agent_name(self), level, error);
    if (status != VN_OK) vn_level_destroy(level);
    VN_TRY(status);
    VN_TRY(vn_cut_into_tiles(world, self->tile_size, error));
    if (was_baked) return VN_OK;
    self->progress->baked += vn_world_tile_count(*world);
    self->progress->cut_volumes++;
    return VN_OK;
}

vn_status vn_bake_tiled_level(const char *path, const vn_import_options *options, int64_t tile_size,
                              vn_tile_progress *progress, vn_baker **baker, vn_world **world, vn_error *error) {
    *world = NULL;
    const tiled_level self = {path, options, tile_size, progress, baker};
    bool is_whole = vn_needs_whole_volume(options) || vn_is_vnav(path) || vn_is_world(path);
    vn_status status = (is_whole ? bake_and_cut : vn_is_mesh(path) ? bake_mesh : bake_voxels)(&self, world, error);
    return vn_world_keep_if_made(status, world);
}

vn_status vn_measure_tiled_level(const char *path, const vn_import_options *options, int64_t tile_size,
                                 vn_volume_info *volume, vn_error *error) {
    vn_level_dimensions level;
    VN_TRY(vn_is_mesh(path) ? vn_measure_mesh_level(path, options, !vn_needs_whole_volume(options), &level, error)
                            : vn_measure_level(path, options, &level, error));
    *volume = vn_planned_volume(&(vn_frame){level.origin, level.voxel_size, .size = level.size}, tile_size);
    if (level.voxel_height < level.voxel_size) volume->voxel_height = level.voxel_height;
    return VN_OK;
}
