// Keeps some of a volume's connected components, and clears the rest.
#ifndef VN_GRID_SELECTION_H
#define VN_GRID_SELECTION_H

#include "grid/components.h"
#include "grid/ibox.h"

typedef struct vn_selection {
    vn_components components;
    bool *is_kept; // one for each component; all false at first
} vn_selection;

// The caller must free the selection even if this fails.
vn_status vn_selection_create(vn_selection *selection, const vn_bits *bits, const vn_allocator *allocator,
                              vn_error *error);
void vn_selection_free(vn_selection *selection);

// Selects each component that has a voxel outside `box`.
void vn_select_beyond(const vn_selection *selection, vn_ibox box);

// Selects each component that shares a voxel with `bits`, which has the same size.
void vn_select_touching(const vn_selection *selection, const vn_bits *bits);

// Clears the voxels of the other components in `bits`, which may be any volume of the same size.
void vn_clear_unselected(const vn_selection *selection, vn_bits *bits);

#endif
