// Voxelising a mesh file into a level. Most callers want import/open_level.h, which opens any kind of level.
#ifndef VN_IMPORT_MESH_LEVEL_H
#define VN_IMPORT_MESH_LEVEL_H

#include "import/options.h"

typedef struct vn_level_dimensions {
    vn_point origin;
    double voxel_size;
    vn_voxel size;
    size_t triangle_count; // 0 unless the file is a mesh
    double voxel_height;   // the voxel size, unless a walker's voxels are shorter
} vn_level_dimensions;

// Judges by the file's extension.
bool vn_is_mesh(const char *path);

// Voxelises the mesh with OpenCL, creating `*baker` if it is NULL. If there is no device and the options name none, it
// falls back to the CPU, which gives the same voxels.
vn_status vn_read_mesh_level(const char *path, const vn_import_options *options, vn_baker **baker, vn_level **level,
                             vn_error *error);

// The dimensions that vn_read_mesh_level would give, or a bake in tiles, which may be larger. It allocates no voxels.
vn_status vn_measure_mesh_level(const char *path, const vn_import_options *options, bool is_tiled,
                                vn_level_dimensions *dimensions, vn_error *error);

#endif
