#include "atlas/sweep.h"

#include "voxelise/voxelise.h"

// A sweep in the volume's voxels.
typedef struct sweeper {
    const vn_atlas_view *view;
    const vn_atlas_volume *volume;
    const vn_sweep *sweep;
    double start[3], along[3], per_voxel[3];
    vn_tile_cursor cursor;
    vn_contact *contact;
} sweeper;

typedef struct interval {
    double first, last;
} interval;

// The layers of voxels that the body touches on one axis, in the order that it meets them.
typedef struct layers {
    int64_t first, count, step;
} layers;

static inline layers layers_in(const sweeper *self, int axis, interval times) {
    double a = self->start[axis] + times.first * self->along[axis];
    double b = self->start[axis] + times.last * self->along[axis], half = self->sweep->half_side;
    int64_t low = vn_max(vn_grid_index(vn_lesser(a, b) - half), 0);
    int64_t high = vn_min(vn_grid_index(vn_greater(a, b) + half), vn_voxel_along(self->volume->frame.size, axis) - 1);
    return self->along[axis] < 0 ? (layers){high, high - low + 1, -1} : (layers){low, high - low + 1, 1};
}

static inline interval times_in_layer(const sweeper *self, int axis, int64_t layer, interval times) {
    if (self->along[axis] == 0) return times;
    double a = ((double)layer - self->sweep->half_side - self->start[axis]) * self->per_voxel[axis];
    double b = ((double)(layer + 1) + self->sweep->half_side - self->start[axis]) * self->per_voxel[axis];
    return (interval){vn_greater(times.first, vn_lesser(a, b)), vn_lesser(times.last, vn_greater(a, b))};
}

// Returns false if the body is a sphere that misses the voxel.
static bool meet(sweeper *self, vn_voxel at, interval times, int64_t hidden_tile) {
    if (self->sweep->is_sphere && hidden_tile == VN_NO_TILE) {
        double start[3], along[3];
        for (int axis = 0; axis < 3; axis++) {
            start[axis] = self->start[axis] + times.first * self->along[axis];
            along[axis] = (times.last - times.first) * self->along[axis];
        }
        vn_count_rows(self->view, 8);
        if (!vn_capsule_overlaps_run(start, along, self->sweep->half_side, (vn_span){(int)at.x, (int)at.x}, (int)at.y,
                                     (int)at.z))
            return false;
    }
    double time = times_in_layer(self, 0, at.x, times).first;
    if (time < self->contact->time)
        *self->contact = (vn_contact){time, self->volume - self->view->atlas->volumes, at, hidden_tile};
    return true;
}

// Bit i is set if voxel `first` + i of the row stops the body. There are at most 64, all in the cursor's tile.
static inline uint64_t stoppers(const sweeper *self, vn_voxel first, int64_t count) {
    const vn_level *level = self->cursor.level;
    vn_voxel at = vn_voxel_minus(first, self->cursor.corner);
    uint64_t all = UINT64_MAX >> (64 - count);
    if (self->sweep->hits_solids) return vn_row_bits(vn_bits_row(&level->solid, at.y, at.z), at.x, count) & all;
    uint64_t found = ~vn_row_bits(vn_bits_row(&level->passable, at.y, at.z), at.x, count) & all;
    if (!self->view->forbidden || !level->edits.region_count ||
        !vn_has_regions_in(level, (vn_ibox){at, {at.x + count - 1, at.y, at.z}}))
        return found;
    vn_count_rows(self->view, 4 * count);
    for (int64_t bit = 0; bit < count; bit++, at.x++) found |= (uint64_t)!vn_view_allows(self->view, level, at) << bit;
    return found;
}

static inline bool is_in_core(const vn_ibox *core, vn_voxel at) {
    return at.x >= core->low.x && at.x <= core->high.x && at.y >= core->low.y && at.y <= core->high.y &&
           at.z >= core->low.z && at.z <= core->high.z;
}

static inline void sweep_row(sweeper *self, int64_t y, int64_t z, interval times) {
    for (layers run = layers_in(self, 0, times); run.count > 0;) {
        vn_voxel at = {run.first, y, z};
        if (!is_in_core(&self->cursor.core, at)) self->cursor = vn_cursor_at_voxel(self->view, self->volume, at);
        if (!self->cursor.level) {
            meet(self, at, times, self->cursor.tile);
            return;
        }
        int64_t in_tile = 1 + (run.step > 0 ? self->cursor.core.high.x - at.x : at.x - self->cursor.core.low.x);
        int64_t count = vn_min(vn_min(run.count, in_tile), 64), low = run.step > 0 ? at.x : at.x - count + 1;
        for (uint64_t set = stoppers(self, (vn_voxel){low, y, z}, count); set;) {
            int bit = run.step > 0 ? __builtin_ctzll(set) : 63 - __builtin_clzll(set);
            if (meet(self, (vn_voxel){low + bit, y, z}, times, VN_NO_TILE)) return;
            set ^= UINT64_C(1) << bit;
        }
        run.first += count * run.step;
        run.count -= count;
    }
}

void vn_sweep_volume(const vn_atlas_view *view, size_t volume, const vn_sweep *sweep, vn_contact *contact) {
    const vn_atlas_volume *own = &view->atlas->volumes[volume];
    vn_point start = vn_in_grid(&own->frame, sweep->from), step = vn_minus(sweep->to, sweep->from);
    vn_point along = vn_scaled(step, vn_divided(vn_all_axes(1), vn_grid_sides(&own->frame)));
    double span[2] = {sweep->span[0], sweep->span[1]};
    if (!vn_clip_line_to_box(vn_box_grown(own->box, sweep->half_side * own->frame.voxel_size), sweep->from, step, span))
        return;
    sweeper self = {view, own, sweep, {start.x, start.y, start.z}, {along.x, along.y, along.z}, .contact = contact};
    self.cursor.core.low.x = 1; // empty
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(self.along[axis]) < 1e-200) self.along[axis] = 0;
        else self.per_voxel[axis] = 1 / self.along[axis];
    }
    const interval whole = {span[0], span[1]};
    int64_t rows = 4;
    for (layers z = layers_in(&self, 2, whole); z.count-- > 0; z.first += z.step) {
        interval in_plane = times_in_layer(&self, 2, z.first, whole);
        if (in_plane.first >= contact->time) break;
        for (layers y = layers_in(&self, 1, in_plane); y.count-- > 0; y.first += y.step, rows++) {
            interval in_row = times_in_layer(&self, 1, y.first, in_plane);
            if (in_row.first >= contact->time) break;
            sweep_row(&self, y.first, z.first, in_row);
        }
    }
    vn_count_rows(view, rows);
}
