// The answers of vn_planner_can_reach. test_edit_properties.c also checks them against a reference search.
#include "support/holes.h"
#include "support/simulation.h"

static const char *const WITH_LABELS[] = {"fastest", VN_HIERARCHY};

static vn_reachability reach(const searcher *with, const vn_level *level, int64_t from, int64_t to,
                             uint32_t forbidden) {
    vn_request request = request_between(level, (vn_voxel){from, 0, 0}, (vn_voxel){to, 0, 0});
    request.forbidden = forbidden;
    vn_reachability answer;
    assert_ok(vn_planner_update(with->planner, NULL));
    assert_ok(vn_planner_can_reach(with->planner, &request, &answer, NULL));
    return answer;
}

static vn_id add_one_way_link(vn_level *level, double from, double to, uint32_t tags) {
    vn_link link = {sizeof link, {from + 0.5, 0.5, 0.5}, {to + 0.5, 0.5, 0.5}, .tags = tags, .is_one_way = 1};
    vn_id id;
    assert_ok(vn_level_add_link(level, &link, &id, NULL));
    return id;
}

static void labels_and_links_give_the_answer(void **state) {
    (void)state;
    for (size_t variant = 0; variant < VN_COUNT(WITH_LABELS); variant++) {
        vn_level *level = open_level((vn_voxel){30, 4, 4});
        fill_box(level, (vn_voxel){10, 0, 0}, (vn_voxel){11, 4, 4}, true);
        vn_planner_options options = options_for(WITH_LABELS[variant]);
        searcher with = searcher_create(level, &options);
        assert_int_equal(reach(&with, level, 0, 9, 0), VN_REACH_YES);
        assert_int_equal(reach(&with, level, 0, 10, 0), VN_REACH_NO);
        assert_int_equal(reach(&with, level, 0, 29, 0), VN_REACH_NO);
        assert_int_equal(reach(&with, level, 29, 30, 0), VN_REACH_NO);

        vn_id link = add_one_way_link(level, 9, 11, 1);
        assert_int_equal(reach(&with, level, 0, 29, 2), VN_REACH_YES);
        assert_int_equal(reach(&with, level, 29, 0, 0), VN_REACH_NO);
        assert_int_equal(reach(&with, level, 0, 29, 1), VN_REACH_NO);
        assert_ok(vn_level_open_link(level, link, 0, NULL));
        assert_int_equal(reach(&with, level, 0, 29, 0), VN_REACH_NO);
        carve_box(level, (vn_voxel){10, 2, 2}, (vn_voxel){11, 3, 3});
        assert_int_equal(reach(&with, level, 29, 0, 0), VN_REACH_YES);

        vn_region fire = {sizeof fire, {{20, 0, 0}, {22, 2, 2}}, .multiplier = 1, .tags = 4};
        assert_ok(vn_level_add_region(level, &fire, NULL, NULL));
        assert_int_equal(reach(&with, level, 0, 29, 2), VN_REACH_YES);
        assert_int_equal(reach(&with, level, 0, 29, 4), VN_REACH_UNKNOWN);
        assert_int_equal(reach(&with, level, 0, 21, 4), VN_REACH_NO);
        searcher_destroy(&with);
        vn_level_destroy(level);
    }
}

static void a_cut_is_unknown_until_the_level_is_relabelled(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){100, 120, 120});
    searcher with = searcher_create(level, NULL);
    close_off(level, 1, 50);
    assert_int_equal(reach(&with, level, 0, 99, 0), VN_REACH_UNKNOWN);
    for (int frame = 0; frame < 20; frame++) assert_true(reach(&with, level, 0, 99, 0) != VN_REACH_YES);
    assert_int_equal(reach(&with, level, 0, 99, 0), VN_REACH_NO);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

static void the_longest_chain_of_links_is_followed_to_its_end(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){2 * VN_MOST_LINKS + 3, 1, 1});
    for (int64_t x = 1; x < level->solid.size.x; x += 2)
        fill_box(level, (vn_voxel){x, 0, 0}, (vn_voxel){x + 1, 1, 1}, true);
    for (int link = VN_MOST_LINKS; link--;) add_one_way_link(level, 2 * link, 2 * link + 2, 0);
    for (size_t variant = 0; variant < VN_COUNT(WITH_LABELS); variant++) {
        vn_planner_options options = options_for(WITH_LABELS[variant]);
        searcher with = searcher_create(level, &options);
        assert_int_equal(reach(&with, level, 0, level->solid.size.x - 3, 0), VN_REACH_YES);
        assert_int_equal(reach(&with, level, 0, level->solid.size.x - 1, 0), VN_REACH_NO);
        searcher_destroy(&with);
    }
    vn_level_destroy(level);
}

static void without_labels_only_the_ends_are_judged(void **state) {
    (void)state;
    vn_level *level = open_level((vn_voxel){30, 1, 1});
    vn_planner_options options = options_for("jps");
    searcher with = searcher_create(level, &options);
    add_cube(level, (vn_voxel){9, 0, 0}, 1);
    vn_request request = request_between(level, (vn_voxel){8, 0, 0}, (vn_voxel){9, 0, 0});
    vn_reachability answer;
    assert_int_equal(vn_planner_can_reach(with.planner, &request, &answer, NULL), VN_STALE);
    assert_int_equal(answer, VN_REACH_UNKNOWN);
    assert_int_equal(reach(&with, level, 0, 5, 0), VN_REACH_UNKNOWN);
    assert_int_equal(reach(&with, level, 5, 5, 0), VN_REACH_YES);
    assert_int_equal(reach(&with, level, 8, 9, 0), VN_REACH_NO);
    request.snap_distance = 3;
    assert_ok(vn_planner_can_reach(with.planner, &request, &answer, NULL));
    assert_true(answer != VN_REACH_NO);
    request.snap_distance = -1;
    assert_int_equal(vn_planner_can_reach(with.planner, &request, &answer, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_planner_can_reach(with.planner, NULL, &answer, NULL), VN_BAD_ARGUMENT);
    searcher_destroy(&with);
    vn_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_and_links_give_the_answer),
        cmocka_unit_test(a_cut_is_unknown_until_the_level_is_relabelled),
        cmocka_unit_test(the_longest_chain_of_links_is_followed_to_its_end),
        cmocka_unit_test(without_labels_only_the_ends_are_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
