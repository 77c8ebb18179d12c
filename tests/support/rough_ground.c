#include "support/rough_ground.h"

#include "core/vector.h"

enum { SIDE = 28, LAYERS = 24, PLATEAUS = 14, BEAMS = 8, HOLES = 4 };

// A box from two corners that are given along two level axes and upward, in voxels.
static vn_box box_of(const vn_agent *agent, double voxel_height, vn_point low, vn_point high) {
    int up = vn_up_axis(agent->up);
    vn_box box;
    *vn_point_axis(&box.low, (up + 1) % 3) = low.x + 0.25;
    *vn_point_axis(&box.high, (up + 1) % 3) = high.x - 0.25;
    *vn_point_axis(&box.low, (up + 2) % 3) = low.y + 0.25;
    *vn_point_axis(&box.high, (up + 2) % 3) = high.y - 0.25;
    bool is_flipped = vn_is_upside_down(agent->up);
    *vn_point_axis(&box.low, up) = ((is_flipped ? LAYERS - high.z : low.z) + 0.25) * voxel_height;
    *vn_point_axis(&box.high, up) = ((is_flipped ? LAYERS - low.z : high.z) - 0.25) * voxel_height;
    return box;
}

static double below(vn_random *random, int64_t limit) { return (double)vn_random_below(random, limit); }

static vn_box random_block(vn_random *random, const vn_agent *agent, double voxel_height, int64_t widest, double bottom,
                           double top) {
    vn_point low = {below(random, SIDE) - 2, 0, bottom}, high = {0, 0, top};
    low.y = below(random, SIDE) - 2;
    high.x = low.x + 1 + below(random, widest);
    high.y = low.y + 1 + below(random, widest);
    return box_of(agent, voxel_height, low, high);
}

static vn_agent random_walker(vn_random *random, double voxel_height) {
    static const double RADII[] = {0, 0, 0.5, 0.8, 1.5, 1.7};
    vn_agent agent;
    vn_agent_init(&agent, sizeof agent);
    agent.up = (vn_up)vn_random_below(random, 6);
    agent.height = (1.5 + below(random, 4)) * voxel_height;
    agent.max_step = fmin(below(random, 3) * voxel_height, agent.height);
    agent.max_drop = below(random, 8) * voxel_height;
    agent.radius = RADII[vn_random_below(random, (int64_t)VN_COUNT(RADII))];
    agent.boundary = (vn_boundary)vn_random_below(random, 2);
    return agent;
}

vn_level *random_terrain(vn_random *random) {
    double voxel_height = vn_random_below(random, 2) ? 1 : 0.375;
    vn_agent agent = random_walker(random, voxel_height);
    vn_scene *scene;
    assert_ok(vn_scene_create(NULL, &scene, NULL));
    assert_ok(vn_scene_add_box(scene, box_of(&agent, voxel_height, (vn_point){0}, (vn_point){SIDE, SIDE, 1}), NULL));
    for (int i = 0; i < PLATEAUS + BEAMS; i++) {
        double top = 2 + below(random, i < PLATEAUS ? 5 : 8), bottom = i < PLATEAUS ? 0 : top - 1;
        assert_ok(vn_scene_add_box(scene, random_block(random, &agent, voxel_height, 12, bottom, top), NULL));
    }
    vn_box bounds = box_of(&agent, voxel_height, (vn_point){0}, (vn_point){SIDE, SIDE, LAYERS});
    vn_build_options options = {sizeof options, .voxel_size = 1, .bounds = &bounds, .agent = &agent,
                                .voxel_height = voxel_height};
    vn_level *level;
    assert_ok(vn_level_from_scene(scene, &options, &level, NULL));
    vn_scene_destroy(scene);
    for (int i = 0, marks = (int)vn_random_below(random, 2) * HOLES; i < marks; i++) {
        vn_ground_mark mark = vn_random_below(random, 3) ? VN_MARK_OBSTACLE : VN_MARK_DROPS;
        vn_box box = random_block(random, &agent, voxel_height, mark == VN_MARK_DROPS ? SIDE : 4, 0, LAYERS);
        assert_ok(vn_level_mark_ground(level, box, mark, NULL));
    }
    assert_ok(vn_level_bake(level, &agent, NULL));
    if (level->ground.live_count) return level;
    vn_level_destroy(level);
    return random_terrain(random);
}

vn_voxel random_foothold(vn_random *random, const vn_level *level) {
    for (;;) {
        vn_voxel at = random_voxel(random, level->passable.size);
        if (vn_bits_get(&level->passable, at)) return at;
    }
}

void add_terrain_costs(vn_random *random, vn_level *level) {
    for (int i = 0; i < 4; i++) {
        vn_region region;
        vn_region_init(&region, sizeof region);
        region.box.low = region.box.high = vn_level_centre_of(level, random_foothold(random, level));
        region.radius = 1 + below(random, 5);
        region.multiplier = 0.25 * (1 + below(random, 16));
        region.tags = i == 0;
        assert_ok(vn_level_add_region(level, &region, NULL, NULL));
    }
    for (int i = 0; i < 6; i++) {
        vn_link link;
        vn_link_init(&link, sizeof link);
        vn_voxel from = random_foothold(random, level), to = random_foothold(random, level);
        if (vn_same_voxel(from, to)) continue;
        link.from = vn_level_centre_of(level, from);
        link.to = vn_level_centre_of(level, to);
        link.multiplier = 0.25 * below(random, 8);
        link.is_one_way = i % 2;
        link.is_closed = i == 2;
        link.tags = i == 0;
        assert_ok(vn_level_add_link(level, &link, NULL, NULL));
    }
}
