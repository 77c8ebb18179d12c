#include "search/gridless/voxel_lines.h"

#define EDGE 1.41421356F
#define CORNER 1.73205081F
const float vn_move_lengths[VN_RANGE_LANES] = {CORNER, EDGE, CORNER, EDGE, 1, EDGE, CORNER, EDGE, CORNER,
                                               EDGE,   1,    EDGE,   1,    0, 1,    EDGE,   1,    EDGE,
                                               CORNER, EDGE, CORNER, EDGE, 1, EDGE, CORNER, EDGE, CORNER};

void vn_price_voxel_moves(const vn_gridless *range, vn_cell cell, uint32_t passable, vn_range_neighbours *around) {
    const vn_area_map *areas = &range->planner->costs.areas;
    const vn_area *own = vn_area_map_at(areas, cell);
    bool is_border = vn_is_area_border(areas, cell);
    if (!is_border && own->sixteenths == VN_SIXTEENTHS) return;
    around->costs = around->own_costs;
    if (!is_border) {
        for (int move = 0; move < VN_RANGE_LANES; move++)
            around->own_costs[move] = vn_move_lengths[move] * ((float)own->sixteenths / VN_SIXTEENTHS);
        return;
    }
    around->own_costs[VN_MOVES] = 0;
    uint32_t allowed = 0, alike = 0;
    for (int move = 0; move < VN_MOVES; move++) {
        vn_area area = vn_area_beside(own, move);
        allowed |= (uint32_t) !(area.tags & range->forbidden) << move;
        alike |= (uint32_t)(area.sixteenths == own->sixteenths) << move;
        around->own_costs[move] =
            vn_move_lengths[move] * ((float)(area.sixteenths + own->sixteenths) / VN_THIRTY_SECONDS);
    }
    around->open &= vn_moves_with_clear_box(passable & allowed);
    around->even = around->open & vn_moves_with_clear_box(alike);
    // The way to a corner may be cheaper than the way to any face.
    around->queued = around->open;
}

// A 3D DDA in integers. Time runs from 0 to `end`.
typedef struct voxel_march {
    vn_cell at;
    int64_t steps[3];            // for each axis, what a crossing adds to the cell
    int64_t next[3], between[3]; // the time of its next crossing, and the time between crossings
    int64_t end;
} voxel_march;

// The planes that it crosses pass through voxel centres if `through_centres` is set, and otherwise between voxels.
VN_INLINE voxel_march begin_march(vn_cell from, vn_cell to, bool through_centres) {
    vn_voxel way = vn_voxel_minus(vn_voxel_of(to), vn_voxel_of(from));
    const int64_t deltas[3] = {way.x, way.y, way.z};
    const int64_t spans[3] = {vn_max(llabs(way.x), 1), vn_max(llabs(way.y), 1), vn_max(llabs(way.z), 1)};
    voxel_march line = {from, .end = 2 * spans[0] * spans[1] * spans[2]};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        line.steps[axis] = ((deltas[axis] > 0) - (deltas[axis] < 0)) * (INT64_C(1) << 16 * axis);
        line.between[axis] =
            2 * spans[(axis + 1) % 3] * spans[(axis + 2) % 3] + (2 * line.end & -(int64_t)!deltas[axis]);
        line.next[axis] = through_centres ? line.between[axis] : line.between[axis] / 2;
    }
    return line;
}

// Both of these return the time at which the march leaves.
VN_INLINE int64_t leave_cell(voxel_march *line) {
    int64_t time = vn_min(line->next[0], vn_min(line->next[1], line->next[2]));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int64_t crosses = -(int64_t)(line->next[axis] == time);
        line->at += (vn_cell)(line->steps[axis] & crosses);
        line->next[axis] += line->between[axis] & crosses;
    }
    return time;
}

VN_INLINE int64_t leave_brick(voxel_march *line) {
    int64_t time = INT64_MAX;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int64_t cells_ahead = (int64_t)(line->at >> 16 * axis & 7) ^ (line->steps[axis] > 0 ? 7 : 0);
        time = vn_min(time, line->next[axis] + cells_ahead * line->between[axis]);
    }
    if (time >= line->end) return time;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        // The times are below 2^46 and the quotient is at most 8, so this floors exactly, faster than integers do.
        int64_t crossings =
            (int64_t)((double)(time - line->next[axis] + line->between[axis]) / (double)line->between[axis]);
        line->at += (vn_cell)(line->steps[axis] * crossings);
        line->next[axis] += line->between[axis] * crossings;
    }
    return time;
}

static bool is_one_area(const vn_area_map *areas, vn_cell cell) {
    return !areas->brick_of[vn_brick_number(&areas->grid, cell)] || !vn_brick_has_border(areas, cell);
}

static double mean_multiplier(const vn_area_map *areas, vn_cell from, vn_cell to) {
    voxel_march line = begin_march(from, to, false);
    int64_t weighted = 0;
    for (int64_t before = 0, time; before < line.end; before = time) {
        int64_t sixteenths = vn_area_map_at(areas, line.at)->sixteenths;
        time = vn_min(is_one_area(areas, line.at) ? leave_brick(&line) : leave_cell(&line), line.end);
        weighted += (time - before) * sixteenths;
    }
    return (double)weighted / (double)(line.end * VN_SIXTEENTHS);
}

// Between two crossings the agent's cube overlaps the box of one move, which starts at the march's cell.
VN_INLINE uint32_t box_ahead(const voxel_march *line) {
    int x = 1 + (line->steps[0] > 0) - (line->steps[0] < 0), y = 1 + (line->steps[1] > 0) - (line->steps[1] < 0);
    int z = 1 + (line->steps[2] > 0) - (line->steps[2] < 0);
    return (1U << x | 1U << 1) * (1U << 3 * y | 1U << 3) * (1U << 9 * z | 1U << 9);
}

// The same box, in the rows of an occupancy brick.
typedef struct box_rows {
    int64_t y_step, z_step;
    uint32_t bits;
} box_rows;

VN_INLINE box_rows rows_ahead(const voxel_march *line) {
    return (box_rows){line->steps[1] / (1 << 16), line->steps[2] / (INT64_C(1) << 32) * VN_PADDED_BRICK,
                      2U | 1U << (1 + line->steps[0])};
}

VN_INLINE bool is_box_clear(const uint16_t *brick, vn_cell cell, box_rows box) {
    const uint16_t *row = brick + (((vn_cell_z(cell) & 7) + 1) * VN_PADDED_BRICK + (vn_cell_y(cell) & 7) + 1);
    uint32_t passable = row[0] & row[box.y_step] & row[box.z_step] & row[box.y_step + box.z_step];
    return !(box.bits << (cell & 7) & ~passable);
}

VN_INLINE vn_range_line trace(const vn_gridless *range, vn_cell from, vn_cell to, bool has_regions) {
    const vn_occupancy *occupancy = &range->planner->occupancy;
    const vn_area_map *areas = &range->planner->costs.areas;
    voxel_march line = begin_march(from, to, true);
    box_rows rows = rows_ahead(&line);
    uint32_t box = box_ahead(&line), tags = 0, differences = 0;
    uint32_t first = has_regions ? vn_area_map_at(areas, from)->sixteenths : VN_SIXTEENTHS;
    for (int64_t time = 0; time < line.end;) {
        uint32_t first_row = occupancy->first_row[vn_brick_number(&occupancy->grid, line.at)];
        bool is_open = first_row == VN_OPEN_BRICK;
        if (!is_open && !is_box_clear(occupancy->rows + first_row, line.at, rows)) return VN_BLOCKED_LINE;
        // The area can change only at a border, and once it has, only tags matter.
        if (has_regions && (!differences || range->forbidden)) {
            if (vn_is_area_border(areas, line.at)) {
                const vn_area *own = vn_area_map_at(areas, line.at);
                for (uint32_t moves = box; moves; moves &= moves - 1) {
                    vn_area area = vn_area_beside(own, __builtin_ctz(moves));
                    tags |= area.tags;
                    differences |= area.sixteenths ^ first;
                }
                if (tags & range->forbidden) return VN_BLOCKED_LINE;
            }
            is_open = is_open && is_one_area(areas, line.at);
        }
        time = is_open ? leave_brick(&line) : leave_cell(&line);
    }
    double multiplier = differences ? mean_multiplier(areas, from, to) : (double)first / VN_SIXTEENTHS;
    return (vn_range_line){vn_range_distance(range, from, to, false) * multiplier, !differences, 0, 0};
}

vn_range_line vn_trace_voxel_line(const vn_gridless *range, vn_cell from, vn_cell to) {
    return range->has_regions ? trace(range, from, to, true) : trace(range, from, to, false);
}
