#include "nav/nearest.h"

#include "core/vector.h"
#include "level/frame.h"
#include "level/level.h"
#include "level/nearby.h"
#include "nav/raycast.h"

enum { ROWS_PER_EXPANSION = 16, ROWS_PER_RAY = 16, ROWS_PER_STEP = 512 };

static vn_point nearest_on_cube(const vn_level *level, vn_voxel voxel, vn_point to) {
    vn_point centre = vn_level_centre_of(level, voxel), half = vn_times(vn_level_voxel_sides(level), 0.5);
    vn_point low = vn_minus(centre, half), high = vn_plus(centre, half);
    return (vn_point){to.x < low.x    ? low.x
                      : to.x > high.x ? high.x
                                      : to.x,
                      to.y < low.y    ? low.y
                      : to.y > high.y ? high.y
                                      : to.y,
                      to.z < low.z    ? low.z
                      : to.z > high.z ? high.z
                                      : to.z};
}

static bool is_allowed(const vn_level *level, vn_voxel at, uint32_t forbidden) {
    return !forbidden || !(vn_area_at(level, at).tags & forbidden);
}

static bool is_on_side(const vn_nearest_search *best, vn_voxel at) {
    vn_voxel own = vn_level_voxel_at(best->level, best->point);
    vn_point side = best->side;
    return (side.x == 0 || side.x * (double)(at.x - own.x) > 0) &&
           (side.y == 0 || side.y * (double)(at.y - own.y) > 0) && (side.z == 0 || side.z * (double)(at.z - own.z) > 0);
}

static bool can_snap_to(const vn_nearest_search *best, vn_voxel at, vn_point centre) {
    if (best->accepts) return best->accepts(best->context, at);
    return !vn_enters_solid(best->level, best->point, centre) && !vn_crosses_barrier(best->level, best->point, centre);
}

static void consider(vn_nearest_search *best, vn_voxel at) {
    const vn_level *level = best->level;
    vn_point target = best->wants_wall ? nearest_on_cube(level, at, best->point) : vn_level_centre_of(level, at);
    double distance = vn_distance(target, best->point);
    if (best->has_found ? distance >= best->distance : distance > best->distance) return;
    if (vn_dot(best->side, best->side) > 0 && !is_on_side(best, at)) return;
    best->rows += ROWS_PER_RAY;
    if (!best->wants_wall && !(is_allowed(level, at, best->forbidden) && can_snap_to(best, at, target))) return;
    best->distance = distance;
    best->has_found = true;
    best->found = at;
}

// Considers the set voxels of one row, from x = `first.x` to x = `last` inclusive.
static void consider_row(vn_nearest_search *best, const vn_bits *bits, vn_voxel first, int64_t last) {
    best->rows++;
    first.x = vn_max(first.x, 0);
    last = vn_min(last, bits->size.x - 1);
    const uint64_t *row = vn_bits_row(bits, first.y, first.z);
    for (int64_t x = first.x; x <= last; x = (x | 63) + 1)
        for (uint64_t set = row[x / 64] >> x % 64; set && x + __builtin_ctzll(set) <= last; set &= set - 1)
            consider(best, (vn_voxel){x + __builtin_ctzll(set), first.y, first.z});
}

// Scans the next rows of a cubic shell around the point. The shells grow until none can hold a nearer voxel, and then
// this returns false.
static bool scan_rows(vn_nearest_search *best) {
    const vn_level *level = best->level;
    const vn_bits *bits = best->wants_wall ? &level->solid : &level->passable;
    if (!best->shell) {
        if (!vn_is_finite_point(best->point)) return false;
        best->middle = vn_level_voxel_at(level, best->point);
    }
    int64_t longest = vn_max(bits->size.x, vn_max(bits->size.y, bits->size.z));
    double shortest_side = level->voxel_height.length > 0 ? level->voxel_height.length : level->voxel_size;
    if (best->shell > longest || !((double)(best->shell - 1) * shortest_side <= best->distance)) return false;
    vn_ibox cube = vn_ibox_grown((vn_ibox){best->middle, best->middle}, best->shell),
            inside = vn_ibox_overlap(cube, vn_whole_ibox(bits->size));
    int64_t z = inside.low.z + best->plane, most = best->rows + ROWS_PER_STEP;
    for (int64_t y = inside.low.y + best->row; z <= inside.high.z && y <= inside.high.y; y++, best->row++) {
        if (best->rows >= most) return true;
        bool is_face = z == cube.low.z || z == cube.high.z || y == cube.low.y || y == cube.high.y;
        consider_row(best, bits, (vn_voxel){cube.low.x, y, z}, is_face ? cube.high.x : cube.low.x);
        if (!is_face) consider_row(best, bits, (vn_voxel){cube.high.x, y, z}, cube.high.x);
    }
    best->row = 0;
    best->plane++;
    if (z >= inside.high.z) {
        best->shell++;
        best->plane = 0;
    }
    return true;
}

void vn_find_nearest(vn_nearest_search *search) {
    while (scan_rows(search)) continue;
}

// The normal for a point on a solid's surface: toward the free space that it touches, or zero if it touches none.
static vn_point out_of_wall(const vn_level *level, vn_point point) {
    vn_point sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        vn_point way = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        vn_voxel beside = vn_level_voxel_at(level, vn_plus(point, vn_times(way, 1e-6 * level->voxel_size)));
        if (!vn_bits_has(&level->solid, beside)) sum = vn_plus(sum, way);
    }
    double length = vn_magnitude(sum);
    return length > 0 ? vn_times(sum, 1 / length) : sum;
}

int vn_level_nearest_wall(const vn_level *level, vn_point point, double radius, vn_hit *hit) {
    vn_nearest_search best = {level, point, .wants_wall = true, .distance = radius};
    vn_find_nearest(&best);
    if (!best.has_found) return 0;
    vn_point position = nearest_on_cube(level, best.found, point);
    vn_point normal =
        best.distance > 0 ? vn_times(vn_minus(point, position), 1 / best.distance) : out_of_wall(level, point);
    if (hit) *hit = (vn_hit){position, normal, best.distance, best.found};
    return 1;
}

// A set of the 3 x 3 x 3 voxels around one voxel is a mask, in which each has this bit.
static uint32_t bit_of(vn_voxel offset) { return 1U << (13 + offset.x + 3 * offset.y + 9 * offset.z); }

static uint32_t free_voxels_around(const vn_level *level, vn_voxel middle) {
    uint32_t set = 0;
    VN_FOR_EACH_VOXEL (by, ((vn_ibox){{-1, -1, -1}, {1, 1, 1}})) {
        if (!vn_bits_has(&level->solid, (vn_voxel){middle.x + by.x, middle.y + by.y, middle.z + by.z}))
            set |= bit_of(by);
    }
    return set;
}

// Whether the voxels at `way` and at its opposite are both free, and no chain of free faces around the middle joins
// them.
static bool separates(uint32_t free_voxels, vn_voxel way) {
    const uint32_t low_x = 0111111111, high_x = 0444444444, low_y = 0007007007, high_y = 0700700700;
    uint32_t reached = free_voxels & bit_of(way), goal = free_voxels & bit_of((vn_voxel){-way.x, -way.y, -way.z});
    for (uint32_t before = 0; reached != before;) {
        before = reached;
        reached |= free_voxels & ((before & ~high_x) << 1 | (before & ~low_x) >> 1 | (before & ~high_y) << 3 |
                                  (before & ~low_y) >> 3 | before << 9 | before >> 9);
    }
    return reached && goal && !(reached & goal);
}

// A surface on a grid plane fills the voxels on its positive side, and things rest on floors, so the positive side is
// the likelier one. But the inside of an outer wall is likelier than its outside.
vn_point vn_likely_side(const vn_level *level, vn_point point, vn_solid_test *enters_solid, const void *context) {
    static const vn_voxel ways[] = {{0, 1, 0}, {0, 0, 1},  {1, 0, 0}, {1, 1, 0},  {-1, 1, 0}, {0, 1, 1},  {0, 1, -1},
                                    {1, 0, 1}, {-1, 0, 1}, {1, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}};
    vn_voxel own = vn_level_voxel_at(level, point);
    if (!vn_bits_has(&level->solid, own)) return (vn_point){0};
    uint32_t free_voxels = free_voxels_around(level, own);
    for (const vn_voxel *way = ways; way < ways + VN_COUNT(ways); way++) {
        if (!separates(free_voxels, *way)) continue;
        vn_point ahead = {(double)way->x, (double)way->y, (double)way->z}, behind = vn_times(ahead, -1);
        vn_point centre = vn_level_centre_of(level, own), far = vn_times(ahead, VN_MAX_AXIS * level->voxel_size);
        bool is_room_ahead = enters_solid(context, centre, vn_plus(centre, far));
        bool is_room_behind = enters_solid(context, centre, vn_minus(centre, far));
        if (is_room_ahead != is_room_behind && (is_room_ahead || !way->y)) return is_room_ahead ? ahead : behind;
        // A point on the near face, such as a ray's hit, is not inside the solid at all.
        return vn_dot(out_of_wall(level, point), ahead) < 0 ? behind : ahead;
    }
    return (vn_point){0};
}

double vn_likely_side_allowance(const vn_level *level) { return 3 * level->voxel_size + 2 * level->agent.radius; }

static bool enters_levels_solid(const void *level, vn_point from, vn_point to) {
    return vn_enters_solid(level, from, to);
}

static void conclude(vn_snapper *snapper, const vn_nearest_search *search) {
    snapper->is_done = true;
    snapper->has_found = search->has_found && search->distance <= snapper->radius;
    if (snapper->has_found) snapper->result = search->found;
}

void vn_snapper_start(vn_snapper *snapper, const vn_level *level, vn_point point, double radius, uint32_t forbidden) {
    vn_voxel own = vn_level_voxel_at(level, point);
    bool is_passable = vn_bits_has(&level->passable, own) && is_allowed(level, own, forbidden);
    *snapper = (vn_snapper){is_passable, is_passable, own, radius,
                            .nearest = {level, point, .forbidden = forbidden, .distance = radius}};
}

// If the nearest voxel is on the unlikely side of a thin solid, one on the likely side wins if it is nearly as near.
static void look_at_likely_side(vn_snapper *snapper) {
    const vn_nearest_search *nearest = &snapper->nearest;
    const vn_level *level = nearest->level;
    vn_point side =
        nearest->has_found ? vn_likely_side(level, nearest->point, enters_levels_solid, level) : (vn_point){0};
    snapper->likely = (vn_nearest_search){level, nearest->point, .forbidden = nearest->forbidden, .side = side,
                                          .distance = nearest->distance + vn_likely_side_allowance(level)};
    if (is_on_side(&snapper->likely, nearest->found)) conclude(snapper, nearest);
}

int64_t vn_snapper_advance(vn_snapper *snapper) {
    if (snapper->is_done) return 0;
    vn_nearest_search *search = snapper->likely.level ? &snapper->likely : &snapper->nearest;
    search->rows = 0;
    if (scan_rows(search)) return 1 + search->rows / ROWS_PER_EXPANSION;
    if (search == &snapper->nearest) look_at_likely_side(snapper);
    else conclude(snapper, search->has_found ? search : &snapper->nearest);
    return 1;
}

bool vn_snap(const vn_level *level, vn_point point, double radius, uint32_t forbidden, vn_voxel *snapped) {
    vn_snapper snapper;
    vn_snapper_start(&snapper, level, point, radius, forbidden);
    while (!snapper.is_done) vn_snapper_advance(&snapper);
    *snapped = snapper.result;
    return snapper.has_found;
}

int vn_level_nearest_passable(const vn_level *level, vn_point point, double radius, vn_point *nearest) {
    vn_voxel snapped;
    if (!vn_snap(level, point, radius, 0, &snapped)) return 0;
    if (nearest) *nearest = vn_level_centre_of(level, snapped);
    return 1;
}
