#include "support/holes.h"

#include "core/vector.h"
#include "support/scenes.h"

static vn_point corner_of(vn_voxel at) { return (vn_point){(double)at.x, (double)at.y, (double)at.z}; }

void carve_box(vn_level *level, vn_voxel low, vn_voxel high) {
    vn_scene *scene = empty_scene();
    assert_ok(vn_scene_add_box(scene, (vn_box){corner_of(low), corner_of(high)}, NULL));
    assert_ok(vn_level_carve(level, scene, (vn_point){0}, NULL, NULL));
    vn_scene_destroy(scene);
}

void close_off(vn_level *level, vn_id id, int64_t x) {
    vn_barrier_rectangle across = {{(double)x + 0.5, 0, 0}, {{0, 1000, 0}, {0, 0, 1000}}};
    assert_ok(vn_add_barrier(level, id, &across, NULL));
    assert_true(vn_open_barrier(level, id, false));
}

static vn_point random_way(vn_random *random) {
    double x = vn_random_unit(random) - 0.5, y = vn_random_unit(random) - 0.5;
    return vn_unit_or((vn_point){x, y, vn_random_unit(random) - 0.5}, (vn_point){1, 0, 0});
}

vn_barrier_rectangle random_rectangle(vn_random *random, const vn_level *level, double size) {
    static const vn_point axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    vn_point centre = corner_of(random_voxel(random, level->solid.size)), u = random_way(random);
    vn_point v = vn_unit_or(vn_cross(u, random_way(random)), vn_any_across(u));
    int64_t kind = vn_random_below(random, 6);
    if (kind < 3) {
        u = axes[kind];
        v = axes[kind + 1];
    }
    if (vn_random_below(random, 2)) centre = vn_plus(centre, random_way(random));
    u = vn_times(u, size * (0.2 + 0.8 * vn_random_unit(random)));
    return (vn_barrier_rectangle){centre, {u, vn_times(v, size * (0.2 + 0.8 * vn_random_unit(random)))}};
}

void carve_or_bar_at_random(vn_random *random, vn_level *level) {
    if (vn_random_below(random, 2)) {
        vn_voxel at = random_voxel(random, level->solid.size), by = random_voxel(random, (vn_voxel){5, 5, 5});
        for (int tries = 0; tries < 30 && !vn_level_is_solid(level, at); tries++)
            at = random_voxel(random, level->solid.size);
        carve_box(level, at, (vn_voxel){at.x + by.x + 1, at.y + by.y + 1, at.z + by.z + 1});
        return;
    }
    vn_id id = (vn_id)vn_random_below(random, 4);
    int64_t kind = vn_random_below(random, 5);
    if (kind ? vn_open_barrier(level, id, kind % 2) : vn_remove_barrier(level, id)) return;
    vn_barrier_rectangle rectangle = random_rectangle(random, level, 9);
    assert_ok(vn_add_barrier(level, id, &rectangle, NULL));
    assert_true(vn_open_barrier(level, id, false));
}
