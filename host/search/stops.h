// Where a straight jump must stop, as bit rows that run along the jump: at the first voxel of a wall, and wherever a
// way opens sideways that was shut one step earlier, which is where canonical ordering keeps more than the straight
// move. That holds for strict corners with 18 or 26 neighbours.
//
// Rows come in tiles of 8 x 8 rows, 64 voxels long, and only tiles with a stop are stored.
#ifndef VN_SEARCH_STOPS_H
#define VN_SEARCH_STOPS_H

#include "grid/bits.h"
#include "search/cell.h"

// 64 voxels of one row.
typedef struct vn_stop_word {
    uint64_t stops;
    uint64_t passable; // kept beside them, so that telling a wall from an opening costs no second fetch
} vn_stop_word;

// The rows of one axis. `across` and `above` are the other two axes, in order.
typedef struct vn_stop_axis {
    uint32_t tiles_along, tiles_across;
    uint32_t *first_word[2]; // of each tile, for jumps down and up the axis; 0 is a shared tile with no stops
} vn_stop_axis;

typedef struct vn_stops {
    uint32_t moves; // those that jump; along a very short axis, rows would be mostly padding
    vn_stop_axis axes[3];
    vn_stop_word *words;
    size_t word_count;
} vn_stops;

bool vn_stops_create(vn_stops *stops, const vn_bits *passable, const vn_allocator *allocator);

// Works out again whether jumps stop at a cell, from the passable voxels `around` it. With `always`, every jump does.
bool vn_stops_refresh(vn_stops *stops, vn_cell cell, uint32_t around, bool always, const vn_allocator *allocator);
void vn_stops_free(vn_stops *stops);
size_t vn_stops_bytes(const vn_stops *stops);

// The first of the tiles that a row runs through, and the row's place in each.
VN_INLINE uint32_t vn_first_tile(const vn_stop_axis *axis, uint32_t across, uint32_t above) {
    return ((above >> 3) * axis->tiles_across + (across >> 3)) * axis->tiles_along;
}

VN_INLINE uint32_t vn_place_in_tile(uint32_t across, uint32_t above) { return (above & 7) << 3 | (across & 7); }

#endif
