// Checks a path move by move, straight from the definition of a move. It shares no code with any search.
#ifndef VN_ORACLE_CHECKER_H
#define VN_ORACLE_CHECKER_H

#include "oracle/oracle.h"

// Whether the path is legal and joins `start` to `goal`. If so, `length` is its length; if not, `fault` says why.
bool vn_check_path(const vn_bits *passable, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                   size_t count, vn_length *length, vn_error *fault);

// For printf: printf("at " VN_VOXEL_FORMAT, VN_VOXEL_PARTS(voxel))
#define VN_VOXEL_FORMAT "(%lld, %lld, %lld)"
#define VN_VOXEL_PARTS(voxel) (long long)(voxel).x, (long long)(voxel).y, (long long)(voxel).z

#endif
