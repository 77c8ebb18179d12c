#include "support/walker_worlds.h"

#include "atlas/ground/ref.h"
#include "world/world.h"

vn_world *world_of_walker(vn_level *level) {
    vn_world *world;
    assert_ok(vn_world_create(NULL, &world, NULL));
    assert_ok(vn_world_add_agent(world, "guard", level, NULL));
    return world;
}

vn_world *walker_volume(const vn_scene *scene, vn_box bounds, vn_agent walker, double voxel_size, double voxel_height) {
    vn_build_options options = {sizeof options, NULL, voxel_size, &bounds, &walker, voxel_height};
    vn_level *level;
    assert_ok(vn_level_from_scene(scene, &options, &level, NULL));
    assert_ok(vn_level_bake(level, &walker, NULL));
    return world_of_walker(level);
}

vn_world *cut_world(const vn_world *whole, int64_t tile_size) {
    vn_world *tiled;
    assert_ok(vn_world_cut(whole, tile_size, NULL, &tiled, NULL));
    return tiled;
}

void assert_same_tiled_ground(const vn_world *tiled, const vn_world *whole) {
    assert_same_voxels(tiled, whole);
    const vn_ground *ground = &whole->agents[0].level->ground;
    vn_atlas_view view = vn_view_of(tiled->atlas, 0, 0);
    for (vn_ground_id id = 1; id < ground->count; id++) {
        const vn_ground_node *node = &ground->nodes[id];
        if (node->flags & VN_IS_UNUSED) continue;
        vn_ground_ref ref = vn_ground_ref_at(&view, tiled->atlas->volumes, vn_ground_voxel(ground, id));
        assert_true(ref.id);
        const vn_ground_node *twin = vn_ref_node(&ref);
        assert_int_equal(twin->flags & VN_DROPS_OUT, node->flags & VN_DROPS_OUT);
        for (int way = 0; way < VN_GROUND_WAYS; way++)
            assert_true(node->next[way] ? twin->next[way] && vn_same_voxel(vn_voxel_near(&ref, twin->next[way]),
                                                                           vn_ground_voxel(ground, node->next[way]))
                                        : !twin->next[way]);
    }
}

const vn_box YARD_BOUNDS = {{-1, -1, -1}, {25, 5, 9}};

vn_scene *yard_scene(void) {
    const vn_box blocks[] = {
        {{0, -0.5, 0}, {24, 0.03, 8}}, {{14, 0, 0}, {24, 1.6, 8}}, {{4, 0, 0}, {4.1, 3, 5}}, {{4, 0, 7}, {4.1, 3, 8}}};
    vn_scene *scene = empty_scene();
    for (size_t at = 0; at < VN_COUNT(blocks); at++) add_hollow_box(scene, blocks[at]);
    for (int tread = 0; tread < 8; tread++)
        add_hollow_box(scene, (vn_box){{9.2 + 0.6 * tread, 0, 0}, {14, 0.2 * (tread + 1), 3}});
    return scene;
}

vn_agent guard_dropping(double drop) { return walker_with(0.3, 1.8, 0.35, drop); }

vn_world *joined_yard(double end, double start, double voxel_size, double voxel_height, double drop) {
    vn_scene *scene = yard_scene();
    vn_box west = YARD_BOUNDS, east = YARD_BOUNDS;
    west.high.x = end;
    east.low.x = start;
    vn_world *whole = walker_volume(scene, west, guard_dropping(drop), 0.25, 0.125);
    vn_world *parts[] = {cut_world(whole, 16),
                         walker_volume(scene, east, guard_dropping(drop), voxel_size, voxel_height)};
    vn_world_destroy(whole);
    vn_scene_destroy(scene);
    return joined_world(parts, 2);
}
