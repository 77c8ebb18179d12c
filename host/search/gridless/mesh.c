// A range's mesh, by surface nets (Gibson, 1998). Each exposed face of a voxel inside gives a quad, so the mesh is
// closed. Its vertices are the voxels' corners, each moved within the *block* of eight centres around it.
#include "search/gridless/outline.h"

#include "core/vector.h"

// A vertex's block. Bit i of a mask is the voxel that is bit a of i further along axis a than the lowest.
typedef struct corner_block {
    vn_cell lowest;
    unsigned inside, blocked;
} corner_block;

static vn_cell cell_in_block(vn_cell lowest, int index) {
    return lowest + vn_move_step(vn_move_of((vn_voxel){index & 1, index >> 1 & 1, index >> 2}));
}

static bool is_inside(const vn_gridless *range, double cost, vn_cell cell) {
    return vn_costs_at_most(&range->store.nodes[vn_range_id_at(range, cell, false)], cost);
}

static corner_block read_block(const vn_gridless *range, double cost, vn_cell lowest) {
    corner_block block = {lowest, 0, 0};
    for (int index = 0; index < 8; index++) {
        vn_cell cell = cell_in_block(lowest, index);
        if (is_inside(range, cost, cell)) block.inside |= 1U << index;
        else if (!vn_bits_has(&range->level->passable, vn_voxel_of(cell)) ||
                 vn_range_area_at(range, cell, false).tags & range->forbidden)
            block.blocked |= 1U << index;
    }
    return block;
}

// Moves a vertex that is strictly within a blocked voxel to that voxel's nearest face.
static void leave_blocked_voxel(double at[3], unsigned blocked) {
    int nearest = 0, index = 0;
    for (int axis = 0; axis < 3; axis++) {
        index |= (at[axis] > 0.5) << axis;
        if (fabs(at[axis] - 0.5) < fabs(at[nearest] - 0.5)) nearest = axis;
    }
    if (blocked >> index & 1) at[nearest] = 0.5;
}

// The vertex is the mean of the points where the outline crosses the block's edges, except along an axis on which the
// range meets a wall: there it stays on the wall.
static vn_point place_vertex(const vn_gridless *range, double cost, vn_cell lowest) {
    corner_block block = read_block(range, cost, lowest);
    double at[3] = {0}, crossings = 0;
    bool meets_wall[3] = {false};
    for (int index = 0; index < 8; index++)
        for (int axis = 0; axis < 3 && block.inside >> index & 1; axis++) {
            int other = index ^ 1 << axis;
            meets_wall[axis] |= block.blocked >> other & 1;
            if ((block.inside | block.blocked) >> other & 1) continue;
            double share =
                vn_outline_share(range, cost, cell_in_block(lowest, index), cell_in_block(lowest, other), false);
            for (int along = 0; along < 3; along++) at[along] += index >> along & 1;
            at[axis] += other > index ? share : -share;
            crossings++;
        }
    for (int axis = 0; axis < 3; axis++) at[axis] = meets_wall[axis] || crossings == 0 ? 0.5 : at[axis] / crossings;
    leave_blocked_voxel(at, block.blocked);
    vn_voxel first = vn_voxel_of(lowest);
    vn_point voxels = {(double)first.x + 0.5 + at[0], (double)first.y + 0.5 + at[1], (double)first.z + 0.5 + at[2]};
    return vn_plus_times(range->level->origin, voxels, range->level->voxel_size);
}

// Splits the face's quad along its shorter diagonal.
static void make_face(const vn_gridless *range, double cost, vn_cell cell, int axis, bool is_upper,
                      vn_outline_triangle halves[2]) {
    int first = 1 << (axis + (is_upper ? 1 : 2)) % 3, second = 7 ^ first ^ 1 << axis;
    const int offsets[4] = {0, first, first | second, second};
    vn_point corners[4];
    for (int at = 0; at < 4; at++)
        corners[at] = place_vertex(range, cost, cell_in_block(cell + vn_move_step(0), offsets[at] | is_upper << axis));
    int from = vn_distance(corners[1], corners[3]) < vn_distance(corners[0], corners[2]);
    halves[0] = (vn_outline_triangle){{corners[from], corners[from + 1], corners[from + 2]}};
    halves[1] = (vn_outline_triangle){{corners[from], corners[from + 2], corners[(from + 3) % 4]}};
}

size_t vn_write_range_mesh(const vn_gridless *range, double cost, vn_outline_triangle *triangles, size_t capacity) {
    size_t count = 0;
    for (vn_range_id id = vn_first_range_id(&range->store); id < vn_range_id_end(&range->store); id++) {
        if (!vn_costs_at_most(&range->store.nodes[id], cost)) continue;
        vn_cell cell = vn_range_place_of(range, id, false);
        for (int face = 0; face < 6; face++) {
            if (is_inside(range, cost, cell + vn_move_step(vn_straight_move(face / 2, face % 2)))) continue;
            vn_outline_triangle halves[2];
            if (count < capacity) make_face(range, cost, cell, face / 2, face % 2, halves);
            for (int half = 0; half < 2; half++, count++)
                if (count < capacity) triangles[count] = halves[half];
        }
    }
    return count;
}
