// Writing levels. Scenarios are in formats/scenario.h.
#ifndef VN_FORMATS_WRITERS_H
#define VN_FORMATS_WRITERS_H

#include "grid/bits.h"

// A `.3dmap` with the `voxel` header, the only one that other tools read.
vn_status vn_3dmap_save(const vn_bits *solid, const char *path, vn_error *error);

#endif
