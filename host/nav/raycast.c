#include "nav/raycast.h"

#include "core/vector.h"
#include "level/frame.h"
#include "level/line_of_sight.h"

// Voxel traversal by 3D DDA (Amanatides and Woo, 1987). It steps along one axis at a time, so it cannot slip between
// two voxels that share only an edge. Time runs from 0 to 1 along the segment.
typedef struct ray {
    double start[3], span[3]; // in voxels
    int64_t at[3];
    double time; // when the ray entered the current voxel
    int axis;    // the axis along which it entered, or -1 if it started in this voxel
} ray;

static vn_voxel voxel_of(const ray *line) { return (vn_voxel){line->at[0], line->at[1], line->at[2]}; }

static ray ray_begin(const vn_level *level, vn_point from, vn_point to) {
    vn_point sides = vn_level_voxel_sides(level);
    vn_point start = vn_divided(vn_minus(from, level->origin), sides), span = vn_divided(vn_minus(to, from), sides);
    vn_voxel at = vn_level_voxel_at(level, from);
    return (ray){{start.x, start.y, start.z}, {span.x, span.y, span.z}, {at.x, at.y, at.z}, 0, -1};
}

// Advances a ray that starts outside the level to where it enters. Returns false if it misses the level.
static bool ray_enter(ray *line, vn_voxel size) {
    const int64_t lengths[3] = {size.x, size.y, size.z};
    if (vn_inside(size, voxel_of(line))) return true;
    double leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (line->span[axis] == 0) {
            if (line->at[axis] < 0 || line->at[axis] >= lengths[axis]) return false;
            continue;
        }
        double at_low = -line->start[axis] / line->span[axis];
        double at_high = ((double)lengths[axis] - line->start[axis]) / line->span[axis];
        leaves = fmin(leaves, fmax(at_low, at_high));
        if (fmin(at_low, at_high) < line->time) continue;
        line->time = fmin(at_low, at_high);
        line->axis = axis;
    }
    for (int axis = 0; axis < 3; axis++)
        line->at[axis] =
            (int64_t)fmin(fmax(floor(line->start[axis] + line->time * line->span[axis]), 0), (double)lengths[axis] - 1);
    return line->axis >= 0 && line->time <= leaves;
}

// Steps to the next voxel. Returns false at the end of the segment.
static bool ray_step(ray *line) {
    double soonest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (line->span[axis] == 0) continue;
        double time = ((double)(line->at[axis] + (line->span[axis] > 0)) - line->start[axis]) / line->span[axis];
        if (!(time < soonest)) continue;
        soonest = time;
        line->axis = axis;
    }
    if (soonest > 1) return false;
    line->time = soonest;
    line->at[line->axis] += line->span[line->axis] > 0 ? 1 : -1;
    return true;
}

static bool find_barrier(ray *line, const vn_level *level, vn_barrier barrier) {
    if (barrier == VN_BARRIER_IMPASSABLE) {
        while (vn_bits_has(&level->passable, voxel_of(line)))
            if (!ray_step(line)) return false;
        return true;
    }
    if (!ray_enter(line, level->solid.size)) return false;
    while (!vn_bits_get(&level->solid, voxel_of(line)))
        if (!ray_step(line) || !vn_inside(level->solid.size, voxel_of(line))) return false;
    return true;
}

int vn_level_raycast(const vn_level *level, vn_point from, vn_point to, vn_barrier barrier, vn_hit *hit) {
    vn_point span = vn_minus(to, from);
    if (!vn_is_finite_point(span)) return 0;
    ray line = ray_begin(level, from, to);
    if (!find_barrier(&line, level, barrier)) return 0;
    double normal[3] = {0};
    if (line.axis >= 0) normal[line.axis] = line.span[line.axis] > 0 ? -1 : 1;
    if (hit)
        *hit = (vn_hit){vn_plus(from, vn_times(span, line.time)),
                        {normal[0], normal[1], normal[2]},
                        vn_magnitude(vn_times(span, line.time)),
                        voxel_of(&line)};
    return 1;
}

bool vn_enters_solid(const vn_level *level, vn_point from, vn_point to) {
    ray line = ray_begin(level, from, to);
    while (vn_bits_has(&level->solid, voxel_of(&line)))
        if (!ray_step(&line)) return false;
    return find_barrier(&line, level, VN_BARRIER_SOLID);
}

int vn_level_has_line_of_sight(const vn_level *level, vn_point from, vn_point to) {
    return vn_has_line_of_sight(level, vn_level_voxel_at(level, from), vn_level_voxel_at(level, to), 0);
}
