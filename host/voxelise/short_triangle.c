#include "voxelise/short_triangle.h"

#include <stdlib.h>

// A normal's parts are then under 2^47, and the voxels tested are within about 2^11 of the first corner.
enum { LONGEST_SIDE = 1 << 23 };

// The voxels where start + dot(step, voxel) >= 0. Voxels are counted from the one that holds the first corner.
typedef struct short_half_space {
    int64_t start, step[3];
} short_half_space;

typedef struct short_cover {
    short_half_space bounds[2][3]; // the edges seen along x and along y, which bound a slice's rows and its columns
    short_half_space in_slice[5];  // the two sides, and the edges seen along z
    int origin[3];
} short_cover;

// The exact sum has steps of whole voxels, so rounding its start down to one changes no sign.
static inline short_half_space half_space_of(const int64_t normal[3], const int64_t point[3]) {
    int64_t start = 0;
    for (int axis = 0; axis < 3; axis++) start += normal[axis] * ((normal[axis] > 0 ? VN_FIXED_ONE : 0) - point[axis]);
    return (short_half_space){start >> VN_FIXED_BITS, {normal[0], normal[1], normal[2]}};
}

static bool make_cover(short_cover *cover, const vn_triangle *triangle) {
    int64_t corners[3][3], edges[3][3], normal[3], opposite[3], longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        cover->origin[axis] = triangle->corners[0][axis] >> VN_FIXED_BITS;
        for (int i = 0; i < 3; i++) {
            corners[i][axis] = triangle->corners[i][axis] - (int64_t)cover->origin[axis] * VN_FIXED_ONE;
            edges[i][axis] = (int64_t)triangle->corners[(i + 1) % 3][axis] - triangle->corners[i][axis];
            longest = vn_max(longest, llabs(edges[i][axis]));
        }
    }
    if (longest >= LONGEST_SIDE) return false;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        normal[axis] = edges[0][u] * edges[1][v] - edges[0][v] * edges[1][u];
        opposite[axis] = -normal[axis];
        int64_t winding = normal[axis] < 0 ? 1 : -1;
        for (int i = 0; i < 3; i++) {
            int64_t inward[3] = {0, 0, 0};
            inward[u] = winding * edges[i][v];
            inward[v] = -winding * edges[i][u];
            (axis < 2 ? cover->bounds[axis] : cover->in_slice + 2)[i] = half_space_of(inward, corners[i]);
        }
    }
    cover->in_slice[0] = half_space_of(normal, corners[0]);
    cover->in_slice[1] = half_space_of(opposite, corners[0]);
    return true;
}

// Clips a span along `axis` to the half-spaces. Its line is at `across` on the other of x and y, and at `z`.
static inline __attribute__((always_inline)) vn_span clipped(vn_span span, const short_half_space *half_spaces,
                                                             int count, int axis, int across, int z) {
    for (int i = 0; i < count; i++) {
        const int64_t *step = half_spaces[i].step;
        int64_t base = half_spaces[i].start + step[!axis] * across + step[2] * z;
        int64_t at_first = base + step[axis] * span.first, at_last = base + step[axis] * span.last;
        if ((at_first | at_last) >= 0) continue;
        if ((at_first & at_last) < 0) return (vn_span){0, -1};
        if (at_first < 0) span.first = span.last - (int)(at_last / step[axis]);
        else span.last = span.first + (int)(at_first / -step[axis]);
    }
    return span;
}

static vn_span moved(vn_span span, int by) { return (vn_span){span.first + by, span.last + by}; }

static void mark_upright(const vn_window *window, int x, vn_span rows, int z) {
    if (rows.first > rows.last) return;
    int64_t column = x - window->offset.x, stride = window->bits->row_words;
    uint64_t *words = vn_bits_row(window->bits, rows.first - window->offset.y, z - window->offset.z) + (column >> 6);
    for (int64_t row = 0; row <= rows.last - rows.first; row++) words[row * stride] |= UINT64_C(1) << (column & 63);
}

// Finding a run's ends costs far more than marking it, so each slice is cut the way that gives fewer runs.
bool vn_mark_short_triangle(const vn_window *window, const vn_triangle *triangle) {
    short_cover cover;
    if (!make_cover(&cover, triangle)) return false;
    const int *origin = cover.origin;
    vn_span box[3];
    for (int axis = 0; axis < 3; axis++) box[axis] = moved(triangle->box[axis], -origin[axis]);
    for (int z = box[2].first; z <= box[2].last; z++) {
        vn_span rows = clipped(box[1], cover.bounds[0], 3, 1, 0, z),
                columns = clipped(box[0], cover.bounds[1], 3, 0, 0, z);
        if (columns.last - columns.first < rows.last - rows.first)
            for (int x = columns.first; x <= columns.last; x++)
                mark_upright(window, x + origin[0], moved(clipped(rows, cover.in_slice, 5, 1, x, z), origin[1]),
                             z + origin[2]);
        else
            for (int y = rows.first; y <= rows.last; y++)
                vn_window_mark(window, moved(clipped(columns, cover.in_slice, 5, 0, y, z), origin[0]), y + origin[1],
                               z + origin[2]);
    }
    return true;
}
