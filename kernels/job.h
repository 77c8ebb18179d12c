// The parameters that the host passes to a kernel. This file is both C and OpenCL C, and comes first in every program.
//
// A "square" is a squared distance measured in half-voxels, which makes it an integer. A solid cube that is d voxels
// away along an axis contributes (2d - 1)^2. A sphere agent sums the three axes, and a box agent takes the largest.
#ifndef VN_KERNELS_JOB_H
#define VN_KERNELS_JOB_H

enum {
    VN_FAR = 0x7fffffff, // no solid was found; within the size limits, every real square is smaller

    // Sentinels for the z of the nearest solid in a column that has none. Each is at least VN_NO_GAP from every slice.
    VN_NO_GAP = 16384,
    VN_NONE_BELOW = -16384,
    VN_NONE_ABOVE = 32767,

    VN_MOST_REACH = 32, // the largest dilation radius, since dilation reads one 32-bit word on each side

    VN_CPU_LANES = 16, // how many lines are transformed together, and how many slices are packed together
    VN_CPU_TILE = 16,  // how many rows are dilated together, along y and along z
    VN_GPU_TILE = 32,  // the side of the tile that is transposed in local memory
    VN_GPU_LAYER = 32, // how many slices of a column are packed into a word
    VN_GPU_WARP = 32,  // how many consecutive work items are given like work, since a GPU runs them in step
};

// What a transform outputs: distances, or the passable bits that are beyond or within a threshold.
enum { VN_WRITE_DISTANCES, VN_KEEP_FAR, VN_KEEP_NEAR };

// One row of a ball. Rows are listed widest first. A kernel ORs in the solid row at (dy, dz), then dilates its
// accumulated result by `widen` voxels along x.
typedef struct vn_ball_row {
    int dy, dz, widen;
} vn_ball_row;

typedef struct vn_job {
    int size_x, size_y, size_z;
    int row_words;       // in 32-bit words
    int first_z, slices; // the slab to produce
    int first_group;     // how many work-groups ran in earlier launches, if the kernel's work is split between several

    // For dilation. The table of rows holds the blocking ball, then the ball that counts as near a wall, if there is
    // one.
    int solid_first_z, solid_slices; // the slab and its halo
    int reach;                       // the radius of the larger ball, in voxels
    int blocking_rows, near_rows;
    int margin;                             // the thickness of the layer that a closed boundary blocks, in voxels
    int tile_words, tile_rows, tile_slices; // what a GPU work-group produces; each is a power of two
    int halo_rows, halo_slices;             // how far the balls reach along y and z inside the volume

    // For distance transforms.
    int is_box, is_closed;
    int has_carries; // whether the nearest solids below and above the slab are supplied
    int output;
    unsigned int threshold; // the largest square that counts as near
    float half_voxel;
    int bands, band_length; // how the GPU kernels divide each line between work items

    unsigned int scratch_vectors; // the 64-byte scratch vectors for each work item of the CPU kernels

    // For voxelising.
    int triangles;
    int team_size; // how many work items share each triangle: 1 or VN_GPU_WARP

    // For a walker, which also uses the halo, reach and margin above.
    int up_axis, headroom;
    int standing_count; // in the slab and its halo
} vn_job;

// How many rows of one slice a team voxelises at once, in a part that is `height` rows high. If that leaves work items
// over, they take other slices.
static inline int vn_team_rows(int team_size, int height) {
    int rows = 1;
    while (rows < team_size && rows < height) rows *= 2;
    return rows;
}

#endif
