// Validates a path move by move, directly from the definition of a move. It shares no code with any search.
#ifndef VN_ORACLE_CHECKER_H
#define VN_ORACLE_CHECKER_H

#include "oracle/oracle.h"
#include "voxnav_nav.h"

// Returns whether the path is legal and leads from `start` to `goal`. If so, it sets `length`. If not, `fault` says
// why.
bool vn_check_path(const vn_bits *passable, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                   size_t count, vn_length *length, vn_error *fault);

// Like vn_check_path, but with the level's area costs and off-mesh links. Each step counts as the cheapest move or link
// that makes it. Convert the length with vn_length_cost.
bool vn_check_path_in(const vn_level *level, vn_rule rule, vn_voxel start, vn_voxel goal, const vn_voxel *path,
                      size_t count, vn_length *length, vn_error *fault);

// Returns the id of the link that is the cheapest way to make one step of a legal path, or 0 if an ordinary move is
// cheapest. A walker's drop gives VN_DROP.
vn_id vn_link_of_step(const vn_level *level, vn_rule rule, vn_voxel from, vn_voxel to);

// Prints a voxel: printf("at " VN_VOXEL_FORMAT, VN_VOXEL_PARTS(voxel))
#define VN_VOXEL_FORMAT "(%lld, %lld, %lld)"
#define VN_VOXEL_PARTS(voxel) (long long)(voxel).x, (long long)(voxel).y, (long long)(voxel).z

#endif
