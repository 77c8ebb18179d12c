#include "voxelise/short_triangle.h"

#include <math.h>
#include <string.h>

#define REACH ((double)VN_FIXED_LIMIT / VN_FIXED_ONE) // the range of fixed point, in voxels

typedef struct polygon {
    int count;
    double corners[VN_MOST_CORNERS][3];
} polygon;

static double least(double a, double b) { return a < b ? a : b; }
static double most(double a, double b) { return a > b ? a : b; }

vn_span vn_span_holding(double low, double high, int64_t size) {
    if (high < 0 || low > (double)size) return (vn_span){0, -1};
    return (vn_span){(int)least(most(low, 0), (double)size - 1), (int)least(high, (double)size - 1)};
}

bool vn_window_clip(const vn_window *window, vn_span box[3]) {
    const int64_t offset[3] = {window->offset.x, window->offset.y, window->offset.z};
    const int64_t size[3] = {window->bits->size.x, window->bits->size.y, window->bits->size.z};
    for (int axis = 0; axis < 3; axis++) {
        int64_t first = vn_max(box[axis].first, offset[axis]);
        int64_t last = vn_min(box[axis].last, offset[axis] + size[axis] - 1);
        if (first > last) return false;
        box[axis] = (vn_span){(int)first, (int)last};
    }
    return true;
}

// Clips the polygon to sign * coordinate <= REACH (Sutherland and Hodgman, 1974). An edge is always interpolated from
// its inside end, so triangles that share the edge get exactly the same new vertex.
static void cut(polygon *shape, int axis, double sign) {
    polygon kept = {0};
    for (int i = 0; i < shape->count; i++) {
        const double *from = shape->corners[i], *to = shape->corners[(i + 1) % shape->count];
        bool keeps_from = sign * from[axis] <= REACH;
        if (keeps_from) memcpy(kept.corners[kept.count++], from, sizeof *kept.corners);
        if (keeps_from == (sign * to[axis] <= REACH)) continue;
        const double *inner = keeps_from ? from : to, *outer = keeps_from ? to : from;
        double share = (sign * REACH - inner[axis]) / (outer[axis] - inner[axis]), *corner = kept.corners[kept.count++];
        for (int other = 0; other < 3; other++) corner[other] = inner[other] + share * (outer[other] - inner[other]);
        corner[axis] = sign * REACH;
    }
    *shape = kept;
}

static void cut_to_reach(polygon *shape) {
    double farthest = 0;
    for (int i = 0; i < shape->count; i++)
        for (int axis = 0; axis < 3; axis++) farthest = most(farthest, fabs(shape->corners[i][axis]));
    if (farthest <= REACH) return;
    for (int side = 0; side < 6; side++) cut(shape, side / 2, side % 2 ? -1 : 1);
    for (int i = 0; i < shape->count; i++)
        for (int axis = 0; axis < 3; axis++)
            shape->corners[i][axis] = vn_in_voxels(most(-REACH, least(shape->corners[i][axis], REACH)), 1);
}

// Returns false if the triangle is entirely outside the level.
static bool to_fixed_point(vn_triangle *part, const double *a, const double *b, const double *c, vn_voxel level_size) {
    const int64_t size[3] = {level_size.x, level_size.y, level_size.z};
    for (int axis = 0; axis < 3; axis++) {
        part->box[axis] =
            vn_span_holding(least(a[axis], least(b[axis], c[axis])), most(a[axis], most(b[axis], c[axis])), size[axis]);
        if (part->box[axis].first > part->box[axis].last) return false;
        part->corners[0][axis] = (int)(a[axis] * VN_FIXED_ONE);
        part->corners[1][axis] = (int)(b[axis] * VN_FIXED_ONE);
        part->corners[2][axis] = (int)(c[axis] * VN_FIXED_ONE);
    }
    return true;
}

int vn_triangle_to_fixed_point(const vn_frame *frame, const vn_point corners[3], vn_triangle parts[VN_MOST_CORNERS]) {
    polygon shape;
    shape.count = 3;
    for (int i = 0; i < 3; i++) vn_frame_locate(frame, corners[i], shape.corners[i]);
    cut_to_reach(&shape);
    int count = 0;
    for (int i = 2; i < shape.count; i++)
        count += to_fixed_point(&parts[count], shape.corners[0], shape.corners[i - 1], shape.corners[i], frame->size);
    return count;
}

static void mark_part(const vn_window *window, const vn_triangle *part) {
    vn_cover cover;
    vn_cover_init(&cover, part);
    for (int z = part->box[2].first; z <= part->box[2].last; z++) {
        vn_span rows = vn_cover_rows(&cover, part, z), columns = vn_cover_columns(&cover, part, z);
        for (int y = rows.first; y <= rows.last; y++) vn_window_mark(window, vn_cover_run(&cover, columns, y, z), y, z);
    }
}

void vn_voxelise_triangle(const vn_window *window, const vn_point corners[3]) {
    vn_triangle parts[VN_MOST_CORNERS];
    int count = vn_triangle_to_fixed_point(&window->frame, corners, parts);
    for (int i = 0; i < count; i++)
        if (vn_window_clip(window, parts[i].box) && !vn_mark_short_triangle(window, &parts[i]))
            mark_part(window, &parts[i]);
}
