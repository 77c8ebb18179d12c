// The steps of opening a level that may run on an OpenCL device. Most callers want import/open_level.h.
#ifndef VN_IMPORT_BAKING_H
#define VN_IMPORT_BAKING_H

#include "import/options.h"

// Creates the baker that the options choose.
vn_status vn_open_baker(const vn_import_options *options, vn_baker **baker, vn_error *error);

// Voxelises the scene with OpenCL, creating `*baker` if it is NULL. If there is no device and the options name none, it
// falls back to the CPU, which gives the same voxels. Destroy the baker even if the call fails.
vn_status vn_import_voxelise(const vn_scene *scene, const vn_build_options *build, const vn_import_options *options,
                             vn_baker **baker, vn_level **level, vn_error *error);

// Finds the level's passable voxels for `agent`.
vn_status vn_import_bake(vn_level *level, const vn_agent *agent, const vn_import_options *options, vn_error *error);

#endif
