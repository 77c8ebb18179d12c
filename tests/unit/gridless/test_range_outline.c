// The outline of an any-angle range: closed, facing outward, and true to the range.
#include "core/vector.h"
#include "support/ranges.h"
#include "support/terraces.h"
#include "support/worlds.h"

#include <stdlib.h>
#include <string.h>

#define PI 3.141592653589793

typedef struct found_range {
    vn_level *level;
    searcher with;
    double *costs;
} found_range;

static found_range range_in(vn_level *level, vn_voxel start, double allowance, uint32_t forbidden) {
    vn_planner_options options = options_for("fastest");
    searcher with = searcher_create(level, &options);
    return (found_range){
        level, with, find_range(level, with.query, any_angle_request(level, start, forbidden), allowance, UINT64_MAX)};
}

static void free_range(found_range range) {
    free(range.costs);
    searcher_destroy(&range.with);
    vn_level_destroy(range.level);
}

static vn_outline_triangle *mesh_of(found_range range, double cost, size_t *count) {
    assert_ok(vn_query_range_mesh(range.with.query, cost, NULL, 0, count, NULL));
    size_t written;
    vn_outline_triangle *triangles = calloc(*count, sizeof *triangles);
    assert_ok(vn_query_range_mesh(range.with.query, cost, triangles, *count - 1, &written, NULL));
    assert_true(written == *count && vn_magnitude(triangles[*count - 1].corners[0]) == 0);
    assert_ok(vn_query_range_mesh(range.with.query, cost, triangles, *count, &written, NULL));
    return triangles;
}

static vn_outline_point *loops_of(found_range range, double cost, size_t *count) {
    assert_ok(vn_query_range_loops(range.with.query, cost, NULL, 0, count, NULL));
    vn_outline_point *points = calloc(*count, sizeof *points);
    assert_ok(vn_query_range_loops(range.with.query, cost, points, *count, count, NULL));
    return points;
}

// Whether a voxel within `reach` of the point, along each axis, costs at most `cost`.
static bool is_near_range(found_range range, vn_point point, double reach, double cost) {
    vn_point margin = vn_all_axes(reach + 1e-9);
    vn_voxel size = range.level->solid.size;
    vn_ibox near = {vn_level_voxel_at(range.level, vn_minus(point, margin)),
                    vn_level_voxel_at(range.level, vn_plus(point, margin))};
    VN_FOR_EACH_VOXEL (at, vn_ibox_overlap(near, vn_whole_ibox(size)))
        if (range.costs[index_of(size, at)] <= cost * (1 + 1e-9)) return true;
    return false;
}

static int by_bytes(const void *a, const void *b) { return memcmp(a, b, 2 * sizeof(vn_point)); }

// Each edge is used as often in one direction as in the other.
static void expect_closed(const vn_outline_triangle *triangles, size_t count) {
    vn_point(*edges)[2] = calloc(6 * count, sizeof *edges), (*reversed)[2] = edges + 3 * count;
    assert_non_null(edges);
    for (size_t at = 0; at < 3 * count; at++) {
        edges[at][0] = reversed[at][1] = triangles[at / 3].corners[at % 3];
        edges[at][1] = reversed[at][0] = triangles[at / 3].corners[(at + 1) % 3];
    }
    qsort(edges, 3 * count, sizeof *edges, by_bytes);
    qsort(reversed, 3 * count, sizeof *edges, by_bytes);
    assert_memory_equal(edges, reversed, 3 * count * sizeof *edges);
    free(edges);
}

static void an_open_mesh_is_a_sphere(void **state) {
    (void)state;
    found_range range =
        range_in(random_level(&(vn_random){1}, (vn_voxel){31, 31, 31}, 0), (vn_voxel){15, 15, 15}, 12.3, 0);
    const double radii[] = {12.3, 8, 12.3 - 0.87};
    for (size_t turn = 0; turn < VN_COUNT(radii); turn++) {
        size_t count;
        vn_outline_triangle *triangles = mesh_of(range, turn ? radii[turn] : INFINITY, &count);
        double volume = 0;
        for (size_t at = 0; at < count; at++) {
            const vn_point *corners = triangles[at].corners;
            volume += vn_dot(corners[0], vn_cross(corners[1], corners[2])) / 6;
            double distance = vn_distance(corners[0], vn_all_axes(15.5));
            assert_true(distance <= radii[turn] + 1e-9 && distance > radii[turn] - 0.06);
            if (turn) assert_true(is_near_range(range, corners[0], 0, 12.3));
        }
        assert_true(fabs(volume / (4 * PI / 3 * pow(radii[turn], 3)) - 1) < 0.02);
        free(triangles);
    }
    free_range(range);
}

static bool touches_usable_voxel(const vn_level *level, vn_point point, uint32_t forbidden) {
    vn_ibox near = {vn_level_voxel_at(level, vn_minus(point, vn_all_axes(1e-9))),
                    vn_level_voxel_at(level, vn_plus(point, vn_all_axes(1e-9)))};
    VN_FOR_EACH_VOXEL (at, near)
        if (vn_level_is_passable(level, at) && !(vn_area_at(level, at).tags & forbidden)) return true;
    return false;
}

static void a_mesh_is_closed_and_keeps_out_of_walls(void **state) {
    (void)state;
    vn_random random = {2};
    for (int turn = 0; turn < turns(30); turn++) {
        vn_level *level = assorted_level(&random, turn);
        if (turn % 2) add_random_region(&random, level);
        if (turn % 3) add_random_link(&random, level);
        vn_voxel start = random_range_start(&random, level);
        if (start.x < 0) {
            vn_level_destroy(level);
            continue;
        }
        found_range range = range_in(level, start, 10, 1);
        double cost = turn % 4 ? 10 : 6;
        size_t count;
        vn_outline_triangle *triangles = mesh_of(range, cost, &count);
        expect_closed(triangles, count);
        for (size_t at = 0; at < 3 * count; at++) {
            vn_point corner = triangles[at / 3].corners[at % 3];
            assert_true(is_near_range(range, corner, 0.5, cost) && touches_usable_voxel(level, corner, 1));
        }
        free(triangles);
        free_range(range);
    }
}

// The area on the loops' left, as seen from above. It also checks that no loop jumps.
static double area_within(const vn_level *level, const vn_outline_point *points, size_t count) {
    vn_point up = vn_up_vector(level->agent.up);
    double area = 0;
    for (size_t at = 0, first = 0; at < count; at++) {
        bool is_last = at + 1 == count || points[at + 1].loop != points[at].loop;
        vn_point from = points[at].position, to = points[is_last ? first : at + 1].position;
        assert_true(vn_magnitude(vn_across(vn_minus(to, from), up)) < 1.5);
        area += vn_dot(up, vn_cross(from, to)) / 2;
        if (is_last) first = at + 1;
    }
    return area;
}

// A loop round a whole component runs along the voxels' sides, so the area counts the nodes of every floor.
static void loops_enclose_every_floor(void **state) {
    (void)state;
    vn_random random = {3};
    for (int turn = 0; turn < turns(24); turn++) {
        vn_level *level = assorted_terraces(&random, turn);
        if (turn % 2) add_random_region(&random, level);
        found_range range = range_in(level, random_range_start(&random, level), 1e9, 1);
        size_t count, nodes = 0;
        for (int64_t at = 0; at < vn_volume(level->solid.size); at++) nodes += isfinite(range.costs[at]) != 0;
        vn_outline_point *points = loops_of(range, INFINITY, &count);
        assert_true(fabs(area_within(level, points, count) - (double)nodes) < 1e-6);
        free(points);
        points = loops_of(range, 9, &count);
        assert_true(area_within(level, points, count) > 0);
        for (size_t at = 0; at < count; at++) assert_true(is_near_range(range, points[at].position, 1.5, 9));
        free(points);
        free_range(range);
    }
}

static vn_level *flat_ground(void) {
    static uint8_t solid[41][4][41];
    for (int z = 0; z < 41; z++) memset(solid[z][0], 1, 41);
    vn_level *level;
    assert_ok(vn_level_from_bytes((vn_voxel){41, 4, 41}, &solid[0][0][0], NULL, &level, NULL));
    vn_agent agent = walker_with(0, 2, 1, 0);
    assert_ok(vn_level_bake(level, &agent, NULL));
    return level;
}

static void an_open_loop_is_a_circle(void **state) {
    (void)state;
    found_range range = range_in(flat_ground(), (vn_voxel){20, 1, 20}, 15.2, 0);
    size_t count;
    vn_outline_point *points = loops_of(range, INFINITY, &count);
    for (size_t at = 0; at < count; at++) {
        double distance = vn_distance(points[at].position, (vn_point){20.5, 1.5, 20.5});
        assert_true(points[at].loop == 0 && distance <= 15.2 + 1e-9 && distance > 15.18);
    }
    assert_true(fabs(area_within(range.level, points, count) / (PI * 15.2 * 15.2) - 1) < 0.005);
    free(points);
    free_range(range);
}

static void the_wrong_outline_is_refused(void **state) {
    (void)state;
    found_range range = range_in(flat_ground(), (vn_voxel){20, 1, 20}, 3, 0);
    size_t count;
    assert_int_equal(vn_query_range_mesh(range.with.query, 3, NULL, 0, &count, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_query_range_loops(range.with.query, NAN, NULL, 0, &count, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_query_range_loops(range.with.query, 3, NULL, 5, &count, NULL), VN_BAD_ARGUMENT);
    vn_voxel start = {20, 1, 20};
    free(find_range(range.level, range.with.query, request_between(range.level, start, start), 3, UINT64_MAX));
    assert_int_equal(vn_query_range_loops(range.with.query, 3, NULL, 0, &count, NULL), VN_BAD_ARGUMENT);
    free_range(range);
}

static void a_world_must_be_whole(void **state) {
    (void)state;
    vn_box bounds = {{0, 0, 0}, {20, 20, 20}};
    vn_scene *scene = scene_of_box((vn_box){{1, 1, 1}, {2, 2, 2}});
    vn_world *whole = whole_world(scene, bounds, 1), *tiled = tiled_world(scene, bounds, 1, 16);
    vn_world_query *query = world_query(whole, GNAT, false), *refuser = world_query(tiled, GNAT, false);
    vn_request request = request_from_to(vn_all_axes(10.5), vn_all_axes(0));
    request.any_angle_range = 1;
    vn_outcome outcome;
    size_t count;
    assert_ok(vn_world_query_start_range(query, &request, 5, &outcome, NULL));
    assert_ok(vn_world_query_advance(query, UINT64_MAX, &outcome, NULL));
    assert_ok(vn_world_query_range_path(query, (vn_point){13.5, 14.5, 10.5}, &outcome, NULL));
    assert_true(outcome == VN_FOUND && vn_world_query_cost(query) == 5);
    assert_ok(vn_world_query_range_mesh(query, 0, NULL, 0, &count, NULL));
    assert_int_equal(count, 12);
    assert_int_equal(vn_world_query_range_loops(query, 0, NULL, 0, &count, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_query_start_range(refuser, &request, 5, &outcome, NULL), VN_BAD_ARGUMENT);
    assert_int_equal(vn_world_query_range_mesh(refuser, 5, NULL, 0, &count, NULL), VN_BAD_ARGUMENT);
    vn_world_query_destroy(query);
    vn_world_query_destroy(refuser);
    vn_world_destroy(whole);
    vn_world_destroy(tiled);
    vn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_mesh_is_a_sphere),     cmocka_unit_test(a_mesh_is_closed_and_keeps_out_of_walls),
        cmocka_unit_test(loops_enclose_every_floor),    cmocka_unit_test(an_open_loop_is_a_circle),
        cmocka_unit_test(the_wrong_outline_is_refused), cmocka_unit_test(a_world_must_be_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
