// Whole and tiled worlds for tests, and searches in them.
#ifndef VN_TESTS_SUPPORT_WORLDS_H
#define VN_TESTS_SUPPORT_WORLDS_H

#include "support/scenes.h"

#include "core/box.h"
#include "formats/bytes.h"
#include "voxnav_rooms.h"
#include "voxnav_tiles.h"
#include "voxnav_world_nav.h"

// Every world here has these agents: a point, a flier of radius 1.3, and a crawler of radius 0.8 within 3 of a wall.
enum { GNAT, BAT, SPIDER, TEST_AGENTS };
extern const vn_agent test_agents[TEST_AGENTS];

vn_point random_point_in(vn_random *random, vn_box box);

// Adds a box of whole multiples of `grid`, inside the bounds, with sides of up to `longest`.
vn_box add_random_box(vn_scene *scene, vn_random *random, vn_box bounds, double grid, double longest);

// Boxes, spheres and slanted triangles.
vn_scene *cluttered_scene(vn_random *random, vn_box bounds, int count);
vn_scene *scene_of_box(vn_box box);

vn_world *whole_world(const vn_scene *scene, vn_box bounds, double voxel_size);

// Its tiles are not loaded. The build options must outlive the bake.
vn_tile_bake tile_bake_of(const vn_scene *scene, const vn_build_options *build, int64_t tile_size);
vn_world *tiled_world(const vn_scene *scene, vn_box bounds, double voxel_size, int64_t tile_size);

// Destroys the parts, and loads every tile.
vn_world *joined_world(vn_world **parts, size_t count);

// Every tile of the first world must be loaded.
void assert_same_voxels(const vn_world *tiled, const vn_world *whole);

// Free the bytes with vn_free.
vn_sink saved_world(const vn_world *world);

vn_world_query *world_query(const vn_world *world, int agent, bool follows_voxels);
vn_request request_from_to(vn_point from, vn_point to);
vn_outcome run_request(vn_world_query *query, vn_request request);

// Infinite if the search finds no whole path.
double cost_between(const vn_world *world, int agent, vn_point from, vn_point to);

vn_point random_passable_point(const vn_world *world, int agent, vn_box box, vn_random *random);

// Adds two rooms, and a portal between them.
vn_id add_door(vn_world *world, vn_point centre, vn_point half_u, vn_point half_v);

// The hall has a floor, and a wall at x = 72 with a doorway that is 12 high, from 50 to 60 in z.
extern const vn_box HALL_BOUNDS;
enum { HALL_TILE_SIZE = 16, HALL_TILES = 10 * 2 * 4 };
vn_scene *hall_scene(void);
vn_world *unloaded_hall(void);

// A shed is a cube of 20 with walls of 1. The upper half of its east or west wall is missing.
vn_world *shed_at(double x, bool opens_east, double voxel_size);

// They open away from each other, and the second has voxels of 0.5.
vn_world *two_sheds(double distance);

#endif
