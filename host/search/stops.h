// Where a straight jump must stop, as bit rows that run along the jump: at the first voxel of a wall, and wherever a
// way opens sideways that was shut one step earlier, which is where canonical ordering keeps more than the straight
// move. That holds for strict corners with 18 or 26 neighbours.
//
// Rows come in tiles of 8 x 8 rows, 64 voxels long, and only tiles with a stop are stored.
#ifndef VN_SEARCH_STOPS_H
#define VN_SEARCH_STOPS_H

#include "grid/bits.h"
#include "search/cell.h"

enum { VN_TILE_ROWS = 64 };

// The rows of one axis. `across` and `above` are the other two axes, in order. Coordinates are a cell's.
typedef struct vn_stop_axis {
    uint32_t tiles_along, tiles_across;
    uint32_t *first_word[2]; // of each tile, for jumps down and up the axis; 0 is a shared tile with no stops
} vn_stop_axis;

typedef struct vn_stops {
    vn_stop_axis axes[3];
    uint64_t *words;
    size_t word_count;
} vn_stops;

bool vn_stops_create(vn_stops *stops, const vn_bits *passable, const vn_allocator *allocator);
void vn_stops_free(vn_stops *stops);
size_t vn_stops_bytes(const vn_stops *stops);

typedef struct vn_stop_row {
    uint32_t along;      // the cell's place on the row
    uint32_t first_tile; // of those that the row runs through
    uint32_t word;       // the row's place in each
} vn_stop_row;

VN_INLINE vn_stop_row vn_stop_row_of(const vn_stops *stops, vn_cell cell, int axis) {
    uint32_t x = vn_cell_x(cell), y = vn_cell_y(cell), z = vn_cell_z(cell);
    uint32_t along = axis == 0 ? x : axis == 1 ? y : z, across = axis == 0 ? y : x, above = axis == 2 ? y : z;
    const vn_stop_axis *rows = &stops->axes[axis];
    return (vn_stop_row){along, ((above >> 3) * rows->tiles_across + (across >> 3)) * rows->tiles_along,
                         (above & 7) << 3 | (across & 7)};
}

#endif
