// The cells of a search: an octree over each volume's grid, whose nodes are read from the voxels when first needed.
#ifndef VN_ATLAS_SEARCH_CELLS_H
#define VN_ATLAS_SEARCH_CELLS_H

#include "atlas/search/bricks.h"
#include "atlas/search/search.h"

enum { VN_LARGEST_CELL_SHIFT = 6 };

void vn_choose_cell_sizes(vn_atlas_search *search);

// Whether a search for a longer path would merge cells of this size.
static inline bool vn_could_be_larger(const vn_atlas_search *search, const vn_pool_node *cell) {
    return !search->brief.follows_voxels && cell->key.shift == search->top_shifts[cell->key.volume] &&
           cell->key.shift < VN_LARGEST_CELL_SHIFT;
}

static inline vn_ibox vn_cell_ibox(const vn_pool_node *cell) {
    int64_t side = INT64_C(1) << cell->key.shift;
    vn_voxel low = {cell->key.x * side, cell->key.y * side, cell->key.z * side};
    return (vn_ibox){low, {low.x + side - 1, low.y + side - 1, low.z + side - 1}};
}

static inline const vn_frame *vn_cell_frame(const vn_atlas_search *search, const vn_pool_node *cell) {
    return &vn_search_volume(search, cell->key.volume)->frame;
}

// Whether an open cell or a part has the voxel.
static inline bool vn_cell_holds(const vn_pool_node *cell, vn_voxel at) {
    return vn_ibox_holds(vn_cell_ibox(cell), at) && (cell->kind != VN_NODE_PART || cell->value >> vn_word_bit(at) & 1);
}

// The point nearest to `target` that a straight line from the node's own point is sure to reach.
static inline vn_point vn_cell_point_toward(const vn_atlas_search *search, const vn_pool_node *node, vn_point target) {
    if (node->kind != VN_NODE_OPEN) return node->at;
    return vn_box_clamp(vn_grid_hull(vn_cell_frame(search, node), vn_cell_ibox(node)), target);
}

// Like that, but in a part it is the nearest voxel's centre, which may take turns to reach.
vn_point vn_nearest_in_cell(const vn_atlas_search *search, const vn_pool_node *node, vn_point target);

// The layer of voxels that touches a face of the box from outside.
static inline vn_ibox vn_layer_beyond(vn_ibox box, int face) {
    int64_t next = face % 2 ? vn_voxel_along(box.high, face / 2) + 1 : vn_voxel_along(box.low, face / 2) - 1;
    *vn_voxel_axis(&box.low, face / 2) = *vn_voxel_axis(&box.high, face / 2) = next;
    return box;
}

// A point of a box that is flat across `axis`, on or near the shortest way from `from` to `aim` that touches it.
static inline vn_point vn_crossing_point(vn_box box, int axis, vn_point from, vn_point aim) {
    double plane = (vn_coordinate(box.low, axis) + vn_coordinate(box.high, axis)) / 2;
    double before = fabs(vn_coordinate(from, axis) - plane), after = fabs(vn_coordinate(aim, axis) - plane);
    return vn_box_clamp(box, before > 0 ? vn_between(from, aim, before / (before + after)) : from);
}

// How many voxels wide the skirt is. Its outer part is clear of the volume's solids, and of its hidden tiles.
int64_t vn_skirt_width(const vn_atlas_search *search, size_t volume);

// The voxels of a volume's grid that the search covers. A cell that overlaps them may reach farther.
vn_ibox vn_grid_extent(const vn_atlas_search *search, size_t volume);

// The box within which the volume can change where the agent fits.
vn_box vn_volume_influence(const vn_atlas_search *search, size_t volume);

typedef struct vn_cell_visit {
    vn_atlas_search *search;
    vn_pool_node *from; // for the visitor
    void (*visitor)(const struct vn_cell_visit *visit, vn_pool_node *cell);
    uint64_t brick_voxels; // unless 0, the box is within one brick, and only these voxels of that count
    size_t volume;
    vn_ibox box;
    const void *context; // for the visitor
} vn_cell_visit;

// Visits the open cells, parts and hidden cells that overlap the box. Cells larger than 2^`shift` there must be known
// to be mixed; pass VN_LARGEST_CELL_SHIFT if none are.
void vn_visit_cells(vn_cell_visit visit, int shift);

// The cell of this size that holds the voxel, which must be within the extent.
vn_pool_node *vn_cell_at(vn_atlas_search *search, size_t volume, vn_voxel at, int shift);

#endif
