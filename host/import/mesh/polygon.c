// Ear clipping (Meisters, "Polygons have ears", 1975). An ear is tested against edges, not corners, which also works
// where the outline touches itself.
#include "import/mesh/polygon.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"

// Coordinates are scaled so that the face reaches 1 from its first corner. Rounded coordinates can make an outline that
// touches itself overlap a little, so the tolerance grows whenever no ear is found.
#define LEAST_TOLERANCE 1e-12
#define MOST_TOLERANCE 1e-3
// Some seconds of work. Clipping takes quadratic time, and at worst cubic.
#define MOST_EDGE_TESTS INT64_C(2000000000)

typedef struct ring_corner {
    double x, y;
    size_t previous, next;
} ring_corner;

// The corners that are left, anticlockwise in the face's plane.
typedef struct corner_ring {
    ring_corner *corners;
    double tolerance;
    int64_t edge_tests;
    bool is_crossing;
} corner_ring;

static vn_point normal_of(vn_point a, vn_point b, vn_point c) { return vn_cross(vn_minus(b, a), vn_minus(c, a)); }

static void cut_as_fan(size_t count, size_t hub, size_t (*triangles)[3]) {
    for (size_t i = 0; i < count - 2; i++) {
        triangles[i][0] = hub;
        triangles[i][1] = (hub + i + 1) % count;
        triangles[i][2] = (hub + i + 2) % count;
    }
}

// Whether the two halves of a quad face apart when it is cut from corner `a`.
static bool folds_over(vn_point a, vn_point b, vn_point c, vn_point d) {
    vn_point first = normal_of(a, b, c), second = normal_of(a, c, d);
    return vn_dot(first, second) < -1e-6 * (vn_dot(first, first) + vn_dot(second, second));
}

// Returns false if the face has no plane, because its corners are in a line or are not finite.
static bool project(const vn_point *corners, size_t count, ring_corner *ring) {
    vn_point sum = {0}, largest = {0};
    double reach = 0;
    for (size_t i = 1; i < count; i++) {
        vn_point normal = normal_of(corners[0], corners[i], corners[(i + 1) % count]);
        sum = vn_plus(sum, normal);
        if (vn_dot(normal, normal) > vn_dot(largest, largest)) largest = normal;
        reach = fmax(reach, vn_distance(corners[0], corners[i]));
    }
    // The lobes of a crossing outline can cancel out.
    vn_point normal = vn_magnitude(sum) < 1e-9 * vn_magnitude(largest) ? largest : sum;
    if (!isnormal(vn_magnitude(normal))) return false;
    normal = vn_times(normal, 1 / vn_magnitude(normal));
    vn_point across = vn_any_across(normal), up = vn_cross(normal, across);
    for (size_t i = 0; i < count; i++) {
        vn_point at = vn_times(vn_minus(corners[i], corners[0]), 1 / reach);
        ring[i] = (ring_corner){vn_dot(at, across), vn_dot(at, up), (i + count - 1) % count, (i + 1) % count};
    }
    return true;
}

// Twice the area of the triangle, positive if it is anticlockwise.
static double turn(const ring_corner *a, const ring_corner *b, const ring_corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const ring_corner *corners, size_t at) {
    return turn(&corners[corners[at].previous], &corners[at], &corners[corners[at].next]);
}

// The largest turn from this edge that still counts as straight.
static double slack(const corner_ring *ring, const ring_corner *a, const ring_corner *b) {
    return ring->tolerance * (fabs(b->x - a->x) + fabs(b->y - a->y));
}

// Every corner turns left, and the outline goes round only once.
static bool is_convex(const ring_corner *corners, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (turn_at(corners, i) <= 0 || turn(&corners[0], &corners[i], &corners[corners[i].next]) < 0) return false;
    return true;
}

// Whether the edge from p to q enters the triangle's interior. It does unless a line through some edge parts the two.
static bool enters(const corner_ring *ring, const ring_corner *const ear[3], const ring_corner *p,
                   const ring_corner *q) {
    for (int i = 0; i < 3; i++) {
        const ring_corner *a = ear[i], *b = ear[(i + 1) % 3];
        double margin = slack(ring, a, b);
        if (turn(a, b, p) <= margin && turn(a, b, q) <= margin) return false;
    }
    double margin = slack(ring, p, q);
    bool has_left = false, has_right = false;
    for (int i = 0; i < 3; i++) {
        double side = turn(p, q, ear[i]);
        has_left |= side > margin;
        has_right |= side < -margin;
    }
    return has_left && has_right;
}

// What the edge from p to q adds to the number of times that the outline winds round a point.
static int winding(const ring_corner *p, const ring_corner *q, const ring_corner *point) {
    if ((p->y <= point->y) == (q->y <= point->y)) return 0;
    return q->y > p->y ? turn(p, q, point) > 0 : -(turn(p, q, point) < 0);
}

// A corner with no area can always be clipped. Any other must be inside the face, with no edge entering it.
static bool is_ear(corner_ring *ring, size_t at) {
    const ring_corner *corners = ring->corners, *b = &corners[at], *a = &corners[b->previous], *c = &corners[b->next];
    double area = turn(a, b, c);
    ring->edge_tests++;
    if (fabs(area) <= fmax(slack(ring, a, b), slack(ring, b, c))) return true;
    if (area < 0) return false;
    const ring_corner *const ear[] = {a, b, c};
    const ring_corner centre = {.x = (a->x + b->x + c->x) / 3, .y = (a->y + b->y + c->y) / 3};
    int windings = winding(a, b, &centre) + winding(b, c, &centre);
    for (const ring_corner *p = c; p != a; p = &corners[p->next]) {
        ring->edge_tests++;
        if (enters(ring, ear, p, &corners[p->next])) return false;
        windings += winding(p, &corners[p->next], &centre);
    }
    ring->is_crossing |= windings > 1; // as in a hole that runs the same way as its outline
    return windings > 0;
}

// Moves `*at` to the first ear from there on. Returns false if there is none.
static bool find_ear(corner_ring *ring, size_t *at) {
    for (ring->tolerance = LEAST_TOLERANCE; ring->tolerance < 2 * MOST_TOLERANCE; ring->tolerance *= 10) {
        size_t start = *at;
        do {
            if (ring->edge_tests > MOST_EDGE_TESTS) return false;
            if (is_ear(ring, *at)) return true;
            *at = ring->corners[*at].next;
        } while (*at != start);
    }
    return false;
}

static size_t smallest_corner(const ring_corner *corners, size_t start) {
    size_t best = start;
    for (size_t at = corners[start].next; at != start; at = corners[at].next)
        if (fabs(turn_at(corners, at)) < fabs(turn_at(corners, best))) best = at;
    return best;
}

static vn_status clip_ears(ring_corner *corners, size_t count, size_t (*triangles)[3], bool *is_crossing,
                           vn_error *error) {
    corner_ring ring = {.corners = corners};
    for (size_t i = 0, at = 1; i < count - 2; i++) {
        if (!find_ear(&ring, &at)) {
            if (ring.edge_tests > MOST_EDGE_TESTS)
                return VN_FAIL(error, VN_OVER_LIMIT,
                               "a concave face of %zu corners is too intricate; export the mesh as triangles", count);
            ring.is_crossing = true;
            at = smallest_corner(corners, at);
        }
        size_t previous = corners[at].previous, next = corners[at].next;
        triangles[i][0] = previous;
        triangles[i][1] = at;
        triangles[i][2] = next;
        corners[previous].next = next;
        corners[next].previous = previous;
        at = corners[next].next; // skipping one corner avoids a fan of long, thin triangles
    }
    *is_crossing = ring.is_crossing;
    return VN_OK;
}

vn_status vn_triangulate(const vn_point *corners, size_t count, size_t (*triangles)[3], bool *is_crossing,
                         vn_error *error) {
    *is_crossing = false;
    // Modelling programs cut a quad from its first corner if they can, which decides the shape of a bent one.
    if (count == 4) {
        bool first_folds = folds_over(corners[0], corners[1], corners[2], corners[3]);
        *is_crossing = first_folds && folds_over(corners[1], corners[2], corners[3], corners[0]);
        cut_as_fan(count, first_folds && !*is_crossing, triangles);
        return VN_OK;
    }
    ring_corner *ring = vn_allocate(NULL, count, sizeof *ring);
    if (!ring) return VN_FAIL(error, VN_NO_MEMORY, "not enough memory for a face of %zu corners", count);
    vn_status status = VN_OK;
    if (!project(corners, count, ring) || is_convex(ring, count)) cut_as_fan(count, 0, triangles);
    else status = clip_ears(ring, count, triangles, is_crossing, error);
    vn_free(ring);
    return status;
}
