#include "inside/votes.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/vector.h"
#include "level/frame.h"
#include "level/level.h"

// Steps this short cannot jump a wall, whose voxels always meet face to face.
static const double STEP = 0.5;
// How far the solid voxels of a face can extend in front of it.
static const double OWN_THICKNESS = 1.75;

static vn_point in_voxels(const vn_frame *frame, vn_point point) {
    vn_point sides = vn_frame_sides(frame);
    return vn_scaled(vn_minus(point, frame->origin), (vn_point){1 / sides.x, 1 / sides.y, 1 / sides.z});
}

// Lengths are in voxels.
static bool find_voxel_in_front(const vn_level *level, vn_point centre, vn_point normal, vn_voxel *at) {
    vn_voxel size = level->solid.size;
    double farthest = OWN_THICKNESS + 1 + 2 * level->agent.radius / level->voxel_size;
    bool has_left_face = false;
    for (int step = 1; step * STEP <= farthest; step++) {
        vn_point point = vn_plus_times(centre, normal, step * STEP);
        if (!(point.x >= 0 && point.y >= 0 && point.z >= 0 && point.x < (double)size.x && point.y < (double)size.y &&
              point.z < (double)size.z))
            return false;
        *at = (vn_voxel){(int64_t)point.x, (int64_t)point.y, (int64_t)point.z};
        if (vn_bits_get(&level->passable, *at)) return true;
        if (!vn_bits_get(&level->solid, *at)) has_left_face = true;
        else if (has_left_face || step * STEP > OWN_THICKNESS) return false;
    }
    return false;
}

// A large triangle is divided into equal parts that share its weight, since any one place on it may be hidden.
static bool vote_for_triangle(vn_votes *votes, const vn_level *level, vn_point a, vn_point ab, vn_point ac) {
    enum { PART_LENGTH = 8, MOST_PARTS_A_SIDE = 4 };
    vn_point normal = vn_cross(ab, ac);
    double twice_area = vn_magnitude(normal), size = sqrt(twice_area);
    if (!(twice_area > 0 && isfinite(twice_area))) return true;
    normal = vn_times(normal, 1 / twice_area);
    int parts = (int)fmin(1 + size / PART_LENGTH, MOST_PARTS_A_SIDE);
    if (!vn_reserve(&level->allocator, &votes->items, votes->count + (size_t)(parts * parts), sizeof *votes->items))
        return false;
    vn_vote vote = {.weight = fmin(twice_area, size) / (parts * parts)};
    for (int part = 0; part < parts * parts; part++) {
        int row = part / parts, column = part % parts;
        double u = (row + 1. / 3) / parts, v = (column + 1. / 3) / parts;
        if (row + column >= parts) u = 1 - u, v = 1 - v; // a part that points the other way
        vn_point centre = vn_plus_times(vn_plus_times(a, ab, u), ac, v);
        if (find_voxel_in_front(level, centre, normal, &vote.at)) votes->items[votes->count++] = vote;
    }
    return true;
}

vn_status vn_cast_votes(vn_votes *votes, const vn_level *level, vn_faces faces, vn_error *error) {
    *votes = (vn_votes){0};
    vn_frame frame = vn_frame_of(level);
    for (size_t i = 0; i < faces.count; i++) {
        vn_point a = in_voxels(&frame, faces.corners[i][0]), b = in_voxels(&frame, faces.corners[i][1]),
                 c = in_voxels(&frame, faces.corners[i][2]);
        if (!vote_for_triangle(votes, level, a, vn_minus(b, a), vn_minus(c, a)))
            return VN_FAIL(error, VN_NO_MEMORY, "not enough memory to find what the mesh's faces look into");
    }
    return VN_OK;
}

double vn_total_weight(vn_votes votes) {
    double total = 0;
    for (size_t i = 0; i < votes.count; i++) total += votes.items[i].weight;
    return total;
}

void vn_keep_votes_in(vn_votes *votes, const vn_bits *bits) {
    size_t kept = 0;
    for (size_t i = 0; i < votes->count; i++)
        if (vn_bits_get(bits, votes->items[i].at)) votes->items[kept++] = votes->items[i];
    votes->count = kept;
}

double *vn_tally(vn_votes votes, const vn_components *components, const vn_allocator *allocator) {
    double *weights = vn_allocate_zeroed(allocator, (size_t)components->count, sizeof *weights);
    for (size_t i = 0; weights && i < votes.count; i++) {
        int64_t component = vn_component_at(components, votes.items[i].at);
        if (component >= 0) weights[component] += votes.items[i].weight;
    }
    return weights;
}
