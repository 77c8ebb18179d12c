#include "search/stops.h"

#include "core/memory.h"

#include <string.h>

// The passable bits of 64 voxels along x, shifted by each move: bit i of `by_move[m]` is voxel i's neighbour.
typedef struct surroundings {
    uint64_t by_move[VN_MOVES];
} surroundings;

// Returns whether any stop is possible: there is none in open space or deep in rock.
static bool surround(surroundings *near, const vn_bits *bits, vn_voxel first) {
    int64_t word = first.x / 64;
    uint64_t all = UINT64_MAX, any = 0;
    for (int row = 0; row < 9; row++) {
        uint64_t *three = near->by_move + 3 * row;
        vn_voxel at = {0, first.y + row % 3 - 1, first.z + row / 3 - 1};
        if (vn_inside(bits->size, at)) {
            const uint64_t *words = vn_bits_row(bits, at.y, at.z);
            three[0] = words[word] << 1 | (word ? words[word - 1] >> 63 : 0);
            three[1] = words[word];
            three[2] = words[word] >> 1 | (word + 1 < bits->row_words ? words[word + 1] << 63 : 0);
        } else three[0] = three[1] = three[2] = 0;
        all &= three[0] & three[1] & three[2];
        any |= three[0] | three[1] | three[2];
    }
    return all != UINT64_MAX && any;
}

// The stops among the 64 voxels for a jump whose move number is VN_STAY + `ahead`.
static uint64_t stops_among(const surroundings *near, int axis, int ahead) {
    const uint64_t *here = near->by_move + VN_STAY, *behind = here - ahead;
    int across = axis == 0 ? 3 : 1, above = axis == 2 ? 3 : 9;
    uint64_t opens = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        int a = sign * across, b = sign * above;
        opens |= (here[a] & ~behind[a]) | (here[b] & ~behind[b]);
        opens |= here[a] & here[b] & here[a + b] & ~behind[a + b];
        opens |= here[a] & here[-b] & here[a - b] & ~behind[a - b];
    }
    return behind[0] & (~here[0] | opens);
}

static bool mark(vn_stops *stops, vn_cell cell, int axis, int up, const vn_allocator *allocator) {
    vn_stop_row row = vn_stop_row_of(stops, cell, axis);
    uint32_t *first_word = &stops->axes[axis].first_word[up][row.first_tile + row.along / 64];
    if (!*first_word) {
        if (!vn_reserve(allocator, &stops->words, stops->word_count + VN_TILE_ROWS, sizeof *stops->words)) return false;
        memset(stops->words + stops->word_count, 0, VN_TILE_ROWS * sizeof *stops->words);
        *first_word = (uint32_t)stops->word_count;
        stops->word_count += VN_TILE_ROWS;
    }
    stops->words[*first_word + row.word] |= UINT64_C(1) << row.along % 64;
    return true;
}

static bool mark_word(vn_stops *stops, const vn_bits *passable, vn_voxel first, const vn_allocator *allocator) {
    surroundings near;
    if (!surround(&near, passable, first)) return true;
    uint64_t inside = UINT64_MAX >> vn_max(first.x + 64 - passable->size.x, 0);
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= 3)
        for (int up = 0; up < 2; up++)
            for (uint64_t left = inside & stops_among(&near, axis, up ? stride : -stride); left; left &= left - 1)
                if (!mark(stops, vn_cell_of(first) + (vn_cell)__builtin_ctzll(left), axis, up, allocator)) return false;
    return true;
}

bool vn_stops_create(vn_stops *stops, const vn_bits *passable, const vn_allocator *allocator) {
    *stops = (vn_stops){.word_count = VN_TILE_ROWS};
    vn_voxel size = passable->size;
    int64_t cells[3] = {size.x + VN_BRICK, size.y + VN_BRICK, size.z + VN_BRICK};
    for (int axis = 0; axis < 3; axis++) {
        vn_stop_axis *rows = &stops->axes[axis];
        rows->tiles_along = (uint32_t)vn_divide_up(cells[axis], 64);
        rows->tiles_across = (uint32_t)vn_divide_up(cells[axis == 0 ? 1 : 0], 8);
        size_t tiles = (size_t)vn_divide_up(cells[axis == 2 ? 1 : 2], 8) * rows->tiles_across * rows->tiles_along;
        for (int up = 0; up < 2; up++) {
            rows->first_word[up] = vn_allocate_zeroed(allocator, tiles, sizeof(uint32_t));
            if (!rows->first_word[up]) return false;
        }
    }
    stops->words = vn_allocate_zeroed(allocator, VN_TILE_ROWS, sizeof *stops->words);
    if (!stops->words) return false;
    for (int64_t z = 0; z < size.z; z++)
        for (int64_t y = 0; y < size.y; y++)
            for (int64_t x = 0; x < size.x; x += 64)
                if (!mark_word(stops, passable, (vn_voxel){x, y, z}, allocator)) return false;
    return true;
}

void vn_stops_free(vn_stops *stops) {
    for (int axis = 0; axis < 3; axis++)
        for (int up = 0; up < 2; up++) vn_free(stops->axes[axis].first_word[up]);
    vn_free(stops->words);
    *stops = (vn_stops){0};
}

size_t vn_stops_bytes(const vn_stops *stops) {
    size_t bytes = stops->word_count * sizeof *stops->words;
    for (int axis = 0; axis < 3; axis++) bytes += 2 * vn_block_bytes(stops->axes[axis].first_word[0]);
    return bytes;
}
