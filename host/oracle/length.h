// Exact lengths of paths. A length is a + b√2 + c√3 voxels, and is kept as the three whole numbers.
// With regions or links the unit is smaller: see tolls.h.
#ifndef VN_ORACLE_LENGTH_H
#define VN_ORACLE_LENGTH_H

#include <math.h>
#include <stdint.h>

// Comparisons are exact while each number is under twice this.
enum { VN_MOST_MOVES = 1 << 29 };

typedef struct vn_length {
    int32_t ones, root_twos, root_threes;
} vn_length;

// Of a move that changes 1, 2 or 3 coordinates.
static inline vn_length vn_move_length(int axes) { return (vn_length){axes == 1, axes == 2, axes == 3}; }

static inline vn_length vn_length_sum(vn_length a, vn_length b) {
    return (vn_length){a.ones + b.ones, a.root_twos + b.root_twos, a.root_threes + b.root_threes};
}

static inline vn_length vn_length_times(vn_length length, int32_t factor) {
    return (vn_length){length.ones * factor, length.root_twos * factor, length.root_threes * factor};
}

// Of a length that is not negative. While this is under VN_MOST_MOVES, any move or link may be added to it.
static inline int64_t vn_length_parts(vn_length length) {
    return (int64_t)length.ones + length.root_twos + length.root_threes;
}

// Rounded.
static inline double vn_length_value(vn_length length) {
    return length.ones + length.root_twos * sqrt(2) + length.root_threes * sqrt(3);
}

// -1, 0 or 1, by integer arithmetic alone. The three numbers may be negative.
int vn_length_sign(vn_length length);

// -1, 0 or 1 as `a` is shorter than, exactly as long as, or longer than `b`.
static inline int vn_length_compare(vn_length a, vn_length b) {
    vn_length gap = {a.ones - b.ones, a.root_twos - b.root_twos, a.root_threes - b.root_threes};
    if (!(gap.ones | gap.root_twos | gap.root_threes)) return 0;
    double value = vn_length_value(gap); // rounding moves it by under 2^-19
    if (fabs(value) > 0x1p-10) return value < 0 ? -1 : 1;
    return vn_length_sign(gap);
}

#endif
