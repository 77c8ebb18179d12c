#include "crowd/space.h"

#include "atlas/links.h"
#include "atlas/places.h"
#include "core/maths.h"
#include "core/vector.h"
#include "level/line_of_sight.h"

// In voxels.
#define SHORTEST_SEGMENT (VN_MOVER_SLACK / 2)
#define LONGEST_SEGMENT 12.0

vn_space vn_space_of(const vn_level *level) {
    const vn_agent *body = vn_level_baked_agent(level);
    double voxel_size = vn_level_voxel_size(level), margin = vn_mover_margin(body->radius / voxel_size);
    return (vn_space){.level = level,
                      .passable = vn_level_passable_bits(level),
                      .origin = vn_level_origin(level),
                      .voxel_size = voxel_size,
                      .margin = margin,
                      .body = body,
                      .revision = &vn_level_journal(level)->revision,
                      .walker = vn_stance_of(level, margin)};
}

vn_space vn_space_in(const vn_atlas *atlas, size_t agent) {
    return (vn_space){.voxel_size = atlas->finest_voxel,
                      .agent = (uint32_t)agent,
                      .atlas = atlas,
                      .body = &atlas->agents[agent],
                      .revision = &atlas->revision,
                      .walker = vn_stance_in(atlas, agent)};
}

static vn_atlas_view view_of(const vn_space *space) {
    vn_atlas_view view = vn_view_of(space->atlas, space->agent, space->forbidden);
    view.is_loose = true;
    return view;
}

static bool is_clear_in_atlas(const vn_space *space, vn_point from, vn_point to) {
    vn_atlas_view view = view_of(space);
    return vn_is_line_clear(&view, from, to);
}

// Clamps to -1 or VN_MAX_AXIS, both of which are outside every level.
static int64_t index_at(double voxels) {
    return voxels < 0 ? -1 : voxels < (double)VN_MAX_AXIS ? (int64_t)voxels : VN_MAX_AXIS;
}

static void span(double a, double b, double margin, int64_t *low, int64_t *high) {
    *low = index_at((a < b ? a : b) - margin);
    *high = index_at((a < b ? b : a) + margin);
}

static vn_ibox ground_ibox(const vn_space *space, vn_point a, vn_point b) {
    const vn_stance *walker = &space->walker;
    vn_point up = vn_absolute(walker->up), across = vn_minus(vn_all_axes(1), up);
    vn_point reach = vn_plus_times(vn_times(across, walker->margin * walker->width), up,
                                   (vn_leeway_voxels(walker, VN_LEEWAY_PATH) + 1) * walker->height);
    vn_box box = vn_box_between(a, b);
    return (vn_ibox){vn_level_voxel_at(space->level, vn_minus(box.low, reach)),
                     vn_level_voxel_at(space->level, vn_plus(box.high, reach))};
}

vn_ibox vn_space_ibox(const vn_space *space, vn_point a, vn_point b) {
    if (vn_is_on_ground(space)) return ground_ibox(space, a, b);
    double scale = 1 / space->voxel_size;
    a = vn_times(vn_minus(a, space->origin), scale);
    b = vn_times(vn_minus(b, space->origin), scale);
    vn_ibox box;
    span(a.x, b.x, space->margin, &box.low.x, &box.high.x);
    span(a.y, b.y, space->margin, &box.low.y, &box.high.y);
    span(a.z, b.z, space->margin, &box.low.z, &box.high.z);
    return box;
}

vn_ibox vn_space_around(const vn_space *space, vn_point at, double distance) {
    return vn_space_ibox(space, vn_minus(at, vn_all_axes(distance)), vn_plus(at, vn_all_axes(distance)));
}

// Steering spends much of its time here, on boxes of a few rows, so this tests a whole plane before it branches.
static bool is_all_set(const vn_bits *bits, vn_ibox box) {
    for (int64_t x = box.low.x; x <= box.high.x; x = (x | 63) + 1) {
        uint64_t wanted = UINT64_MAX << (x & 63) & UINT64_MAX >> (63 - (vn_min(box.high.x, x | 63) & 63));
        for (int64_t z = box.low.z; z <= box.high.z; z++) {
            uint64_t all = wanted;
            for (int64_t y = box.low.y; y <= box.high.y; y++) all &= vn_bits_row(bits, y, z)[x >> 6];
            if (all != wanted) return false;
        }
    }
    return true;
}

static bool is_open(const vn_space *space, vn_ibox box) {
    const vn_bits *passable = space->passable;
    if (!vn_inside(passable->size, box.low) || !vn_inside(passable->size, box.high) || !is_all_set(passable, box))
        return false;
    if (!space->forbidden || !vn_has_regions_in(space->level, box)) return true;
    VN_FOR_EACH_VOXEL (at, box)
        if (vn_area_at(space->level, at).tags & space->forbidden) return false;
    return true;
}

bool vn_space_fits(const vn_space *space, vn_point at) {
    if (vn_is_on_ground(space)) return vn_walk_straight(&space->walker, at, VN_LEEWAY_ANY, space->forbidden, &at);
    return space->atlas ? is_clear_in_atlas(space, at, at) : is_open(space, vn_space_ibox(space, at, at));
}

// Subdivides the line until the bounding box of each segment is passable.
static bool is_segment_clear(const vn_space *space, vn_point from, vn_point to, double voxels) {
    if (voxels <= LONGEST_SEGMENT && is_open(space, vn_space_ibox(space, from, to))) return true;
    vn_point middle = vn_between(from, to, 0.5);
    return voxels > SHORTEST_SEGMENT && is_open(space, vn_space_ibox(space, middle, middle)) &&
           is_segment_clear(space, from, middle, voxels / 2) && is_segment_clear(space, middle, to, voxels / 2);
}

bool vn_space_is_clear(const vn_space *space, vn_point from, vn_point to) {
    if (vn_is_on_ground(space)) return vn_walk_straight(&space->walker, from, VN_LEEWAY_PATH, space->forbidden, &to);
    if (space->atlas) return is_clear_in_atlas(space, from, to);
    return is_segment_clear(space, from, to, vn_distance(from, to) / space->voxel_size);
}

bool vn_space_is_shortcut(const vn_space *space, vn_point from, vn_point to) {
    return vn_is_on_ground(space) ? vn_walk_straight(&space->walker, from, VN_LEEWAY_STEP, space->forbidden, &to)
                                  : vn_space_is_clear(space, from, to);
}

bool vn_space_can_step(const vn_space *space, vn_point from, vn_point *to) {
    return vn_is_on_ground(space) ? vn_walk_straight(&space->walker, from, VN_LEEWAY_ANY, space->forbidden, to)
                                  : vn_space_is_clear(space, from, *to);
}

vn_point vn_space_slide(const vn_space *space, vn_point from, vn_point step) {
    step = vn_levelled(space, step);
    vn_point to = vn_plus(from, step);
    if (vn_space_can_step(space, from, &to)) return step;
    const vn_point parts[] = {{step.x, 0, 0}, {0, step.y, 0}, {0, 0, step.z}};
    vn_point kept = {0};
    for (size_t axis = 0; axis < VN_COUNT(parts); axis++) {
        vn_point more = vn_plus(kept, parts[axis]);
        to = vn_plus(from, more);
        if (vn_space_can_step(space, from, &to)) kept = more;
    }
    return kept;
}

// A sweep in an atlas is quicker, and free space costs it nothing.
int64_t vn_space_work(const vn_space *space, vn_point from, vn_point to) {
    enum { MOST_VOXELS_SWEPT = 1024 };
    int64_t voxels = (int64_t)fmin(vn_distance(from, to) / space->voxel_size, VN_MAX_AXIS);
    return 2 + (space->atlas && !vn_is_on_ground(space) ? vn_min(voxels, MOST_VOXELS_SWEPT) / 12 : voxels / 3);
}

bool vn_space_has_regions(const vn_space *space, vn_point from, vn_point to) {
    if (!space->atlas) return vn_has_regions_in(space->level, vn_space_ibox(space, from, to));
    vn_atlas_view view = view_of(space);
    double reach = space->voxel_size / 2 + (vn_is_on_ground(space) ? space->body->max_step + space->voxel_size : 0);
    return vn_atlas_has_regions_in(&view, vn_box_grown(vn_box_between(from, to), reach));
}

bool vn_space_has_links(const vn_space *space) {
    return (space->atlas ? space->atlas->link_count : vn_level_link_count(space->level)) ||
           (vn_is_on_ground(space) && space->body->max_drop > 0);
}

bool vn_space_can_take_link(const vn_space *space, const vn_waypoint ends[2]) {
    if (!space->atlas) return vn_level_check_path(space->level, ends, 2, space->forbidden) == 2;
    vn_atlas_view view = view_of(space);
    return vn_atlas_check_path(&view, ends, 2) == 2;
}

bool vn_space_crosses_barrier(const vn_space *space, vn_point from, vn_point to) {
    return space->atlas ? vn_crosses_portal(space->atlas, from, to) : vn_crosses_barrier(space->level, from, to);
}

bool vn_space_is_same_voxel(const vn_space *space, vn_point a, vn_point b) {
    if (!space->atlas) return vn_same_voxel(vn_level_voxel_at(space->level, a), vn_level_voxel_at(space->level, b));
    vn_tile_walk walk = vn_tile_walk_start(space->atlas, (vn_box){a, a}, false);
    VN_FOR_EACH_TILE (tile, walk) {
        const vn_frame *frame = &vn_volume_of_tile(space->atlas, tile)->frame;
        if (vn_same_voxel(vn_grid_voxel(frame, a), vn_grid_voxel(frame, b))) return true;
    }
    return vn_distance(a, b) == 0;
}

vn_point vn_space_wall_normal(const vn_space *space, vn_point at) {
    vn_hit wall = {0};
    if (!space->atlas) {
        vn_level_nearest_wall(space->level, at, space->body->max_wall + space->voxel_size, &wall);
        return wall.normal;
    }
    vn_atlas_view view = view_of(space);
    vn_nearest_wall_spot(&view, at, space->body->max_wall + space->atlas->coarsest_voxel, &wall.normal);
    return wall.normal;
}
