// Portal culling against brute-force rays. The rays share no code with it, and use extended precision.
#include "floor_plans.h"

#include "support/searches.h"
#include "world/rooms/visibility.h"

enum { MOST_ROOMS = 64, MOST_PORTALS = 256, MOST_SOLIDS = 512 };

typedef uint64_t room_set; // bit i is the room with the id i + 1; the tests add all rooms first

typedef struct wide_point {
    long double x, y, z;
} wide_point;

static wide_point widened(vn_point a) { return (wide_point){a.x, a.y, a.z}; }

static wide_point wide_sum(wide_point a, vn_point b, long double by) {
    return (wide_point){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by};
}

static long double wide_dot(wide_point a, wide_point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static wide_point wide_cross(wide_point a, wide_point b) {
    return (wide_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// How many times `ray` from the eye the rectangle is, or 0 if the ray misses it. This is Cramer's rule.
static long double hit_rectangle(const vn_rectangle *rectangle, vn_point eye, wide_point ray) {
    wide_point u = widened(rectangle->half_u), v = widened(rectangle->half_v);
    wide_point offset = wide_sum(widened(rectangle->centre), eye, -1), normal = wide_cross(u, v);
    long double determinant = wide_dot(ray, normal);
    wide_point moment = wide_cross(offset, ray);
    if (determinant == 0 || fabsl(wide_dot(moment, u)) > fabsl(determinant) ||
        fabsl(wide_dot(moment, v)) > fabsl(determinant))
        return 0;
    return fmaxl(wide_dot(offset, normal) / determinant, 0);
}

static bool is_in_view(const vn_viewpoint *viewpoint, wide_point ray) {
    if (viewpoint->cone_angle == 360 && viewpoint->vertical_fov == 360) return true;
    wide_point forward = widened(viewpoint->forward), right = wide_cross(forward, widened(viewpoint->up));
    wide_point up = wide_cross(right, forward), aside = wide_cross(forward, ray);
    double ahead = (double)wide_dot(forward, ray);
    double across = (double)(wide_dot(right, ray) / sqrtl(wide_dot(right, right)));
    double above = (double)(wide_dot(up, ray) / sqrtl(wide_dot(up, up)));
    return 2 * atan2((double)sqrtl(wide_dot(aside, aside)), ahead) <= viewpoint->cone_angle * VN_DEGREE &&
           2 * atan2(fabs(across), ahead) <= viewpoint->horizontal_fov * VN_DEGREE &&
           2 * atan2(fabs(above), ahead) <= viewpoint->vertical_fov * VN_DEGREE;
}

// The rooms that a ray reaches by passing open portals, nearest first.
static room_set rooms_along(const vn_floor_plan *plan, const vn_viewpoint *viewpoint, uint32_t start, wide_point ray) {
    struct ray_hit {
        long double t;
        const vn_placed_portal *portal;
    } hits[MOST_PORTALS];
    int count = 0;
    for (uint32_t slot = 1; slot <= plan->portal_registry.count; slot++) {
        const vn_placed_portal *portal = &plan->portals[slot];
        long double t = portal->is_closed ? 0 : hit_rectangle(&portal->rectangle, viewpoint->position, ray);
        if (t == 0 || t * sqrtl(wide_dot(ray, ray)) > viewpoint->max_distance) continue;
        int at = count++;
        for (; at && hits[at - 1].t > t; at--) hits[at] = hits[at - 1];
        hits[at] = (struct ray_hit){t, portal};
    }
    room_set reached = (room_set)1 << (start - 1);
    for (int i = 0; i < count; i++) {
        room_set from = (room_set)1 << (hits[i].portal->rooms[0] - 1),
                 to = (room_set)1 << (hits[i].portal->rooms[1] - 1);
        if (reached & from || (reached & to && !hits[i].portal->is_one_sided)) reached |= from | to;
    }
    return reached;
}

// Most of these lie on an edge or a corner of the portal, where a view is easiest to lose.
static wide_point ray_to_portal(vn_random *random, const vn_rectangle *rectangle, vn_point eye) {
    wide_point ray = wide_sum(widened(rectangle->centre), eye, -1);
    for (int axis = 0; axis < 2; axis++) {
        long double share = random_between(random, -1, 1);
        if (vn_random_below(random, 2)) share = copysignl(vn_random_below(random, 2) ? 1 : 1 - 1e-12L, share);
        ray = wide_sum(ray, axis ? rectangle->half_v : rectangle->half_u, share);
    }
    return ray;
}

static room_set rooms_hit_by_rays(vn_random *random, const vn_floor_plan *plan, const vn_viewpoint *viewpoint,
                                  int rays_per_portal) {
    uint32_t start = vn_floor_plan_room_at_point(plan, viewpoint->position);
    room_set seen = (room_set)1 << (start - 1);
    for (uint32_t slot = 1; slot <= plan->portal_registry.count; slot++) {
        const vn_placed_portal *portal = &plan->portals[slot];
        room_set both = (room_set)1 << (portal->rooms[0] - 1) | (room_set)1 << (portal->rooms[1] - 1);
        for (int i = 0; i < rays_per_portal && !portal->is_closed && (seen & both) != both; i++) {
            wide_point ray = ray_to_portal(random, &portal->rectangle, viewpoint->position);
            if (is_in_view(viewpoint, ray)) seen |= rooms_along(plan, viewpoint, start, ray);
        }
    }
    return seen;
}

static room_set rooms_listed(const vn_floor_plan *plan, const vn_viewpoint *viewpoint, vn_doubt *doubt) {
    vn_id rooms[MOST_ROOMS];
    size_t count = vn_floor_plan_visible_rooms(plan, viewpoint, rooms, MOST_ROOMS, doubt);
    assert_true(!*doubt || count == plan->room_registry.count);
    room_set listed = 0;
    for (size_t i = 0; i < count; i++) listed |= (room_set)1 << (rooms[i] - 1);
    return listed;
}

// ---- Random plans ----

// Where a plan is put in the world.
typedef struct placement {
    double scale;
    vn_point offset;
} placement;

static const placement PLACEMENTS[] = {{1, {0, 0, 0}},        {1, {-17, -9, -23}},   {1e-20, {0, 0, 0}},
                                       {1e29, {-1e30, 0, 0}}, {1, {1e11, -3e10, 7}}, {1e-6, {1e5, 1e5, -1e5}}};

static vn_point placed(placement place, vn_point point) { return vn_plus_times(place.offset, point, place.scale); }

static void add_placed_room(vn_floor_plan *plan, placement place, vn_box box, int32_t priority) {
    add_room(plan, (vn_box){placed(place, box.low), placed(place, box.high)}, priority);
}

typedef enum portal_style { SQUARE_ON, WHOLE_NUMBERS, TILTED, SLITS, PORTAL_STYLES } portal_style;

// Adds a portal in the square of this half-side, which faces along `axis`.
static void add_random_portal(vn_random *random, vn_floor_plan *plan, placement place, portal_style style, vn_id from,
                              vn_id to, vn_point centre, int axis, double half_side) {
    vn_point halves[2];
    for (int i = 0; i < 2; i++) {
        double half = random_between(random, 0.2, 1) * half_side;
        if (style == WHOLE_NUMBERS) half = ceil(half);
        if (style == SLITS && !vn_random_below(random, 4)) half *= pow(10, -random_between(random, 0, 9));
        double shift = random_between(random, -1, 1) * (half_side - half);
        centre = vn_plus(centre, on_axis(axis + 1 + i, style == WHOLE_NUMBERS ? round(shift) : shift));
        halves[i] = on_axis(axis + 1 + i, vn_random_below(random, 2) ? half : -half);
    }
    if (style == TILTED) {
        vn_point u = vn_direction_of(vn_plus_times(vn_direction_of(halves[0]), random_direction(random), 0.4));
        halves[0] = vn_times(u, vn_magnitude(halves[0]));
        halves[1] = vn_plus_times(vn_across(halves[1], u), u, random_between(random, -0.005, 0.005) * half_side / 5);
    }
    bool is_reversed = vn_random_below(random, 2);
    vn_id id = add_portal(plan, is_reversed ? to : from, is_reversed ? from : to, placed(place, centre),
                          vn_times(halves[0], place.scale), vn_times(halves[1], place.scale));
    portal_with_id(plan, id)->is_closed = !vn_random_below(random, 10);
    portal_with_id(plan, id)->is_one_sided = !vn_random_below(random, 10);
}

static const vn_box SITE = {{0, 0, 0}, {50, 20, 40}};
static const int GRID[3] = {5, 2, 4}, GRID_STRIDES[3] = {1, 5, 10}, GRID_CELLS = 40;

static int grid_index(int number, int axis) { return number / GRID_STRIDES[axis] % GRID[axis]; }

static vn_box grid_cell(int number) {
    return cell(grid_index(number, 0), grid_index(number, 1), grid_index(number, 2));
}

// A grid of rooms with a portal in every wall, so that it has many cycles.
static void add_grid(vn_random *random, vn_floor_plan *plan, placement place, portal_style style) {
    for (int i = 0; i < GRID_CELLS; i++) add_placed_room(plan, place, grid_cell(i), 0);
    for (int i = 0; i < GRID_CELLS; i++)
        for (int axis = 0; axis < 3; axis++) {
            vn_point wall = vn_plus(vn_plus(grid_cell(i).low, vn_all_axes(5)), on_axis(axis, 5));
            if (grid_index(i, axis) + 1 < GRID[axis])
                add_random_portal(random, plan, place, style, (vn_id)i + 1, (vn_id)i + 1 + (vn_id)GRID_STRIDES[axis],
                                  wall, axis, 5);
        }
}

// Cubes that nest and overlap in a hall. A portal on a face joins the rooms on its two sides.
static void add_jumble(vn_random *random, vn_floor_plan *plan, placement place, portal_style style) {
    enum { CUBES = 30 };
    vn_point centres[CUBES];
    double halves[CUBES];
    add_placed_room(plan, place, vn_box_grown(SITE, 15), -1);
    for (int i = 0; i < CUBES; i++) {
        centres[i] = random_point_in(random, SITE);
        halves[i] = random_between(random, 3, 12);
        int32_t priority = (int32_t)(12 - halves[i]);
        add_placed_room(plan, place, vn_box_around(centres[i], vn_all_axes(halves[i])), priority);
    }
    for (int face = 0; face < 6 * CUBES; face++) {
        vn_point outward = on_axis(face, face % 2 ? halves[face / 6] : -halves[face / 6]);
        vn_id inside =
            vn_floor_plan_room_at_point(plan, placed(place, vn_plus_times(centres[face / 6], outward, 0.99)));
        vn_id outside =
            vn_floor_plan_room_at_point(plan, placed(place, vn_plus_times(centres[face / 6], outward, 1.01)));
        if (inside != outside)
            add_random_portal(random, plan, place, style, inside, outside, vn_plus(centres[face / 6], outward), face,
                              2);
    }
}

static vn_viewpoint random_viewpoint(vn_random *random, const vn_floor_plan *plan, placement place) {
    vn_viewpoint viewpoint;
    vn_viewpoint_init(&viewpoint, sizeof viewpoint);
    vn_point point = random_point_in(random, SITE);
    if (vn_random_below(random, 2)) point = (vn_point){round(point.x), round(point.y), round(point.z)};
    viewpoint.position = placed(place, point);
    if (!vn_random_below(random, 3)) {
        // A grazing view, from almost in the plane of a portal.
        const vn_rectangle *rectangle =
            &plan->portals[1 + vn_random_below(random, plan->portal_registry.count)].rectangle;
        double height = place.scale * pow(10, -random_between(random, 1, 17)) * (vn_random_below(random, 2) ? 1 : -1);
        height -= vn_dot(vn_minus(viewpoint.position, rectangle->centre), rectangle->normal);
        viewpoint.position = vn_plus_times(viewpoint.position, rectangle->normal, height);
    }
    viewpoint.forward = random_direction(random);
    viewpoint.up = random_direction(random);
    if (!vn_random_below(random, 4)) viewpoint.cone_angle = random_between(random, 20, 200);
    if (!vn_random_below(random, 4)) {
        viewpoint.horizontal_fov = random_between(random, 20, 200);
        viewpoint.vertical_fov = random_between(random, 20, 180);
    }
    if (!vn_random_below(random, 8)) viewpoint.max_distance = place.scale * random_between(random, 0, 40);
    return viewpoint;
}

static void no_room_that_a_ray_reaches_is_left_out(void **state) {
    (void)state;
    vn_random random = {14};
    int views = 0, decided = 0, dropped = 0, hit = 0;
    for (int turn = 0; turn < turns(48); turn++) {
        vn_floor_plan plan = {0};
        placement place = PLACEMENTS[(size_t)turn / 8 % VN_COUNT(PLACEMENTS)];
        (turn % 2 ? add_grid : add_jumble)(&random, &plan, place, (portal_style)(turn / 2 % PORTAL_STYLES));
        for (int view = 0; view < 10; view++, views++) {
            vn_viewpoint viewpoint = random_viewpoint(&random, &plan, place);
            vn_doubt doubt;
            room_set listed = rooms_listed(&plan, &viewpoint, &doubt);
            if (doubt) continue;
            room_set seen = rooms_hit_by_rays(&random, &plan, &viewpoint, 8);
            assert_int_equal(seen & ~listed, 0);
            decided++;
            hit += __builtin_popcountll(seen);
            dropped += (int)plan.room_registry.count - __builtin_popcountll(listed);
        }
        vn_floor_plan_free(&plan);
    }
    // Neither giving all rooms nor rays that see nothing may pass for being right.
    assert_true(decided > views * 0.7 && hit > 5 * decided && dropped > 15 * decided);
}

static void nearly_every_listed_room_is_reached_by_a_ray(void **state) {
    (void)state;
    vn_random random = {15};
    int all = 0, listed_count = 0, hit = 0;
    for (int turn = 0; turn < turns(20); turn++) {
        vn_floor_plan plan = {0};
        add_grid(&random, &plan, PLACEMENTS[0], SQUARE_ON);
        vn_viewpoint viewpoint;
        vn_viewpoint_init(&viewpoint, sizeof viewpoint);
        viewpoint.position = random_point_in(&random, grid_cell((int)vn_random_below(&random, GRID_CELLS)));
        vn_doubt doubt;
        room_set listed = rooms_listed(&plan, &viewpoint, &doubt);
        room_set seen = rooms_hit_by_rays(&random, &plan, &viewpoint, 150);
        assert_int_equal(seen & ~listed, 0);
        all += GRID_CELLS;
        listed_count += __builtin_popcountll(listed);
        hit += __builtin_popcountll(seen);
        vn_floor_plan_free(&plan);
    }
    assert_true(hit > 0.98 * listed_count && listed_count < all / 2);
}

// ---- Real walls ----

typedef struct building {
    vn_floor_plan plan;
    vn_box solids[MOST_SOLIDS];
    int solid_count;
} building;

static double *coordinate_of(vn_point *point, int axis) {
    return axis % 3 == 0 ? &point->x : axis % 3 == 1 ? &point->y : &point->z;
}

// A wall 2 thick with a doorway. Its portal stands anywhere in the doorway.
static void add_wall(vn_random *random, building *house, int number, int axis) {
    vn_point middle = vn_plus(vn_plus(grid_cell(number).low, vn_all_axes(5)), on_axis(axis, 5));
    vn_box wall = vn_box_around(middle, vn_plus(vn_all_axes(5), on_axis(axis, -4)));
    vn_point centre = vn_plus(middle, on_axis(axis, random_between(random, -1, 1))), halves[2];
    for (int i = 0; i < 2; i++) {
        double half = random_between(random, 1, 4), *at = coordinate_of(&centre, axis + 1 + i);
        *at += random_between(random, half - 4, 4 - half);
        halves[i] = on_axis(axis + 1 + i, half);
        vn_box *before = &house->solids[house->solid_count++], *after = &house->solids[house->solid_count++];
        *before = *after = wall;
        *coordinate_of(&before->high, axis + 1 + i) = *at - half;
        *coordinate_of(&after->low, axis + 1 + i) = *at + half;
    }
    add_portal(&house->plan, (vn_id)number + 1, (vn_id)number + 1 + (vn_id)GRID_STRIDES[axis], centre, halves[0],
               halves[1]);
}

static double distance_along(vn_box box, vn_point eye, vn_point ray) {
    double span[2] = {0, INFINITY};
    return vn_clip_line_to_box(box, eye, ray, span) ? span[0] : INFINITY;
}

static double free_distance(const building *house, vn_point eye, vn_point ray) {
    double distance = INFINITY;
    for (int i = 0; i < house->solid_count; i++) distance = fmin(distance, distance_along(house->solids[i], eye, ray));
    return distance;
}

// These rays know only the walls. The rooms' boxes end inside the walls, and overlap or leave gaps there.
static void no_room_that_shows_between_the_walls_is_left_out(void **state) {
    (void)state;
    vn_random random = {16};
    int in_doorways = 0, decided = 0, hit = 0;
    for (int turn = 0; turn < turns(6); turn++) {
        building house = {0};
        for (int i = 0; i < GRID_CELLS; i++)
            add_room(&house.plan, vn_box_grown(grid_cell(i), random_between(&random, -0.9, 0.9)),
                     turn % 2 ? (int32_t)vn_random_below(&random, 3) : 0);
        for (int i = 0; i < GRID_CELLS; i++)
            for (int axis = 0; axis < 3; axis++)
                if (grid_index(i, axis) + 1 < GRID[axis]) add_wall(&random, &house, i, axis);
        for (int view = 0; view < 60; view++) {
            vn_viewpoint viewpoint;
            vn_viewpoint_init(&viewpoint, sizeof viewpoint);
            const vn_rectangle *door = &house.plan.portals[1 + view].rectangle;
            vn_point eye = viewpoint.position = random_point_in(&random, vn_box_grown(vn_rectangle_bounds(door), 2));
            if (vn_distance_to_box(SITE, eye) > 0 || free_distance(&house, eye, on_axis(0, 1)) == 0) continue;
            vn_doubt doubt;
            room_set listed = rooms_listed(&house.plan, &viewpoint, &doubt), seen = 0;
            in_doorways += doubt == VN_DOUBT_IN_OPENING;
            decided += !doubt;
            for (int i = 0; i < 300 && !doubt; i++) {
                vn_point ray = random_direction(&random);
                double reach = free_distance(&house, eye, ray);
                for (int room = 0; room < GRID_CELLS; room++)
                    seen |= (room_set)(distance_along(vn_box_grown(grid_cell(room), -1), eye, ray) < reach) << room;
            }
            assert_int_equal(seen & ~listed, 0);
            hit += __builtin_popcountll(seen);
        }
        vn_floor_plan_free(&house.plan);
    }
    assert_true(in_doorways > 20 && decided > 80 && hit > 5 * decided);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_room_that_a_ray_reaches_is_left_out),
        cmocka_unit_test(nearly_every_listed_room_is_reached_by_a_ray),
        cmocka_unit_test(no_room_that_shows_between_the_walls_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
