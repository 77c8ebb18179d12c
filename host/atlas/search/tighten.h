// Pulls a path tight, in slices. The first pass skips waypoints by line of sight. Later ones slide each corner, or cut
// it off, so that corners need not stay at voxel centres. No change makes the path dearer, or skips a link.
#ifndef VN_ATLAS_SEARCH_TIGHTEN_H
#define VN_ATLAS_SEARCH_TIGHTEN_H

#include "atlas/search/polyline.h"
#include "atlas/space.h"

typedef struct vn_tightening {
    const vn_atlas_view *view;
    vn_polyline *path, *spare; // a pass writes the one to the other, and exchanges them
    int passes_left;
    bool has_skipped;
    size_t next;
    double length, gain; // of this pass
} vn_tightening;

// Does a little, and returns false when all is done. The path must have a waypoint.
bool vn_tighten_some(vn_tightening *self);

#endif
