#include "import/mesh/model.h"

#include "core/memory.h"
#include "import/mesh/polygon.h"
#include "voxelise/scene.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void vn_model_describe(const vn_model *model, const char *format, ...) {
    vn_error cause;
    va_list values;
    va_start(values, format);
    vsnprintf(cause.message, sizeof cause.message, format, values);
    va_end(values);
    vn_describe(model->error, "%s: %s", model->path, cause.message);
}

// ---- Names and parts ----

// A name such as `Wall[2]` is also matched as it stands.
static bool matches(const char *pattern, const char *name) {
    return *name && (!strcmp(pattern, name) || !fnmatch(pattern, name, FNM_CASEFOLD | FNM_NOESCAPE));
}

static vn_status append_name(vn_model *model, const char *text, size_t length, vn_name_id parent) {
    if (!vn_reserve(NULL, &model->names, model->name_count + 1, sizeof *model->names)) return VN_MODEL_NO_MEMORY(model);
    vn_model_name name = {vn_allocate_zeroed(NULL, length + 1, 1), parent, parent && model->names[parent].is_excluded};
    if (!name.text) return VN_MODEL_NO_MEMORY(model);
    memcpy(name.text, text, length);
    for (size_t i = 0; i < model->options->excluded_count; i++)
        name.is_excluded |= matches(model->options->excluded[i], name.text);
    model->names[model->name_count++] = name;
    return VN_OK;
}

vn_status vn_model_add_name(vn_model *model, const char *text, size_t length, vn_name_id parent, vn_name_id *name) {
    *name = length ? model->name_count : parent;
    return length ? append_name(model, text, length, parent) : VN_OK;
}

vn_status vn_model_begin_part(vn_model *model, vn_name_id node, vn_name_id material) {
    size_t first = model->scene->triangle_count;
    if (model->part_count && model->parts[model->part_count - 1].first_triangle == first) model->part_count--;
    if (!vn_reserve(NULL, &model->parts, model->part_count + 1, sizeof *model->parts)) return VN_MODEL_NO_MEMORY(model);
    model->parts[model->part_count++] = (vn_model_part){first, node, material};
    model->is_excluding = model->names[node].is_excluded || model->names[material].is_excluded;
    return VN_OK;
}

vn_model_part vn_model_part_of(const vn_model *model, size_t triangle) {
    size_t low = 0, high = model->part_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (model->parts[middle].first_triangle <= triangle) low = middle;
        else high = middle;
    }
    return model->parts[low];
}

// ---- Faces ----

vn_status vn_model_add_triangle(vn_model *model, const vn_point corners[3]) {
    model->excluded_faces += model->is_excluding;
    return model->is_excluding || vn_scene_add_triangle(model->scene, corners) ? VN_OK : VN_MODEL_NO_MEMORY(model);
}

vn_status vn_model_add_corner(vn_model *model, vn_point corner) {
    if (!vn_reserve(NULL, &model->corners, model->corner_count + 1, sizeof corner)) return VN_MODEL_NO_MEMORY(model);
    model->corners[model->corner_count++] = corner;
    return VN_OK;
}

vn_status vn_model_end_face(vn_model *model) {
    size_t count = model->corner_count;
    const vn_point *corners = model->corners;
    model->corner_count = 0;
    if (count < 3) return VN_OK;
    if (count == 3 || model->is_excluding) return vn_model_add_triangle(model, corners);
    if (!vn_reserve(NULL, &model->triangles, count - 2, sizeof *model->triangles)) return VN_MODEL_NO_MEMORY(model);
    bool is_crossing;
    vn_error cause;
    vn_status status = vn_triangulate(corners, count, model->triangles, &is_crossing, &cause);
    if (status != VN_OK) return VN_FAIL(model->error, status, "%s: %s", model->path, cause.message);
    model->crossing_faces += is_crossing;
    for (size_t i = 0; i < count - 2; i++) {
        const size_t *at = model->triangles[i];
        VN_TRY(vn_model_add_triangle(model, (vn_point[]){corners[at[0]], corners[at[1]], corners[at[2]]}));
    }
    return VN_OK;
}

// ---- The whole model ----

vn_status vn_model_begin(vn_model *model, const char *path, const vn_import_options *options, vn_error *error) {
    *model = (vn_model){.path = path, .options = options, .error = error};
    VN_TRY(vn_scene_create(NULL, &model->scene, error));
    VN_TRY(append_name(model, "", 0, VN_UNNAMED));
    return vn_model_begin_part(model, VN_UNNAMED, VN_UNNAMED);
}

static vn_status check_pattern(const vn_model *model, const char *pattern) {
    for (size_t i = 0; i < model->name_count; i++)
        if (matches(pattern, model->names[i].text)) return VN_OK;
    char list[600] = "", item[80];
    size_t length = 0, next = 1;
    for (; next < model->name_count && length + sizeof item < sizeof list; next++) {
        snprintf(item, sizeof item, " '%.70s'", model->names[next].text);
        if (!strstr(list, item)) length += (size_t)snprintf(list + length, sizeof list - length, "%s", item);
    }
    return VN_FAIL(model->error, VN_BAD_ARGUMENT, "%s: --exclude '%s' matches no node or material. The file names%s%s",
                   model->path, pattern, length ? list : " none", next < model->name_count ? " and more" : "");
}

vn_status vn_model_finish(const vn_model *model) {
    const vn_import_options *options = model->options;
    const vn_scene *scene = model->scene;
    for (size_t i = 0; i < options->excluded_count; i++) VN_TRY(check_pattern(model, options->excluded[i]));
    if (!scene->triangle_count && model->excluded_faces)
        return VN_FAIL(model->error, VN_BAD_ARGUMENT, "%s: --exclude leaves no triangles", model->path);
    if (!scene->triangle_count)
        return VN_MODEL_FAIL(model, "the mesh has no triangles%s", scene->skipped ? " with finite coordinates" : "");
    if (scene->skipped)
        vn_import_warn(options, "%s: triangles skipped because a coordinate is NaN or infinite: %zu", model->path,
                       scene->skipped);
    if (model->crossing_faces)
        vn_import_warn(options, "%s: faces that may be filled wrongly because their outline crosses itself: %zu",
                       model->path, model->crossing_faces);
    return VN_OK;
}

void vn_model_free(vn_model *model) {
    for (size_t i = 0; i < model->name_count; i++) vn_free(model->names[i].text);
    vn_free(model->names);
    vn_free(model->parts);
    vn_free(model->corners);
    vn_free(model->triangles);
    vn_scene_destroy(model->scene);
}
