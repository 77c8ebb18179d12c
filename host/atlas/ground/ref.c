#include "atlas/ground/ref.h"

enum { ROWS_PER_COLUMN = 4 };

vn_ground_ref vn_ground_ref_at(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_voxel at) {
    if (!vn_inside(volume->frame.size, at)) return vn_no_ground(VN_NO_TILE);
    vn_tile_cursor cursor = vn_cursor_at_voxel(view, volume, at);
    if (!cursor.level) return vn_no_ground(cursor.tile);
    return (vn_ground_ref){vn_ground_at(&cursor.level->ground, vn_voxel_minus(at, cursor.corner)), VN_NO_TILE, volume,
                           cursor};
}

bool vn_move_ref(const vn_atlas_view *view, vn_ground_ref *ref, vn_ground_id id) {
    ref->id = id;
    if (id && !vn_ibox_holds(ref->cursor.core, vn_ref_voxel(ref)))
        *ref = vn_ground_ref_at(view, ref->volume, vn_ref_voxel(ref));
    return ref->id;
}

vn_ground_ref vn_ground_in_column(const vn_atlas_view *view, const vn_atlas_volume *volume, vn_point point,
                                  double below, double above) {
    vn_point up = vn_up_vector(vn_view_agent(view)->up);
    vn_ibox column =
        vn_grid_ibox(&volume->frame, vn_box_between(vn_plus_times(point, up, -below), vn_plus_times(point, up, above)));
    vn_ibox places = vn_places_in(volume, column);
    vn_ground_ref best = vn_no_ground(VN_NO_TILE);
    if (vn_ibox_is_empty(places)) return best;
    double least = INFINITY;
    VN_FOR_EACH_VOXEL (place, places) {
        vn_ground_ref own = {0, VN_NO_TILE, volume, vn_cursor_at_place(view, volume, place)};
        vn_count_rows(view, ROWS_PER_COLUMN);
        if (!own.cursor.level) {
            if (!best.id) best.hidden_tile = own.cursor.tile;
            continue;
        }
        const vn_ground *ground = vn_ref_ground(&own);
        vn_foothold at =
            vn_foothold_of(&ground->job, vn_voxel_minus(vn_ibox_clamp(own.cursor.core, column.low), own.cursor.corner));
        for (own.id = vn_lowest_in_column(ground, at.u, at.v); own.id; own.id = ground->nodes[own.id].above) {
            if (!vn_ibox_holds(own.cursor.core, vn_ref_voxel(&own))) continue;
            double rise = vn_dot(vn_minus(vn_ref_centre(&own), point), up);
            if (rise < -below || rise > above || fabs(rise) >= least) continue;
            least = fabs(rise);
            best = own;
        }
    }
    return best;
}
