#include "import/framed_mesh.h"

#include "core/error.h"
#include "import/agent.h"
#include "import/mesh_file.h"
#include "voxelise/scene.h"

vn_status vn_frame_for_scene(vn_frame *frame, const vn_scene *scene, const vn_build_options *build, bool is_tiled,
                             vn_error *error) {
    vn_build_options checked;
    VN_TRY(vn_build_options_read(&checked, build, error));
    vn_error cause;
    vn_status status = vn_frame_choose(frame, &scene->extent, &checked, is_tiled, &cause);
    if (status == VN_OK) return VN_OK;
    bool would_tiles_do = vn_frame_choose(frame, &scene->extent, &checked, true, NULL) == VN_OK;
    return VN_FAIL(
        error, status, "%s%s", cause.message,
        would_tiles_do ? ". `voxnav bake --tile N` can bake it, if nothing is plugged, filled, marked or pruned" : "");
}

vn_status vn_read_framed_mesh(vn_framed_mesh *mesh, const char *path, const vn_import_options *options, bool is_tiled,
                              vn_error *error) {
    VN_TRY(vn_read_mesh_file(path, options, &mesh->model, error));
    vn_build_options *build = &mesh->build;
    vn_build_options_init(build, sizeof *build);
    build->bounds = options->has_bounds ? &options->bounds : NULL;
    build->voxel_size = vn_mesh_voxel_size(options);
    if (build->voxel_size == 0)
        build->voxel_size = vn_usual_voxel_size(options->has_bounds ? options->bounds : mesh->model.scene->extent);
    build->voxel_height = vn_mesh_voxel_height(options, build->voxel_size);
    build->agent = &mesh->agent;
    vn_error cause;
    vn_status status = vn_requested_agent(options, build->voxel_size, &mesh->agent, &cause);
    if (status == VN_OK) status = vn_frame_for_scene(&mesh->frame, mesh->model.scene, build, is_tiled, &cause);
    if (status != VN_OK) return VN_FAIL(error, status, "%s: %s", path, cause.message);
    return VN_OK;
}
