// Reads boxes of one volume's voxels, across its tiles. Whatever is outside the volume is left out.
#ifndef VN_ATLAS_SEARCH_SURVEY_H
#define VN_ATLAS_SEARCH_SURVEY_H

#include "atlas/view.h"

typedef struct vn_voxel_survey {
    bool has_set, has_unset; // among the voxels that are not hidden
    bool has_varied_areas;   // a region may hold only some of the voxels
    bool has_forbidden;      // a forbidden region may hold some
    int64_t hidden_tile;     // any of them, or VN_NO_TILE
    int64_t tile_count;
} vn_voxel_survey;

// A voxel that is surely in a forbidden region does not count as passable.
vn_voxel_survey vn_survey_passable(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_ibox box);

// It stops at the first solid voxel of each tile, so `has_unset` means nothing.
vn_voxel_survey vn_survey_solid(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_ibox box);

// The voxels of the brick at `corner` that are passable, not forbidden and not hidden; see bricks.h.
uint64_t vn_passable_word(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_voxel corner);

#endif
