#include "import/baking.h"

#include "core/error.h"
#include "tools/files.h"

vn_status vn_open_baker(const vn_import_options *options, vn_baker **baker, vn_error *error) {
    char folder[VN_PATH_BYTES];
    vn_baker_options chosen = options->baker;
    if (options->use_user_cache) chosen.cache_folder = vn_cache_folder("kernels", folder);
    return vn_baker_create(&chosen, baker, error);
}

vn_status vn_import_voxelise(const vn_scene *scene, const vn_build_options *build, const vn_import_options *options,
                             vn_baker **baker, vn_level **level, vn_error *error) {
    vn_status status = *baker ? VN_OK : vn_open_baker(options, baker, error);
    if (status == VN_NO_DEVICE && !options->baker.device) return vn_level_from_scene(scene, build, level, error);
    return status == VN_OK ? vn_bake_scene(*baker, scene, build, level, error) : status;
}

vn_status vn_import_bake(vn_level *level, const vn_agent *agent, const vn_import_options *options, vn_error *error) {
    vn_baker *baker;
    VN_TRY(vn_open_baker(options, &baker, error));
    vn_status status = vn_bake_level(baker, level, agent, error);
    vn_baker_destroy(baker);
    return status;
}
