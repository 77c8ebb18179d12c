// Dilates solid voxels by a ball on the CPU, 64 voxels at a time. The time grows with the square of the ball's reach.
#ifndef VN_LEVEL_DILATION_H
#define VN_LEVEL_DILATION_H

#include "grid/blit.h"
#include "level/ball.h"

// A ball as vn_ball_rows lists it.
typedef struct vn_ball_table {
    const vn_ball_row *rows;
    int count;
} vn_ball_table;

// Sets the voxels of `to` that lie in the ball around some voxel of `from`, and clears the others. Both patches must
// span the same range of x. The padding at the end of each row of `to` may be set too.
void vn_dilate_patch(vn_patch to, vn_patch from, vn_ball_table ball);

#endif
