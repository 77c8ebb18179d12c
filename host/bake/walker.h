// Finds a walker's passable voxels with the kernels of kernels/walker.cl. vn_find_walkable is their twin on the CPU.
#ifndef VN_BAKE_WALKER_H
#define VN_BAKE_WALKER_H

#include "bake/state.h"
#include "grid/bits.h"

// The walker's program must be ready, and `passable` clear.
vn_status vn_find_walkable_on(vn_baker *baker, vn_level *level, const vn_agent *agent, vn_bits *passable,
                              vn_error *error);

#endif
