#include "atlas/space.h"

// In voxels. Paths graze edges exactly, and touching is no overlap.
#define GRAZE 1e-6
#define WIDEST_SEAM 1e-3 // between two volumes that are meant to touch

// ---- Contacts ----

typedef struct body_sweep {
    const vn_atlas_view *view;
    vn_point from, to;
    bool is_ray;
} body_sweep;

static double voxel_size_of(const body_sweep *self, size_t volume) {
    return self->view->atlas->volumes[volume].frame.voxel_size;
}

// Only a walker's rays come here, and they must not meet the floor. Its body is left to ground/line.h.
static double radius_of(const body_sweep *self) {
    return vn_view_walks(self->view) ? 0 : vn_view_agent(self->view)->radius;
}

static double cube_half_side(const body_sweep *self, size_t volume) {
    if (self->is_ray) return 0;
    if (!self->view->is_loose) return 0.5 - GRAZE;
    return vn_mover_margin(vn_view_agent(self->view)->radius / voxel_size_of(self, volume));
}

static bool clip(const body_sweep *self, size_t volume, double grown_by_voxels, double span[2]) {
    vn_box box = vn_box_grown(self->view->atlas->volumes[volume].box, grown_by_voxels * voxel_size_of(self, volume));
    return vn_clip_line_to_box(box, self->from, vn_minus(self->to, self->from), span);
}

static void sweep_cube(const body_sweep *self, size_t volume, double first, vn_contact *contact) {
    vn_sweep sweep = {self->from, self->to, {first, 1}, .half_side = cube_half_side(self, volume)};
    vn_sweep_volume(self->view, volume, &sweep, contact);
}

// The radius is a little less than the bake's tolerance allows, so that every passable voxel passes.
static void sweep_body(const body_sweep *self, size_t volume, double first, double last, vn_contact *contact) {
    const vn_agent *agent = vn_view_agent(self->view);
    double radius = radius_of(self) / voxel_size_of(self, volume) * (1 - 4 * GRAZE);
    radius = vn_greater(radius - (self->view->is_loose ? 2 * VN_MOVER_SLACK : 4 * GRAZE), 0);
    vn_sweep sweep = {self->from, self->to, {first, last}, radius, agent->shape == VN_SHAPE_SPHERE && radius > 0, true};
    vn_sweep_volume(self->view, volume, &sweep, contact);
}

// Covers the times from `first` to `last` at which the cube sticks out of the volume.
static void sweep_fringe(const body_sweep *self, size_t volume, double first, double last, vn_contact *contact) {
    double inside[2] = {first, last}, half_side = cube_half_side(self, volume);
    if (radius_of(self) <= half_side * voxel_size_of(self, volume)) return;
    if (!clip(self, volume, -half_side, inside)) inside[0] = inside[1] = INFINITY;
    if (inside[0] > first) sweep_body(self, volume, first, vn_lesser(inside[0], last), contact);
    if (inside[1] < last) sweep_body(self, volume, inside[1], last, contact);
}

// Lists the volumes that the body could touch.
static size_t list_nearby(const body_sweep *self, uint16_t volumes[VN_MOST_VOLUMES]) {
    const vn_atlas *atlas = self->view->atlas;
    vn_box swept = vn_box_grown(vn_box_between(self->from, self->to), vn_view_agent(self->view)->radius);
    size_t count = 0;
    for (size_t volume = 0; volume < atlas->volume_count; volume++)
        if (vn_boxes_touch(swept, vn_box_grown(atlas->volumes[volume].box, voxel_size_of(self, volume))))
            volumes[count++] = (uint16_t)volume;
    vn_count_rows(self->view, (int64_t)atlas->volume_count / 2);
    return count;
}

// Of the volumes that hold the agent at `time`, finds the one that carries it farthest. Its `time` is when that ends.
static vn_contact farthest_support(const body_sweep *self, const uint16_t *volumes, size_t count, double time,
                                   size_t *carrier) {
    vn_contact best = VN_NO_CONTACT;
    best.time = time;
    for (const uint16_t *volume = volumes; volume < volumes + count; volume++) {
        double inside[2] = {time, 1};
        if (!clip(self, *volume, self->view->atlas->volume_count > 1 ? WIDEST_SEAM : 0, inside) || inside[0] > time)
            continue;
        vn_contact end = VN_NO_CONTACT;
        if (inside[1] < 1) end.time = inside[1];
        sweep_cube(self, *volume, time, &end);
        if (end.time < best.time || (end.time == best.time && best.hidden_tile != VN_NO_TILE)) continue;
        best = end;
        *carrier = *volume;
    }
    return best;
}

static vn_contact supported_contact(const body_sweep *self, const uint16_t *volumes, size_t count) {
    for (double time = 0;;) {
        size_t carrier = 0;
        vn_contact end = farthest_support(self, volumes, count, time, &carrier), solid = VN_NO_CONTACT;
        if (end.time <= time) return end;
        double last = vn_lesser(end.time, 1);
        for (const uint16_t *volume = volumes; volume < volumes + count; volume++)
            (*volume == carrier ? sweep_fringe : sweep_body)(self, *volume, time, last, &solid);
        if (solid.time < INFINITY) return solid;
        if (end.time == INFINITY || count == 1) return end;
        time = end.time;
    }
}

static vn_contact first_contact(const body_sweep *self) {
    uint16_t volumes[VN_MOST_VOLUMES];
    size_t count = list_nearby(self, volumes);
    if (!vn_view_has_free_space(self->view)) return supported_contact(self, volumes, count);
    vn_contact contact = VN_NO_CONTACT;
    for (const uint16_t *volume = volumes; volume < volumes + count && contact.time > 0; volume++) {
        sweep_cube(self, *volume, 0, &contact);
        sweep_fringe(self, *volume, 0, 1, &contact);
    }
    return contact;
}

vn_contact vn_body_contact(const vn_atlas_view *view, vn_point from, vn_point to) {
    if (vn_is_finite_point(vn_minus(to, from))) return first_contact(&(body_sweep){view, from, to, false});
    return (vn_contact){.volume = VN_FREE_SPACE, .hidden_tile = VN_NO_TILE};
}

vn_contact vn_ray_contact(const vn_atlas_view *view, vn_point from, vn_point to, vn_barrier barrier) {
    vn_contact contact = VN_NO_CONTACT;
    if (!vn_is_finite_point(vn_minus(to, from))) return contact;
    if (barrier == VN_BARRIER_IMPASSABLE) return first_contact(&(body_sweep){view, from, to, true});
    for (size_t volume = 0; volume < view->atlas->volume_count; volume++)
        vn_sweep_volume(view, volume, &(vn_sweep){from, to, {0, 1}, .hits_solids = true}, &contact);
    return contact;
}

vn_contact vn_solid_contact(const vn_atlas_view *view, size_t volume, vn_point at) {
    vn_contact contact = VN_NO_CONTACT;
    sweep_body(&(body_sweep){view, at, at, false}, volume, 0, 1, &contact);
    return contact;
}

// ---- Costs ----

// Where volumes overlap, the first that holds the point decides.
double vn_multiplier_at(const vn_atlas_view *view, vn_point point) {
    const vn_atlas *atlas = view->atlas;
    for (size_t at = 0; atlas->region_count && at < atlas->volume_count; at++) {
        const vn_atlas_volume *volume = &atlas->volumes[at];
        if (!vn_box_holds(volume->box, point)) continue;
        vn_voxel voxel = vn_ibox_clamp(vn_voxels_of(volume), vn_grid_voxel(&volume->frame, point));
        vn_tile_cursor cursor = vn_cursor_at_voxel(view, volume, voxel);
        vn_count_rows(view, 8);
        if (!cursor.level) break;
        return (double)vn_area_at(cursor.level, vn_voxel_minus(voxel, cursor.corner)).sixteenths / VN_SIXTEENTHS;
    }
    return 1;
}

bool vn_atlas_has_regions_in(const vn_atlas_view *view, vn_box box) {
    enum { MOST_TILES_READ = 64 };
    if (!view->atlas->region_count) return false;
    int64_t count = 0;
    vn_tile_walk walk = vn_tile_walk_start(view->atlas, box, false);
    VN_FOR_EACH_TILE (tile, walk) {
        if (++count > MOST_TILES_READ) return true;
        vn_level *const *levels = view->atlas->tiles[tile].levels;
        if (!levels || !levels[0]->edits.region_count) continue;
        vn_frame frame = vn_frame_of(levels[0]);
        vn_ibox voxels = vn_ibox_overlap(vn_grid_ibox(&frame, box), vn_whole_ibox(frame.size));
        vn_count_rows(view, 8);
        if (!vn_ibox_is_empty(voxels) && vn_has_regions_in(levels[0], voxels)) return true;
    }
    return false;
}

// It halves the segment until a part is clear of regions, or short enough to sample.
double vn_segment_cost(const vn_atlas_view *view, vn_point from, vn_point to) {
    enum { SAMPLES = 8 };
    double length = vn_distance(from, to), sum = 0;
    if (!vn_atlas_has_regions_in(view, vn_box_between(from, to))) return length;
    vn_point middle = vn_between(from, to, 0.5);
    bool can_be_halved = vn_distance(from, middle) > 0 && vn_distance(middle, to) > 0;
    if (length > SAMPLES * view->atlas->finest_voxel / 2 && can_be_halved)
        return vn_segment_cost(view, from, middle) + vn_segment_cost(view, middle, to);
    for (int sample = 0; sample < SAMPLES; sample++)
        sum += vn_multiplier_at(view, vn_between(from, to, (sample + 0.5) / SAMPLES));
    return length * sum / SAMPLES;
}
