#include "import/mesh_level.h"

#include "import/agent.h"
#include "import/baking.h"
#include "import/framed_mesh.h"
#include "import/mesh_file.h"
#include "level/level.h"
#include "tools/files.h"
#include "voxelise/scene.h"

bool vn_is_mesh(const char *path) { return vn_has_extension(path, VN_MESH_EXTENSIONS); }

vn_status vn_read_mesh_level(const char *path, const vn_import_options *options, vn_baker **baker, vn_level **level,
                             vn_error *error) {
    vn_framed_mesh mesh;
    vn_status status = vn_read_framed_mesh(&mesh, path, options, false, error);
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

vn_status vn_measure_mesh_level(const char *path, const vn_import_options *options, bool is_tiled,
                                vn_level_dimensions *dimensions, vn_error *error) {
    vn_framed_mesh mesh;
    vn_status status = vn_read_framed_mesh(&mesh, path, options, is_tiled, error);
    if (status == VN_OK)
        *dimensions =
            (vn_level_dimensions){mesh.frame.origin, mesh.frame.voxel_size, mesh.frame.size,
                                  mesh.model.scene->triangle_count, vn_shortest_side(vn_frame_sides(&mesh.frame))};
    vn_model_free(&mesh.model);
    return status;
}
