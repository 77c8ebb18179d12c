// The layers that are drawn over a level's voxels: its regions and links, and what a search found.
#ifndef VN_CLI_COMMANDS_VIEW_OVERLAYS_H
#define VN_CLI_COMMANDS_VIEW_OVERLAYS_H

#include "cli/commands/view/layers.h"

enum { VN_KINDS_OF_LINK = 3 };

// Owns the memory that those layers point to. Start with it zeroed.
typedef struct vn_overlays {
    vn_bits regions, searched;
    vn_point *path, *drops, *links[VN_KINDS_OF_LINK];
} vn_overlays;

vn_status vn_overlay_regions_and_links(vn_overlays *overlays, vn_layers *layers, vn_error *error);

// Adds a line from the top to the foot of each of a walker's drops.
vn_status vn_overlay_drops(vn_overlays *overlays, vn_layers *layers, vn_error *error);

// Adds the movement range, or else the expanded voxels, and the path if there is one.
vn_status vn_overlay_search(vn_overlays *overlays, vn_layers *layers, const vn_path_search *search, bool is_range,
                            vn_error *error);

// Adds the voxels that the field reaches, and its path if there is one.
vn_status vn_overlay_flow(vn_overlays *overlays, vn_layers *layers, const vn_flow_field *field, vn_error *error);
void vn_overlays_free(vn_overlays *overlays);

#endif
