// A crowd that sets out from one point and follows another.
#include "viewer/engine/explore/viewer.h"

#include "core/clock.h"
#include "tools/mover_scale.h"
#include "voxnav_tiles.h"

// Every other call waits for a step, so a large crowd slows down rather than take longer than this over one.
enum { PLACING_TRIES = 40, STEP_NANOSECONDS = 30000000 };

// A random place in sight of `around`, so that nobody starts behind a wall. Each miss narrows the search.
static vn_point place_near(const vn_world *world, int32_t agent, vn_point around, double radius, uint64_t *seed) {
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    for (int attempt = 0; attempt < PLACING_TRIES; attempt++, radius *= 0.97)
        if (vn_world_random_point(world, agent, around, radius, seed, &hit) == VN_HIT_FOUND &&
            vn_world_raycast(world, agent, around, hit.position, VN_BARRIER_SOLID, NULL) == VN_HIT_NONE)
            return hit.position;
    return around;
}

static vn_status add_movers(vn_viewer *viewer, int32_t agent, int count, double voxel_size, vn_error *error) {
    const vn_agent *body = vn_world_body(viewer->world, (size_t)agent);
    vn_mover_options options = vn_mover_options_at(VN_USUAL_VOXELS_A_SECOND * voxel_size);
    options.agent = agent;
    options.gathers = true;
    options.forbidden = (uint32_t)vn_given_number("forbidden");
    // The points were chosen for one agent, and the others may have to go as far as a floor or a wall.
    options.snap_distance = 40 * voxel_size;
    vn_world_hit start;
    vn_world_hit_init(&start, sizeof start);
    if (vn_world_nearest_passable(viewer->world, agent, vn_given_point("from"), options.snap_distance, &start) !=
        VN_HIT_FOUND)
        return VN_OK;
    double width = 2 * fmax(body->radius, voxel_size / 2);
    double spread = width * (body->kind == VN_AGENT_FLIER ? 1.5 * cbrt(count) : sqrt(count));
    uint64_t seed = (uint64_t)agent;
    for (int i = 0; i < count; i++)
        VN_TRY(vn_mover_create(viewer->crowd, place_near(viewer->world, agent, start.position, spread, &seed), &options,
                               &(vn_mover *){NULL}, error));
    return VN_OK;
}

// The movers are shared among the world's agents. A count of 0 only ends the present crowd.
vn_status vn_page_release(vn_viewer *viewer, vn_error *error) {
    vn_crowd_destroy(viewer->crowd);
    viewer->crowd = NULL;
    int count = (int)vn_given_number("count"), agents = (int)vn_world_agent_count(viewer->world);
    vn_begin_list("radii");
    if (!count) return VN_OK;
    VN_TRY(vn_world_create_crowd(viewer->world, NULL, &viewer->crowd, error));
    vn_volume_info volume;
    vn_world_volume_at(viewer->world, 0, &volume, sizeof volume);
    for (int agent = 0; agent < agents; agent++) {
        VN_TRY(add_movers(viewer, agent, (count + agents - 1 - agent) / agents, volume.voxel_size, error));
        vn_put_number(NULL, vn_world_body(viewer->world, (size_t)agent)->radius);
    }
    vn_end_nested();
    if (vn_crowd_mover_count(viewer->crowd)) return VN_OK;
    return VN_FAIL(error, VN_BAD_ARGUMENT, "there is no passable space near the start");
}

vn_status vn_page_step(vn_viewer *viewer, vn_error *error) {
    if (!viewer->crowd) return VN_FAIL(error, VN_BAD_ARGUMENT, "no crowd has been released");
    size_t count = vn_crowd_mover_count(viewer->crowd);
    vn_point goal = vn_given_point("to");
    for (size_t i = 0; i < count; i++) VN_TRY(vn_mover_follow(vn_crowd_mover_at(viewer->crowd, i), goal, error));
    int64_t deadline = vn_nanoseconds() + STEP_NANOSECONDS;
    for (int frame = 0; frame < (int)vn_given_number("frames") && vn_nanoseconds() < deadline; frame++) {
        VN_TRY(vn_world_update(viewer->world, error));
        VN_TRY(vn_crowd_update(viewer->crowd, vn_given_number("seconds"), error));
    }
    vn_sink movers = {0};
    for (size_t i = 0; i < count; i++) {
        vn_mover_state state;
        vn_mover_read(vn_crowd_mover_at(viewer->crowd, i), &state, sizeof state);
        vn_sink_put(&movers, &state.position, sizeof state.position);
        vn_sink_put(&movers, state.rotation, sizeof state.rotation);
        vn_sink_put(&movers, (double[]){state.agent, state.phase}, 2 * sizeof(double));
    }
    return vn_put_sink("movers", &movers, error);
}
