// The moves and lines of a flier's or a crawler's any-angle range.
#ifndef VN_SEARCH_GRIDLESS_VOXEL_LINES_H
#define VN_SEARCH_GRIDLESS_VOXEL_LINES_H

#include "search/gridless/range.h"

// Gives the answers of vn_has_line_of_sight and vn_line_cost, but crosses an open brick in one step.
vn_range_line vn_trace_voxel_line(const vn_gridless *range, vn_cell from, vn_cell to);

// Fills in all but the ids, in a level that has regions.
void vn_price_voxel_moves(const vn_gridless *range, vn_cell cell, uint32_t passable, vn_range_neighbours *around);

extern const float vn_move_lengths[VN_RANGE_LANES];

VN_INLINE void vn_find_voxel_ids(const vn_gridless *range, vn_cell cell, vn_range_id ids[VN_RANGE_LANES]) {
    const vn_brick_grid *grid = &range->planner->occupancy.grid;
    uint32_t x = vn_cell_x(cell);
#pragma GCC unroll 3
    for (uint32_t z = vn_cell_z(cell) - 1, layer = 0; layer < 3; z++, layer++)
#pragma GCC unroll 3
        for (uint32_t y = vn_cell_y(cell) - 1, row = 0; row < 3; y++, row++) {
            const vn_range_id *firsts = range->store.first_node_of + ((z >> 3) * grid->plane + (y >> 3) * grid->row);
            uint32_t within = (z & 7) << 6 | (y & 7) << 3;
            *ids++ = firsts[(x - 1) >> 3] + within + ((x - 1) & 7);
            *ids++ = firsts[x >> 3] + within + (x & 7);
            *ids++ = firsts[(x + 1) >> 3] + within + ((x + 1) & 7);
        }
    *ids = 0;
}

VN_INLINE void vn_find_voxel_neighbours(const vn_gridless *range, vn_cell cell, vn_range_neighbours *around) {
    uint32_t passable = vn_passable_around(&range->planner->occupancy, cell);
    around->open = around->even = vn_moves_with_clear_box(passable) & ~(UINT32_C(1) << VN_STAY);
    around->queued = around->open & VN_STRAIGHT_MOVES;
    around->costs = vn_move_lengths;
    if (range->has_regions) vn_price_voxel_moves(range, cell, passable, around);
    vn_find_voxel_ids(range, cell, around->ids);
}

// One voxel before its end, a line passes between at most four voxel centres. The lines to those make a pyramid that is
// nowhere more than a voxel wide. A blocked voxel stops every line that passes within one voxel of its centre, so it
// cannot reach into the pyramid without stopping one of the four. The line is therefore clear if they are, and if the
// box of its last move is.
//
// Returns the moves from `to` to those voxels, or 0 if that last move is not among `even_moves`.
VN_INLINE uint32_t vn_voxel_witnesses(vn_cell from, vn_cell to, uint32_t even_moves) {
    vn_voxel back = vn_voxel_minus(vn_voxel_of(from), vn_voxel_of(to));
    int64_t longest = vn_max(llabs(back.x), vn_max(llabs(back.y), llabs(back.z)));
    int x = 1 + (back.x > 0) - (back.x < 0), y = 1 + (back.y > 0) - (back.y < 0), z = 1 + (back.z > 0) - (back.z < 0);
    uint32_t along_x = 1U << x | (uint32_t)(llabs(back.x) < longest) << 1;
    uint32_t along_y = 1U << 3 * y | (uint32_t)(llabs(back.y) < longest) << 3;
    uint32_t along_z = 1U << 9 * z | (uint32_t)(llabs(back.z) < longest) << 9;
    return even_moves >> (x + 3 * y + 9 * z) & 1 ? along_x * along_y * along_z : 0;
}

#endif
