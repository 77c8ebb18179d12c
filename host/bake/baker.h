// What the command needs of a baker beyond voxnav_bake.h.
#ifndef VN_BAKE_BAKER_H
#define VN_BAKE_BAKER_H

#include "bake/devices.h"
#include "voxnav_bake.h"

// Creates a baker on one device, which must pass its tests unless `is_named`. It ignores `options->device`.
vn_status vn_baker_create_on(const vn_device *device, bool is_named, const vn_baker_options *options, vn_baker **baker,
                             vn_error *error);

// Compiles and tests the flow kernels, as the first vn_bake_flow would.
vn_status vn_baker_prepare_flow(vn_baker *baker, vn_error *error);

// The same for the walker's kernels, and the first vn_bake_level for a walker.
vn_status vn_baker_prepare_walker(vn_baker *baker, vn_error *error);

// False for a baker of the device "none".
bool vn_baker_has_device(const vn_baker *baker);

#endif
