// Samples a random passable place inside a sphere.
#include "atlas/places.h"

#include "core/random.h"

enum { REJECTION_SAMPLES = 1024 };

typedef struct sampler {
    const vn_atlas_view *view;
    vn_point centre;
    double radius;
    vn_random random;
    vn_spot chosen;
    double weight_seen; // by reservoir sampling
} sampler;

static vn_point point_in(sampler *self, vn_box box) {
    vn_point point = box.low;
    for (int axis = 0; axis < 3; axis++)
        *vn_point_axis(&point, axis) +=
            vn_random_unit(&self->random) * vn_coordinate(vn_minus(box.high, box.low), axis);
    return point;
}

static bool is_usable(const sampler *self, vn_spot spot) {
    return spot.result == VN_HIT_FOUND && vn_distance(spot.at, self->centre) <= self->radius;
}

static bool sample_by_rejection(sampler *self, vn_box box) {
    for (int attempt = 0; attempt < REJECTION_SAMPLES; attempt++) {
        vn_spot spot = vn_locate(self->view, point_in(self, box));
        if (!is_usable(self, spot)) continue;
        self->chosen = spot;
        return true;
    }
    return false;
}

// Each voxel counts by its size. Where volumes overlap, only the one that vn_locate prefers counts.
static void sample_tile(sampler *self, int64_t tile, vn_box box) {
    const vn_atlas_volume *volume = vn_volume_of_tile(self->view->atlas, tile);
    vn_tile_cursor cursor = vn_cursor_at_place(self->view, volume, vn_place_of_tile(volume, tile));
    vn_ibox voxels = vn_ibox_from(cursor.corner, vn_ibox_overlap(cursor.core, vn_grid_ibox(&volume->frame, box)));
    double weight = pow(volume->frame.voxel_size / self->view->atlas->finest_voxel, 3);
    VN_FOR_EACH_VOXEL (at, voxels) {
        if (!(vn_bits_row(&cursor.level->passable, at.y, at.z)[at.x >> 6] >> (at.x & 63))) at.x |= 63;
        if (at.x > voxels.high.x || !vn_bits_get(&cursor.level->passable, at)) continue;
        vn_spot spot = vn_locate(self->view, vn_grid_centre(&volume->frame, vn_voxel_plus(at, cursor.corner)));
        if (!is_usable(self, spot) || spot.tile != tile) continue;
        self->weight_seen += weight;
        if (vn_random_unit(&self->random) * self->weight_seen < weight) self->chosen = spot;
    }
}

vn_spot vn_random_spot(const vn_atlas_view *view, vn_point centre, double radius, uint64_t *seed) {
    const vn_atlas *atlas = view->atlas;
    sampler self = {view, centre, radius, {*seed}, .chosen = {VN_HIT_NONE, centre, VN_FREE_SPACE, .tile = VN_NO_TILE}};
    if (!vn_is_finite_point(centre) || !(radius >= 0)) return self.chosen;
    vn_box sphere = vn_box_around(centre, vn_all_axes(radius)),
           loaded = {vn_all_axes(INFINITY), vn_all_axes(-INFINITY)};
    vn_tile_walk walk = vn_tile_walk_start(atlas, sphere, false), again = walk;
    VN_FOR_EACH_TILE (tile, walk) {
        vn_box box = vn_tile_box(atlas, tile);
        if (vn_distance_to_box(box, centre) > radius) continue;
        if (atlas->tiles[tile].levels) loaded = vn_box_union(loaded, box);
        else if (!self.chosen.result)
            self.chosen = (vn_spot){VN_HIT_NEEDS_TILE, centre, atlas->tiles[tile].volume, .tile = tile};
    }
    // The box is wider than the sphere, so that voxels on its rim are as likely as the rest.
    vn_box box = vn_box_grown(sphere, atlas->finest_voxel);
    if (!vn_view_has_free_space(view) || isinf(radius)) box = vn_box_overlap(box, loaded);
    if (box.low.x <= box.high.x && !sample_by_rejection(&self, box)) {
        VN_FOR_EACH_TILE (tile, again)
            if (atlas->tiles[tile].levels) sample_tile(&self, tile, sphere);
    }
    *seed = self.random.state;
    return self.chosen;
}
