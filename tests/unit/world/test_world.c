// Worlds: adding agents, making one edit for all of them or for none, and saving and loading with every edit.
#include "support/vnav.h"
#include "support/worlds.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "world/file.h"

#include <math.h>
#include <string.h>

enum { POINT, FLIER, CRAWLER, AGENTS };

static const char *const names[AGENTS] = {"gnat", "bat", "spinne \xc3\xa4"};
static const vn_agent agents[AGENTS] = {{sizeof(vn_agent), 0, INFINITY, .kind = VN_AGENT_AUTO},
                                        {sizeof(vn_agent), 1.5, INFINITY, .kind = VN_AGENT_AUTO},
                                        {sizeof(vn_agent), 1, 3, .kind = VN_AGENT_AUTO}};
static const vn_point NOWHERE = {0}, WEST = {5.5, 3.5, 10.5}, EAST = {34.5, 3.5, 10.5};

// A floor, and a wall at x = 20 with a doorway from 6 to 14 in z, 10 high.
static vn_status make_solids(const vn_allocator *allocator, vn_level **level) {
    const vn_box boxes[] = {
        {{0, 0, 0}, {40, 1, 20}}, {{20, 0, 0}, {21, 16, 6}}, {{20, 0, 14}, {21, 16, 20}}, {{20, 10, 0}, {21, 16, 20}}};
    vn_scene *scene = empty_scene();
    for (size_t i = 0; i < VN_COUNT(boxes); i++) assert_ok(vn_scene_add_box(scene, boxes[i], NULL));
    vn_build_options options = {sizeof options, allocator, 1, .bounds = &(vn_box){{0, 0, 0}, {40, 16, 20}}};
    vn_status status = vn_level_from_scene(scene, &options, level, NULL);
    vn_scene_destroy(scene);
    return status;
}

// Destroy the world even if this fails.
static vn_status make_world(const vn_allocator *allocator, vn_world **world) {
    vn_level *solids = NULL;
    vn_status status = vn_world_create(&(vn_world_options){sizeof(vn_world_options), allocator, NULL}, world, NULL);
    if (status == VN_OK) status = make_solids(allocator, &solids);
    for (int i = 0; i < AGENTS && status == VN_OK; i++)
        status = vn_world_bake_agent(*world, names[i], solids, &agents[i], NULL);
    vn_level_destroy(solids);
    return status;
}

static vn_world *new_world(void) {
    vn_world *world;
    assert_ok(make_world(NULL, &world));
    return world;
}

static double cost_across(vn_world *world, int agent) {
    assert_ok(vn_world_update(world, NULL));
    vn_query *query;
    vn_outcome outcome;
    assert_ok(vn_query_create(vn_world_planner(world, agent), NULL, &query, NULL));
    assert_ok(vn_query_run(query, &(vn_request){sizeof(vn_request), .from = WEST, .to = EAST}, &outcome, NULL));
    double cost = vn_query_cost(query);
    vn_query_destroy(query);
    return cost;
}

static void check_costs(vn_world *world, double expected) {
    for (int agent = 0; agent < AGENTS; agent++) {
        double cost = cost_across(world, agent);
        assert_true(cost == expected || fabs(cost - expected) < 1e-6);
    }
}

// Of all that a failed edit must leave alone.
static uint64_t fingerprint(const vn_world *world) {
    uint64_t hash = vn_world_room_count(world) + 1000 * vn_world_portal_count(world);
    for (size_t i = 0; i < world->agent_count; i++) {
        const vn_level *level = world->agents[i].level;
        const uint64_t facts[] = {vn_bits_hash(&level->solid), vn_bits_hash(&level->passable),
                                  level->edits.region_count,   level->edits.link_count,
                                  level->edits.obstacle_count, level->edits.barrier_count};
        hash = vn_hash(facts, sizeof facts, hash);
    }
    return hash;
}

// A changed revision would make the planners stale.
static uint64_t with_revisions(const vn_world *world) {
    uint64_t hash = fingerprint(world);
    for (size_t i = 0; i < world->agent_count; i++) hash = 31 * hash + vn_revision(&world->agents[i].level->edits);
    return hash;
}

static void agents_are_found_by_name_and_share_the_solids(void **state) {
    (void)state;
    vn_world *world = new_world();
    assert_int_equal(vn_world_agent_count(world), AGENTS);
    for (int i = 0; i < AGENTS; i++) {
        assert_int_equal(vn_world_find_agent(world, names[i]), i);
        assert_string_equal(vn_world_agent_name(world, i), names[i]);
        assert_int_equal(vn_level_is_passable(vn_world_level(world, i), (vn_voxel){5, 1, 10}), i == POINT);
        assert_int_equal(vn_level_is_passable(vn_world_level(world, i), (vn_voxel){5, 9, 10}), i != CRAWLER);
    }
    assert_int_equal(vn_world_find_agent(world, "dragon"), -1);
    assert_null(vn_world_level(world, AGENTS));
    assert_null(vn_world_planner(world, -1));
    vn_world_destroy(world);
}

static void check_refused(vn_world *world, const char *name, vn_level *level, const char *cause) {
    vn_error error;
    size_t before = vn_world_agent_count(world);
    assert_true(vn_world_add_agent(world, name, level, &error) != VN_OK);
    assert_non_null(strstr(error.message, cause));
    assert_int_equal(vn_world_agent_count(world), before);
}

static void an_unsuitable_agent_is_refused_with_the_cause(void **state) {
    (void)state;
    vn_world *world = new_world();
    vn_level *level;
    assert_ok(make_solids(NULL, &level));
    check_refused(world, "bat", level, "already has an agent named");
    check_refused(world, "", level, "needs a name");
    check_refused(world, "a\nb", level, "control characters");
    check_refused(world, "twin", world->agents[0].level, "already that of");
    level->origin.x = 1;
    check_refused(world, "moved", level, "another grid");
    level->origin.x = 0;
    vn_bits_set(&level->solid, (vn_voxel){3, 3, 3});
    check_refused(world, "other", level, "other solid voxels");
    vn_bits_clear(&level->solid, (vn_voxel){3, 3, 3});
    vn_id id;
    const vn_region mud = {sizeof mud, .radius = 1, .multiplier = 2};
    assert_ok(vn_level_add_region(level, &mud, &id, NULL));
    check_refused(world, "muddy", level, "add those to the world");
    assert_ok(vn_level_remove(level, id, NULL));
    for (int i = AGENTS; i < VN_MOST_AGENTS; i++)
        assert_ok(vn_world_bake_agent(world, (char[]){'a', (char)('0' + i), 0}, level, NULL, NULL));
    check_refused(world, "extra", level, "at most 64");
    assert_ok(vn_world_add_region(world, &mud, NULL, NULL));
    check_refused(world, "late", level, "before editing");
    vn_level_destroy(level);
    vn_world_destroy(world);

    assert_ok(vn_world_create(NULL, &world, NULL));
    assert_int_equal(vn_world_add_region(world, &mud, NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_remove(world, 1, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_save(world, "unused.vnav", NULL, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_create_crowd(world, NULL, &(vn_crowd *){0}, NULL), VN_BAD_ARGUMENT);
    vn_world_destroy(world);
}

static void one_edit_holds_for_every_agent(void **state) {
    (void)state;
    vn_world *world = new_world();
    vn_scene *slab = scene_of_box((vn_box){{20, 1, 6}, {21, 10, 14}});
    vn_id mud, door, teleporter;
    check_costs(world, 29);
    assert_ok(vn_world_add_region(world, &(vn_region){sizeof(vn_region), {{10, 0, 0}, {12, 16, 20}}, .multiplier = 3},
                                  &mud, NULL));
    check_costs(world, 33);
    assert_ok(vn_world_add_obstacle(world, slab, NOWHERE, &door, NULL));
    check_costs(world, INFINITY);
    assert_ok(vn_world_add_link(world, &(vn_link){sizeof(vn_link), WEST, EAST, .multiplier = 2}, &teleporter, NULL));
    check_costs(world, 58);
    assert_ok(vn_world_open_link(world, teleporter, 0, NULL));
    check_costs(world, INFINITY);
    assert_ok(vn_world_move_obstacle(world, door, slab, (vn_point){0, 100, 0}, NULL));
    assert_ok(vn_world_remove(world, mud, NULL));
    check_costs(world, 29);
    assert_true(mud != door && door != teleporter);
    assert_int_equal(vn_world_remove(world, mud, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_move_obstacle(world, teleporter, slab, NOWHERE, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_open_link(world, door, 1, NULL), VN_BAD_ARGUMENT);
    vn_scene_destroy(slab);
    vn_world_destroy(world);
}

static void a_link_serves_the_agents_that_fit_at_its_ends(void **state) {
    (void)state;
    vn_world *world = new_world();
    vn_link crack = {sizeof crack, {5.5, 1.5, 10.5}, {34.5, 1.5, 10.5}, .multiplier = 0};
    assert_ok(vn_world_add_link(world, &crack, NULL, NULL));
    assert_true(cost_across(world, POINT) < 5);
    assert_true(cost_across(world, FLIER) == 29);
    crack.from.y = 0.5;
    uint64_t before = with_revisions(world);
    vn_error error;
    assert_int_equal(vn_world_add_link(world, &crack, NULL, &error), VN_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "no agent can use"));
    assert_int_equal(with_revisions(world), before);
    vn_world_destroy(world);
}

// Makes edit number `kind`, at a random place.
enum { EDIT_KINDS = 7 };

static vn_status edit_at_random(vn_world *world, int kind, vn_random *random) {
    vn_point at = vn_level_centre_of(world->agents[0].level, random_voxel(random, (vn_voxel){40, 12, 20}));
    vn_id other = 1 + (vn_id)vn_random_below(random, (int64_t)world->last_id + 1);
    vn_scene *crate = scene_of_box((vn_box){{-2, -2, -2}, {3, 2, 2}});
    vn_portal portal = {sizeof portal,
                        .from = 1,
                        .to = 2,
                        .centre = at,
                        .half_u = {3, 3, 0},
                        .half_v = {0, 0, 4},
                        .is_closed = other % 2 == 0};
    vn_status status =
        kind == 0   ? vn_world_add_obstacle(world, crate, at, NULL, NULL)
        : kind == 1 ? vn_world_carve(world, crate, at, NULL, NULL)
        : kind == 2
            ? vn_world_add_region(world, &(vn_region){sizeof(vn_region), {at, at}, 3, .multiplier = 0.5}, NULL, NULL)
        : kind == 3 ? vn_world_add_link(world, &(vn_link){sizeof(vn_link), at, EAST, 5, .multiplier = 1}, NULL, NULL)
        : kind == 4 ? vn_world_add_portal(world, &portal, NULL, NULL)
        : kind == 5 ? vn_world_move_obstacle(world, other, crate, at, NULL)
                    : vn_world_remove(world, other + 2, NULL);
    vn_scene_destroy(crate);
    return status == VN_BAD_ARGUMENT && kind >= 3 ? VN_OK : status; // the id or the place may not suit
}

static vn_status add_rooms(vn_world *world) {
    VN_TRY(
        vn_world_add_room(world, &(vn_room){sizeof(vn_room), "west", {{0, 0, 0}, {20.5, 16, 20}}, 0, 1}, NULL, NULL));
    return vn_world_add_room(world, &(vn_room){sizeof(vn_room), "east", {{20.5, 0, 0}, {40, 16, 20}}, 0, 1}, NULL,
                             NULL);
}

static int append(void *sink, const void *bytes, size_t count) {
    vn_sink_put(sink, bytes, count);
    return 1;
}

static vn_sink saved(const vn_world *world) {
    vn_sink file = {0};
    assert_ok(vn_world_save_memory(world, append, &file, &(vn_save_options){sizeof(vn_save_options), 77}, NULL));
    return file;
}

static void a_loaded_world_is_as_it_was_and_takes_edits_alike(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        vn_world *world = new_world(), *loaded;
        vn_random random = {seed};
        if (seed % 2) assert_ok(vn_world_prepare(world, NULL, NULL));
        assert_ok(add_rooms(world));
        for (int i = 0; i < 25; i++)
            assert_ok(edit_at_random(world, (int)vn_random_below(&random, EDIT_KINDS), &random));
        vn_sink file = saved(world);
        assert_ok(vn_world_load_memory(file.bytes, file.count, NULL, &loaded, NULL));
        assert_int_equal(vn_world_source_hash(loaded), 77);
        assert_string_equal(vn_world_agent_name(loaded, CRAWLER), names[CRAWLER]);
        vn_sink again = saved(loaded);
        assert_int_equal(again.count, file.count);
        assert_memory_equal(again.bytes, file.bytes, file.count);
        for (int i = 0; i < 25; i++) {
            assert_int_equal(fingerprint(loaded), fingerprint(world));
            double cost = cost_across(world, i % AGENTS), other = cost_across(loaded, i % AGENTS);
            assert_true(cost == other || fabs(cost - other) < 1e-5);
            int kind = (int)vn_random_below(&random, EDIT_KINDS);
            assert_ok(edit_at_random(loaded, kind, &(vn_random){random.state}));
            assert_ok(edit_at_random(world, kind, &random));
        }
        vn_free(file.bytes);
        vn_free(again.bytes);
        vn_world_destroy(loaded);
        vn_world_destroy(world);
    }
}

static void prepared_data_outlasts_obstacles_and_doors_in_a_file(void **state) {
    (void)state;
    vn_world *world = new_world(), *loaded;
    assert_ok(vn_world_prepare(world, NULL, NULL));
    assert_ok(add_rooms(world));
    for (int kind = 0; kind <= 4; kind += 4) assert_ok(edit_at_random(world, kind, &(vn_random){3}));
    vn_sink file = saved(world);
    assert_ok(vn_world_load_memory(file.bytes, file.count, NULL, &loaded, NULL));
    for (int i = 0; i < AGENTS; i++) {
        assert_true(loaded->agents[i].level->prepared.sections[VN_PREPARED_REGION_GRAPH].count > 0);
        assert_int_equal(vn_level_prepared_bytes(vn_world_level(loaded, i)),
                         vn_level_prepared_bytes(vn_world_level(world, i)));
    }
    vn_free(file.bytes);
    vn_world_destroy(loaded);
    vn_world_destroy(world);
}

static int refuse(void *context, const void *bytes, size_t count) {
    (void)context, (void)bytes, (void)count;
    return 0;
}

static void levels_and_worlds_tell_each_others_files(void **state) {
    (void)state;
    vn_world *world = new_world(), *loaded;
    vn_level *level;
    vn_error error;
    vn_sink file = saved(world), single = {0};
    assert_int_equal(vn_level_load_memory(file.bytes, file.count, NULL, &level, &error), VN_BAD_FILE);
    assert_non_null(strstr(error.message, "vn_world_load"));
    assert_int_equal(vn_world_save_memory(world, refuse, NULL, NULL, NULL), VN_IO_FAILED);

    vn_vnav_encode(&single, vn_world_level(world, CRAWLER));
    assert_ok(vn_world_load_memory(single.bytes, single.count, NULL, &loaded, NULL));
    assert_int_equal(vn_world_find_agent(loaded, "default"), 0);
    assert_true(cost_across(loaded, 0) == 29);
    vn_world_destroy(loaded);
    vn_free(single.bytes);
    vn_free(file.bytes);
    vn_world_destroy(world);
}

// What tests/data/world.vnav holds.
static vn_world *sample_world(void) {
    vn_world *world = new_world();
    vn_random random = {5};
    assert_ok(add_rooms(world));
    for (int kind = 0; kind < 5; kind++) assert_ok(edit_at_random(world, kind, &random));
    return world;
}

static void the_stored_sample_loads_whole(void **state) {
    (void)state;
    vn_world *world = sample_world(), *loaded;
    assert_ok(vn_world_load("tests/data/world.vnav", NULL, &loaded, NULL));
    assert_int_equal(fingerprint(loaded), fingerprint(world));
    assert_int_equal(loaded->last_id, 6); // two rooms, an obstacle, a region, a link and a portal
    assert_int_equal(vn_world_find_room(loaded, "east", NULL), 2);
    vn_world_destroy(loaded);
    vn_world_destroy(world);
}

static void a_changed_byte_is_refused_or_leaves_a_usable_world(void **state) {
    (void)state;
    vn_world *world = sample_world();
    vn_random random = {1};
    vn_sink file = saved(world);
    vn_world_destroy(world);
    vn_cursor volume;
    assert_ok(vn_vnav_find((vn_vnav_file){file.bytes, file.count}, "VOLM", 0, &volume, NULL));
    uint8_t *copy = vn_allocate(NULL, file.count, 1);
    assert_non_null(copy);
    for (size_t at = 0; at < file.count; at++) {
        memcpy(copy, file.bytes, file.count);
        copy[at] ^= (uint8_t)(1 + vn_random_below(&random, 255));
        assert_int_equal(vn_world_load_memory(copy, file.count, NULL, &world, NULL), VN_BAD_FILE);
        if (file.bytes + at >= volume.at && file.bytes + at < volume.at + volume.left) continue; // may be huge
        repair_vnav(copy, file.count);
        if (vn_world_load_memory(copy, file.count, NULL, &world, NULL) != VN_OK) assert_null(world);
        else assert_ok(vn_world_update(world, NULL));
        vn_world_destroy(world);
    }
    vn_free(copy);
    vn_free(file.bytes);
}

static vn_status edit_save_and_load(const vn_allocator *allocator, void *context) {
    (void)context;
    vn_world *world, *loaded = NULL;
    vn_random random = {9};
    vn_sink file = {0};
    vn_status status = make_world(allocator, &world);
    if (status == VN_OK) status = add_rooms(world);
    for (int kind = 0; kind < EDIT_KINDS && status == VN_OK; kind++) {
        uint64_t before = with_revisions(world);
        status = edit_at_random(world, kind, &random);
        if (status != VN_OK) assert_int_equal(with_revisions(world), before);
    }
    if (status == VN_OK) status = vn_world_save_memory(world, append, &file, NULL, NULL);
    vn_world_options options = {sizeof options, allocator, NULL};
    if (status == VN_OK) status = vn_world_load_memory(file.bytes, file.count, &options, &loaded, NULL);
    vn_free(file.bytes);
    vn_world_destroy(loaded);
    vn_world_destroy(world);
    return status;
}

static void a_failed_allocation_changes_and_leaks_nothing(void **state) {
    (void)state;
    fail_each_allocation(edit_save_and_load, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_are_found_by_name_and_share_the_solids),
        cmocka_unit_test(an_unsuitable_agent_is_refused_with_the_cause),
        cmocka_unit_test(one_edit_holds_for_every_agent),
        cmocka_unit_test(a_link_serves_the_agents_that_fit_at_its_ends),
        cmocka_unit_test(a_loaded_world_is_as_it_was_and_takes_edits_alike),
        cmocka_unit_test(prepared_data_outlasts_obstacles_and_doors_in_a_file),
        cmocka_unit_test(levels_and_worlds_tell_each_others_files),
        cmocka_unit_test(the_stored_sample_loads_whole),
        cmocka_unit_test(a_changed_byte_is_refused_or_leaves_a_usable_world),
        cmocka_unit_test(a_failed_allocation_changes_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
