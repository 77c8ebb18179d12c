// The transform is separable: along z, then y, then x. The last two passes take the lower envelope of each line, as in
// Meijster, Roerdink and Hesselink, "A General Algorithm for Computing Distance Transforms in Linear Time", 2000.
//
// Distances are to cubes, not to centres. So a line's sites are the faces between its voxels, each with the lower value
// of its two sides. In half-voxels, face f lies at 2f, and the centre of voxel v at 2v + 1.
//
// Between the passes, a value is a square for a sphere, and a plain distance for a box.
#include "level/distances.h"

#include "core/error.h"
#include "core/memory.h"

#include <stdlib.h>

// The z of the nearest solids in a column along z: at or below the current slice, and above it.
typedef struct column_solids {
    int16_t below, above;
} column_solids;

typedef struct envelope_site {
    int64_t at, value;
    int64_t first; // the first voxel for which this site is the best
} envelope_site;

typedef struct distance_transform {
    const vn_bits *solid;
    bool is_box;
    uint32_t limit;         // a higher value cannot lead to one within the ball
    column_solids *columns; // with y changing fastest
    uint32_t *plane;        // the results of the pass along y, with x changing fastest
    int64_t pitch;          // from one row of the plane to the next
    uint32_t *line;
    envelope_site *sites;
} distance_transform;

// ---- Along z ----

// Records the first solid from slice `z` on, for the columns that `wanted` selects in one word of a row.
static void find_above(const distance_transform *work, int64_t word, int64_t y, int64_t z, uint64_t wanted) {
    vn_voxel size = work->solid->size;
    for (; wanted; z++) {
        uint64_t found = z < size.z ? wanted & vn_bits_row(work->solid, y, z)[word] : wanted;
        for (wanted &= ~found; found; found &= found - 1)
            work->columns[(64 * word + __builtin_ctzll(found)) * size.y + y].above =
                (int16_t)(z < size.z ? z : VN_NONE_ABOVE);
    }
}

static void start_columns(const distance_transform *work) {
    vn_voxel size = work->solid->size;
    for (int64_t i = 0; i < size.x * size.y; i++) work->columns[i].below = VN_NONE_BELOW;
    for (int64_t y = 0; y < size.y; y++)
        for (int64_t word = 0; word < work->solid->row_words; word++)
            find_above(work, word, y, 0, UINT64_MAX >> vn_max(64 * (word + 1) - size.x, 0));
}

static void advance_columns(const distance_transform *work, int64_t z) {
    vn_voxel size = work->solid->size;
    for (int64_t y = 0; y < size.y; y++)
        for (int64_t word = 0; word < work->solid->row_words; word++) {
            uint64_t here = vn_bits_row(work->solid, y, z)[word];
            for (uint64_t left = here; left; left &= left - 1)
                work->columns[(64 * word + __builtin_ctzll(left)) * size.y + y].below = (int16_t)z;
            find_above(work, word, y, z + 1, here);
        }
}

static uint32_t column_value(column_solids column, int64_t z, bool is_box) {
    int64_t gap = vn_min(z - column.below, column.above - z), halves = vn_max(2 * gap - 1, 0);
    return gap >= VN_NO_GAP ? VN_FAR : (uint32_t)(is_box ? halves : halves * halves);
}

// ---- Along y and x ----

static inline int64_t value_at(const envelope_site *site, int64_t voxel, bool is_box) {
    int64_t offset = 2 * voxel + 1 - site->at;
    return is_box ? vn_max(site->value, llabs(offset)) : site->value + offset * offset;
}

// The last position at which `early` is at least as good as `late`. It must not be negative.
static inline int64_t last_win(const envelope_site *early, const envelope_site *late, bool is_box) {
    int64_t middle = (early->at + late->at) / 2;
    if (is_box)
        return early->value <= late->value ? vn_max(early->at + late->value, middle)
                                           : vn_min(late->at - early->value, middle);
    // These numbers are small enough for a division of doubles, which is quicker, to truncate to the exact quotient.
    int64_t rise = late->value - early->value + late->at * late->at - early->at * early->at;
    return (int64_t)((double)rise / (double)(2 * (late->at - early->at)));
}

// Lists the sites of `from` that are the best for some voxel, and returns their number.
static inline int64_t find_envelope(const distance_transform *work, const uint32_t *from, int64_t length, bool is_box) {
    envelope_site *sites = work->sites;
    int64_t count = 0;
    uint32_t before = VN_FAR;
    for (int64_t face = 0; face <= length; face++) {
        uint32_t after = face < length ? from[face] : VN_FAR;
        envelope_site site = {2 * face, vn_min(before, after), 0};
        bool is_buried = !before && !after;
        before = after;
        if (site.value > work->limit || is_buried) continue;
        for (; count; count--) {
            const envelope_site *last = &sites[count - 1];
            if (value_at(last, last->first, is_box) > value_at(&site, last->first, is_box)) continue;
            site.first = (last_win(last, &site, is_box) + 1) / 2;
            break;
        }
        if (site.first < length) sites[count++] = site;
    }
    return count;
}

static inline void transform_line_for(const distance_transform *work, const uint32_t *from, int64_t length,
                                      uint32_t *to, int64_t stride, bool is_box) {
    int64_t voxel = length, limit = work->limit;
    for (int64_t count = find_envelope(work, from, length, is_box); count--;)
        for (const envelope_site site = work->sites[count]; voxel > site.first;) {
            voxel--;
            int64_t value = vn_min(from[voxel], value_at(&site, voxel, is_box));
            to[voxel * stride] = value > limit ? VN_FAR : (uint32_t)value;
        }
    while (voxel--) to[voxel * stride] = VN_FAR;
}

// One copy for each shape keeps that choice out of the loops.
__attribute__((flatten)) static void transform_line(const distance_transform *work, const uint32_t *from,
                                                    int64_t length, uint32_t *to, int64_t stride) {
    if (work->is_box) transform_line_for(work, from, length, to, stride, true);
    else transform_line_for(work, from, length, to, stride, false);
}

static void visit_slice(const distance_transform *work, int64_t z, vn_row_visitor *visit, void *context) {
    vn_voxel size = work->solid->size;
    uint32_t *line = work->line;
    for (int64_t x = 0; x < size.x; x++) {
        for (int64_t y = 0; y < size.y; y++) line[y] = column_value(work->columns[x * size.y + y], z, work->is_box);
        transform_line(work, line, size.y, work->plane + x, work->pitch);
    }
    for (int64_t y = 0; y < size.y; y++) {
        transform_line(work, work->plane + y * work->pitch, size.x, line, 1);
        if (work->is_box)
            for (int64_t x = 0; x < size.x; x++) line[x] = line[x] == VN_FAR ? VN_FAR : line[x] * line[x];
        visit(context, line, y, z);
    }
}

vn_status vn_visit_distances(const vn_bits *solid, vn_ball ball, const vn_allocator *allocator, vn_row_visitor *visit,
                             void *context, vn_error *error) {
    vn_voxel size = solid->size;
    size_t longest = (size_t)vn_max(size.x, size.y);
    distance_transform work = {
        .solid = solid,
        .is_box = ball.is_box,
        .limit = ball.is_box ? (uint32_t)vn_max(2 * vn_ball_reach(ball) - 1, 0) : ball.square,
        // An odd number of cache lines spreads a column of the plane over the cache's sets.
        .pitch = size.x < 64 ? size.x : 16 * (vn_divide_up(size.x, 16) | 1),
    };
    work.columns = vn_allocate(allocator, (size_t)(size.x * size.y), sizeof *work.columns);
    work.plane = vn_allocate(allocator, (size_t)(work.pitch * size.y), sizeof *work.plane);
    work.line = vn_allocate(allocator, longest, sizeof *work.line);
    work.sites = vn_allocate(allocator, longest + 1, sizeof *work.sites);
    bool has_memory = work.columns && work.plane && work.line && work.sites;
    if (has_memory) start_columns(&work);
    for (int64_t z = 0; has_memory && z < size.z; z++) {
        advance_columns(&work, z);
        visit_slice(&work, z, visit, context);
    }
    vn_free(work.columns);
    vn_free(work.plane);
    vn_free(work.line);
    vn_free(work.sites);
    return has_memory ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a distance transform");
}
