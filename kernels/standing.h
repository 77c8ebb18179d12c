// Finds where a walker can stand. This file is both C and OpenCL C, so the CPU and the kernels give the same bits.
//
// There are four passes. The first finds the standing voxels of a word, and is the last for a radius of up to half a
// voxel. The others measure the radius along the ground: they find each standing voxel's steps, then the nearest closed
// sides along its row, and then those within its disc. A standing voxel's *rank* is the number of those before it.
#ifndef VN_KERNELS_STANDING_H
#define VN_KERNELS_STANDING_H

#ifdef __OPENCL_VERSION__
#define VN_GLOBAL __global
#define VN_POPCOUNT(word) ((int)popcount(word))
#define VN_LOWEST_BIT(word) VN_POPCOUNT(~(word) & ((word)-1))
typedef ulong vn_word;
typedef long vn_bit;
#else
#include <stdbool.h>
#include <stdint.h>
#define VN_GLOBAL
#define VN_POPCOUNT(word) vn_count_bits(word)
#define VN_LOWEST_BIT(word) __builtin_ctzll(word)
typedef uint64_t vn_word;
typedef int64_t vn_bit;

// On baseline x86-64 the compiler's own is a call into its library.
static inline int vn_count_bits(vn_word word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}
#endif

// A walker's measures in voxels, and the volume that it is in.
typedef struct vn_walker_job {
    int size[3], row_words; // in 64-bit words
    int axes[3];            // the two level axes u and v, and then the vertical one, w
    int is_upside_down;     // w counts down its axis
    int height, step, drop;
    int margin;          // the most voxels that the radius can take from an edge
    unsigned int square; // a closed side blocks at up to this squared distance, in half-voxels
    int is_box, is_closed;
    int has_steep; // some solid voxels are not ground
} vn_walker_job;

// Sides are numbered +u, -u, +v, -v. Each has the rank of the voxel that its step leads to, or one of these.
enum { VN_SIDE_CLOSED = -1, VN_SIDE_OPEN_BOUNDARY = -2 };

typedef struct vn_standing_sides {
    int ranks[4];
} vn_standing_sides;

// In half-voxels along u: to the nearest closed side across the row, and to the nearest one toward +v and toward -v.
typedef struct vn_row_gaps {
    unsigned char across, beside[2];
    unsigned char marks; // for the CPU alone
} vn_row_gaps;

enum { VN_NO_CLOSED_SIDE = 255 };

// ---- Standing voxels ----

// The voxels that are `rise` above those of a word. Those outside the volume are 0.
static inline vn_word vn_word_above(const vn_walker_job *job, VN_GLOBAL const vn_word *words, vn_bit row, int column,
                                    const int place[3], int rise) {
    int axis = job->axes[2], by = job->is_upside_down ? -rise : rise;
    if (axis != 0) {
        if (place[axis] + by < 0 || place[axis] + by >= job->size[axis]) return 0;
        return words[(row + (vn_bit)by * (axis == 1 ? 1 : job->size[1])) * job->row_words + column];
    }
    int first = column + (by >> 6), shift = by & 63;
    vn_word low = first >= 0 && first < job->row_words ? words[row * job->row_words + first] : 0;
    vn_word high = first >= -1 && first + 1 < job->row_words ? words[row * job->row_words + first + 1] : 0;
    return shift ? low >> shift | high << (64 - shift) : low;
}

// Low clutter is stepped on, so ground may lie up to a step below the top of the solid.
static inline vn_word vn_standing_word(const vn_walker_job *job, VN_GLOBAL const vn_word *solid,
                                       VN_GLOBAL const vn_word *steep, int column, int y, int z) {
    const int place[3] = {0, y, z};
    vn_bit row = (vn_bit)z * job->size[1] + y;
    vn_word found = vn_word_above(job, solid, row, column, place, -1);
    if (!found) return 0;
    if (column == job->row_words - 1) found &= ~(vn_word)0 >> (64 * job->row_words - job->size[0]);
    for (int rise = 0; found && rise < job->height; rise++)
        found &= ~vn_word_above(job, solid, row, column, place, rise);
    vn_word wanting = job->has_steep ? found : 0;
    for (int depth = 1; wanting && depth <= job->step + 1; depth++)
        wanting &= ~vn_word_above(job, solid, row, column, place, -depth) |
                   vn_word_above(job, steep, row, column, place, -depth);
    return found & ~wanting;
}

// ---- Steps ----

// How far apart the bits of two neighbours along u, v or w are.
static inline vn_bit vn_walker_stride(const vn_walker_job *job, int uvw) {
    int axis = job->axes[uvw];
    vn_bit stride = axis == 0 ? 1 : (vn_bit)64 * job->row_words * (axis == 1 ? 1 : job->size[1]);
    return uvw == 2 && job->is_upside_down ? -stride : stride;
}

static inline bool vn_has_bit(VN_GLOBAL const vn_word *words, vn_bit bit) { return words[bit >> 6] >> (bit & 63) & 1; }

// `ranks` has the rank of each word's first voxel.
static inline int vn_standing_rank(VN_GLOBAL const vn_word *standing, VN_GLOBAL const int *ranks, vn_bit bit) {
    return ranks[bit >> 6] + VN_POPCOUNT(standing[bit >> 6] & (((vn_word)1 << (bit & 63)) - 1));
}

// Both columns must be free up to the higher floor plus the height. A step is no higher than the walker, so at most one
// voxel of the next column qualifies. `below` and `above` are how many voxels the volume has each way.
static inline int vn_step_to(const vn_walker_job *job, VN_GLOBAL const vn_word *solid,
                             VN_GLOBAL const vn_word *standing, VN_GLOBAL const int *ranks, vn_bit from, vn_bit to,
                             int below, int above) {
    if (vn_has_bit(standing, to)) return vn_standing_rank(standing, ranks, to);
    vn_bit up = vn_walker_stride(job, 2);
    for (int rise = 1; rise <= job->step && rise <= above; rise++) {
        if (job->height + rise - 1 <= above && vn_has_bit(solid, from + (job->height + rise - 1) * up)) break;
        if (vn_has_bit(standing, to + rise * up)) return vn_standing_rank(standing, ranks, to + rise * up);
    }
    for (int fall = 1; fall <= job->step && fall <= below; fall++) {
        if (job->height - fall <= above && vn_has_bit(solid, to + (job->height - fall) * up)) break;
        if (vn_has_bit(standing, to - fall * up)) return vn_standing_rank(standing, ranks, to - fall * up);
    }
    return VN_SIDE_CLOSED;
}

// Writes the sides of a word's standing voxels.
static inline void vn_find_word_sides(const vn_walker_job *job, VN_GLOBAL const vn_word *solid,
                                      VN_GLOBAL const vn_word *standing, VN_GLOBAL const int *ranks, vn_bit word,
                                      VN_GLOBAL vn_standing_sides *sides) {
    if (!standing[word]) return;
    vn_bit row = word / job->row_words;
    int place[3] = {0, (int)(row % job->size[1]), (int)(row / job->size[1])}, rank = ranks[word];
    for (vn_word left = standing[word]; left; left &= left - 1, rank++) {
        int bit = VN_LOWEST_BIT(left);
        place[0] = (int)(word - row * job->row_words) * 64 + bit;
        int lower = place[job->axes[2]], higher = job->size[job->axes[2]] - 1 - lower;
        for (int side = 0; side < 4; side++) {
            int axis = job->axes[side / 2], way = side % 2 ? -1 : 1;
            vn_bit from = word * 64 + bit;
            if (place[axis] + way < 0 || place[axis] + way >= job->size[axis])
                sides[rank].ranks[side] = job->is_closed ? VN_SIDE_CLOSED : VN_SIDE_OPEN_BOUNDARY;
            else
                sides[rank].ranks[side] =
                    vn_step_to(job, solid, standing, ranks, from, from + way * vn_walker_stride(job, side / 2),
                               job->is_upside_down ? higher : lower, job->is_upside_down ? lower : higher);
        }
    }
}

// ---- The radius ----

static inline void vn_find_row_gaps(const vn_walker_job *job, VN_GLOBAL const vn_standing_sides *sides, int rank,
                                    VN_GLOBAL vn_row_gaps *gaps) {
    int across = VN_NO_CLOSED_SIDE, beside[2] = {VN_NO_CLOSED_SIDE, VN_NO_CLOSED_SIDE};
    for (int side = 0; side < 2; side++)
        for (int at = rank, steps = 0; at >= 0 && steps <= job->margin; steps++) {
            int gap = steps ? 2 * steps - 1 : 0;
            for (int way = 0; way < 2; way++)
                if (sides[at].ranks[2 + way] == VN_SIDE_CLOSED && gap < beside[way]) beside[way] = gap;
            at = sides[at].ranks[side];
            if (at == VN_SIDE_CLOSED && 2 * steps + 1 < across) across = 2 * steps + 1;
        }
    gaps[rank].across = (unsigned char)across;
    gaps[rank].beside[0] = (unsigned char)beside[0];
    gaps[rank].beside[1] = (unsigned char)beside[1];
}

static inline bool vn_side_blocks(const vn_walker_job *job, int along_u, int along_v) {
    int longer = along_u > along_v ? along_u : along_v;
    return (unsigned int)(job->is_box ? longer * longer : along_u * along_u + along_v * along_v) <= job->square;
}

static inline bool vn_walker_fits(const vn_walker_job *job, VN_GLOBAL const vn_standing_sides *sides,
                                  VN_GLOBAL const vn_row_gaps *gaps, int rank) {
    for (int way = 0; way < 2; way++)
        for (int at = rank, steps = 0; at >= 0 && steps <= job->margin; at = sides[at].ranks[2 + way], steps++)
            if (vn_side_blocks(job, gaps[at].across, steps ? 2 * steps - 1 : 0) ||
                vn_side_blocks(job, gaps[at].beside[way], 2 * steps + 1))
                return false;
    return true;
}

// The standing voxels of a word where the walker fits. `rank` is that of the first.
static inline vn_word vn_fitting_word(const vn_walker_job *job, VN_GLOBAL const vn_standing_sides *sides,
                                      VN_GLOBAL const vn_row_gaps *gaps, vn_word standing, int rank) {
    vn_word kept = 0;
    for (; standing; standing &= standing - 1, rank++)
        if (vn_walker_fits(job, sides, gaps, rank)) kept |= standing & ~(standing - 1);
    return kept;
}

#endif
