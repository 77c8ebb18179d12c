// A rectangle is clipped to the cone (Sutherland and Hodgman, 1974), and the narrowed cone keeps the planes that bound
// what is left. Each plane passes through a whole edge of some rectangle, and never through clipped vertices, so
// rounding errors do not grow along a chain.
#include "world/rooms/view_cone.h"

#define LEAST_SLACK 1e-9
#define LEAST_SINE_OF_UP 1e-5 // any nearer to `forward`, and rounding could roll the frustum by more than the slack

enum { CONE_SIDES = 8, MOST_VERTICES = VN_MOST_CONE_PLANES + 4 };

static void append(vn_view_cone *cone, vn_view_plane *planes, vn_point normal, double slack) {
    planes[cone->end] = (vn_view_plane){normal, LEAST_SLACK + slack};
    cone->planes[cone->count++] = cone->end++;
}

// Adds the two planes that limit the view to `angle` degrees across. `side` is perpendicular to `forward`.
static void limit_angle(vn_view_cone *cone, vn_view_plane *planes, vn_point forward, vn_point side, double angle) {
    if (angle > 180) return;
    double half = angle / 2 * VN_DEGREE;
    append(cone, planes, vn_plus_times(vn_times(forward, sin(half)), side, cos(half)), 0);
    append(cone, planes, vn_plus_times(vn_times(forward, sin(half)), side, -cos(half)), 0);
}

static bool is_angle(double angle) { return angle > 0 && angle <= 360; }

bool vn_view_cone_start(vn_view_cone *cone, vn_view_plane *planes, const vn_viewpoint *viewpoint) {
    *cone = (vn_view_cone){0};
    if (!is_angle(viewpoint->horizontal_fov) || !is_angle(viewpoint->vertical_fov) ||
        !is_angle(viewpoint->cone_angle) || !vn_is_within_reach(viewpoint->forward) ||
        !vn_is_within_reach(viewpoint->up))
        return false;
    vn_point forward = vn_direction_of(viewpoint->forward);
    if (viewpoint->horizontal_fov <= 180 || viewpoint->vertical_fov <= 180) {
        vn_point right = vn_cross(forward, vn_direction_of(viewpoint->up));
        if (vn_magnitude(right) < LEAST_SINE_OF_UP) return false;
        right = vn_direction_of(right);
        limit_angle(cone, planes, forward, right, viewpoint->horizontal_fov);
        limit_angle(cone, planes, forward, vn_cross(right, forward), viewpoint->vertical_fov);
    }
    if (viewpoint->cone_angle > 180) return true;
    if (vn_magnitude(forward) == 0) return false;
    // A round cone is replaced by the pyramid around it.
    vn_point one = vn_any_across(forward), other = vn_cross(forward, one);
    for (int side = 0; side < CONE_SIDES; side += 2) {
        double turn = 180 * VN_DEGREE * side / CONE_SIDES;
        vn_point across = vn_plus_times(vn_times(one, cos(turn)), other, sin(turn));
        limit_angle(cone, planes, forward, across, viewpoint->cone_angle);
    }
    return true;
}

typedef struct clipped_vertex {
    vn_point at; // relative to the eye
    int plane;   // of the edge to the next vertex: its position in the cone, or -1 - k for the rectangle's edge k
} clipped_vertex;

typedef struct clipped_polygon {
    clipped_vertex vertices[MOST_VERTICES];
    int count;
} clipped_polygon;

// Writes the part of `polygon` where normal . point + allowance >= 0. Returns false if it should be kept as it is:
// either it is all there, or rounding has bent it so that it crosses the plane more than twice.
static bool clip(clipped_polygon *part, const clipped_polygon *polygon, vn_point normal, double allowance, int plane) {
    double heights[MOST_VERTICES];
    int count = polygon->count, outside = 0, crossings = 0;
    for (int i = 0; i < count; i++) outside += (heights[i] = vn_dot(normal, polygon->vertices[i].at) + allowance) < 0;
    part->count = 0;
    if (outside == 0 || outside == count) return outside != 0;
    for (int i = 0; i < count; i++) crossings += (heights[i] < 0) != (heights[i + 1 < count ? i + 1 : 0] < 0);
    if (crossings > 2) return false;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        clipped_vertex vertex = polygon->vertices[i];
        if (heights[i] >= 0) part->vertices[part->count++] = vertex;
        if ((heights[i] < 0) == (heights[next] < 0)) continue;
        vn_point at = vn_between(vertex.at, polygon->vertices[next].at, heights[i] / (heights[i] - heights[next]));
        part->vertices[part->count++] = (clipped_vertex){at, heights[i] < 0 ? vertex.plane : plane};
    }
    return true;
}

// Edge k of the rectangle starts at corner k. The corners run anticlockwise around its normal.
static vn_point corner(const vn_rectangle *rectangle, vn_point centre, int k) {
    return vn_plus_times(vn_plus_times(centre, rectangle->half_u, k == 1 || k == 2 ? 1 : -1), rectangle->half_v,
                         k >= 2 ? 1 : -1);
}

// `height` is that of the rectangle's plane above the eye.
static void append_edge(vn_view_cone *cone, vn_view_plane *planes, const vn_rectangle *rectangle, vn_point centre,
                        int k, double height, double rounding) {
    vn_point along = k % 2 ? rectangle->half_v : rectangle->half_u;
    vn_point normal = vn_cross(corner(rectangle, centre, k), vn_times(along, 1 / vn_magnitude(along)));
    double distance = vn_magnitude(normal); // from the eye to the edge's line
    append(cone, planes, vn_times(normal, ((k < 2) == (height > 0) ? 1 : -1) / distance), 2 * rounding / distance);
}

bool vn_view_cone_narrow(vn_view_cone *narrowed, const vn_view_cone *cone, vn_view_plane *planes, vn_point eye,
                         const vn_rectangle *rectangle) {
    vn_point centre = vn_minus(rectangle->centre, eye);
    double rounding = vn_rectangle_rounding(rectangle, eye);
    double farthest =
        vn_taxicab_length(centre) + vn_taxicab_length(rectangle->half_u) + vn_taxicab_length(rectangle->half_v);
    clipped_polygon polygons[2], *polygon = polygons, *spare = polygons + 1;
    polygon->count = 4;
    for (int k = 0; k < 4; k++) polygon->vertices[k] = (clipped_vertex){corner(rectangle, centre, k), -1 - k};
    for (int i = 0; i < cone->count; i++) {
        const vn_view_plane *plane = &planes[cone->planes[i]];
        if (!clip(spare, polygon, plane->normal, plane->slack * farthest + rounding, i)) continue;
        if (!spare->count) return false;
        clipped_polygon *old = polygon;
        polygon = spare;
        spare = old;
    }

    // A plane that does not fit in the cone is left out, which only widens it.
    *narrowed = (vn_view_cone){.end = cone->end};
    double height = vn_dot(centre, rectangle->normal);
    if (fabs(height) <= 4 * rounding + 1e-7 * farthest) {
        // Seen edge on, the rectangle has no edges to narrow the view to, but the view must stay close to its plane.
        double distance = vn_distance_to_box(vn_rectangle_bounds(rectangle), eye);
        for (int side = -1; side <= 1 && distance > fabs(height) + rounding; side += 2)
            append(narrowed, planes, vn_times(rectangle->normal, side), (fabs(height) + 2 * rounding) / distance);
        for (int i = 0; i < cone->count && narrowed->count < VN_MOST_CONE_PLANES; i++)
            narrowed->planes[narrowed->count++] = cone->planes[i];
        return true;
    }
    for (int i = 0; i < polygon->count && narrowed->count < VN_MOST_CONE_PLANES; i++) {
        int plane = polygon->vertices[i].plane;
        if (plane >= 0) narrowed->planes[narrowed->count++] = cone->planes[plane];
        else append_edge(narrowed, planes, rectangle, centre, -1 - plane, height, rounding);
    }
    return true;
}
