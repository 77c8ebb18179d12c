// Cutting a face into triangles.
#ifndef VN_IMPORT_MESH_POLYGON_H
#define VN_IMPORT_MESH_POLYGON_H

#include "voxnav.h"

#include <stdbool.h>

// Writes `count - 2` triangles, as indices of corners, that cover the face and keep its winding. `count` is at least 3.
// The face may be concave or bent, repeat corners, touch itself, and reach holes along doubled edges. If its outline
// crosses itself it has no one meaning: the triangles are then a guess, and `*is_crossing` is set.
vn_status vn_triangulate(const vn_point *corners, size_t count, size_t (*triangles)[3], bool *is_crossing,
                         vn_error *error);

#endif
