// What the host tells a kernel. This file is both C and OpenCL C, and stands first in every program.
//
// Distances are kept as squares, in half-voxels, where they are integers: a solid cube that is d voxels away along an
// axis adds (2d - 1)^2. A sphere sums the three axes, and a box takes the largest.
#ifndef VN_KERNELS_JOB_H
#define VN_KERNELS_JOB_H

enum {
    VN_FAR = 0x7fffffff, // nothing is solid; within the size limits every true square is smaller

    // Stand-ins for the z of a solid in a column that has none, each at least VN_NO_GAP from every slice.
    VN_NO_GAP = 16384,
    VN_NONE_BELOW = -16384,
    VN_NONE_ABOVE = 32767,

    VN_MOST_REACH = 32, // dilation looks one 32-bit word to each side

    VN_CPU_LANES = 16, // lines transformed together, and slices packed together
    VN_CPU_TILE = 16,  // rows dilated together, along y and along z
    VN_GPU_TILE = 32,  // the side of a square transposed in local memory
};

// What becomes of a transform's squares.
enum { VN_WRITE_DISTANCES, VN_KEEP_FAR, VN_KEEP_NEAR };

// One row of a ball. Rows come widest first: a kernel ORs each in, then widens all that it has along x.
typedef struct vn_ball_row {
    int dy, dz, widen;
} vn_ball_row;

typedef struct vn_job {
    int size_x, size_y, size_z;
    int row_words;       // of 32 bits
    int first_z, slices; // the slab to produce

    // Dilation. The table of rows holds the ball that blocks, then the ball that counts as near a wall, if any.
    int solid_first_z, solid_slices; // the slab and its halo
    int reach;                       // of the larger ball, in voxels
    int blocking_rows, near_rows;
    int margin; // voxels that a closed boundary blocks

    // Transforms.
    int is_box, is_closed;
    int has_carries; // the nearest solids outside the slab are given, as a plane below and a plane above
    int output;
    unsigned int threshold; // the largest square that is near
    float half_voxel;

    unsigned int scratch_vectors; // of 64 bytes, for each work item of the CPU kernels

    unsigned int triangles; // to voxelise
} vn_job;

#endif
