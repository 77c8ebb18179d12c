// Volumes as NumPy's .npy files, version 1.0, with the shape (Z, Y, X).
#ifndef VN_FORMATS_NPY_WRITE_H
#define VN_FORMATS_NPY_WRITE_H

#include "grid/bits.h"

// A byte for each voxel, 0 or 1.
vn_status vn_npy_write_bits(const char *path, const vn_bits *bits, vn_error *error);

vn_status vn_npy_write_floats(const char *path, vn_voxel size, const float *values, vn_error *error);

#endif
