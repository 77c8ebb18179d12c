// Every triangle keeps the front of its face, which --keep-inside depends on.
#include "support/files.h"
#include "support/support.h"

#include "core/vector.h"
#include "import/mesh_file.h"
#include "voxelise/scene.h"

#include <stdio.h>
#include <string.h>

// The file's faces lie in a plane of constant z. `area` is positive if their fronts look towards +z.
static void check_front(const char *name, const char *text, double area) {
    vn_import_options options;
    vn_import_options_init(&options);
    vn_model model;
    assert_ok(vn_read_mesh_file(write_bytes(name, text, strlen(text)), &options, &model, NULL));
    double sum = 0;
    for (size_t i = 0; i < model.scene->triangle_count; i++) {
        const vn_point *at = model.scene->triangles[i];
        double part = vn_cross(vn_minus(at[1], at[0]), vn_minus(at[2], at[0])).z / 2;
        if (part * area < 0) fail_msg("triangle %zu is turned over in %s", i, text);
        sum += part;
    }
    vn_model_free(&model);
    assert_true(fabs(sum - area) < 1e-6);
}

#define ELL_OBJ "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n"
#define PLY_HEADER(element)                                                                                            \
    "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\nelement " element  \
    " 1\nproperty list int int vertex_indices\nend_header\n2 1 0\n1 1 0\n1 2 0\n0 2 0\n0 0 0\n2 0 0\n"

static void concave_faces_and_strips_keep_their_fronts(void **state) {
    (void)state;
    check_front("a.obj", ELL_OBJ "f 1 2 3 4 5 6\n", 3);
    check_front("a.obj", ELL_OBJ "f 3 2 1 6 5 4\n", -3);
    check_front("a.obj", ELL_OBJ "f 1 2 3 5\n", 1);
    check_front("a.ply", PLY_HEADER("face") "6 0 1 2 3 4 5\n", 3);
    check_front("a.ply", PLY_HEADER("tristrips") "9 0 1 5 4 -1 2 3 1 4\n", 3);
    check_front("a.ply", PLY_HEADER("tristrips") "10 0 1 5 4 4 2 2 3 1 4\n", 3);
    check_front("a.stl",
                "solid\nfacet\nouter loop\nvertex 0 0 0\nvertex 0 2 0\nvertex 1 0 0\nendloop\nendfacet\nendsolid", -1);
}

// A unit square that looks towards +z. Accessor 1 has scales for instances, and 2 and 3 bind every vertex to joint 0.
static void check_gltf(const char *nodes, int mode, double area) {
    const float strip[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, fan[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
    float data[34] = {[12] = -1, 1, 1, 1, 2, 1, [18] = 1, [22] = 1, [26] = 1, [30] = 1};
    memcpy(data, mode == 5 ? strip : fan, sizeof strip);
    write_bytes("a.bin", data, sizeof data);
    char text[2000];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'nodes': [%s], 'skins': [{'joints': [1]}],"
             "'meshes': [{'primitives': [{'mode': %d, 'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]}],"
             "'buffers': [{'uri': 'a.bin', 'byteLength': 136}], 'bufferViews': [{'buffer': 0, 'byteLength': 136}],"
             "'accessors': [{'bufferView': 0, 'count': 4, 'type': 'VEC3', 'componentType': 5126},"
             "{'bufferView': 0, 'byteOffset': 48, 'count': 2, 'type': 'VEC3', 'componentType': 5126},"
             "{'count': 4, 'type': 'VEC4', 'componentType': 5121},"
             "{'bufferView': 0, 'byteOffset': 72, 'count': 4, 'type': 'VEC4', 'componentType': 5126}]}",
             nodes, mode);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    check_front("a.gltf", text, area);
}

static void mirrored_gltf_meshes_keep_their_fronts(void **state) {
    (void)state;
    for (int mode = 5; mode <= 6; mode++) {
        check_gltf("{'mesh': 0}", mode, 1);
        check_gltf("{'mesh': 0, 'scale': [-1, 1, 1]}", mode, 1);
        check_gltf("{'mesh': 0, 'scale': [1, 1, -1]}", mode, -1);
        check_gltf("{'mesh': 0, 'scale': [-1, 1, 1]}, {'children': [0], 'scale': [1, -1, 1]}", mode, 1);
        check_gltf("{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 1}}}}", mode, 3);
        check_gltf("{'mesh': 0, 'skin': 0}, {'scale': [-1, 1, 1]}", mode, 1);
        check_gltf("{'mesh': 0, 'skin': 0}, {'scale': [1, 1, -1]}", mode, -1);
        check_gltf("{'mesh': 0, 'skin': 0, 'scale': [1, 1, -1]}, {}", mode, 1);
    }
}

static void check_fbx(const char *property, const char *scale, double area) {
    char text[1000];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
             "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *18 {\na: 2,1,0,1,1,0,1,2,0,0,2,0,0,0,0,2,0,0\n}\n"
             "PolygonVertexIndex: *6 {\na: 0,1,2,3,4,-6\n}\n}\n"
             "Model: 2, \"Model::part\", \"Mesh\" {\nVersion: 232\nProperties70: {\n"
             "P: \"%s\", \"Vector3D\", \"\", \"\",%s\n}\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n",
             property, scale);
    check_front("a.fbx", text, area);
}

static void mirrored_fbx_meshes_keep_their_fronts(void **state) {
    (void)state;
    check_fbx("Lcl Scaling", "1,1,1", 3);
    check_fbx("Lcl Scaling", "-1,1,1", 3);
    check_fbx("Lcl Scaling", "1,1,-1", -3);
    check_fbx("GeometricScaling", "1,-2,1", 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(concave_faces_and_strips_keep_their_fronts),
        scratch_test(mirrored_gltf_meshes_keep_their_fronts),
        scratch_test(mirrored_fbx_meshes_keep_their_fronts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
