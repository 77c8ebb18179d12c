// Finds the outdoors: the unsheltered free space that joins the level's boundary.
#ifndef VN_INSIDE_OUTDOORS_H
#define VN_INSIDE_OUTDOORS_H

#include "grid/bits.h"
#include "level/faces.h"

// `rim` marks the voxels that are at the boundary. Free `outdoors` even if this fails.
vn_status vn_find_outdoors(vn_bits *outdoors, const vn_level *level, vn_faces faces, const vn_bits *rim,
                           vn_error *error);

#endif
