// The steps of opening a level that may run on an OpenCL device. Most callers want import/open_level.h.
#ifndef VN_IMPORT_BAKING_H
#define VN_IMPORT_BAKING_H

#include "import/options.h"
#include "tools/files.h"

// The baker's options, with the user's cache if that is wanted. They may point into `folder`, which has
// room for VN_PATH_BYTES. GCC 11 warns wrongly if that is declared as an array.
vn_baker_options vn_import_baker_options(const vn_import_options *options, char *folder);

// Creates the baker that the options choose. If no device works, and they choose neither a device nor a set of kernels,
// it gives a note and a baker of the device "none".
vn_status vn_open_baker(const vn_import_options *options, vn_baker **baker, vn_error *error);

// The same, for a device whose flow kernels work. `*baker` is NULL if the library should flood instead.
vn_status vn_open_flow_baker(const vn_import_options *options, vn_baker **baker, vn_error *error);

// Voxelises the scene, opening `*baker` if it is NULL. Destroy the baker even if the call fails.
vn_status vn_import_voxelise(const vn_scene *scene, const vn_build_options *build, const vn_import_options *options,
                             vn_baker **baker, vn_level **level, vn_error *error);

// Finds the level's passable voxels for `agent`, with the baker as above.
vn_status vn_import_bake(vn_level *level, const vn_agent *agent, const vn_import_options *options, vn_baker **baker,
                         vn_error *error);

#endif
