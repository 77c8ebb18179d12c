#include "support/worlds.h"

#include "atlas/view.h"
#include "core/memory.h"
#include "world/world.h"

#include <stdio.h>

const vn_agent test_agents[TEST_AGENTS] = {{sizeof(vn_agent), 0, INFINITY, .kind = VN_AGENT_AUTO},
                                           {sizeof(vn_agent), 1.3, INFINITY, .kind = VN_AGENT_AUTO},
                                           {sizeof(vn_agent), 0.8, 3, .kind = VN_AGENT_AUTO}};
static const vn_agent *const agent_list[TEST_AGENTS] = {&test_agents[GNAT], &test_agents[BAT], &test_agents[SPIDER]};
static const char *const agent_names[TEST_AGENTS] = {"gnat", "bat", "spider"};

vn_point random_point_in(vn_random *random, vn_box box) {
    vn_point point = box.low, size = vn_minus(box.high, box.low);
    for (int axis = 0; axis < 3; axis++)
        *vn_point_axis(&point, axis) += vn_random_unit(random) * vn_coordinate(size, axis);
    return point;
}

vn_box add_random_box(vn_scene *scene, vn_random *random, vn_box bounds, double grid, double longest) {
    vn_box box;
    vn_point corner = random_point_in(random, bounds);
    for (int axis = 0; axis < 3; axis++) {
        double low = *vn_point_axis(&box.low, axis) = grid * floor(vn_coordinate(corner, axis) / grid);
        *vn_point_axis(&box.high, axis) = low + grid * ceil((vn_random_unit(random) * longest + 0.01) / grid);
    }
    box = vn_box_overlap(box, bounds);
    assert_ok(vn_scene_add_box(scene, box, NULL));
    return box;
}

vn_scene *cluttered_scene(vn_random *random, vn_box bounds, int count) {
    vn_scene *scene = empty_scene();
    for (int at = 0; at < count; at++) {
        vn_point centre = random_point_in(random, bounds), corners[3];
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = random_point_in(random, vn_box_around(centre, vn_all_axes(20)));
        if (at % 3 == 0) add_triangle(scene, corners);
        else if (at % 3 == 1) add_random_box(scene, random, bounds, 0.5, 20);
        else assert_ok(vn_scene_add_sphere(scene, centre, 1 + 6 * vn_random_unit(random), NULL));
    }
    return scene;
}

vn_scene *scene_of_box(vn_box box) {
    vn_scene *scene = empty_scene();
    assert_ok(vn_scene_add_box(scene, box, NULL));
    return scene;
}

vn_world *whole_world(const vn_scene *scene, vn_box bounds, double voxel_size) {
    vn_level *solids = level_of(scene, voxel_size, &bounds);
    vn_world *world;
    assert_ok(vn_world_create(NULL, &world, NULL));
    for (int agent = 0; agent < TEST_AGENTS; agent++)
        assert_ok(vn_world_bake_agent(world, agent_names[agent], solids, &test_agents[agent], NULL));
    vn_level_destroy(solids);
    return world;
}

vn_tile_bake tile_bake_of(const vn_scene *scene, const vn_build_options *build, int64_t tile_size) {
    return (vn_tile_bake){sizeof(vn_tile_bake), scene,       build,     NULL,        agent_names,
                          agent_list,           TEST_AGENTS, tile_size, .threads = 1};
}

vn_world *tiled_world(const vn_scene *scene, vn_box bounds, double voxel_size, int64_t tile_size) {
    vn_build_options build = {sizeof build, .voxel_size = voxel_size, .bounds = &bounds};
    vn_tile_bake bake = tile_bake_of(scene, &build, tile_size);
    bake.threads = 2;
    vn_world *world;
    assert_ok(vn_world_bake_tiles(&bake, NULL, &world, NULL, NULL));
    return world;
}

vn_world *joined_world(vn_world **parts, size_t count) {
    vn_world *world;
    assert_ok(vn_world_join((const vn_world *const *)parts, count, NULL, &world, NULL));
    for (size_t at = 0; at < count; at++) vn_world_destroy(parts[at]);
    assert_ok(vn_world_load_all_tiles(world, NULL));
    return world;
}

void assert_same_voxels(const vn_world *tiled, const vn_world *whole) {
    const vn_atlas_volume *volume = tiled->atlas->volumes;
    for (size_t agent = 0; agent < whole->agent_count; agent++) {
        const vn_level *level = whole->agents[agent].level;
        assert_true(vn_same_voxel(level->solid.size, volume->frame.size));
        assert_true(vn_distance(level->origin, volume->frame.origin) == 0);
        vn_atlas_view view = vn_view_of(tiled->atlas, agent, 0);
        vn_ibox places = vn_whole_ibox(volume->tiles);
        int64_t differences = 0;
        VN_FOR_EACH_VOXEL (place, places) {
            vn_tile_cursor cursor = vn_cursor_at_place(&view, volume, place);
            assert_non_null(cursor.level);
            VN_FOR_EACH_VOXEL (at, cursor.core) {
                vn_voxel own = vn_voxel_minus(at, cursor.corner);
                differences += vn_bits_get(&cursor.level->solid, own) != vn_bits_get(&level->solid, at);
                differences += vn_bits_get(&cursor.level->passable, own) != vn_bits_get(&level->passable, at);
            }
        }
        assert_int_equal(differences, 0);
    }
}

static int append(void *sink, const void *bytes, size_t count) {
    vn_sink_put(sink, bytes, count);
    return 1;
}

vn_sink saved_world(const vn_world *world) {
    vn_sink file = {0};
    assert_ok(vn_world_save_memory(world, append, &file, NULL, NULL));
    return file;
}

vn_world_query *world_query(const vn_world *world, int agent, bool follows_voxels) {
    vn_world_query *query;
    vn_world_query_options options = {sizeof options, .follows_voxels = follows_voxels};
    assert_ok(vn_world_query_create(world, agent, &options, &query, NULL));
    return query;
}

vn_request request_from_to(vn_point from, vn_point to) {
    return (vn_request){sizeof(vn_request), .from = from, .to = to};
}

vn_outcome run_request(vn_world_query *query, vn_request request) {
    vn_outcome outcome;
    assert_ok(vn_world_query_run(query, &request, &outcome, NULL));
    return outcome;
}

double cost_between(const vn_world *world, int agent, vn_point from, vn_point to) {
    vn_world_query *query = world_query(world, agent, false);
    double cost = run_request(query, request_from_to(from, to)) == VN_FOUND ? vn_world_query_cost(query) : INFINITY;
    vn_world_query_destroy(query);
    return cost;
}

vn_point random_passable_point(const vn_world *world, int agent, vn_box box, vn_random *random) {
    vn_world_hit hit;
    vn_world_hit_init(&hit, sizeof hit);
    for (int attempt = 0;
         vn_world_nearest_passable(world, agent, random_point_in(random, box), 0, &hit) != VN_HIT_FOUND; attempt++)
        assert_true(attempt < 100000);
    return hit.position;
}

vn_id add_door(vn_world *world, vn_point centre, vn_point half_u, vn_point half_v) {
    vn_id rooms[2], door;
    for (int side = 0; side < 2; side++) {
        char name[32];
        snprintf(name, sizeof name, "room %zu", vn_world_room_count(world));
        vn_room room = {sizeof room, name, vn_box_around(centre, vn_all_axes(1 + side)), -side, 1};
        assert_ok(vn_world_add_room(world, &room, &rooms[side], NULL));
    }
    vn_portal portal = {sizeof portal, NULL, rooms[0], rooms[1], centre, half_u, half_v, .is_closed = 0};
    assert_ok(vn_world_add_portal(world, &portal, &door, NULL));
    return door;
}

const vn_box HALL_BOUNDS = {{0, 0, 0}, {160, 32, 64}};

vn_scene *hall_scene(void) {
    const vn_box boxes[] = {{{72, 0, 0}, {73, 32, 50}}, {{72, 0, 60}, {73, 32, 64}}, {{72, 12, 50}, {73, 32, 60}}};
    vn_scene *scene = scene_of_box((vn_box){{0, 0, 0}, {160, 1, 64}});
    for (size_t at = 0; at < VN_COUNT(boxes); at++) assert_ok(vn_scene_add_box(scene, boxes[at], NULL));
    return scene;
}

vn_world *unloaded_hall(void) {
    vn_scene *scene = hall_scene();
    vn_world *world = tiled_world(scene, HALL_BOUNDS, 1, HALL_TILE_SIZE);
    vn_scene_destroy(scene);
    return world;
}

vn_world *shed_at(double x, bool opens_east, double voxel_size) {
    vn_box outside = {{x, 0, 0}, {x + 20, 20, 20}};
    vn_scene *scene = empty_scene();
    for (int face = 0; face < 6; face++) {
        vn_box wall = outside;
        if (face % 2) *vn_point_axis(&wall.low, face / 2) += 19;
        else *vn_point_axis(&wall.high, face / 2) -= 19;
        if (face == opens_east) wall.high.y = 10;
        assert_ok(vn_scene_add_box(scene, wall, NULL));
    }
    vn_world *world = whole_world(scene, outside, voxel_size);
    vn_scene_destroy(scene);
    return world;
}

vn_world *two_sheds(double distance) {
    return joined_world((vn_world *[]){shed_at(0, false, 1), shed_at(distance, true, 0.5)}, 2);
}
