#include "cli/route_print.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

void vn_print_path(const vn_route *route) {
    printf("status %s\n", vn_outcome_name(route->outcome));
    if (route->outcome == VN_PARTIAL) printf("shortfall %s\n", vn_outcome_name(route->shortfall));
    if (route->waypoint_count) printf("cost %.12g\n", route->cost);
    for (size_t i = 0; i < route->waypoint_count; i++) {
        const vn_waypoint *at = &route->waypoints[i];
        printf(VN_POINT_FORMAT "\n", at->position.x, at->position.y, at->position.z);
        if (at->link) printf("link %" PRIu64 "\n", at->link);
    }
}

// False when memory is short.
static bool list_waypoints(const vn_route *route, json_t *points, json_t *links) {
    for (size_t i = 0; i < route->waypoint_count; i++) {
        vn_point at = route->waypoints[i].position;
        json_int_t link = (json_int_t)route->waypoints[i].link;
        if (json_array_append_new(points, json_pack("[fff]", at.x, at.y, at.z)) != 0) return false;
        if (link && json_array_append_new(links, json_pack("{sI sI}", "id", link, "point", (json_int_t)i)) != 0)
            return false;
    }
    return true;
}

vn_status vn_print_path_json(const vn_route *route, vn_error *error) {
    // clang-format off
    json_t *path = json_pack("{ss ss? so s[] s[]}",
        "status", vn_outcome_name(route->outcome),
        "shortfall", route->outcome == VN_PARTIAL ? vn_outcome_name(route->shortfall) : NULL,
        "cost", route->waypoint_count ? json_real(route->cost) : json_null(),
        "points",
        "links");
    // clang-format on
    bool is_whole = path && list_waypoints(route, json_object_get(path, "points"), json_object_get(path, "links"));
    if (is_whole) json_dumpf(path, stdout, JSON_REAL_PRECISION(15));
    json_decref(path);
    return is_whole ? VN_OK : VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write the path as JSON");
}
