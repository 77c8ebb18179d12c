#include "atlas/ground/line.h"

#include "atlas/ground/overlaps.h"
#include "atlas/space.h"

// In voxels.
#define GRAZE 1e-6       // paths graze edges exactly, and touching is no overlap
#define ROUNDING 1e-4    // of a height, which the graze shifts too
#define WIDEST_SEAM 1e-3 // between two volumes that are meant to touch

// In voxels along the up axis; see vn_ground_tolerance.
static double tolerance_in(const vn_atlas_view *view, const vn_atlas_volume *volume) {
    return vn_greater((double)vn_grid_index(vn_view_agent(view)->max_step / vn_voxel_rise(volume) * (1 + GRAZE)), 1);
}

static vn_ground_ref ground_in_volume(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_point point,
                                      vn_leeway leeway) {
    double rise = vn_voxel_rise(volume), above = (tolerance_in(view, volume) * vn_leeway_steps(leeway) + 0.5) * rise;
    double below = vn_greater(above, vn_view_agent(view)->height + rise);
    if (!vn_box_holds(vn_box_grown(volume->box, below), point)) return vn_no_ground(VN_NO_TILE);
    return vn_ground_with_room(view, vn_ground_in_column(view, volume, point, below, above));
}

vn_ground_ref vn_ground_under(const vn_atlas_view *view, vn_point point, vn_leeway leeway) {
    vn_ground_ref best = vn_no_ground(VN_NO_TILE);
    double least = INFINITY;
    for (size_t at = 0; at < view->atlas->volume_count; at++) {
        vn_ground_ref own = ground_in_volume(view, &view->atlas->volumes[at], point, leeway);
        double distance = own.id ? vn_distance(vn_at_height_of(&own, point), point) : INFINITY;
        if (distance >= least) continue;
        least = distance;
        best = own;
    }
    return vn_owner_at(view, best, point);
}

// ---- In one volume ----

typedef struct line_trial {
    const vn_atlas_view *view;
    vn_point from, to;
    vn_leeway leeway;
    int64_t hidden_tile;
} line_trial;

// The square's progress along one level axis. Each column has three *thirds* for its centre to be in: where the square
// also overlaps the column below, where it overlaps no other, and where it overlaps the one above.
typedef struct square_axis {
    int64_t third, last_third; // counted from the volume's first column
    int way;                   // 1 or -1
    double start, per_column;  // where the centre is at time 0, and the time that a column takes
    double margin;
} square_axis;

static int64_t third_at(double across, double margin) {
    int64_t column = vn_grid_index(across);
    double within = across - (double)column;
    return 3 * column + (within >= margin) + (within >= 1 - margin);
}

static square_axis square_axis_of(double from, double to, double now, double margin) {
    square_axis along = {third_at(now, margin),
                         third_at(to, margin),
                         to < from ? -1 : 1,
                         from,
                         1 / vn_greater(fabs(to - from), 1e-30),
                         margin};
    if ((along.last_third - along.third) * along.way < 0) along.last_third = along.third; // by rounding
    return along;
}

// Which other column the square overlaps: -1, 0 or 1.
static int overhang(const square_axis *along) { return (int)(along->third % 3) - 1; }

static double next_crossing(const square_axis *along) {
    if (along->third == along->last_third) return INFINITY;
    const double starts[] = {0, along->margin, 1 - along->margin};
    int64_t upper = along->third + (along->way > 0), column = upper / 3;
    return ((double)column + starts[upper % 3] - along->start) * along->way * along->per_column;
}

// Whether the square leaves a column on this axis at the same time as on the other, but for the graze.
static bool leaves_column_at(const square_axis *along, const square_axis *other, double time) {
    return overhang(along) == -along->way &&
           next_crossing(along) - time < 2 * GRAZE * vn_greater(along->per_column, other->per_column);
}

static bool may_overlap(line_trial *self, const vn_ground_ref *ref, vn_ground_id id, bool is_near_others) {
    return id && !(vn_ref_ground(ref)->nodes[id].area.tags & self->view->forbidden) &&
           (!is_near_others || vn_has_room(self->view, ref->volume, vn_centre_near(ref, id), &self->hidden_tile));
}

// Returns the node under the square's back corner, or 0 if the ground does not hold the square.
static vn_ground_id back_of_square(line_trial *self, const vn_ground_ref *ref, const square_axis axes[2],
                                   bool is_near_others) {
    const vn_ground *ground = vn_ref_ground(ref);
    const vn_ground_node *nodes = ground->nodes;
    int u = overhang(&axes[0]), v = overhang(&axes[1]), u_side = u < 0, v_side = 2 + (v < 0);
    vn_ground_id at = ref->id, by_u = u ? vn_step_from(&nodes[at], u_side) : at;
    vn_ground_id by_v = v ? vn_step_from(&nodes[at], v_side) : at;
    vn_ground_id corner = v ? vn_step_from(&nodes[by_u], v_side) : by_u;
    if (corner != (u ? vn_step_from(&nodes[by_v], u_side) : by_v) ||
        (u && !may_overlap(self, ref, by_u, is_near_others)) || (v && !may_overlap(self, ref, by_v, is_near_others)) ||
        (u && v && !may_overlap(self, ref, corner, is_near_others)))
        return 0;
    const vn_ground_id square[] = {at, by_u, by_v, corner};
    int back = (u == -axes[0].way) + 2 * (v == -axes[1].way);
    bool is_move = abs(nodes[square[back]].w - nodes[square[3 - back]].w) <= ground->job.step;
    return is_move || self->view->is_loose ? square[back] : 0;
}

// Near another volume, the line may lead to that one's voxels, whose centres are at other heights.
static bool is_near_line(const line_trial *self, const vn_ground_ref *ref, vn_ground_id id, double time) {
    if (self->leeway == VN_LEEWAY_ANY) return true;
    const vn_atlas_view *view = self->view;
    int axis = vn_ref_ground(ref)->job.axes[2];
    double gap = fabs(vn_coordinate(vn_minus(vn_centre_near(ref, id), vn_between(self->from, self->to, time)), axis));
    double voxels = tolerance_in(view, ref->volume) * vn_leeway_steps(self->leeway);
    double most = (voxels + (view->is_loose ? 0.5 : ROUNDING * voxels)) * vn_voxel_rise(ref->volume);
    return gap <= most || (gap <= most + view->atlas->coarsest_voxel / 2 && vn_is_near_other_ground(view, ref));
}

// The part of the line that one volume carries.
typedef struct line_part {
    vn_ground_ref last;
    double end;      // its time; infinite if the line arrives, and 0 if it strays from the ground
    double weighted; // the time that it covers, times the area costs in sixteenths
} line_part;

static void start_square(const line_trial *self, const vn_ground_ref *ref, vn_point at, square_axis axes[2]) {
    const vn_frame *frame = &ref->volume->frame;
    vn_point from = vn_in_grid(frame, self->from), to = vn_in_grid(frame, self->to), now = vn_in_grid(frame, at);
    double margin =
        self->view->is_loose ? vn_mover_margin(vn_view_agent(self->view)->radius / frame->voxel_size) : 0.5 - GRAZE;
    for (int level = 0; level < 2; level++) {
        int axis = vn_ref_ground(ref)->job.axes[level];
        axes[level] =
            square_axis_of(vn_coordinate(from, axis), vn_coordinate(to, axis), vn_coordinate(now, axis), margin);
    }
}

static bool step_across(line_trial *self, vn_ground_ref *ref, int side, bool *is_near_others) {
    vn_ground_ref next = *ref;
    if (!vn_move_ref(self->view, &next, vn_step_from(vn_ref_node(ref), side))) {
        if (next.hidden_tile != VN_NO_TILE) self->hidden_tile = next.hidden_tile;
        return false;
    }
    *is_near_others = vn_is_near_other_ground(self->view, &next);
    if (!may_overlap(self, &next, next.id, *is_near_others)) return false;
    *ref = next;
    return true;
}

// The ref is under the line at `at`, which is where it is at `time`.
static line_part follow_volume(line_trial *self, const vn_ground_ref *first, vn_point at, double time) {
    line_part part = {*first, time, 0};
    vn_ground_ref *ref = &part.last;
    square_axis axes[2];
    start_square(self, ref, at, axes);
    bool is_near_others = vn_is_near_other_ground(self->view, ref);
    for (bool has_left_column = false;;) {
        vn_count_rows(self->view, 1);
        vn_ground_id back = back_of_square(self, ref, axes, is_near_others);
        if (!back && !vn_is_at_seam(self->view, ref)) return part;
        double times[] = {next_crossing(&axes[0]), next_crossing(&axes[1])}, next = vn_lesser(times[0], times[1]);
        if ((has_left_column && !is_near_line(self, ref, back ? back : ref->id, part.end)) ||
            (next == INFINITY && !is_near_line(self, ref, ref->id, 1)))
            return (line_part){.end = 0};
        part.weighted += (vn_lesser(next, 1) - part.end) * vn_ref_node(ref)->area.sixteenths;
        part.end = next;
        if (next == INFINITY) return part;
        int level = times[1] < times[0];
        square_axis *along = &axes[level];
        int before = overhang(along);
        if (before == along->way && !step_across(self, ref, 2 * level + (along->way < 0), &is_near_others)) return part;
        along->third += along->way;
        has_left_column = before == -along->way && !leaves_column_at(&axes[!level], along, next);
    }
}

// ---- From volume to volume ----

// A point may be a walker's height above its ground, so another volume may have a nearer floor there.
static bool is_on_nearest_floor(const vn_atlas_view *view, const vn_ground_ref *ref, vn_point point) {
    if (!vn_is_near_other_ground(view, ref)) return true;
    double gap = vn_distance(vn_at_height_of(ref, point), point);
    double most = vn_view_agent(view)->max_step + view->atlas->coarsest_voxel;
    if (gap <= most) return true;
    vn_ground_ref nearest = vn_ground_under(view, point, VN_LEEWAY_PATH);
    return !nearest.id || gap <= vn_distance(vn_at_height_of(&nearest, point), point) + most;
}

// Of the volumes that can take over from `last`, or start the line if that has no node, finds the one that carries it
// farthest.
static line_part farthest_part(line_trial *self, const vn_ground_ref *last, double time) {
    const vn_atlas *atlas = self->view->atlas;
    vn_point at = time < 1 ? vn_between(self->from, self->to, time) : self->to;
    line_part best = {.end = time};
    for (const vn_atlas_volume *volume = atlas->volumes;
         volume < atlas->volumes + atlas->volume_count && best.end < INFINITY; volume++) {
        if (last->id && volume == last->volume) continue;
        vn_ground_ref first = last->id ? vn_ground_across(self->view, last, volume, at)
                                       : ground_in_volume(self->view, volume, at, VN_LEEWAY_PATH);
        if (first.hidden_tile != VN_NO_TILE) self->hidden_tile = first.hidden_tile;
        if (!vn_may_stand(self->view, &first)) continue;
        if (!last->id && !is_on_nearest_floor(self->view, &first, at)) continue;
        line_part part = follow_volume(self, &first, at, time);
        if (part.end > best.end) best = part;
    }
    return best;
}

vn_ground_line vn_follow_ground(const vn_atlas_view *view, vn_point from, vn_point to, vn_leeway leeway) {
    line_trial self = {view, from, to, leeway, VN_NO_TILE};
    vn_point step = vn_minus(to, from);
    if (!vn_is_finite_point(step)) return (vn_ground_line){false, VN_NO_TILE, to, INFINITY};
    line_part part = {.end = 0};
    for (double time = 0, weighted = 0;;) {
        part = farthest_part(&self, &part.last, time);
        weighted += part.weighted;
        if (part.end == INFINITY) {
            vn_ground_ref owner = vn_owner_at(view, part.last, to);
            return (vn_ground_line){true, VN_NO_TILE, vn_at_height_of(&owner, to),
                                    vn_magnitude(step) * weighted / VN_SIXTEENTHS};
        }
        if (!part.last.id || view->atlas->volume_count == 1)
            return (vn_ground_line){false, self.hidden_tile, to, INFINITY};
        double run = vn_magnitude(vn_across(step, vn_up_vector(vn_view_agent(view)->up)));
        time = vn_lesser(part.end + WIDEST_SEAM * view->atlas->finest_voxel / run, 1);
        weighted += (time - part.end) * vn_ref_node(&part.last)->area.sixteenths;
    }
}
