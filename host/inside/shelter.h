// Tells indoors from outdoors by what each free voxel sees in the six axis directions.
#ifndef VN_INSIDE_SHELTER_H
#define VN_INSIDE_SHELTER_H

#include "grid/bits.h"
#include "level/faces.h"

// A voxel in a room, in a corridor or beside a hole in the wall sees at least this many walls. One outside sees fewer.
enum { VN_SHELTERED = 4 };

// Creates the set of free voxels that see at least `least` more fronts of faces than backs. With no faces, every solid
// voxel counts as a front. Free the set even if this fails.
vn_status vn_find_shelter(vn_bits *sheltered, const vn_level *level, vn_faces faces, int least, vn_error *error);

// `closed` holds the solid voxels and some free ones. This overwrites `dents`, which has the same size, with the other
// voxels that see a free one of those in three directions or more.
vn_status vn_find_dents(vn_bits *dents, const vn_bits *closed, const vn_level *level, vn_error *error);

#endif
