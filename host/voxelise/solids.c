// Voxelises boxes and capsules. After rounding to fixed point it uses only correctly rounded operations, so every
// machine gives the same result.
#include "voxelise/voxelise.h"

#include <math.h>

// A capsule in voxel units. Its axis is start + t * along, for t from 0 to 1.
typedef struct capsule {
    double start[3], along[3], radius;
    double sides[3]; // of a voxel, in those units
} capsule;

// The voxels from `low` up to, but not including, `high`.
typedef struct voxel_box {
    double low[3], high[3];
} voxel_box;

void vn_voxelise_box(const vn_window *window, vn_box box) {
    const int64_t size[3] = {window->frame.size.x, window->frame.size.y, window->frame.size.z};
    double low[3], high[3];
    vn_frame_locate(&window->frame, box.low, low);
    vn_frame_locate(&window->frame, box.high, high);
    vn_span spans[3];
    for (int axis = 0; axis < 3; axis++) {
        double inset = low[axis] < high[axis] ? 0.25 / VN_FIXED_ONE : 0;
        spans[axis] = vn_span_holding(low[axis] + inset, high[axis] - inset, size[axis]);
    }
    if (!vn_window_clip(window, spans)) return;
    for (int z = spans[2].first; z <= spans[2].last; z++)
        for (int y = spans[1].first; y <= spans[1].last; y++) vn_window_mark(window, spans[0], y, z);
}

// Returns the signed distance, along one coordinate axis, from the box to the point at `t` on the capsule's axis.
static double gap(const capsule *shape, const voxel_box *voxels, double t, int axis) {
    double at = shape->start[axis] + t * shape->along[axis];
    return at < voxels->low[axis] ? at - voxels->low[axis] : at > voxels->high[axis] ? at - voxels->high[axis] : 0;
}

// Returns half the derivative of the squared distance with respect to `t`.
static double slope(const capsule *shape, const voxel_box *voxels, double t) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) sum += gap(shape, voxels, t, axis) * shape->along[axis];
    return sum;
}

// Returns the `t` of the point on the capsule's axis that is nearest to the box. The slope never decreases, and it is
// linear between the points where the axis crosses the planes of the box's faces.
static double nearest_parameter(const capsule *shape, const voxel_box *voxels) {
    double before = 0, after = 1;
    if (slope(shape, voxels, before) >= 0) return before;
    if (slope(shape, voxels, after) <= 0) return after;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        if (shape->along[axis] == 0) continue;
        double t = ((face % 2 ? voxels->high : voxels->low)[axis] - shape->start[axis]) / shape->along[axis];
        if (t > before && t < after) *(slope(shape, voxels, t) < 0 ? &before : &after) = t;
    }
    double falling = slope(shape, voxels, before), rising = slope(shape, voxels, after);
    return before + (after - before) * (falling / (falling - rising));
}

static bool overlaps(const capsule *shape, vn_span run, int y, int z) {
    const double *sides = shape->sides;
    const voxel_box voxels = {{run.first * sides[0], y * sides[1], z * sides[2]},
                              {(run.last + 1) * sides[0], (y + 1) * sides[1], (z + 1) * sides[2]}};
    double t = nearest_parameter(shape, &voxels), square = 0;
    for (int axis = 0; axis < 3; axis++) square += gap(shape, &voxels, t, axis) * gap(shape, &voxels, t, axis);
    return square < shape->radius * shape->radius;
}

bool vn_capsule_overlaps_run(const double start[3], const double along[3], double radius, vn_span run, int y, int z) {
    const capsule shape = {{start[0], start[1], start[2]}, {along[0], along[1], along[2]}, radius, {1, 1, 1}};
    return overlaps(&shape, run, y, z);
}

// A capsule is convex, so it overlaps one contiguous run of each row. Binary search finds each end of that run.
static vn_span run_of(const capsule *shape, vn_span columns, int y, int z) {
    if (!overlaps(shape, columns, y, z)) return (vn_span){0, -1};
    vn_span run = columns;
    for (int latest = run.last; run.first < latest;) {
        int middle = (run.first + latest) / 2;
        if (overlaps(shape, (vn_span){run.first, middle}, y, z)) latest = middle;
        else run.first = middle + 1;
    }
    for (int earliest = run.first; earliest < run.last;) {
        int middle = (earliest + run.last + 1) / 2;
        if (overlaps(shape, (vn_span){middle, run.last}, y, z)) earliest = middle;
        else run.last = middle - 1;
    }
    return run;
}

void vn_voxelise_capsule(const vn_window *window, vn_point a, vn_point b, double radius) {
    const int64_t size[3] = {window->frame.size.x, window->frame.size.y, window->frame.size.z};
    capsule shape = {.radius = fmax(vn_in_voxels(radius, window->frame.voxel_size), 0.25 / VN_FIXED_ONE)};
    double end[3];
    vn_frame_locate(&window->frame, a, shape.start);
    vn_frame_locate(&window->frame, b, end);
    vn_span spans[3];
    for (int axis = 0; axis < 3; axis++) {
        double side = shape.sides[axis] =
            vn_coordinate(vn_frame_sides(&window->frame), axis) / window->frame.voxel_size;
        spans[axis] = vn_span_holding(fmin(shape.start[axis], end[axis]) - shape.radius / side,
                                      fmax(shape.start[axis], end[axis]) + shape.radius / side, size[axis]);
        shape.along[axis] = (end[axis] - shape.start[axis]) * side;
        shape.start[axis] *= side;
    }
    vn_span columns = spans[0]; // not clipped to the window, so that rounding is the same in every window
    if (!vn_window_clip(window, spans)) return;
    for (int z = spans[2].first; z <= spans[2].last; z++)
        for (int y = spans[1].first; y <= spans[1].last; y++) {
            vn_span run = run_of(&shape, columns, y, z);
            run = (vn_span){(int)vn_max(run.first, spans[0].first), (int)vn_min(run.last, spans[0].last)};
            vn_window_mark(window, run, y, z);
        }
}
