// What the mesh readers fill in: triangles in world space, with the names of their nodes and materials.
// Seen from the front of its face, each triangle runs anticlockwise, even if a transform mirrored it.
#ifndef VN_IMPORT_MESH_MODEL_H
#define VN_IMPORT_MESH_MODEL_H

#include "core/error.h"
#include "import/options.h"
#include "voxnav_build.h"

// An index into a model's names. VN_UNNAMED has an empty text, and is the parent of every name that has no other.
typedef size_t vn_name_id;
enum { VN_UNNAMED };

typedef struct vn_model_name {
    char *text;
    vn_name_id parent; // the enclosing node
    bool is_excluded;  // --exclude matches this name or an ancestor
} vn_model_name;

// The triangles from `first_triangle` up to the first of the next part.
typedef struct vn_model_part {
    size_t first_triangle;
    vn_name_id node, material;
} vn_model_part;

typedef struct vn_model {
    vn_scene *scene;
    vn_model_name *names;
    vn_model_part *parts;
    size_t name_count, part_count;

    // The rest is used only while reading.
    const char *path;
    const vn_import_options *options;
    vn_error *error;
    bool is_excluding;     // the current part is left out
    size_t excluded_faces; // faces that were left out
    size_t crossing_faces; // faces whose outline crosses itself
    vn_point *corners;     // the face that is being collected
    size_t corner_count;
    size_t (*triangles)[3]; // the triangles that it is cut into
} vn_model;

// Call vn_model_free even if vn_model_begin fails. vn_model_finish gives the warnings, and fails if there are no
// triangles or a pattern of --exclude matched nothing.
vn_status vn_model_begin(vn_model *model, const char *path, const vn_import_options *options, vn_error *error);
vn_status vn_model_finish(const vn_model *model);
void vn_model_free(vn_model *model);

// Copies `length` bytes of text. An empty name gives `parent` itself.
vn_status vn_model_add_name(vn_model *model, const char *text, size_t length, vn_name_id parent, vn_name_id *name);

// Sets the node and material of the faces that follow.
vn_status vn_model_begin_part(vn_model *model, vn_name_id node, vn_name_id material);

// Add a face's corners in order, and then end it. It may be concave. A line or a point is left out.
vn_status vn_model_add_corner(vn_model *model, vn_point corner);
vn_status vn_model_end_face(vn_model *model);
vn_status vn_model_add_triangle(vn_model *model, const vn_point corners[3]);

// The part that holds one of the scene's triangles.
vn_model_part vn_model_part_of(const vn_model *model, size_t triangle);

// Formats the message as `FILE: cause`. VN_MODEL_FAIL is like VN_FAIL with VN_BAD_FILE.
void vn_model_describe(const vn_model *model, const char *format, ...) VN_PRINTF_LIKE(2, 3);
#define VN_MODEL_FAIL(model, ...) (vn_model_describe((model), __VA_ARGS__), VN_BAD_FILE)
#define VN_MODEL_NO_MEMORY(model) (vn_model_describe((model), "not enough memory for the mesh"), VN_NO_MEMORY)

#endif
