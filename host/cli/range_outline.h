// The outline of an any-angle range that a command has found. `range` and `view` share it.
#ifndef VN_CLI_RANGE_OUTLINE_H
#define VN_CLI_RANGE_OUTLINE_H

#include "cli/path_search.h"

// A walker's has points, and any other has triangles.
typedef struct vn_range_outline {
    vn_outline_triangle *triangles;
    vn_outline_point *points;
    size_t count;
} vn_range_outline;

// The search must hold an any-angle range. Free the outline even if this fails.
vn_status vn_range_outline_find(vn_range_outline *outline, const vn_path_search *search, vn_error *error);
void vn_range_outline_free(vn_range_outline *outline);

static inline bool vn_ends_loop(const vn_range_outline *outline, size_t index) {
    return index + 1 == outline->count || outline->points[index + 1].loop != outline->points[index].loop;
}

void vn_print_outline_json(const vn_range_outline *outline);
void vn_print_outline_summary(const vn_range_outline *outline);

#endif
