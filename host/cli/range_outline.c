#include "cli/range_outline.h"

#include "core/memory.h"

#include <inttypes.h>
#include <stdio.h>

static vn_status fill(vn_range_outline *outline, const vn_path_search *search, bool is_walker, vn_error *error) {
    size_t room = outline->count;
    return is_walker ? vn_query_range_loops(search->query, INFINITY, outline->points, room, &outline->count, error)
                     : vn_query_range_mesh(search->query, INFINITY, outline->triangles, room, &outline->count, error);
}

vn_status vn_range_outline_find(vn_range_outline *outline, const vn_path_search *search, vn_error *error) {
    *outline = (vn_range_outline){0};
    bool is_walker = vn_level_baked_agent(search->level)->kind == VN_AGENT_WALKER;
    VN_TRY(fill(outline, search, is_walker, error));
    if (is_walker) outline->points = vn_allocate(NULL, outline->count, sizeof *outline->points);
    else outline->triangles = vn_allocate(NULL, outline->count, sizeof *outline->triangles);
    if (!outline->points && !outline->triangles)
        return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for the range's outline");
    return fill(outline, search, is_walker, error);
}

void vn_range_outline_free(vn_range_outline *outline) {
    vn_free(outline->triangles);
    vn_free(outline->points);
}

static void print_point(const char *before, vn_point at, const char *after) {
    printf("%s[" VN_POINT_FORMAT "]%s", before, at.x, at.y, at.z, after);
}

void vn_print_outline_json(const vn_range_outline *outline) {
    fputs(outline->points ? "{\"loops\": [" : "{\"triangles\": [", stdout);
    for (size_t i = 0; i < outline->count; i++)
        if (outline->points)
            print_point(!i                             ? "["
                        : vn_ends_loop(outline, i - 1) ? ", ["
                                                       : ", ",
                        outline->points[i].position, vn_ends_loop(outline, i) ? "]" : "");
        else {
            print_point(i ? ", [" : "[", outline->triangles[i].corners[0], ", ");
            print_point("", outline->triangles[i].corners[1], ", ");
            print_point("", outline->triangles[i].corners[2], "]");
        }
    fputs("]}", stdout);
}

void vn_print_outline_summary(const vn_range_outline *outline) {
    if (outline->points)
        printf("outline loops %" PRIu64 "\noutline points %zu\n", outline->points[outline->count - 1].loop + 1,
               outline->count);
    else printf("outline triangles %zu\n", outline->count);
}
