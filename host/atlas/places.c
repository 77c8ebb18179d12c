#include "atlas/places.h"

#include "atlas/ground/line.h"
#include "atlas/ground/overlaps.h"
#include "level/nearby.h"
#include "nav/nearest.h"

static vn_spot nothing_at(vn_point point) { return (vn_spot){VN_HIT_NONE, point, VN_FREE_SPACE, .tile = VN_NO_TILE}; }

static vn_spot needing(const vn_atlas *atlas, int64_t tile, vn_point point) {
    return (vn_spot){VN_HIT_NEEDS_TILE, point, atlas->tiles[tile].volume, .tile = tile};
}

static bool holds(const vn_atlas_volume *volume, vn_point point) {
    return vn_box_holds(volume->box, point) && vn_inside(volume->frame.size, vn_grid_voxel(&volume->frame, point));
}

bool vn_is_covered(const vn_atlas *atlas, vn_point point) {
    for (size_t at = 0; at < atlas->volume_count; at++)
        if (holds(&atlas->volumes[at], point)) return true;
    return false;
}

static vn_spot spot_on_ground(const vn_atlas *atlas, const vn_ground_ref *ref, vn_point asked) {
    if (!ref->id) return ref->hidden_tile == VN_NO_TILE ? nothing_at(asked) : needing(atlas, ref->hidden_tile, asked);
    return (vn_spot){VN_HIT_FOUND, vn_ref_centre(ref), ref->volume - atlas->volumes, vn_ref_voxel(ref),
                     ref->cursor.tile};
}

// Settles a spot that its own volume allows, by whether the others leave room there.
static vn_spot checked(const vn_atlas_view *view, vn_spot spot, vn_point asked) {
    if (view->atlas->volume_count == 1) return spot;
    if (vn_view_walks(view)) {
        vn_ground_ref own = vn_ground_ref_at(view, &view->atlas->volumes[spot.volume], spot.voxel);
        vn_ground_ref owner = vn_settled_ground(view, own);
        return owner.id && owner.volume != own.volume ? nothing_at(asked) : spot_on_ground(view->atlas, &owner, asked);
    }
    vn_contact contact = vn_body_contact(view, spot.at, spot.at);
    if (contact.time == INFINITY) return spot;
    return contact.hidden_tile == VN_NO_TILE ? nothing_at(asked) : needing(view->atlas, contact.hidden_tile, asked);
}

vn_spot vn_locate(const vn_atlas_view *view, vn_point point) {
    const vn_atlas *atlas = view->atlas;
    if (vn_view_walks(view)) {
        vn_ground_ref ref = vn_ground_holding(view, point);
        return spot_on_ground(atlas, &ref, point);
    }
    vn_spot best = nothing_at(point), wanted = best;
    bool is_covered = false, is_flier = vn_view_agent(view)->kind == VN_AGENT_FLIER;
    for (const vn_atlas_volume *volume = atlas->volumes; volume < atlas->volumes + atlas->volume_count; volume++) {
        if (!holds(volume, point)) continue;
        is_covered = true;
        vn_voxel voxel = vn_grid_voxel(&volume->frame, point);
        vn_tile_cursor cursor = vn_cursor_at_voxel(view, volume, voxel);
        if (!cursor.level) {
            wanted = needing(atlas, cursor.tile, point);
            continue;
        }
        if (!vn_view_allows(view, cursor.level, vn_voxel_minus(voxel, cursor.corner))) {
            if (is_flier || vn_bits_get(&cursor.level->solid, vn_voxel_minus(voxel, cursor.corner)))
                return nothing_at(point);
            continue;
        }
        if (best.result && atlas->volumes[best.volume].frame.voxel_size <= volume->frame.voxel_size) continue;
        vn_spot own = {VN_HIT_FOUND, vn_grid_centre(&volume->frame, voxel), volume - atlas->volumes, voxel,
                       cursor.tile};
        own = checked(view, own, point);
        if (own.result) *(own.result == VN_HIT_FOUND ? &best : &wanted) = own;
    }
    if (is_covered || !vn_view_has_free_space(view)) return wanted.result && !best.result ? wanted : best;
    return checked(view, (vn_spot){VN_HIT_FOUND, point, VN_FREE_SPACE, .tile = VN_NO_TILE}, point);
}

// ---- The nearest of something ----

typedef struct nearest_search {
    const vn_atlas_view *view;
    vn_point point;
    double distance; // to the best so far, or the radius
    vn_spot best;
    vn_point normal;
    vn_point side; // see vn_nearest_search
    bool passes_obstacles;
    bool moves_body;               // a mover must fit all along the line
    bool stays_low;                // a walker must not end more than a step higher
    const vn_atlas_volume *volume; // these two are of the tile that is being searched
    vn_tile_cursor cursor;
} nearest_search;

static void offer(nearest_search *self, vn_spot spot, double distance) {
    if (self->best.result ? distance >= self->distance : distance > self->distance) return;
    self->best = spot;
    self->distance = distance;
}

static void search_tile(nearest_search *self, int64_t tile, void (*search)(nearest_search *)) {
    const vn_atlas *atlas = self->view->atlas;
    double distance = vn_distance_to_box(vn_tile_box(atlas, tile), self->point);
    if (distance > self->distance) return;
    self->volume = vn_volume_of_tile(atlas, tile);
    self->cursor = vn_cursor_at_place(self->view, self->volume, vn_place_of_tile(self->volume, tile));
    if (self->cursor.level) search(self);
    else offer(self, needing(atlas, tile, self->point), distance);
}

// The tiles at the point come first, and then those in ever larger boxes, so that what they hold rules out the rest.
static void search_tiles(nearest_search *self, void (*search)(nearest_search *)) {
    const vn_atlas *atlas = self->view->atlas;
    if (!vn_is_finite_point(self->point) || !(self->distance >= 0)) return;
    int64_t seen = 0;
    for (double before = -1, reach = 0; before < self->distance && seen < atlas->tile_count;) {
        vn_tile_walk walk = vn_tile_walk_start(atlas, vn_box_around(self->point, vn_all_axes(reach)), true);
        VN_FOR_EACH_TILE (tile, walk) {
            double distance = vn_distance_to_box(vn_tile_box(atlas, tile), self->point);
            if (distance <= before || distance > reach) continue;
            seen++;
            search_tile(self, tile, search);
        }
        before = reach;
        reach = vn_lesser(vn_greater(4 * reach, 64 * atlas->finest_voxel), self->distance);
    }
}

bool vn_crosses_portal(const vn_atlas *atlas, vn_point from, vn_point to) {
    vn_tile_walk walk = vn_tile_walk_start(atlas, vn_box_between(from, to), false);
    if (!atlas->barrier_count) return false;
    VN_FOR_EACH_TILE (tile, walk)
        if (atlas->tiles[tile].levels && vn_crosses_barrier(atlas->tiles[tile].levels[0], from, to)) return true;
    return false;
}

static bool is_obstacle(const vn_atlas_view *view, const vn_contact *contact) {
    vn_tile_cursor cursor = vn_cursor_at_voxel(view, &view->atlas->volumes[contact->volume], contact->voxel);
    return !vn_is_own_solid(cursor.level, vn_voxel_minus(contact->voxel, cursor.corner));
}

// The line may leave a solid that it starts in. A hidden tile counts as another.
static bool enters_solid(const void *context, vn_point from, vn_point to) {
    const nearest_search *self = context;
    const vn_atlas_view *view = self->view;
    for (bool is_leaving_wall = true;;) {
        vn_contact contact = vn_ray_contact(view, from, to, VN_BARRIER_SOLID);
        if (contact.time == INFINITY || contact.hidden_tile != VN_NO_TILE) return contact.time < INFINITY;
        bool may_pass = self->passes_obstacles && is_obstacle(view, &contact);
        is_leaving_wall &= contact.time == 0 && !may_pass;
        if (!is_leaving_wall && !may_pass) return true;
        const vn_frame *frame = &view->atlas->volumes[contact.volume].frame;
        vn_box cube =
            vn_box_grown(vn_grid_box(frame, (vn_ibox){contact.voxel, contact.voxel}), 1e-4 * frame->voxel_size);
        double inside[2] = {0, 1};
        if (!vn_clip_line_to_box(cube, from, vn_minus(to, from), inside) || inside[1] <= 0 || inside[1] >= 1)
            return true;
        from = vn_between(from, to, inside[1]);
    }
}

static bool stops_mover(const nearest_search *self, vn_point to) {
    vn_atlas_view loose = *self->view;
    loose.is_loose = true;
    if (!self->moves_body) return false;
    return vn_view_walks(&loose) ? !vn_follow_ground(&loose, self->point, to, VN_LEEWAY_PATH).is_clear
                                 : !vn_is_line_clear(&loose, self->point, to);
}

static bool is_too_high(const nearest_search *self, vn_point to) {
    const vn_agent *agent = vn_view_agent(self->view);
    return self->stays_low && vn_dot(vn_minus(to, self->point), vn_up_vector(agent->up)) >
                                  agent->max_step + vn_voxel_rise(self->volume) / 2;
}

static bool is_cut_off(const nearest_search *self, vn_point to) {
    return vn_crosses_portal(self->view->atlas, self->point, to) || enters_solid(self, self->point, to) ||
           stops_mover(self, to);
}

static vn_spot spot_in_tile(const nearest_search *self, vn_voxel in_level) {
    vn_voxel voxel = vn_voxel_plus(in_level, self->cursor.corner);
    return (vn_spot){VN_HIT_FOUND, vn_grid_centre(&self->volume->frame, voxel),
                     self->volume - self->view->atlas->volumes, voxel, self->cursor.tile};
}

static bool can_snap_to(const void *context, vn_voxel in_level) {
    const nearest_search *self = context;
    vn_spot spot = spot_in_tile(self, in_level);
    return vn_ibox_holds(self->cursor.core, spot.voxel) && !is_too_high(self, spot.at) && !is_cut_off(self, spot.at) &&
           checked(self->view, spot, spot.at).result == VN_HIT_FOUND;
}

static void search_for_passable(nearest_search *self) {
    vn_nearest_search search = {self->cursor.level,
                                self->point,
                                .forbidden = self->view->forbidden,
                                .side = self->side,
                                .distance = self->distance,
                                .accepts = can_snap_to,
                                .context = self};
    vn_find_nearest(&search);
    vn_count_rows(self->view, search.rows);
    if (search.has_found) offer(self, spot_in_tile(self, search.found), search.distance);
}

// A point in a thin solid goes to the side that it is likely on, as in a level.
static void look_at_likely_side(nearest_search *self, double radius) {
    vn_tile_walk walk = vn_tile_walk_start(self->view->atlas, (vn_box){self->point, self->point}, false);
    VN_FOR_EACH_TILE (tile, walk) {
        if (vn_view_hides(self->view, tile)) continue;
        const vn_level *level = self->view->atlas->tiles[tile].levels[self->view->agent];
        nearest_search likely = *self;
        likely.side = vn_likely_side(level, self->point, enters_solid, self);
        if (vn_dot(likely.side, likely.side) == 0) continue;
        likely.best = nothing_at(self->point);
        likely.distance += vn_likely_side_allowance(level);
        search_tiles(&likely, search_for_passable);
        if (likely.best.result != VN_HIT_FOUND) return;
        self->best = likely.distance <= radius ? likely.best : nothing_at(self->point);
        self->distance = vn_lesser(likely.distance, radius);
        return;
    }
}

// Free space is tried straight out through each face of each volume, as far as clears a solid on that face.
static void search_free_space(nearest_search *self) {
    const vn_atlas *atlas = self->view->atlas;
    for (const vn_atlas_volume *volume = atlas->volumes; volume < atlas->volumes + atlas->volume_count; volume++) {
        vn_box clear =
            vn_box_grown(volume->box, vn_greater(vn_view_agent(self->view)->radius, volume->frame.voxel_size / 2));
        for (int face = 0; face < 6 && vn_box_holds(clear, self->point); face++) {
            vn_point out = self->point;
            *vn_point_axis(&out, face / 2) = vn_coordinate(face % 2 ? clear.high : clear.low, face / 2);
            if (vn_distance(out, self->point) > self->distance || vn_is_covered(atlas, out)) continue;
            vn_spot spot = vn_locate(self->view, out);
            if (spot.result == VN_HIT_FOUND && !is_cut_off(self, out)) offer(self, spot, vn_distance(out, self->point));
        }
    }
}

static vn_spot snap(nearest_search self, bool allows_free_space) {
    vn_spot own = vn_locate(self.view, self.point);
    bool is_in_reach = own.result != VN_HIT_FOUND || !stops_mover(&self, own.at);
    if (own.result && is_in_reach && (allows_free_space || own.volume != VN_FREE_SPACE)) return own;
    double radius = self.distance;
    search_tiles(&self, search_for_passable);
    if (self.best.result == VN_HIT_FOUND) look_at_likely_side(&self, radius);
    if (allows_free_space && vn_view_has_free_space(self.view)) search_free_space(&self);
    return self.best;
}

vn_spot vn_nearest_spot(const vn_atlas_view *view, vn_point point, double radius, bool allows_free_space) {
    return snap((nearest_search){view, point, radius, .best = nothing_at(point)}, allows_free_space);
}

// The top of a crate may be nearer than the floor beside it, but a walker might never get down again.
vn_spot vn_way_out(const vn_atlas_view *view, vn_point point, double radius) {
    if (vn_view_walks(view)) {
        vn_spot low = snap(
            (nearest_search){view, point, radius / 2, nothing_at(point), .passes_obstacles = true, .stays_low = true},
            true);
        if (low.result) return low;
    }
    return snap((nearest_search){view, point, radius, nothing_at(point), .passes_obstacles = true}, true);
}

vn_spot vn_spot_in_reach(const vn_atlas_view *view, vn_point point, double radius) {
    return snap((nearest_search){view, point, radius, nothing_at(point), .moves_body = true}, true);
}

// A wall in the halo is a real one too.
static void search_for_wall(nearest_search *self) {
    vn_hit hit;
    if (!vn_level_nearest_wall(self->cursor.level, self->point, self->distance, &hit)) return;
    if (self->best.result == VN_HIT_FOUND && hit.distance >= self->distance) return;
    self->best = spot_in_tile(self, hit.voxel);
    self->best.at = hit.position;
    self->distance = hit.distance;
    self->normal = hit.normal;
}

vn_spot vn_nearest_wall_spot(const vn_atlas_view *view, vn_point point, double radius, vn_point *normal) {
    nearest_search search = {view, point, radius, .best = nothing_at(point)};
    search_tiles(&search, search_for_wall);
    *normal = search.best.result == VN_HIT_FOUND ? search.normal : (vn_point){0};
    return search.best;
}
