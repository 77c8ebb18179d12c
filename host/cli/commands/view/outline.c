#include "cli/commands/view/outline.h"

#include "core/memory.h"

vn_status vn_overlay_outline(vn_outline_overlay *overlay, vn_layers *layers, const vn_path_search *search,
                             vn_error *error) {
    if (!search->is_any_angle) return VN_OK;
    const vn_range_outline *outline = &overlay->outline;
    VN_TRY(vn_range_outline_find(&overlay->outline, search, error));
    if (outline->triangles) {
        vn_add_layer(layers, (vn_layer){"outline", .triangles = outline->triangles, .triangle_count = outline->count});
        return VN_OK;
    }
    // Each loop repeats its first point, and then breaks the line.
    size_t loops = (size_t)outline->points[outline->count - 1].loop + 1, count = 0;
    vn_point *line = overlay->polyline = vn_allocate(NULL, outline->count + 2 * loops, sizeof *line);
    if (!line) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to draw the range's outline");
    for (size_t i = 0, first = 0; i < outline->count; i++) {
        line[count++] = outline->points[i].position;
        if (!vn_ends_loop(outline, i)) continue;
        line[count++] = outline->points[first].position;
        line[count++] = VN_LINE_BREAK;
        first = i + 1;
    }
    vn_add_layer(layers, (vn_layer){"outline", .points = line, .point_count = count - 1});
    return VN_OK;
}

void vn_outline_overlay_free(vn_outline_overlay *overlay) {
    vn_range_outline_free(&overlay->outline);
    vn_free(overlay->polyline);
}
