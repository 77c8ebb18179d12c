// Shelter against brute force, and the choice of the inside, its leaks and their plugs in scenes with known answers.
#include "support/scenes.h"

#include "core/error.h"
#include "core/vector.h"
#include "grid/blit.h"
#include "inside/inside.h"
#include "inside/shelter.h"

static int walls_seen(const vn_bits *solid, vn_voxel from) {
    int walls = 0;
    for (int direction = 0; direction < 6; direction++) {
        int64_t at[3] = {from.x, from.y, from.z};
        vn_voxel next;
        do {
            at[direction / 2] += direction % 2 ? 1 : -1;
            next = (vn_voxel){at[0], at[1], at[2]};
        } while (vn_inside(solid->size, next) && !vn_bits_get(solid, next));
        walls += vn_inside(solid->size, next);
    }
    return walls;
}

static void shelter_counts_the_walls_in_sight(void **state) {
    (void)state;
    vn_random random = {1};
    const vn_voxel sizes[] = {{200, 9, 7}, {64, 12, 5}, {65, 1, 20}, {1, 30, 30}, {128, 20, 1}};
    for (size_t i = 0; i < VN_COUNT(sizes); i++)
        for (int least = 1; least <= 6; least++) {
            vn_level *level = random_level(&random, sizes[i], least % 2 ? 0.01 : 0.15);
            vn_bits sheltered;
            assert_ok(vn_find_shelter(&sheltered, level, (vn_faces){0}, least, NULL));
            int64_t count = 0;
            VN_FOR_EACH_VOXEL (at, vn_whole_ibox(sizes[i])) {
                bool expected = !vn_bits_get(&level->solid, at) && walls_seen(&level->solid, at) >= least;
                assert_int_equal(vn_bits_get(&sheltered, at), expected);
                count += expected;
            }
            assert_int_equal(vn_bits_count(&sheltered), count);
            vn_bits_free(&sheltered);
            vn_level_destroy(level);
        }
}

typedef enum winding { INWARD, OUTWARD, CARELESS } winding;

// A room whose walls are made of tiles, of which some may be missing.
typedef struct room {
    vn_point low;
    int tiles[3];
    winding winding;
    uint64_t missing; // bit `side` leaves out the middle tile of that side, and bit 8 + `side` the whole side
} room;

enum { TILE = 4, ROOF = 3 };

static void add_room(vn_scene *scene, room given) {
    vn_random random = {7};
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (int tile = 0; tile < given.tiles[u] * given.tiles[v]; tile++) {
            int i = tile % given.tiles[u], j = tile / given.tiles[u];
            bool is_middle = i == given.tiles[u] / 2 && j == given.tiles[v] / 2;
            if (given.missing >> (8 + side) & 1 || (is_middle && given.missing >> side & 1)) continue;
            vn_point corners[4];
            for (int corner = 0; corner < 4; corner++) {
                double at[3];
                at[axis] = side % 2 * given.tiles[axis];
                at[u] = i + (corner == 1 || corner == 2);
                at[v] = j + (corner >= 2);
                corners[corner] = vn_plus_times(given.low, (vn_point){at[0], at[1], at[2]}, TILE);
            }
            bool is_outward = given.winding == CARELESS ? vn_random_below(&random, 2) : given.winding == OUTWARD;
            int first = is_outward == side % 2 ? 1 : 3;
            add_triangle(scene, (vn_point[]){corners[0], corners[first], corners[2]});
            add_triangle(scene, (vn_point[]){corners[0], corners[2], corners[4 - first]});
        }
    }
}

static vn_faces faces_of(const vn_scene *scene) {
    return (vn_faces){.corners = scene->triangles, .count = scene->triangle_count};
}

static bool is_passable(const vn_level *level, vn_point at) {
    return vn_level_is_passable(level, vn_level_voxel_at(level, at));
}

static const vn_box AROUND = {{-8, -8, -8}, {80, 40, 40}};
static const vn_point OUTSIDE = {-6, -6, -6}, IN_ROOM = {10, 10, 10};

// Whether vn_level_keep_inside keeps `kept` and drops `dropped`. It destroys the scene.
static void check_kept(vn_scene *scene, vn_point kept, vn_point dropped) {
    vn_level *level = level_of(scene, 1, &AROUND);
    assert_true(is_passable(level, dropped));
    assert_ok(vn_level_keep_inside(level, scene, NULL));
    assert_true(is_passable(level, kept));
    assert_false(is_passable(level, dropped));
    vn_level_destroy(level);
    vn_scene_destroy(scene);
}

static vn_scene *scene_of(const room *rooms, size_t count) {
    vn_scene *scene = empty_scene();
    for (size_t i = 0; i < count; i++) add_room(scene, rooms[i]);
    return scene;
}

static void the_inside_is_what_most_faces_look_into(void **state) {
    (void)state;
    const room hall = {{0.5, 0.5, 0.5}, {5, 5, 5}, INWARD, 0};
    check_kept(scene_of(&hall, 1), IN_ROOM, OUTSIDE);
    check_kept(scene_of(&(room){hall.low, {5, 5, 5}, CARELESS, 0}, 1), IN_ROOM, OUTSIDE);
    // A rock's faces look at the air round it.
    check_kept(scene_of(&(room){hall.low, {5, 5, 5}, OUTWARD, 0}, 1), OUTSIDE, IN_ROOM);
    // Thick walls have more faces outside than inside.
    check_kept(scene_of((room[]){hall, {{-1.5, -1.5, -1.5}, {6, 6, 6}, OUTWARD, 0}}, 2), IN_ROOM, OUTSIDE);
    check_kept(scene_of((room[]){{{40.5, 0.5, 0.5}, {3, 3, 3}, INWARD, 0}, hall}, 2), IN_ROOM, (vn_point){45, 5, 5});

    vn_scene *ornament = scene_of(&hall, 1);
    for (int i = 0; i < 5000; i++)
        add_triangle(ornament, (vn_point[]){{50.1, 5.5, 5.1}, {50.1, 5.5, 5.2}, {50.2, 5.5, 5.1}});
    check_kept(ornament, IN_ROOM, OUTSIDE);
}

static void a_scene_with_no_faces_has_no_inside(void **state) {
    (void)state;
    vn_scene *scene = empty_scene();
    assert_ok(vn_scene_add_sphere(scene, IN_ROOM, 3, NULL));
    vn_level *level = level_of(scene, 1, &AROUND);
    uint64_t before = vn_bits_hash(&level->passable);
    assert_int_equal(vn_level_keep_inside(level, scene, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_level_keep_inside(level, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_bits_hash(&level->passable), before);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
}

static vn_leak leak_from(const vn_scene *scene, const vn_box *bounds, vn_point seed, vn_level **level) {
    *level = level_of(scene, 1, bounds);
    assert_ok(vn_level_keep_reachable(*level, &seed, 1, NULL));
    vn_leak leak;
    assert_ok(vn_find_level_leak(&leak, *level, faces_of(scene), &seed, 1, NULL));
    return leak;
}

static void every_hole_is_found_and_its_plugs_seal_it(void **state) {
    (void)state;
    for (winding way = INWARD; way <= CARELESS; way++)
        for (uint64_t missing = 0; missing < 64; missing += 3) {
            vn_scene *scene = scene_of(&(room){{0.5, 0.5, 0.5}, {17, 5, 5}, way, missing}, 1);
            vn_level *level;
            vn_leak leak = leak_from(scene, &AROUND, IN_ROOM, &level);
            assert_int_equal(leak.is_leaking, missing != 0);
            assert_int_equal(leak.opening_count, __builtin_popcountll(missing));
            uint64_t found = 0;
            for (const vn_opening *opening = leak.openings; opening < leak.openings + leak.opening_count; opening++) {
                const vn_point holes[] = {{0.5, 10.5, 10.5},  {68.5, 10.5, 10.5}, {34.5, 0.5, 10.5},
                                          {34.5, 20.5, 10.5}, {34.5, 10.5, 0.5},  {34.5, 10.5, 20.5}};
                for (int side = 0; side < 6; side++)
                    found |= (uint64_t)(vn_distance(opening->at, holes[side]) < 2) << side;
                assert_int_equal(opening->plug_count, 1);
                assert_ok(vn_scene_add_box(scene, opening->plugs[0], NULL));
            }
            assert_int_equal(found, missing);
            vn_leak_free(&leak);
            vn_level_destroy(level);

            leak = leak_from(scene, &AROUND, IN_ROOM, &level);
            assert_false(leak.is_leaking);
            assert_int_equal(vn_bits_count(&level->passable), 67 * 19 * 19);
            vn_level_destroy(level);
            vn_scene_destroy(scene);
        }
}

static void bounds_that_cut_a_room_are_no_leak(void **state) {
    (void)state;
    vn_scene *scene = scene_of(&(room){{0.5, 0.5, 0.5}, {17, 5, 5}, INWARD, 0}, 1);
    vn_level *level;
    vn_leak leak = leak_from(scene, &(vn_box){{5, -8, -8}, {30, 40, 40}}, IN_ROOM, &level);
    assert_false(leak.is_leaking);
    vn_leak_free(&leak);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
}

static vn_ibox playable_box(room given, vn_playable_kind kind) {
    vn_scene *scene = scene_of(&given, 1);
    vn_level *level = level_of(scene, 1, &AROUND);
    vn_playable playable;
    assert_ok(vn_find_playable(&playable, level, faces_of(scene), NULL));
    assert_int_equal(playable.kind, kind);
    vn_ibox box = vn_bits_bounding_box(&playable.voxels);
    assert_int_equal(vn_bits_count(&playable.voxels), vn_ibox_volume(box));
    vn_bits_free(&playable.voxels);
    vn_level_destroy(level);
    vn_scene_destroy(scene);
    return box;
}

static void play_is_indoors_or_above_the_ground(void **state) {
    (void)state;
    const vn_point low = {0.5, 0.5, 0.5}; // the walls are in voxels 8 and 28
    vn_ibox box = playable_box((room){low, {5, 5, 5}, INWARD, 0}, VN_PLAYABLE_SEALED);
    assert_memory_equal(&box, (&(vn_ibox){{9, 9, 9}, {27, 27, 27}}), sizeof box);
    box = playable_box((room){low, {5, 5, 5}, INWARD, 256 << ROOF}, VN_PLAYABLE_INDOORS);
    assert_memory_equal(&box, (&(vn_ibox){{9, 9, 9}, {27, 28, 27}}), sizeof box);
    box = playable_box((room){low, {5, 5, 5}, INWARD, 0x3b00}, VN_PLAYABLE_OPEN); // only a floor
    assert_memory_equal(&box, (&(vn_ibox){{8, 9, 8}, {28, 47, 28}}), sizeof box);
}

static vn_status find_everything(const vn_allocator *allocator, void *context) {
    const vn_scene *scene = context;
    vn_build_options options = {sizeof options, allocator, .voxel_size = 1};
    vn_level *level;
    VN_TRY(vn_level_from_scene(scene, &options, &level, NULL));
    vn_playable playable;
    vn_leak leak = {0};
    vn_status status = vn_find_playable(&playable, level, faces_of(scene), NULL);
    if (status == VN_OK) status = vn_level_keep_inside(level, scene, NULL);
    if (status == VN_OK) status = vn_find_level_leak(&leak, level, faces_of(scene), &(vn_point){4, 1.5, 4}, 1, NULL);
    vn_leak_free(&leak);
    vn_bits_free(&playable.voxels);
    vn_level_destroy(level);
    return status;
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    const uint64_t missing[] = {1, 0x3b00};
    for (size_t i = 0; i < VN_COUNT(missing); i++) {
        vn_scene *scene = scene_of(&(room){{0.5, 0.5, 0.5}, {3, 3, 3}, INWARD, missing[i]}, 1);
        fail_each_allocation(find_everything, scene);
        vn_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shelter_counts_the_walls_in_sight),
        cmocka_unit_test(the_inside_is_what_most_faces_look_into),
        cmocka_unit_test(a_scene_with_no_faces_has_no_inside),
        cmocka_unit_test(every_hole_is_found_and_its_plugs_seal_it),
        cmocka_unit_test(bounds_that_cut_a_room_are_no_leak),
        cmocka_unit_test(play_is_indoors_or_above_the_ground),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
