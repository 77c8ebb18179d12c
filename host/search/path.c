#include "search/path.h"

#include "core/memory.h"

#include <math.h>

bool vn_path_begin(vn_path *path, vn_cell cell, const vn_allocator *allocator) {
    *path = (vn_path){.voxels = path->voxels};
    if (!vn_reserve(allocator, &path->voxels, 1, sizeof *path->voxels)) return false;
    path->voxels[path->count++] = vn_voxel_of(cell);
    return true;
}

bool vn_path_trace(vn_path *path, const vn_side *side) {
    const vn_planner *planner = side->planner;
    bool skips_corridors = planner->engine->traits.walks;
    vn_cell cell = vn_cell_of(path->voxels[path->count - 1]);
    int move = -1; // onward, in a corridor that has no nodes
    for (size_t capacity = 0; cell != side->source.cell;) {
        if (path->count + VN_LONGEST_EDGE > capacity) {
            if (!vn_reserve(&planner->level->allocator, &path->voxels, path->count + VN_LONGEST_EDGE, sizeof(vn_voxel)))
                return false;
            capacity = vn_block_bytes(path->voxels) / sizeof(vn_voxel);
        }
        uint32_t steps = 1;
        if (move < 0) {
            vn_word word = vn_store_word(&side->store, side->store.kind, cell);
            move = vn_opposite_move(vn_word_move(word));
            steps = vn_word_steps(word);
        }
        path->moves[move] += steps;
        for (; steps; steps--) {
            cell += vn_move_step(move);
            path->voxels[path->count++] = vn_voxel_of(cell);
        }
        move = skips_corridors ? corridor_exit(planner, vn_around(&planner->terrain, cell), move) : -1;
    }
    return true;
}

void vn_path_reverse(vn_path *path) {
    for (vn_voxel *front = path->voxels, *back = front + path->count - 1; front < back; front++, back--) {
        vn_voxel swapped = *front;
        *front = *back;
        *back = swapped;
    }
}

double vn_path_length(const vn_path *path) {
    int64_t by_axes[4] = {0};
    for (int move = 0; move < VN_MOVES; move++) by_axes[vn_move_axes(move)] += path->moves[move];
    return (double)by_axes[1] + (double)by_axes[2] * sqrt(2) + (double)by_axes[3] * sqrt(3);
}
