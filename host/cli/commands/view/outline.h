// The layer that shows an any-angle range's outline.
#ifndef VN_CLI_COMMANDS_VIEW_OUTLINE_H
#define VN_CLI_COMMANDS_VIEW_OUTLINE_H

#include "cli/commands/view/layers.h"
#include "cli/range_outline.h"

// Owns the memory that the layer points to. Start with it zeroed.
typedef struct vn_outline_overlay {
    vn_range_outline outline;
    vn_point *polyline;
} vn_outline_overlay;

// Adds nothing unless the search holds an any-angle range.
vn_status vn_overlay_outline(vn_outline_overlay *overlay, vn_layers *layers, const vn_path_search *search,
                             vn_error *error);
void vn_outline_overlay_free(vn_outline_overlay *overlay);

#endif
