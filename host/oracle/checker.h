// Checks a path move by move, straight from the definition of a move. It shares no code with any search.
#ifndef VN_ORACLE_CHECKER_H
#define VN_ORACLE_CHECKER_H

#include "oracle/oracle.h"
#include "voxnav_nav.h"

// Whether the path is legal and joins `start` to `goal`. If so, `length` is its length; if not, `fault` says why.
bool vn_check_path(const vn_bits *passable, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                   size_t count, vn_length *length, vn_error *fault);

// The same with the level's regions and links. Each step is taken in the cheapest way that there is, as a move or
// through a link. vn_length_cost reads the length.
bool vn_check_path_in(const vn_level *level, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                      size_t count, vn_length *length, vn_error *fault);

// The link that is the cheapest way to take a step of a legal path, or 0 if a move is.
vn_id vn_link_of_step(const vn_level *level, vn_rule rule, vn_voxel from, vn_voxel to);

// For printf: printf("at " VN_VOXEL_FORMAT, VN_VOXEL_PARTS(voxel))
#define VN_VOXEL_FORMAT "(%lld, %lld, %lld)"
#define VN_VOXEL_PARTS(voxel) (long long)(voxel).x, (long long)(voxel).y, (long long)(voxel).z

#endif
