// The oracle's own reading of the move rule.
#ifndef VN_ORACLE_MOVES_H
#define VN_ORACLE_MOVES_H

#include "oracle/oracle.h"

typedef struct vn_oracle_move {
    int8_t dx, dy, dz;
    uint32_t needs; // the bits of vn_oracle_surroundings that must be set
    vn_length length;
} vn_oracle_move;

// Lists the rule's moves, of which there are rule.neighbours.
void vn_oracle_moves(vn_rule rule, vn_oracle_move moves[26]);

// A bit for each passable voxel of the 27 round `at`.
uint32_t vn_oracle_surroundings(const vn_bits *passable, vn_voxel at);

// The length of a shortest path where nothing is in the way. Being a distance itself, it is a consistent estimate.
vn_length vn_oracle_estimate(vn_rule rule, vn_voxel from, vn_voxel to);

#endif
