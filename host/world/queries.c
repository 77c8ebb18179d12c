// The spatial queries of a world. A tiled world asks its atlas, and any other asks an agent's level.
#include "atlas/links.h"
#include "atlas/places.h"
#include "core/options.h"
#include "world/world.h"

void vn_world_hit_init(vn_world_hit *hit, size_t size) {
    const vn_world_hit defaults = {.volume = VN_FREE_SPACE, .tile = VN_NO_TILE};
    vn_options_init(hit, size, &defaults, sizeof defaults);
}

static vn_hit_result report(vn_world_hit *hit, vn_spot spot, vn_point asked, vn_point normal) {
    vn_world_hit known = {sizeof known,
                          spot.at,
                          normal,
                          vn_distance(spot.at, asked),
                          spot.volume,
                          spot.voxel,
                          spot.result == VN_HIT_NEEDS_TILE ? spot.tile : VN_NO_TILE};
    if (hit && spot.result) vn_options_init(hit, hit->size, &known, sizeof known);
    return spot.result;
}

static vn_hit_result report_hit(vn_world_hit *hit, bool is_found, const vn_hit *found, vn_point asked) {
    if (!is_found) return VN_HIT_NONE;
    return report(hit, (vn_spot){VN_HIT_FOUND, found->position, .voxel = found->voxel}, asked, found->normal);
}

static vn_hit_result report_centre(vn_world_hit *hit, bool is_found, const vn_level *level, const vn_point *centre,
                                   vn_point asked) {
    if (!is_found) return VN_HIT_NONE;
    return report(hit, (vn_spot){VN_HIT_FOUND, *centre, .voxel = vn_level_voxel_at(level, *centre)}, asked,
                  (vn_point){0});
}

// The face through which the ray enters the box, or leaves it.
static vn_point face_crossed(vn_box box, vn_point from, vn_point step, bool is_entering) {
    vn_point normal = {0};
    double best = is_entering ? -INFINITY : INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double rate = vn_coordinate(step, axis);
        double time =
            (vn_coordinate((rate > 0) == is_entering ? box.low : box.high, axis) - vn_coordinate(from, axis)) / rate;
        if (rate == 0 || time < 0 || (is_entering ? time <= best : time >= best)) continue;
        best = time;
        normal = (vn_point){0};
        *vn_point_axis(&normal, axis) = rate > 0 ? -1 : 1;
    }
    return normal;
}

static vn_point normal_at(const vn_atlas *atlas, const vn_contact *contact, vn_point from, vn_point step) {
    if (contact->hidden_tile != VN_NO_TILE) return (vn_point){0};
    if (contact->volume != VN_FREE_SPACE)
        return face_crossed(
            vn_grid_box(&atlas->volumes[contact->volume].frame, (vn_ibox){contact->voxel, contact->voxel}), from, step,
            true);
    vn_point end = vn_plus_times(from, step, contact->time); // where the ray leaves the last volume
    for (size_t at = 0; contact->time > 0 && at < atlas->volume_count; at++)
        if (vn_distance_to_box(atlas->volumes[at].box, end) < atlas->volumes[at].frame.voxel_size / 2)
            return face_crossed(atlas->volumes[at].box, from, step, false);
    return (vn_point){0};
}

vn_hit_result vn_world_raycast(const vn_world *world, int32_t agent, vn_point from, vn_point to, vn_barrier barrier,
                               vn_world_hit *hit) {
    vn_hit found;
    if (!vn_world_has_agent(world, agent)) return VN_HIT_NONE;
    if (!world->atlas)
        return report_hit(hit, vn_level_raycast(world->agents[agent].level, from, to, barrier, &found), &found, from);
    vn_atlas_view view = vn_view_of(world->atlas, (size_t)agent, 0);
    vn_contact contact = vn_ray_contact(&view, from, to, barrier);
    if (contact.time == INFINITY) return VN_HIT_NONE;
    vn_spot spot = {contact.hidden_tile == VN_NO_TILE ? VN_HIT_FOUND : VN_HIT_NEEDS_TILE,
                    vn_between(from, to, contact.time), contact.volume, contact.voxel, contact.hidden_tile};
    return report(hit, spot, from, normal_at(world->atlas, &contact, from, vn_minus(to, from)));
}

vn_hit_result vn_world_nearest_wall(const vn_world *world, vn_point point, double radius, vn_world_hit *hit) {
    vn_hit found;
    if (!vn_world_has_agent(world, 0)) return VN_HIT_NONE;
    if (!world->atlas)
        return report_hit(hit, vn_level_nearest_wall(world->agents[0].level, point, radius, &found), &found, point);
    vn_atlas_view view = vn_view_of(world->atlas, 0, 0);
    vn_spot spot = vn_nearest_wall_spot(&view, point, radius, &found.normal);
    return report(hit, spot, point, found.normal);
}

vn_hit_result vn_world_nearest_passable(const vn_world *world, int32_t agent, vn_point point, double radius,
                                        vn_world_hit *hit) {
    vn_point centre;
    if (!vn_world_has_agent(world, agent)) return VN_HIT_NONE;
    const vn_level *level = world->agents[agent].level;
    if (level)
        return report_centre(hit, vn_level_nearest_passable(level, point, radius, &centre), level, &centre, point);
    vn_atlas_view view = vn_view_of(world->atlas, (size_t)agent, 0);
    return report(hit, vn_nearest_spot(&view, point, radius, true), point, (vn_point){0});
}

vn_hit_result vn_world_random_point(const vn_world *world, int32_t agent, vn_point centre, double radius,
                                    uint64_t *seed, vn_world_hit *hit) {
    vn_point chosen;
    if (!vn_world_has_agent(world, agent) || !seed) return VN_HIT_NONE;
    const vn_level *level = world->agents[agent].level;
    if (level)
        return report_centre(hit, vn_level_random_point(level, centre, radius, seed, &chosen), level, &chosen, centre);
    vn_atlas_view view = vn_view_of(world->atlas, (size_t)agent, 0);
    return report(hit, vn_random_spot(&view, centre, radius, seed), centre, (vn_point){0});
}

size_t vn_world_check_path(const vn_world *world, int32_t agent, const vn_waypoint *waypoints, size_t count,
                           uint32_t forbidden) {
    if (!vn_world_has_agent(world, agent) || !waypoints) return 0;
    if (!world->atlas) return vn_level_check_path(world->agents[agent].level, waypoints, count, forbidden);
    vn_atlas_view view = vn_view_of(world->atlas, (size_t)agent, forbidden);
    return vn_atlas_check_path(&view, waypoints, count);
}
