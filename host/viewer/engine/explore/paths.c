// Finding the point under the pointer, and the path between two points.
#include "viewer/engine/explore/viewer.h"

#include "nav/nearest.h"
#include "voxnav_tiles.h"

// The search for the nearest approach to a goal that is cut off could otherwise flood the whole level.
enum { MOST_PARTIAL_EXPANSIONS = 200000 };

// Enough to cross the largest level half a voxel at a time.
enum { MOST_PICK_STEPS = 4 * VN_MAX_AXIS };

// Whether the page leaves out the face that was hit, as it does those on the boundary when it sees through them.
static bool is_face_hidden(const vn_world *world, const vn_world_hit *hit) {
    vn_volume_info volume;
    if (!vn_world_volume_at(world, (size_t)hit->volume, &volume, sizeof volume)) return false;
    bool is_hidden = vn_magnitude(hit->normal) == 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t size = vn_voxel_along(volume.voxels, axis);
        int64_t before = vn_voxel_along(hit->voxel, axis) + lround(vn_coordinate(hit->normal, axis));
        is_hidden |= size > 1 && (before < 0 || before >= size);
    }
    return is_hidden;
}

vn_status vn_page_pick(vn_viewer *viewer, vn_error *error) {
    (void)error;
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    vn_point from = vn_given_point("from"), to = vn_given_point("to");
    vn_point direction = vn_unit_or(vn_minus(to, from), (vn_point){0});
    bool sees_through = vn_given_switch("seesThrough");
    double stride = vn_given_number("stride");
    for (int step = 0; step < MOST_PICK_STEPS; step++) {
        if (vn_world_raycast(viewer->world, viewer->agent, from, to, VN_BARRIER_SOLID, &hit) != VN_HIT_FOUND) break;
        if (!sees_through || !is_face_hidden(viewer->world, &hit)) {
            vn_put_point("position", hit.position);
            vn_put_point("normal", hit.normal);
            break;
        }
        from = vn_plus_times(hit.position, direction, stride);
    }
    return VN_OK;
}

static bool accept_any(const void *context, vn_voxel at) {
    (void)context, (void)at;
    return true;
}

// A click that just misses a level lands outside its walls, so with "crossesWalls" those are no barrier at the last.
vn_status vn_page_snap(vn_viewer *viewer, vn_error *error) {
    (void)error;
    vn_nearest_search search = {
        .point = vn_given_point("point"), .distance = vn_given_number("radius"), .accepts = accept_any};
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    if (vn_world_nearest_passable(viewer->world, viewer->agent, search.point, search.distance, &hit) == VN_HIT_FOUND) {
        vn_put_point("position", hit.position);
    } else if (vn_given_switch("crossesWalls") && vn_level_around(viewer, search.point, &search.level, NULL) == VN_OK) {
        vn_find_nearest(&search);
        if (search.has_found) vn_put_point("position", vn_level_centre_of(search.level, search.found));
    }
    return VN_OK;
}

vn_request vn_given_request(void) {
    vn_request request;
    vn_request_init(&request, sizeof request);
    request.from = vn_given_point("from");
    request.to = vn_given_point("to");
    request.snap_distance = vn_given_number("snap");
    request.forbidden = (uint32_t)vn_given_number("forbidden");
    return request;
}

void vn_put_path(const vn_waypoint *waypoints, size_t count) {
    vn_begin_list("path");
    for (size_t i = 0; i < count; i++) vn_put_point(NULL, waypoints[i].position);
    vn_end_nested();
}

// What the page needs to say why an end cannot be used.
static void put_end(vn_viewer *viewer, const char *key, vn_point point) {
    const vn_level *level;
    vn_begin_object(key);
    bool is_inside = vn_level_around(viewer, point, &level, NULL) == VN_OK;
    vn_put_switch("isInside", is_inside);
    if (is_inside) {
        vn_voxel voxel = vn_level_voxel_at(level, point);
        vn_put_switch("isSolid", vn_level_is_solid(level, voxel));
        vn_put_switch("isPassable", vn_level_is_passable(level, voxel));
        double reach = isfinite(level->agent.max_wall) ? level->agent.max_wall : level->agent.radius;
        vn_hit wall;
        bool is_near = vn_level_nearest_wall(level, vn_level_centre_of(level, voxel), reach, &wall);
        vn_put_number("wallDistance", is_near ? wall.distance : INFINITY);
    }
    vn_end_nested();
}

static vn_status run_request(vn_world_query *query, vn_request *request, vn_error *error) {
    vn_outcome outcome;
    VN_TRY(vn_world_query_run(query, request, &outcome, error));
    vn_put_text("outcome", vn_outcome_name(outcome));
    vn_put_number("cost", vn_world_query_cost(query));
    vn_put_number("expanded", (double)vn_world_query_expansions(query));
    if (outcome == VN_UNREACHABLE) {
        request->allow_partial = true;
        request->max_expansions = MOST_PARTIAL_EXPANSIONS;
        VN_TRY(vn_world_query_run(query, request, &outcome, error));
    }
    size_t count;
    const vn_waypoint *waypoints = vn_world_query_path(query, &count);
    vn_put_path(waypoints, count);
    return VN_OK;
}

vn_status vn_page_path(vn_viewer *viewer, vn_error *error) {
    vn_world_query_options options;
    vn_world_query_options_init(&options, sizeof options);
    // A tiled world's path is always smooth, as the command's is. Voxel by voxel, free space would take minutes.
    options.follows_voxels = !vn_given_switch("smooth") && !viewer->world->atlas;
    if (!viewer->query || options.follows_voxels != viewer->follows_voxels) {
        vn_drop_query(viewer);
        VN_TRY(vn_world_query_create(viewer->world, viewer->agent, &options, &viewer->query, error));
        viewer->follows_voxels = options.follows_voxels;
    }
    vn_request request = vn_given_request();
    put_end(viewer, "start", request.from);
    put_end(viewer, "goal", request.to);
    return run_request(viewer->query, &request, error);
}
