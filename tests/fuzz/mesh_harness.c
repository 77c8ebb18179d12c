#include "fuzz/mesh_harness.h"

#include "level/frame.h"
#include "voxelise/scene.h"

#include <stdarg.h>
#include <string.h>

// Stands in for the one in import/options.c, which would bring in OpenCL. It formats the warning, and drops it.
void vn_import_warn(const vn_import_options *options, const char *format, ...) {
    (void)options;
    char message[512];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
}

static void check_triangles(const vn_model *model) {
    for (size_t i = 0; i < model->scene->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            fuzz_require(vn_is_finite_point(model->scene->triangles[i][corner]), "every corner is finite");
}

void fuzz_mesh(vn_mesh_reader *read, const uint8_t *bytes, size_t count) {
    if (!count) return;
    const char *path = "/no-such-folder/input";
    const vn_import_options options = {.excluded = (const char *const[]){"sky*"}, .excluded_count = count % 2};
    vn_model model;
    vn_error error = {""};
    vn_status status = vn_model_begin(&model, path, &options, &error);
    if (status == VN_OK) status = read(&model, bytes, count);
    if (status == VN_OK) status = vn_model_finish(&model);
    if (status == VN_OK) check_triangles(&model);
    else fuzz_require(strstr(error.message, path) != NULL, "a refusal names the file");
    vn_model_free(&model);
}
