#include "import/mesh_level.h"

#include "core/error.h"
#include "import/agent.h"
#include "import/baking.h"
#include "import/mesh_file.h"
#include "level/frame.h"
#include "level/level.h"
#include "tools/files.h"
#include "voxelise/scene.h"

// A mesh that is ready to be voxelised.
typedef struct loaded_mesh {
    vn_model model;
    vn_agent agent;
    vn_build_options build;
    vn_frame frame;
} loaded_mesh;

bool vn_is_mesh(const char *path) { return vn_has_extension(path, VN_MESH_EXTENSIONS); }

// Free the mesh's model even if this fails.
static vn_status load_mesh(loaded_mesh *mesh, const char *path, const vn_import_options *options, vn_error *error) {
    VN_TRY(vn_read_mesh_file(path, options, &mesh->model, error));
    vn_build_options *build = &mesh->build;
    vn_build_options_init(build, sizeof *build);
    build->bounds = options->has_bounds ? &options->bounds : NULL;
    build->voxel_size = options->voxel_size;
    if (options->voxel_size == 0)
        build->voxel_size = vn_usual_voxel_size(options->has_bounds ? options->bounds : mesh->model.scene->extent);
    build->agent = &mesh->agent;
    vn_error cause;
    vn_status status = vn_requested_agent(options, build->voxel_size, &mesh->agent, &cause);
    if (status == VN_OK) status = vn_scene_frame(mesh->model.scene, build, &mesh->frame, &cause);
    if (status != VN_OK) return VN_FAIL(error, status, "%s: %s", path, cause.message);
    return VN_OK;
}

vn_status vn_read_mesh_level(const char *path, const vn_import_options *options, vn_baker **baker, vn_level **level,
                             vn_error *error) {
    loaded_mesh mesh;
    vn_status status = load_mesh(&mesh, path, options, error);
    if (status == VN_OK) status = vn_import_voxelise(mesh.model.scene, &mesh.build, options, baker, level, error);
    if (status == VN_OK) {
        // The inside is found after the bake, so the level takes over the triangles.
        vn_scene *scene = mesh.model.scene;
        (*level)->faces = (vn_faces){.corners = scene->triangles, .count = scene->triangle_count};
        scene->triangles = NULL;
    }
    vn_model_free(&mesh.model);
    return status;
}

vn_status vn_measure_mesh_level(const char *path, const vn_import_options *options, vn_level_dimensions *dimensions,
                                vn_error *error) {
    loaded_mesh mesh;
    vn_status status = load_mesh(&mesh, path, options, error);
    if (status == VN_OK)
        *dimensions = (vn_level_dimensions){mesh.frame.origin, mesh.frame.voxel_size, mesh.frame.size,
                                            mesh.model.scene->triangle_count};
    vn_model_free(&mesh.model);
    return status;
}
