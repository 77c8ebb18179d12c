// What a picture needs of a level, cut down to a picture's resolution and handed to the Python package in a nameless
// temporary file. Each record is a line of JSON, and for an array the raw values after it.
#ifndef VN_CLI_VIEW_SCENE_H
#define VN_CLI_VIEW_SCENE_H

#include "cli/view/layers.h"

#include <jansson.h>
#include <stdio.h>

typedef struct vn_scene {
    FILE *file;
    const vn_level *level;
    vn_voxel at;                     // every slice passes through this voxel
    int64_t volume_step, slice_step; // voxels along the side of a cell, in 3D and in a slice
} vn_scene;

// Takes over `settings`, which go into the first record. Close the scene, failed or not.
vn_status vn_scene_open(vn_scene *scene, const vn_level *level, vn_voxel at, json_t *settings, vn_error *error);
void vn_scene_close(vn_scene *scene);

// A cell is set if any of its voxels is, so that thin walls stay.
vn_status vn_scene_add_layer(vn_scene *scene, const vn_layer *layer, vn_error *error);

// Three slices of `values`, which has a float for each voxel.
vn_status vn_scene_add_field(vn_scene *scene, const char *name, const float *values, vn_error *error);

// Becomes the program that draws the scene into each of `paths`, and so returns only a failure.
vn_status vn_scene_draw(vn_scene *scene, const char *const *paths, int count, vn_error *error);

#endif
