// OBJ, STL and PLY files as people and exporters write them.
#include "support/files.h"
#include "support/support.h"

#include "core/vector.h"
#include "import/mesh_file.h"
#include "voxelise/scene.h"

#include <string.h>

// Every valid sample holds this one triangle.
static const vn_point triangle[3] = {{0.5, 0, 0}, {2, 0, -0.25}, {0, 1, 0}};

typedef struct sample {
    const char *path, *bytes;
    size_t count;
    const char *cause; // of its refusal
} sample;

#define VALID(path, bytes)                                                                                             \
    { path, bytes, sizeof(bytes) - 1, NULL }
#define REFUSED(path, bytes, cause)                                                                                    \
    { path, bytes, sizeof(bytes) - 1, cause }

#define OBJ_VERTICES "v 0.5 0 0\nv 2 0 -0.25\nv 0 1 0\n"
#define STL_FACET "facet normal 0 0 1\nouter loop\nvertex 0.5 0 0\nvertex 2 0 -0.25\nvertex 0 1 0\nendloop\nendfacet\n"
#define ZERO "\0\0\0\0"
#define LITTLE_FLOATS "\0\0\0\x3f" ZERO ZERO "\0\0\0\x40" ZERO "\0\0\x80\xbe" ZERO "\0\0\x80\x3f" ZERO
#define BIG_FLOATS "\x3f\0\0\0" ZERO ZERO "\x40\0\0\0" ZERO "\xbe\x80\0\0" ZERO "\x3f\x80\0\0" ZERO
#define STL_HEADER "solid, says the header of this binary file, as those of many programs do.       "
#define STL_BINARY(count) STL_HEADER count "\0\0\0" ZERO ZERO ZERO LITTLE_FLOATS "\0\0"
#define PLY_VERTEX "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar uchar vertex_indices\n"
#define PLY_HEADER(format) "ply\nformat " format " 1.0\n" PLY_VERTEX PLY_FACE "end_header\n"
#define PLY_ROWS "0.5 0 0\n2 0 -0.25\n0 1 0\n"
#define PLY_FLAG_FIRST(end)                                                                                            \
    "ply" end "format binary_little_endian 1.0\nelement flag 1\nproperty uchar value\n" PLY_VERTEX PLY_FACE            \
    "end_header" end

static const sample samples[] = {
    VALID("a.obj", "  v 0.5 0 0\n\tv 2 0 -0.25\n v\t0 1 0\n    f 1 2 3\n"),
    VALID("a.obj", "v .5 0. +0 # first\r\nv 2E0 0 -.25\r\nv 0 1 0\r\nf 1 2 3 # 4 5\r\n\x1a"),
    VALID("a.obj", "V 0.5 0 0 1 0 0\nV 2 0 -0.25 255 0 0 255\nV 0 1 0 1\nF 1/1/1 2//1 3/1"
                   "\n"),
    VALID("a.obj", "mtllib missing.mtl\nusemtl none\nf 1 2 3\n" OBJ_VERTICES "l 1 2\np 1\n"),
    VALID("a.obj", "# C:\\levels\\\n" OBJ_VERTICES "f -3 \\\n -2 -1\nv 9 9 9\n"),
    VALID("a.obj", "v 0,5 0 0\rv 2 0 -0,25\rv 0 1 0\rf 1 2 3"),
    REFUSED("a.obj", OBJ_VERTICES "f 1 2 3\nf 1 2", "cut short"),
    REFUSED("a.obj", OBJ_VERTICES "f 1/1 2/1 3", "cut short"),
    REFUSED("a.obj", OBJ_VERTICES "f 1 2 3\nv 1 2", "cut short"),
    VALID("a.obj", "f 1 2 3\nv 0.5 1e-9999 0\nv 2 0 -0.25\nv 0 1 0"),
    VALID("a.obj", OBJ_VERTICES "f 1 2 3\nv 9 9 9\nl 1 4"),
    REFUSED("a.obj", OBJ_VERTICES "f 1 2 3\nv 1 2 3.", "cut short"),
    REFUSED("a.obj", OBJ_VERTICES "f 1 2 3\n" OBJ_VERTICES "usem", "cut short"),
    REFUSED("a.obj", OBJ_VERTICES, "only vertices"),
    REFUSED("a.obj", OBJ_VERTICES "f 0 1 2\n", "a.obj:4: the face uses vertex 0"),
    REFUSED("a.obj", "v 0.5 O 0\n", "a.obj:1: expected a number for y, but found 'O'"),
    REFUSED("a.obj", OBJ_VERTICES "f 1 2 3\nsurf 0 1 0 1 1 2 3\n", "free-form"),
    REFUSED("a.obj", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),

    VALID("a.stl", "solid a b\n" STL_FACET "endsolid a b\n"),
    VALID("a.stl", "\xef\xbb\xbf\n  SOLID\r\nFACET NORMAL nan nan nan\r\n OUTER LOOP\r\n VERTEX .5 0 0\r\n"
                   " VERTEX 2.0E+000 0 -2.5e-1\r\n VERTEX 0 1 0\r\n ENDLOOP\r\nENDFACET\r\nENDSOLID\0\0"),
    VALID("a.stl", "solid empty\nendsolid\nsolid\n" STL_FACET "endsolid"),
    VALID("a.stl", "solid facet normal 0 0 1 outer loop vertex .5 0 0 vertex 2 0 -.25 vertex 0 1 0 end loop end facet "
                   "end solid"),
    VALID("a.stl", STL_BINARY("\1")),
    VALID("a.stl", STL_BINARY("\1") "\0\0"),
    VALID("a.stl", STL_BINARY("\0")),
    REFUSED("a.stl", "solid\n" STL_FACET, "cut short"),
    REFUSED("a.stl", "solid\n" STL_FACET "facet normal 0 0 1\nouter loop\nvertex 1 2", "cut short"),
    REFUSED("a.stl", STL_BINARY("\2"), "cut short"),
    REFUSED("a.stl", STL_BINARY("\0") LITTLE_FLOATS, "cut short"),

    VALID("a.ply", PLY_HEADER("ascii") PLY_ROWS "3 0 1 2"),
    VALID("a.ply", "PLY\r\nFORMAT ASCII 1.0\r\ncomment end_header\r\n  element vertex 3\r\nproperty uchar red\r\n"
                   "property double Z\r\nproperty float32 Y\r\nproperty float X\r\nelement face 1\r\n"
                   "property list uint8 int32 vertex_index\r\nproperty list uchar float texcoord\r\nend_header \r\n"
                   "9 0 0 .5\r\n\r\n 9 -.25 0 2 # second\r\n9 0 1 0\r\n3 0 1 2 2 0.5 0.5\r\n"),
    VALID("a.ply", PLY_HEADER("binary_little_endian") LITTLE_FLOATS "\3\0\1\2\0\n"),
    VALID("a.ply", PLY_HEADER("binary_big_endian") BIG_FLOATS "\3\0\1\2"),
    VALID("a.ply", "ply\nformat binary_big_endian 1.0\nelement id 1\nproperty int64 value\n" PLY_VERTEX PLY_FACE
                   "end_header\n" ZERO ZERO BIG_FLOATS "\3\0\1\2\xff\xff"),
    VALID("a.ply", PLY_FLAG_FIRST("\n") "\n" LITTLE_FLOATS "\3\0\1\2"),
    VALID("a.ply", PLY_FLAG_FIRST("\r\n") "\r" LITTLE_FLOATS "\3\0\1\2"),
    VALID("a.ply", PLY_FLAG_FIRST("\r") "\n" LITTLE_FLOATS "\3\0\1\2"),
    VALID("a.ply", "ply\nformat ascii 1.0\nelement tristrips 1\nproperty list int int vertex_indices\n" PLY_VERTEX
                   "end_header\n6 0 1 2 -1 1 2\n" PLY_ROWS),
    REFUSED("a.ply", PLY_HEADER("ascii") PLY_ROWS "3 0 1", "cut short"),
    REFUSED("a.ply", PLY_HEADER("binary_little_endian") LITTLE_FLOATS "\3\0\1", "cut short"),
    REFUSED("a.ply", PLY_HEADER("ascii") PLY_ROWS "3 0 1 3\n", "vertex 3"),
    REFUSED("a.ply", PLY_HEADER("ascii") PLY_ROWS "3 0 1 2\n3 0 1 2\n", "more elements"),
    REFUSED("a.ply", PLY_HEADER("ascii") "0.5 0 0 1\n", "more values"),
};

static void check_sample(const sample *file) {
    vn_import_options options;
    vn_import_options_init(&options);
    vn_model model;
    vn_error error = {""};
    vn_status status = vn_read_mesh_file(write_bytes(file->path, file->bytes, file->count), &options, &model, &error);
    bool is_right = file->cause ? status == VN_BAD_FILE && strstr(error.message, file->cause)
                                : status == VN_OK && model.scene->triangle_count == 1;
    for (int i = 0; i < 3 && is_right && !file->cause; i++)
        is_right = vn_distance(model.scene->triangles[0][i], triangle[i]) == 0;
    vn_model_free(&model);
    if (!is_right) fail_msg("sample %td: %s", file - samples, status == VN_OK ? "misread" : error.message);
}

static void each_sample_is_read_or_refused_with_its_cause(void **state) {
    (void)state;
    for (size_t i = 0; i < VN_COUNT(samples); i++) check_sample(&samples[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_sample_is_read_or_refused_with_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
