// A *ref* names a node of a walker's ground in an atlas: a passable voxel of a volume, in the tile whose core has it.
// The node's edges may lead into that tile's halo, whose nodes are true too, though their own edges need not be.
#ifndef VN_ATLAS_GROUND_REF_H
#define VN_ATLAS_GROUND_REF_H

#include "atlas/view.h"

// It lasts until the next edit or unloading.
typedef struct vn_ground_ref {
    vn_ground_id id;     // in the tile's level; if it is 0 there is no node, and only the next field is set
    int64_t hidden_tile; // the one that could have the node, or VN_NO_TILE
    const vn_atlas_volume *volume;
    vn_tile_cursor cursor;
} vn_ground_ref;

static inline vn_ground_ref vn_no_ground(int64_t hidden_tile) { return (vn_ground_ref){.hidden_tile = hidden_tile}; }

// The side of the volume's voxels that is along a walker's up axis.
static inline double vn_voxel_rise(const vn_atlas_volume *volume) {
    return volume->frame.voxel_height.length > 0 ? volume->frame.voxel_height.length : volume->frame.voxel_size;
}

static inline const vn_ground *vn_ref_ground(const vn_ground_ref *ref) { return &ref->cursor.level->ground; }

static inline const vn_ground_node *vn_ref_node(const vn_ground_ref *ref) {
    return &vn_ref_ground(ref)->nodes[ref->id];
}

// These two take any node of the ref's tile. The voxel is the volume's.
static inline vn_voxel vn_voxel_near(const vn_ground_ref *ref, vn_ground_id id) {
    return vn_voxel_plus(ref->cursor.corner, vn_ground_voxel(vn_ref_ground(ref), id));
}

static inline vn_point vn_centre_near(const vn_ground_ref *ref, vn_ground_id id) {
    return vn_grid_centre(&ref->volume->frame, vn_voxel_near(ref, id));
}

static inline vn_voxel vn_ref_voxel(const vn_ground_ref *ref) { return vn_voxel_near(ref, ref->id); }
static inline vn_point vn_ref_centre(const vn_ground_ref *ref) { return vn_centre_near(ref, ref->id); }

static inline bool vn_may_stand(const vn_atlas_view *view, const vn_ground_ref *ref) {
    return ref->id && !(vn_ref_node(ref)->area.tags & view->forbidden);
}

// The point, moved along the up axis to the height of the ref's centre.
static inline vn_point vn_at_height_of(const vn_ground_ref *ref, vn_point point) {
    int axis = vn_ref_ground(ref)->job.axes[2];
    *vn_point_axis(&point, axis) = vn_coordinate(vn_ref_centre(ref), axis);
    return point;
}

// The voxel may be outside the volume.
vn_ground_ref vn_ground_ref_at(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_voxel at);

// Moves the ref to another node of its tile, or to that node's twin in the tile that has it in its core. Returns
// whether there is still a node.
bool vn_move_ref(const vn_atlas_view *view, vn_ground_ref *ref, vn_ground_id id);

// Of the nodes in the point's column whose centres are at most this far below or above it, finds the nearest.
vn_ground_ref vn_ground_in_column(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_point point,
                                  double below, double above);

#endif
