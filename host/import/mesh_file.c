#include "import/mesh_file.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/whole_file.h"
#include "import/mesh/readers.h"
#include "tools/files.h"
#include "voxelise/scene.h"

#include <string.h>

static vn_status read_format(vn_model *model, const uint8_t *bytes, size_t count) {
    static const char lfs_pointer[] = "version https://git-lfs";
    if (!count) return VN_MODEL_FAIL(model, "the file is empty");
    if (count >= strlen(lfs_pointer) && !memcmp(bytes, lfs_pointer, strlen(lfs_pointer)))
        return VN_MODEL_FAIL(model, "the file is only a Git LFS pointer; fetch its content with `git lfs pull`");
    if (vn_has_extension(model->path, ".obj")) return vn_read_obj(model, bytes, count);
    if (vn_has_extension(model->path, ".stl")) return vn_read_stl(model, bytes, count);
    if (vn_has_extension(model->path, ".ply")) return vn_read_ply(model, bytes, count);
    if (vn_has_extension(model->path, ".fbx")) return vn_read_fbx(model, bytes, count);
    return vn_read_gltf(model, bytes, count);
}

vn_status vn_read_mesh_file(const char *path, const vn_import_options *options, vn_model *model, vn_error *error) {
    uint8_t *bytes;
    size_t count;
    VN_TRY(vn_model_begin(model, path, options, error));
    VN_TRY(vn_read_whole_file(path, NULL, &bytes, &count, error));
    vn_status status = read_format(model, bytes, count);
    vn_free(bytes);
    return status == VN_OK ? vn_model_finish(model) : status;
}

vn_status vn_hash_mesh_triangles(const char *path, const vn_import_options *options, uint64_t *hash, vn_error *error) {
    vn_import_options silent = *options;
    silent.warn = NULL;
    vn_model model;
    vn_status status = vn_read_mesh_file(path, &silent, &model, error);
    if (status == VN_OK)
        *hash = vn_hash(model.scene->triangles, model.scene->triangle_count * sizeof *model.scene->triangles, *hash);
    vn_model_free(&model);
    return status;
}
