#include "atlas/ground/overlaps.h"

#include "atlas/volumes.h"

#define TOLERANCE 1e-6    // relative; touching is no overlap
#define HIGHEST_LIFT 0.99 // of the walker's height; a solid that reaches higher blocks it, however high it can step

// NOLINTBEGIN(bugprone-macro-parentheses): `other` is declared here
#define FOR_EACH_VOLUME(other, view)                                                                                   \
    for (const vn_atlas_volume *other = (view)->atlas->volumes;                                                        \
         other < (view)->atlas->volumes + (view)->atlas->volume_count; other++)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_in_marked_tile(const vn_atlas_view *view, const vn_ground_ref *ref) {
    return view->atlas->volume_count > 1 && view->atlas->tiles[ref->cursor.tile].is_near_others;
}

bool vn_is_near_other_ground(const vn_atlas_view *view, const vn_ground_ref *ref) {
    if (!is_in_marked_tile(view, ref)) return false;
    vn_point centre = vn_ref_centre(ref);
    vn_count_rows(view, (int64_t)view->atlas->volume_count / 2);
    FOR_EACH_VOLUME (other, view)
        if (other != ref->volume && vn_box_holds(vn_seam_box(vn_view_agent(view), ref->volume, other), centre))
            return true;
    return false;
}

// 1 along the two level axes, and 0 along the up axis.
static vn_point level_axes(const vn_agent *walker) {
    return vn_minus(vn_all_axes(1), vn_absolute(vn_up_vector(walker->up)));
}

bool vn_is_at_seam(const vn_atlas_view *view, const vn_ground_ref *ref) {
    if (!is_in_marked_tile(view, ref)) return false;
    const vn_agent *walker = vn_view_agent(view);
    vn_point centre = vn_ref_centre(ref);
    int axis = vn_up_axis(walker->up);
    FOR_EACH_VOLUME (other, view) {
        double reach = ref->volume->frame.voxel_size + other->frame.voxel_size;
        if (other == ref->volume || !vn_box_holds(vn_box_grown(other->box, reach), centre)) continue;
        vn_box inner = vn_box_grown(vn_box_overlap(other->box, ref->volume->box), -reach);
        *vn_point_axis(&inner.low, axis) = -INFINITY;
        *vn_point_axis(&inner.high, axis) = INFINITY;
        if (!vn_box_holds(inner, centre)) return true;
    }
    return false;
}

// ---- Room ----

// A walker that stands on a node. It fills the node's column even if its radius is less, so that no step from the node
// can pass through a thin wall.
typedef struct standing_body {
    const vn_agent *walker;
    vn_point feet, up;
    double half_column, voxel_rise;
} standing_body;

static vn_box body_box(const standing_body *body, double half_width, double lowest, double highest) {
    vn_point half = vn_times(level_axes(body->walker), half_width);
    vn_box axis =
        vn_box_between(vn_plus_times(body->feet, body->up, lowest), vn_plus_times(body->feet, body->up, highest));
    return (vn_box){vn_minus(axis.low, half), vn_plus(axis.high, half)};
}

// Whether the volume's own bake lets the walker stand all over the column, or over the nearest that the volume has.
static bool shares_ground(const vn_atlas_view *view, const standing_body *body, const vn_atlas_volume *other) {
    double rise = vn_voxel_rise(other);
    double reach = vn_greater(body->walker->max_step, vn_greater(rise, body->voxel_rise)) * (1 + TOLERANCE);
    vn_box floor = body_box(body, body->half_column, rise / 2, rise / 2);
    vn_ibox columns = vn_grid_ibox(&other->frame, floor);
    columns =
        (vn_ibox){vn_ibox_clamp(vn_voxels_of(other), columns.low), vn_ibox_clamp(vn_voxels_of(other), columns.high)};
    int axis = vn_up_axis(body->walker->up);
    VN_FOR_EACH_VOXEL (at, columns) {
        vn_point point = vn_grid_centre(&other->frame, at);
        *vn_point_axis(&point, axis) = vn_coordinate(floor.low, axis);
        if (!vn_ground_in_column(view, other, point, reach, reach).id) return false;
    }
    return true;
}

// The same floor may be up to a voxel higher in the other volume, and stairs rise further with the distance. So only
// what is higher than that is in the way.
static bool is_in_body(const standing_body *body, vn_box cube, double lift) {
    const vn_agent *walker = body->walker;
    vn_point gap = vn_absolute(vn_across(vn_minus(vn_box_clamp(cube, body->feet), body->feet), body->up));
    double longest = vn_greater(gap.x, vn_greater(gap.y, gap.z));
    double distance = walker->shape == VN_SHAPE_BOX ? longest : vn_magnitude(gap);
    double top =
        vn_greater(vn_dot(vn_minus(cube.low, body->feet), body->up), vn_dot(vn_minus(cube.high, body->feet), body->up));
    return (longest <= body->half_column || distance < walker->radius * (1 - TOLERANCE)) &&
           top > vn_lesser(lift + distance, HIGHEST_LIFT * walker->height);
}

static bool leaves_room(const vn_atlas_view *view, const standing_body *body, const vn_atlas_volume *other,
                        int64_t *hidden_tile) {
    const vn_agent *walker = body->walker;
    double lift = vn_greater(walker->max_step, vn_voxel_rise(other)) * (1 + TOLERANCE);
    vn_box box = body_box(body, vn_greater(walker->radius, body->half_column),
                          vn_lesser(lift, HIGHEST_LIFT * walker->height), walker->height * (1 - TOLERANCE));
    if (!vn_boxes_touch(box, other->box)) return true;
    vn_ibox voxels = vn_ibox_overlap(vn_grid_ibox(&other->frame, box), vn_voxels_of(other));
    if (vn_ibox_is_empty(voxels) || shares_ground(view, body, other)) return true;
    vn_count_rows(view, vn_ibox_volume(voxels) / 2);
    vn_tile_cursor cursor = vn_cursor_at_voxel(view, other, voxels.low);
    VN_FOR_EACH_VOXEL (at, voxels) {
        if (!vn_ibox_holds(cursor.core, at)) cursor = vn_cursor_at_voxel(view, other, at);
        if (cursor.level && !vn_bits_get(&cursor.level->solid, vn_voxel_minus(at, cursor.corner))) continue;
        if (!is_in_body(body, vn_grid_box(&other->frame, (vn_ibox){at, at}), lift)) continue;
        if (!cursor.level) *hidden_tile = cursor.tile;
        return false;
    }
    return true;
}

bool vn_has_room(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_point centre, int64_t *hidden_tile) {
    const vn_agent *walker = vn_view_agent(view);
    vn_point up = vn_up_vector(walker->up);
    standing_body body = {walker, vn_plus_times(centre, up, -vn_voxel_rise(volume) / 2), up,
                          volume->frame.voxel_size / 2 * (1 - TOLERANCE), vn_voxel_rise(volume)};
    FOR_EACH_VOLUME (other, view)
        if (other != volume && !leaves_room(view, &body, other, hidden_tile)) return false;
    return true;
}

vn_ground_ref vn_ground_with_room(const vn_atlas_view *view, vn_ground_ref ref) {
    int64_t hidden_tile = VN_NO_TILE;
    if (!ref.id || !is_in_marked_tile(view, &ref) || vn_has_room(view, ref.volume, vn_ref_centre(&ref), &hidden_tile))
        return ref;
    return vn_no_ground(hidden_tile);
}

// ---- Owners ----

// Voxels of two heights can round one floor apart by their difference, which then counts as a step.
vn_ground_ref vn_ground_across(const vn_atlas_view *view, const vn_ground_ref *ref, const vn_atlas_volume *other,
                               vn_point point) {
    const vn_agent *walker = vn_view_agent(view);
    double taller_by = vn_voxel_rise(other) - vn_voxel_rise(ref->volume);
    double step = vn_greater(walker->max_step, fabs(taller_by)) + TOLERANCE * walker->height;
    point = vn_plus_times(vn_at_height_of(ref, point), vn_up_vector(walker->up), taller_by / 2);
    if (!vn_box_holds(vn_box_grown(other->box, step), point)) return vn_no_ground(VN_NO_TILE);
    return vn_ground_with_room(view, vn_ground_in_column(view, other, point, step, step));
}

static bool outranks(const vn_atlas_volume *one, const vn_atlas_volume *other) {
    return one->frame.voxel_size == other->frame.voxel_size ? one < other
                                                            : one->frame.voxel_size < other->frame.voxel_size;
}

vn_ground_ref vn_owner_at(const vn_atlas_view *view, vn_ground_ref ref, vn_point point) {
    if (!ref.id || !is_in_marked_tile(view, &ref)) return ref;
    FOR_EACH_VOLUME (other, view) {
        if (!outranks(other, ref.volume)) continue;
        vn_ground_ref across = vn_ground_across(view, &ref, other, point);
        if (across.id) ref = across;
    }
    return ref;
}

vn_ground_ref vn_settled_ground(const vn_atlas_view *view, vn_ground_ref ref) {
    ref = vn_ground_with_room(view, ref);
    for (const vn_atlas_volume *before = NULL; ref.id && ref.volume != before;) {
        before = ref.volume;
        ref = vn_owner_at(view, ref, vn_ref_centre(&ref));
    }
    return ref;
}

vn_ground_ref vn_ground_holding(const vn_atlas_view *view, vn_point point) {
    vn_ground_ref best = vn_no_ground(VN_NO_TILE);
    double least = INFINITY;
    FOR_EACH_VOLUME (volume, view) {
        if (!vn_box_holds(volume->box, point)) continue;
        vn_ground_ref own = vn_ground_ref_at(view, volume, vn_grid_voxel(&volume->frame, point));
        double distance = own.id ? vn_distance(vn_ref_centre(&own), point) : INFINITY;
        if (best.id && distance >= least) continue;
        own = vn_settled_ground(view, own);
        if (vn_may_stand(view, &own)) {
            best = own;
            least = distance;
        } else if (!best.id && own.hidden_tile != VN_NO_TILE) {
            best = own;
        }
    }
    return best;
}
