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
    vn_cell cell = vn_cell_of(path->voxels[path->count - 1]);
    for (size_t capacity = 0; cell != side->source.cell;) {
        if (path->count + VN_LONGEST_EDGE > capacity) {
            if (!vn_reserve(&side->planner->level->allocator, &path->voxels, path->count + VN_LONGEST_EDGE,
                            sizeof *path->voxels))
                return false;
            capacity = vn_block_bytes(path->voxels) / sizeof *path->voxels;
        }
        vn_word word = vn_store_word(&side->store, side->store.kind, cell);
        int move = vn_word_move(word);
        path->moves[vn_move_axes(move)] += vn_word_steps(word);
        for (uint32_t step = 0; step < vn_word_steps(word); step++) {
            cell -= vn_move_step(move);
            path->voxels[path->count++] = vn_voxel_of(cell);
        }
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
    return (double)path->moves[1] + (double)path->moves[2] * sqrt(2) + (double)path->moves[3] * sqrt(3);
}
