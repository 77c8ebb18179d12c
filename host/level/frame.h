// A frame places a level's voxel grid in the world. These functions choose one to fit some geometry.
#ifndef VN_LEVEL_FRAME_H
#define VN_LEVEL_FRAME_H

#include "grid/bits.h"
#include "level/voxel_height.h"
#include "voxnav_build.h"

// The range of the voxelisers' fixed-point coordinates.
#define VN_MAX_TILED_AXIS INT64_C(131072)

// Checks a voxel height that a caller gave, which is 0 for cubes.
vn_status vn_choose_voxel_height(vn_voxel_height *height, double length, double voxel_size, const vn_agent *agent,
                                 vn_error *error);

typedef struct vn_frame {
    vn_point origin;
    double voxel_size;
    vn_voxel size;
    vn_voxel_height voxel_height;
} vn_frame;

static inline vn_point vn_frame_sides(const vn_frame *frame) {
    return vn_voxel_sides(frame->voxel_size, frame->voxel_height);
}

vn_frame vn_frame_of(const vn_level *level);

bool vn_is_finite_point(vn_point point);

// Converts a length to voxels, rounded to the voxelisers' fixed-point precision so that 0.3 is exactly three voxels of
// 0.1.
double vn_in_voxels(double length, double voxel_size);

// Converts a finite point to voxel coordinates relative to the frame's origin, with the rounding of vn_in_voxels.
void vn_frame_locate(const vn_frame *frame, vn_point point, double voxels[3]);

// The default voxel size for a valid box, which gives about 256 voxels along its longest side.
double vn_usual_voxel_size(vn_box box);

// Finds the smallest frame that holds `box` plus `padding` voxels on every side, on a grid that has a voxel corner at
// `anchor`.
vn_status vn_frame_around(vn_frame *frame, vn_box box, double padding, vn_point anchor, double voxel_size,
                          vn_error *error);

// Copies the caller's options over the defaults, and validates them.
vn_status vn_build_options_read(vn_build_options *options, const vn_build_options *given, vn_error *error);

// Chooses the frame for geometry with the bounding box `extent`, which is NULL if there is no geometry. `options` must
// come from vn_build_options_read. A frame that is to be cut into tiles may be larger than a level.
vn_status vn_frame_choose(vn_frame *frame, const vn_box *extent, const vn_build_options *options, bool is_tiled,
                          vn_error *error);

// Creates a level in this frame for a point agent. The level takes ownership of `solid`, which is freed on failure.
vn_status vn_level_adopt_in(const vn_frame *frame, vn_bits *solid, const vn_allocator *allocator, vn_level **level,
                            vn_error *error);

#endif
