#include "crowd/changes.h"

#include "core/maths.h"
#include "grid/bits.h"

#include <math.h>

enum { CHANGES_PER_EXPANSION = 8, CELLS_PER_EXPANSION = 32, FEW_CHANGES = 256 };
enum { LEAST_BURST_VOXELS = 2048, FADING_UPDATES = 16 };

void vn_change_grid_init(vn_change_grid *grid, const vn_level *level) {
    vn_voxel size = vn_level_size(level);
    *grid = (vn_change_grid){vn_level_journal(level),
                             vn_whole_ibox(size),
                             {vn_divide_up(size.x, VN_CHANGE_CELLS), vn_divide_up(size.y, VN_CHANGE_CELLS),
                              vn_divide_up(size.z, VN_CHANGE_CELLS)},
                             .revision = vn_level_journal(level)->revision};
}

static vn_voxel cell_of(const vn_change_grid *grid, vn_voxel at) {
    at = vn_ibox_clamp(grid->whole, at);
    return (vn_voxel){at.x / grid->cell_size.x, at.y / grid->cell_size.y, at.z / grid->cell_size.z};
}

static vn_ibox cells_of(const vn_change_grid *grid, vn_ibox box) {
    return (vn_ibox){cell_of(grid, box.low), cell_of(grid, box.high)};
}

static vn_ibox voxels_of(const vn_change_grid *grid, vn_voxel cell) {
    vn_voxel size = grid->cell_size, low = {cell.x * size.x, cell.y * size.y, cell.z * size.z};
    return (vn_ibox){low, {low.x + size.x - 1, low.y + size.y - 1, low.z + size.z - 1}};
}

// Returns the number of cells.
static int64_t note(vn_change_grid *grid, vn_change change) {
    if (vn_ibox_is_empty(change.box)) return 0;
    vn_ibox cells = cells_of(grid, change.box);
    if (change.kind != VN_CHANGED_VOXELS) grid->costs_edited = grid->revision;
    VN_FOR_EACH_VOXEL (cell, cells) grid->rows[cell.z][cell.y] = grid->edited[cell.z][cell.y][cell.x] = grid->revision;
    return vn_ibox_volume(cells);
}

int64_t vn_change_grid_catch_up(vn_change_grid *grid) {
    int64_t changes = 0, cells = 0, voxels = 0;
    if (!vn_journal_reaches(grid->journal, grid->revision)) {
        grid->revision = grid->journal->revision;
        cells += note(grid, (vn_change){grid->whole, VN_CHANGED_REGION, true});
    }
    for (; grid->revision < grid->journal->revision; changes++) {
        vn_change change = vn_journal_at(grid->journal, grid->revision++);
        cells += note(grid, change);
        if (!vn_ibox_is_empty(change.box)) voxels += vn_ibox_volume(change.box);
    }
    grid->is_burst = voxels > vn_max(2 * grid->usual_voxels, LEAST_BURST_VOXELS);
    grid->usual_voxels = vn_max(voxels, grid->usual_voxels - grid->usual_voxels / FADING_UPDATES);
    return changes / CHANGES_PER_EXPANSION + cells / CELLS_PER_EXPANSION;
}

// In voxels, to the nearest one that a change in the box could affect.
static double distance_to_change(vn_voxel from, vn_ibox box) {
    return sqrt((double)vn_squared_distance(from, vn_ibox_clamp(vn_ibox_grown(box, 1), from)));
}

static bool add_if_near(vn_change_list *list, vn_ibox box, vn_voxel from, double reach) {
    if (vn_ibox_is_empty(box) || distance_to_change(from, box) > reach) return false;
    vn_ibox *last = &list->boxes[VN_MOST_CHANGE_BOXES - 1];
    if (list->count < VN_MOST_CHANGE_BOXES) list->boxes[list->count++] = box;
    else *last = vn_ibox_union(*last, box);
    return true;
}

int64_t vn_list_changes(vn_change_list *list, const vn_change_grid *grid, uint64_t since, vn_voxel from, double reach) {
    list->count = 0;
    list->has_costs = false;
    int64_t count = (int64_t)(grid->revision - since);
    if (count <= FEW_CHANGES && vn_journal_reaches(grid->journal, since)) {
        for (uint64_t number = since; number < grid->revision; number++) {
            vn_change change = vn_journal_at(grid->journal, number);
            list->has_costs |= add_if_near(list, change.box, from, reach) && change.kind != VN_CHANGED_VOXELS;
        }
        return 1 + count / CHANGES_PER_EXPANSION;
    }
    vn_ibox cells = cells_of(grid, vn_ibox_grown((vn_ibox){from, from}, 2 + (int64_t)fmin(reach, VN_MAX_AXIS)));
    int64_t looked_at = 0, found = 0;
    for (vn_voxel cell = cells.low; cell.z <= cells.high.z; cell.z++)
        for (cell.y = cells.low.y; cell.y <= cells.high.y; cell.y++, looked_at++) {
            if (grid->rows[cell.z][cell.y] <= since) continue;
            for (cell.x = cells.low.x; cell.x <= cells.high.x; cell.x++, looked_at++) {
                if (grid->edited[cell.z][cell.y][cell.x] <= since) continue;
                add_if_near(list, voxels_of(grid, cell), from, reach);
                found++;
            }
        }
    list->has_costs = list->count && grid->costs_edited > since;
    return 1 + found / CHANGES_PER_EXPANSION + looked_at / CELLS_PER_EXPANSION;
}
