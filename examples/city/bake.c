// Bakes a city of towers and skyways for drones and climbers, one tile at a time. Usage: bake city.vnav [BLOCKS]
// The default, 160 blocks a side, is 10 km square and has 107 billion voxels.
#include <voxnav_tiles.h>

#include <stdio.h>
#include <stdlib.h>

#define BLOCK 64.0 // metres
#define SKY 128.0

static double between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*seed >> 40) / (1 << 24);
}

static vn_status add_block(vn_scene *scene, double x, double z, uint64_t *seed, vn_error *error) {
    vn_box tower = {{x, 0, z}, {x + BLOCK, 0, z + BLOCK}};
    tower.low.x += between(seed, 5, 20);
    tower.low.z += between(seed, 5, 20);
    tower.high.x -= between(seed, 5, 20);
    tower.high.z -= between(seed, 5, 20);
    tower.high.y = between(seed, 10, 110);
    vn_point door = {x + BLOCK / 2, between(seed, 0.2, 0.9) * tower.high.y, z + BLOCK / 2};
    vn_status status = vn_scene_add_box(scene, tower, error);
    if (status != VN_OK || between(seed, 0, 1) > 0.3) return status;
    return vn_scene_add_capsule(scene, door, (vn_point){door.x, door.y, door.z + BLOCK}, 3, error);
}

static vn_status bake_city(vn_scene *scene, long blocks, vn_world **world, vn_error *error) {
    vn_box bounds = {{0, 0, 0}, {BLOCK * (double)blocks, SKY, BLOCK * (double)blocks}};
    vn_status status = vn_scene_add_box(scene, (vn_box){bounds.low, {bounds.high.x, 0.5, bounds.high.z}}, error);
    uint64_t seed = 1;
    for (long row = 0; row < blocks; row++)
        for (long column = 0; column < blocks && status == VN_OK; column++)
            status = add_block(scene, BLOCK * (double)column, BLOCK * (double)row, &seed, error);
    vn_agent drone, climber;
    vn_agent_init(&drone, sizeof drone);
    vn_agent_init(&climber, sizeof climber);
    drone.radius = 0.75;
    climber.radius = 0.5;
    climber.max_wall = 1.75;
    vn_build_options build;
    vn_build_options_init(&build, sizeof build);
    build.voxel_size = 0.5;
    build.bounds = &bounds;
    vn_tile_bake bake;
    vn_tile_bake_init(&bake, sizeof bake);
    bake.scene = scene;
    bake.build = &build;
    bake.agent_names = (const char *const[]){"drone", "climber"};
    bake.agents = (const vn_agent *const[]){&drone, &climber};
    bake.agent_count = 2;
    return status == VN_OK ? vn_world_bake_tiles(&bake, NULL, world, NULL, error) : status;
}

int main(int argc, char **argv) {
    long blocks = argc == 3 ? strtol(argv[2], NULL, 10) : 160;
    if (argc < 2 || argc > 3 || blocks < 4 || blocks > 1024) {
        fprintf(stderr, "usage: %s city.vnav [BLOCKS, from 4 to 1024]\n", argv[0]);
        return 2;
    }
    vn_scene *scene;
    vn_world *world = NULL;
    vn_error error;
    vn_status status = vn_scene_create(NULL, &scene, &error);
    if (status == VN_OK) status = bake_city(scene, blocks, &world, &error);
    if (status == VN_OK) status = vn_world_save(world, argv[1], NULL, &error);
    if (status != VN_OK) fprintf(stderr, "%s: %s\n", vn_status_name(status), error.message);
    vn_world_destroy(world);
    vn_scene_destroy(scene);
    return status != VN_OK;
}
