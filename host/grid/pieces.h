// The connected pieces of a volume's set voxels, joined across faces. With strict corners, two voxels are in one piece
// exactly when a path joins them. Union-find over the runs of each row, so memory follows the surface, not the volume.
#ifndef VN_GRID_PIECES_H
#define VN_GRID_PIECES_H

#include "grid/bits.h"

typedef struct vn_run {
    uint16_t from, to; // x in [from, to)
    uint32_t piece;
} vn_run;

typedef struct vn_pieces {
    vn_voxel size;
    int64_t count;       // pieces are numbered from 0, in the order of their first voxels
    uint32_t *first_run; // of row z * size.y + y; one more entry ends the last row
    vn_run *runs;
} vn_pieces;

vn_status vn_pieces_create(vn_pieces *pieces, const vn_bits *bits, const vn_allocator *allocator, vn_error *error);
void vn_pieces_free(vn_pieces *pieces);

// -1 for a voxel that is not set. It must be inside the volume.
int64_t vn_piece_at(const vn_pieces *pieces, vn_voxel at);

#endif
