// The pictures of `voxnav view`.
#ifndef VN_CLI_VIEW_PICTURE_H
#define VN_CLI_VIEW_PICTURE_H

#include "cli/view/flags.h"
#include "cli/view/layers.h"

// Becomes the program that draws them, and so returns only a failure. `route` is NULL if no path or range was asked
// for.
vn_status vn_draw_pictures(const char *level_path, const vn_layers *layers, const vn_route *route,
                           const vn_view_flags *flags, vn_error *error);

#endif
