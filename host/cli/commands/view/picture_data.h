// The data for a picture, downsampled to the picture's resolution and passed to the Python package in an unnamed
// temporary file. Each record is a line of JSON. For an array, the raw values follow that line.
#ifndef VN_CLI_COMMANDS_VIEW_PICTURE_DATA_H
#define VN_CLI_COMMANDS_VIEW_PICTURE_DATA_H

#include "cli/commands/view/layers.h"

#include <jansson.h>
#include <stdio.h>

typedef struct vn_picture_data {
    FILE *file;
    const vn_level *level;
    vn_voxel at;                     // every slice passes through this voxel
    int64_t volume_step, slice_step; // the side of a downsampled cell in voxels, in the 3D view and in a slice
} vn_picture_data;

// Takes ownership of `settings`, which go into the first record. Close the data even if this fails.
vn_status vn_picture_data_open(vn_picture_data *data, const vn_level *level, vn_voxel at, json_t *settings,
                               vn_error *error);
void vn_picture_data_close(vn_picture_data *data);

// A cell is set if any of its voxels is, so that thin walls stay visible.
vn_status vn_picture_data_add_layer(vn_picture_data *data, const vn_layer *layer, vn_error *error);

// Adds the voxel of each node of a walker's ground, and what each layer of voxels has there.
vn_status vn_picture_data_add_ground(vn_picture_data *data, const vn_layers *layers, vn_error *error);

// Adds a slice of `values` across each axis. `values` has a float for each voxel.
vn_status vn_picture_data_add_field(vn_picture_data *data, const char *name, const float *values, vn_error *error);

// Replaces this process with the Python program that draws a picture into each of `paths`. It returns only on failure.
vn_status vn_picture_data_draw(vn_picture_data *data, const char *const *paths, int count, vn_error *error);

#endif
