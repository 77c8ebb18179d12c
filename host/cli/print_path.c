#include "cli/print_path.h"

#include <inttypes.h>
#include <stdio.h>

void vn_print_path(const vn_path_search *search) {
    printf("status %s\n", vn_outcome_name(search->outcome));
    if (search->outcome == VN_PARTIAL) printf("shortfall %s\n", vn_outcome_name(search->shortfall));
    if (search->waypoint_count) printf("cost %.12g\n", search->cost);
    for (size_t i = 0; i < search->waypoint_count; i++) {
        const vn_waypoint *at = &search->waypoints[i];
        printf(VN_POINT_FORMAT "\n", at->position.x, at->position.y, at->position.z);
        if (at->link == VN_DROP) puts("drop");
        else if (at->link) printf("link %" PRIu64 "\n", at->link);
    }
}

// Returns false if it runs out of memory.
static bool list_waypoints(const vn_path_search *search, json_t *path) {
    json_t *points = json_object_get(path, "points"), *links = json_object_get(path, "links");
    for (size_t i = 0; i < search->waypoint_count; i++) {
        vn_point at = search->waypoints[i].position;
        json_int_t link = (json_int_t)search->waypoints[i].link;
        if (json_array_append_new(points, json_pack("[fff]", at.x, at.y, at.z)) != 0) return false;
        if (search->waypoints[i].link == VN_DROP) {
            if (json_array_append_new(json_object_get(path, "drops"), json_pack("{sI}", "point", (json_int_t)i)) != 0)
                return false;
            continue;
        }
        if (link && json_array_append_new(links, json_pack("{sI sI}", "id", link, "point", (json_int_t)i)) != 0)
            return false;
    }
    return true;
}

json_t *vn_path_json(const vn_path_search *search) {
    // clang-format off
    json_t *path = json_pack("{ss ss? so s[] s[]}",
        "status", vn_outcome_name(search->outcome),
        "shortfall", search->outcome == VN_PARTIAL ? vn_outcome_name(search->shortfall) : NULL,
        "cost", search->waypoint_count ? json_real(search->cost) : json_null(),
        "points",
        "links");
    // clang-format on
    if (search->level ? vn_level_ground(search->level) != NULL : search->walks_in_world)
        json_object_set_new(path, "drops", json_array());
    if (path && list_waypoints(search, path)) return path;
    json_decref(path);
    return NULL;
}

vn_status vn_print_path_json(const vn_path_search *search, json_t *passages, vn_error *error) {
    json_t *path = vn_path_json(search);
    if (!path) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to write the path as JSON");
    if (passages) json_object_set(path, "passages", passages);
    json_dumpf(path, stdout, JSON_REAL_PRECISION(15));
    json_decref(path);
    return VN_OK;
}
