#include "support/terraces.h"

#include "level/ground/edges.h"
#include "support/scenes.h"

#include <stdlib.h>

vn_agent walker_with(double radius, double height, double step, double drop) {
    vn_agent agent;
    vn_agent_init(&agent, sizeof agent);
    agent.radius = radius;
    agent.height = height;
    agent.max_step = step;
    agent.max_drop = drop;
    return agent;
}

static vn_voxel turned_size(vn_voxel size, vn_up up) {
    int axis = vn_up_axis(up);
    return axis == 1 ? size : axis == 2 ? (vn_voxel){size.x, size.z, size.y} : (vn_voxel){size.y, size.x, size.z};
}

vn_voxel turned_voxel(vn_voxel at, vn_voxel size, vn_up up) {
    if (vn_is_upside_down(up)) at.y = size.y - 1 - at.y;
    return turned_size(at, up);
}

static void fill_turned(uint8_t *solid, vn_voxel size, vn_up up, vn_ibox box) {
    vn_voxel whole = turned_size(size, up);
    VN_FOR_EACH_VOXEL (at, vn_ibox_overlap(box, vn_whole_ibox(size))) {
        vn_voxel to = turned_voxel(at, size, up);
        solid[(to.z * whole.y + to.y) * whole.x + to.x] = 1;
    }
}

vn_level *terraces(uint64_t seed, vn_voxel size, vn_up up) {
    vn_random random = {seed};
    uint8_t *solid = calloc((size_t)vn_volume(size), 1);
    assert_non_null(solid);
    fill_turned(solid, size, up, (vn_ibox){{0, 0, 0}, {size.x, 0, size.z}});
    for (int64_t count = size.x * size.z / 50; count > 0; count--) {
        vn_voxel low = random_voxel(&random, size), span = random_voxel(&random, (vn_voxel){12, size.y / 3, 12});
        int64_t sort = vn_random_below(&random, 8);
        vn_ibox box = {{low.x, 0, low.z}, {low.x + span.x, span.y, low.z + span.z}};
        if (sort == 0) box.low.y = box.high.y = low.y;
        if (sort == 1) box.high = (vn_voxel){low.x, low.y, box.high.z};
        fill_turned(solid, size, up, box);
        for (int64_t stair = 1; sort > 4 && stair < span.y; stair++)
            fill_turned(solid, size, up, (vn_ibox){box.low, {box.high.x + 2 * stair, span.y - stair, box.high.z}});
    }
    vn_level *level;
    assert_ok(vn_level_from_bytes(turned_size(size, up), solid, NULL, &level, NULL));
    free(solid);
    return level;
}

vn_level *assorted_terraces(vn_random *random, int turn) {
    static const double RADII[] = {0, 0.4, 0.8, 1.6, 0};
    vn_agent agent = walker_with(RADII[turn % 5], 2 + turn % 3, 1 + turn / 7 % 2, turn % 4 ? 4 : 0);
    agent.up = (vn_up)(turn % 6);
    agent.shape = turn % 7 == 3 ? VN_SHAPE_BOX : VN_SHAPE_SPHERE;
    agent.boundary = turn % 11 < 3 ? VN_BOUNDARY_OPEN : VN_BOUNDARY_CLOSED;
    vn_level *level =
        terraces((uint64_t)vn_random_below(random, 1000000), (vn_voxel){turn % 2 ? 70 : 30, 14, 28}, agent.up);
    assert_ok(vn_level_bake(level, &agent, NULL));
    return level;
}

vn_voxel random_ground_voxel(vn_random *random, const vn_level *level) {
    const vn_ground *ground = &level->ground;
    assert_true(ground->live_count > 0);
    for (;;) {
        vn_ground_id id = (vn_ground_id)vn_random_below(random, ground->count);
        if (!(ground->nodes[id].flags & VN_IS_UNUSED)) return vn_ground_voxel(ground, id);
    }
}

void edit_ground_at_random(vn_random *random, vn_level *level, vn_id *obstacle) {
    vn_scene *scene = empty_scene();
    vn_point at = vn_level_centre_of(level, random_ground_voxel(random, level));
    vn_point half = vn_times(vn_level_centre_of(level, random_voxel(random, (vn_voxel){5, 5, 5})), 0.5);
    assert_ok(vn_scene_add_box(scene, (vn_box){vn_times(half, -1), half}, NULL));
    int64_t sort = vn_random_below(random, 4);
    if (sort == 0) {
        assert_ok(vn_level_carve(level, scene, at, NULL, NULL));
    } else if (sort == 1 || !*obstacle) {
        assert_ok(vn_level_add_obstacle(level, scene, at, obstacle, NULL));
    } else if (sort == 2) {
        assert_ok(vn_level_move_obstacle(level, *obstacle, scene, at, NULL));
    } else {
        assert_ok(vn_level_remove(level, *obstacle, NULL));
        *obstacle = 0;
    }
    vn_scene_destroy(scene);
}

typedef struct ground_flood {
    double *costs, so_far;
    vn_ground_id *open;
    size_t open_count;
} ground_flood;

static void offer_edge(void *context, vn_ground_edge edge) {
    ground_flood *flood = context;
    double cost = flood->so_far + (double)edge.cost / (32.0 * VN_COST_STRAIGHT);
    if (isinf(flood->costs[edge.other])) flood->open[flood->open_count++] = edge.other;
    flood->costs[edge.other] = fmin(flood->costs[edge.other], cost);
}

double *ground_costs_from(const vn_level *level, vn_voxel start, uint32_t forbidden) {
    const vn_ground *ground = &level->ground;
    ground_flood flood = {calloc(ground->count, sizeof(double)), 0, calloc(ground->count, sizeof(vn_ground_id)), 0};
    assert_true(flood.costs && flood.open);
    for (vn_ground_id id = 0; id < ground->count; id++) flood.costs[id] = INFINITY;
    vn_ground_id first = vn_ground_at(ground, start);
    if (first && !(ground->nodes[first].area.tags & forbidden)) offer_edge(&flood, (vn_ground_edge){.other = first});
    while (flood.open_count) {
        size_t least = 0;
        for (size_t at = 1; at < flood.open_count; at++)
            if (flood.costs[flood.open[at]] < flood.costs[flood.open[least]]) least = at;
        vn_ground_id id = flood.open[least];
        flood.open[least] = flood.open[--flood.open_count];
        flood.so_far = flood.costs[id];
        vn_visit_ground_edges(&(vn_edge_visit){level, false, false, forbidden, offer_edge, &flood}, id);
    }
    free(flood.open);
    return flood.costs;
}

void assert_same_ground(const vn_level *level, const vn_level *other) {
    const vn_ground *ours = &level->ground, *theirs = &other->ground;
    assert_int_equal(ours->live_count, theirs->live_count);
    VN_FOR_EACH_VOXEL (at, vn_whole_ibox(level->solid.size)) {
        assert_int_equal(vn_level_is_passable(level, at), vn_level_is_passable(other, at));
        if (!vn_level_is_passable(level, at)) continue;
        assert_true(vn_ground_at(ours, at) && vn_ground_at(theirs, at));
        const vn_ground_node *one = &ours->nodes[vn_ground_at(ours, at)],
                             *two = &theirs->nodes[vn_ground_at(theirs, at)];
        assert_int_equal(one->flags & VN_DROPS_OUT, two->flags & VN_DROPS_OUT);
        assert_int_equal(one->flat_ways, two->flat_ways);
        for (int way = 0; way < VN_GROUND_WAYS; way++)
            assert_true(vn_same_voxel(vn_ground_voxel(ours, one->next[way]), vn_ground_voxel(theirs, two->next[way])));
    }
}
