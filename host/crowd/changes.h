// Lists the edits near a mover. It reads a few from the level's journal, and many from a coarse grid that the whole
// crowd shares, so that a mover's cost does not grow with their number.
#ifndef VN_CROWD_CHANGES_H
#define VN_CROWD_CHANGES_H

#include "level/nearby.h"

enum { VN_CHANGE_CELLS = 16, VN_MOST_CHANGE_BOXES = 16 };

// Each number is the level's revision just after some change.
typedef struct vn_change_grid {
    const vn_edit_journal *journal;
    vn_ibox whole;
    vn_voxel cell_size;
    uint64_t revision;                                                  // the latest that the grid has
    uint64_t costs_edited;                                              // the latest to a region or a link
    uint64_t edited[VN_CHANGE_CELLS][VN_CHANGE_CELLS][VN_CHANGE_CELLS]; // the latest in each cell, by z, y and x
    uint64_t rows[VN_CHANGE_CELLS][VN_CHANGE_CELLS];                    // the latest in each row of cells
    int64_t usual_voxels; // the most edited between two catch-ups, fading with time
    bool is_burst;        // the last catch-up found far more voxels edited than usual
} vn_change_grid;

typedef struct vn_change_list {
    vn_ibox boxes[VN_MOST_CHANGE_BOXES]; // together they hold the changes
    size_t count;
    bool has_costs; // whether any may be to a region or a link
} vn_change_list;

void vn_change_grid_init(vn_change_grid *grid, const vn_level *level);

// These two return the work done. The grid must catch up with the level before it lists anything.
int64_t vn_change_grid_catch_up(vn_change_grid *grid);

// Lists the changes after revision `since` that come within `reach` voxels of `from`.
int64_t vn_list_changes(vn_change_list *list, const vn_change_grid *grid, uint64_t since, vn_voxel from, double reach);

#endif
