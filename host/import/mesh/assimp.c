// Reads FBX and glTF 1.0 with Assimp, which is asked only for nodes, polygons and the names of materials.
#include "import/mesh/readers.h"

#include "core/maths.h"
#include "import/mesh/affine.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static vn_affine affine_of(const struct aiMatrix4x4 *m) {
    return (vn_affine){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static vn_status add_material_name(vn_model *model, const struct aiScene *file, unsigned material, vn_name_id *id) {
    struct aiString name = {0};
    if (material < file->mNumMaterials) aiGetMaterialString(file->mMaterials[material], AI_MATKEY_NAME, &name);
    return vn_model_add_name(model, name.data, strlen(name.data), VN_UNNAMED, id);
}

static vn_status add_mesh(vn_model *model, const struct aiMesh *mesh, const vn_affine *world) {
    bool is_mirrored = vn_affine_is_mirror(world);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned i = 0, count = face->mNumIndices; i < count; i++) {
            unsigned index = face->mIndices[is_mirrored ? (count - i) % count : i];
            if (index >= mesh->mNumVertices) return VN_MODEL_FAIL(model, "a face uses a vertex that its mesh lacks");
            struct aiVector3D at = mesh->mVertices[index];
            VN_TRY(vn_model_add_corner(model, vn_affine_apply(world, (vn_point){at.x, at.y, at.z})));
        }
        VN_TRY(vn_model_end_face(model));
    }
    return VN_OK;
}

static vn_status add_contents(vn_model *model, const struct aiScene *file, const struct aiNode *node,
                              const vn_affine *world, vn_name_id name) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = file->mMeshes[node->mMeshes[i]];
        vn_name_id material;
        VN_TRY(add_material_name(model, file, mesh->mMaterialIndex, &material));
        VN_TRY(vn_model_begin_part(model, name, material));
        VN_TRY(add_mesh(model, mesh, world));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        vn_affine local = affine_of(&child->mTransformation), child_world = vn_affine_combine(world, &local);
        // Assimp adds a node of its own for each pivot.
        const char *text = strstr(child->mName.data, "$AssimpFbx$") ? "" : child->mName.data;
        vn_name_id child_name;
        VN_TRY(vn_model_add_name(model, text, strlen(text), name, &child_name));
        VN_TRY(add_contents(model, file, child, &child_world, child_name));
    }
    return VN_OK;
}

// Reads FBX from `bytes`, or glTF 1.0 from the model's path if they are NULL. No post-processing is asked for: Assimp's
// triangulation misreads concave faces, and its validation refuses files for faults in their lights and cameras.
static const struct aiScene *import(const vn_model *model, const uint8_t *bytes, size_t count) {
    if (!bytes) return aiImportFile(model->path, 0);
    static const char *const unwanted[] = {AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                                           AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
                                           AI_CONFIG_IMPORT_FBX_READ_WEIGHTS};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t i = 0; i < VN_COUNT(unwanted); i++) aiSetImportPropertyInteger(settings, unwanted[i], 0);
    const struct aiScene *file =
        aiImportFileFromMemoryWithProperties((const char *)bytes, (unsigned)count, 0, "fbx", settings);
    aiReleasePropertyStore(settings);
    return file;
}

// Some damaged files crash Assimp, so a child process tries each file first. It writes a byte if it survives.
static vn_status try_in_child(const vn_model *model, const uint8_t *bytes, size_t count) {
    int ends[2];
    if (pipe(ends) != 0) return VN_OK;
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        close(STDERR_FILENO);
        aiReleaseImport(import(model, bytes, count));
        _exit(write(ends[1], "", 1) != 1);
    }
    close(ends[1]);
    char byte;
    bool has_crashed = child > 0 && TEMP_FAILURE_RETRY(read(ends[0], &byte, 1)) != 1;
    close(ends[0]);
    if (child > 0) TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    if (!has_crashed) return VN_OK;
    return VN_MODEL_FAIL(model, "its reader, Assimp, crashes on this file, which may be damaged");
}

static vn_status read_with_assimp(vn_model *model, const uint8_t *fbx, size_t count) {
    VN_TRY(try_in_child(model, fbx, count));
    const struct aiScene *file = import(model, fbx, count);
    if (!file && strstr(aiGetErrorString(), "bad_alloc")) return VN_MODEL_NO_MEMORY(model);
    if (!file) return VN_MODEL_FAIL(model, "cannot read the mesh: %s", aiGetErrorString());
    vn_status status = VN_OK;
    if (file->mRootNode) {
        // An FBX file's root has no transform. Assimp from 5.4 on puts the up axis and the unit there.
        const vn_affine world = fbx ? vn_affine_identity() : affine_of(&file->mRootNode->mTransformation);
        status = add_contents(model, file, file->mRootNode, &world, VN_UNNAMED);
    }
    aiReleaseImport(file);
    return status;
}

static bool holds(const uint8_t *bytes, size_t count, const char *text) {
    return memmem(bytes, count, text, strlen(text)) != NULL;
}

vn_status vn_read_fbx(vn_model *model, const uint8_t *bytes, size_t count) {
    if (count > UINT_MAX)
        return VN_FAIL(model->error, VN_OVER_LIMIT, "%s: an FBX file must be under 4 GB", model->path);
    // Assimp would leave these surfaces out without a word.
    if (holds(bytes, count, "NurbsSurfaceOrder"))
        return VN_MODEL_FAIL(model, "NURBS surfaces are not supported; export them as polygons");
    size_t mark = count > 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    return read_with_assimp(model, bytes + mark, count - mark);
}

vn_status vn_read_gltf_1(vn_model *model, const uint8_t *bytes, size_t count) {
    if (holds(bytes, count, "WEB3D_quantized_attributes"))
        return VN_MODEL_FAIL(model, "the glTF 1.0 extension WEB3D_quantized_attributes is not supported");
    return read_with_assimp(model, NULL, 0);
}
