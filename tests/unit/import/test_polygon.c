// Cutting faces into triangles.
#include "support/support.h"

#include "core/vector.h"
#include "import/mesh/polygon.h"

enum { MOST_CORNERS = 128 };

typedef struct flat_face {
    vn_point corners[MOST_CORNERS]; // anticlockwise, with z = 0
    size_t count;
} flat_face;

static void add(flat_face *face, double x, double y) { face->corners[face->count++] = (vn_point){x, y, 0}; }

// Twice the signed area.
static double area(vn_point a, vn_point b, vn_point c) { return vn_cross(vn_minus(b, a), vn_minus(c, a)).z; }

static bool holds(const vn_point *corners, size_t count, vn_point at) {
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        vn_point a = corners[i], b = corners[(i + 1) % count];
        is_inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

// A triangle with no area is still voxelised, so its edges must not stray from the face either.
static bool touches(const flat_face *face, vn_point at) {
    bool is_near = false;
    for (int i = 0; i < 16; i++)
        is_near |=
            holds(face->corners, face->count, vn_plus(at, (vn_point){1e-3 * cos(0.4 * i), 1e-3 * sin(0.4 * i), 0}));
    return is_near;
}

static vn_point random_direction(vn_random *random) {
    vn_point any = {vn_random_unit(random) - 0.5, vn_random_unit(random) - 0.5, vn_random_unit(random) - 0.5};
    return vn_unit_or(any, (vn_point){1, 0, 0});
}

// Cuts the face as a file might hold it: from any corner, in either order, in any plane, and rounded to floats.
static void check_cut(const flat_face *face, vn_random *random) {
    size_t count = face->count, first = (size_t)vn_random_below(random, (int64_t)count);
    bool is_reversed = vn_random_below(random, 2);
    vn_point across = vn_random_below(random, 2) ? random_direction(random) : (vn_point){1, 0, 0};
    vn_point up = vn_any_across(across), flat[MOST_CORNERS], placed[MOST_CORNERS] = {{0}};
    double whole = 0;
    for (size_t i = 0; i < count; i++) {
        flat[i] = face->corners[(first + (is_reversed ? count - i : i)) % count];
        vn_point at = vn_plus_times(vn_plus_times((vn_point){30, -7, 2}, across, flat[i].x), up, flat[i].y);
        placed[i] = (vn_point){(float)at.x, (float)at.y, (float)at.z};
        whole += area((vn_point){0}, face->corners[i], face->corners[(i + 1) % count]);
    }
    size_t triangles[MOST_CORNERS][3];
    bool is_crossing;
    assert_ok(vn_triangulate(placed, count, triangles, &is_crossing, NULL));
    assert_false(is_crossing);
    // Triangles that all keep the face's winding, and add up to its area, cover it exactly.
    for (size_t i = 0; i < count - 2; i++) {
        vn_point a = flat[triangles[i][0]], b = flat[triangles[i][1]], c = flat[triangles[i][2]];
        double part = is_reversed ? area(a, c, b) : area(a, b, c);
        assert_true(part > -1e-4);
        whole -= part;
        assert_true(touches(face, vn_between(a, c, 0.5)));
    }
    assert_true(fabs(whole) < 1e-4);
}

static void walls_keep_their_doorways(void **state) {
    (void)state;
    vn_random random = {1};
    for (int trial = 0; trial < 1500; trial++) {
        flat_face wall = {0};
        double x = 0;
        add(&wall, 0, 0);
        for (int64_t doors = 1 + vn_random_below(&random, 5); doors--;) {
            double height = (double)(1 + vn_random_below(&random, 2));
            add(&wall, x += (double)(1 + vn_random_below(&random, 3)), 0);
            add(&wall, x, height);
            if (trial % 3 == 0) add(&wall, x, height);   // a repeated corner
            if (trial % 2 == 0) add(&wall, ++x, height); // a corner on a straight edge
            add(&wall, ++x, height);
            add(&wall, x, 0);
        }
        add(&wall, x + 1, 0);
        add(&wall, x + 1, 3);
        add(&wall, 0, 3);
        check_cut(&wall, &random);
    }
}

// Modelling programs join each hole to the outline by an edge that is listed once in each direction.
static void walls_keep_their_windows(void **state) {
    (void)state;
    vn_random random = {2};
    for (int trial = 0; trial < 1000; trial++) {
        flat_face wall = {0};
        double x = 0;
        add(&wall, 0, 0);
        for (int64_t windows = 1 + vn_random_below(&random, 4); windows--; x++) {
            double foot = x += (double)(1 + vn_random_below(&random, 2));
            if (trial % 2) foot -= 0.5;
            const double path[][2] = {{foot, 0}, {x, 1}, {x, 2}, {x + 1, 2}, {x + 1, 1}, {x, 1}, {foot, 0}};
            for (size_t i = 0; i < VN_COUNT(path); i++) add(&wall, path[i][0], path[i][1]);
        }
        add(&wall, x + 1, 0);
        add(&wall, x + 1, 3);
        add(&wall, 0, 3);
        check_cut(&wall, &random);
    }
}

static void stars_and_darts_keep_their_shape(void **state) {
    (void)state;
    vn_random random = {3};
    for (int trial = 0; trial < 1500; trial++) {
        flat_face star = {0};
        int64_t count = 4 + vn_random_below(&random, trial % 2 ? 2 : 30);
        for (int64_t i = 0; i < count; i++) {
            double angle = 2 * M_PI * ((double)i + 0.9 * vn_random_unit(&random)) / (double)count;
            double radius = 1 + 9 * vn_random_unit(&random);
            add(&star, radius * cos(angle), radius * sin(angle));
        }
        check_cut(&star, &random);
    }
}

static void an_outline_that_crosses_itself_is_reported(void **state) {
    (void)state;
    const vn_point bow_tie[] = {{0, 0, 0}, {4, 4, 0}, {4, 0, 0}, {0, 4, 0}, {-1, 2, 0}};
    for (size_t count = 4; count <= 5; count++) {
        size_t triangles[3][3];
        bool is_crossing;
        assert_ok(vn_triangulate(bow_tie, count, triangles, &is_crossing, NULL));
        assert_true(is_crossing);
    }
}

static void a_hole_that_runs_the_way_of_its_outline_is_reported(void **state) {
    (void)state;
    const vn_point wall[] = {{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0}, {0, 0, 0},
                             {3, 3, 0}, {6, 3, 0}, {6, 6, 0}, {3, 6, 0}, {3, 3, 0}};
    size_t triangles[8][3];
    bool is_crossing;
    assert_ok(vn_triangulate(wall, VN_COUNT(wall), triangles, &is_crossing, NULL));
    assert_true(is_crossing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_keep_their_doorways),
        cmocka_unit_test(walls_keep_their_windows),
        cmocka_unit_test(stars_and_darts_keep_their_shape),
        cmocka_unit_test(an_outline_that_crosses_itself_is_reported),
        cmocka_unit_test(a_hole_that_runs_the_way_of_its_outline_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
